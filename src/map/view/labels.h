/* The marker and label passes, drawn in the interface's lowest layer. */
#ifndef DIO_MAP_VIEW_LABELS_H
#define DIO_MAP_VIEW_LABELS_H

#include "map/view/ground.h"
#include "map/view/painter.h"

/* A name that is on screen, or would be if there were room. It outlives its tile. */
typedef struct map_sign {
    map_name name;
    dio_vec2 size; /* of its text, in points */
    dio_vec2 at;
    float fade;      /* with distance */
    float sight_due; /* the part of a fade that is left until `hidden` is found anew */
    bool hidden;     /* by higher ground */
    float text_opacity, marker_opacity;
    bool has_text, has_marker; /* there was room, and the policy wants it */
} map_sign;

/* Start zeroed. */
typedef struct map_labels {
    DIO_ARRAY(map_sign) signs;
    dio_map places; /* in that list, by ref */
    DIO_ARRAY(dio_sort_item) order;
    DIO_ARRAY(dio_area) taken;
    float bridge_opacity;
} map_labels;

typedef struct map_lettering_job {
    dio_ui *ui;
    map_ground ground;
    const dio_camera *camera;
    const map_showing *showing;
    dio_map_ref focus[2];
} map_lettering_job;

/* ---- labels.c ---- */

/* False when memory is out. */
bool dio_map_draw_labels(map_labels *labels, const map_lettering_job *job, dio_map_view_stats *stats);
void dio_map_labels_free(map_labels *labels);

/* The feature whose marker or name is at a point of the interface, or NULL. */
const map_name *dio_map_feature_at(const map_labels *labels, dio_vec2 at);

/* In points. False if it is behind the camera. */
bool dio_map_project(const map_lettering_job *job, dio_map_point point, dio_vec2 *at);

/* Whether higher ground hides a mark that stands so many points above its place. */
bool dio_map_is_hidden(const map_lettering_job *job, dio_map_point point, float height);

/* ---- signs.c: how they look ---- */

dio_vec2 dio_map_measure_sign(dio_ui *ui, const map_name *name);
dio_area dio_map_text_area(const map_sign *sign);
dio_area dio_map_marker_area(const map_sign *sign);
void dio_map_draw_text(dio_ui *ui, const map_sign *sign, bool emphasised);
void dio_map_draw_marker(dio_ui *ui, const map_sign *sign, bool emphasised);

/* Returns how many. */
uint32_t dio_map_draw_bridges(const map_lettering_job *job, const map_crossing *bridges, uint32_t count);
void dio_map_draw_cell(const map_lettering_job *job, const dio_map_cell *cell);

#endif
