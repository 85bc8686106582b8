/* The picture: what the pointer does there, and what is drawn over it. Screen places are in points. */
#ifndef DIO_EDITOR_VIEW_H
#define DIO_EDITOR_VIEW_H

#include "editor/editor.h"

#define DIO_DRAG_SLOP_POINTS 4.0f /* a press that goes further is a drag */

static inline float dio_points_apart(dio_vec2 a, dio_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

/* ---- view.c ---- */

void dio_view_update(dio_editor *editor);

/* Looks at the selection, or else at everything. */
void dio_view_frame(dio_editor *editor);

/* Makes clicks place that kind; DIO_NONE makes them select again. */
void dio_view_arm(dio_editor *editor, uint32_t kind);

/* Lowers each selected item onto what is beneath it. */
void dio_view_drop(dio_editor *editor);

/* ---- pick.c ---- */

dio_ray dio_view_ray(dio_editor *editor, dio_vec2 point);
bool dio_view_project(dio_editor *editor, dio_dvec3 place, dio_vec2 *point);

/* False if the ray runs away from the plane, or along it. */
bool dio_ray_meets_plane(dio_ray ray, dio_dvec3 on_plane, dio_vec3 normal, dio_dvec3 *place);

/* Whether nothing of an item can be seen, so that a marker stands for it. */
bool dio_item_has_marker(const dio_editor *editor, const dio_item *item);
float dio_marker_radius(const dio_editor *editor, const dio_item *item);

/* Around what shows of it and its children, or else its origin alone. */
dio_bounds dio_item_bounds(dio_editor *editor, const dio_item *item);

/* The item under a point and where it was hit, or DIO_NONE. */
uint32_t dio_view_pick(dio_editor *editor, dio_vec2 point, dio_dvec3 *place);

/* Where along a ray an item of that list would stand. */
bool dio_view_surface(dio_editor *editor, dio_ray ray, const dio_item_list *list, dio_dvec3 *place);

/* ---- gizmo.c ---- */

/* It has no handles unless a placed item is selected and in view. */
dio_gizmo dio_gizmo_of(dio_editor *editor);
dio_vec3 dio_gizmo_axis(const dio_gizmo *gizmo, int axis);
dio_handle dio_gizmo_pick(dio_editor *editor, const dio_gizmo *gizmo, dio_vec2 point);
void dio_gizmo_draw(dio_editor *editor, const dio_gizmo *gizmo, dio_handle lit);

/* ---- drag.c ---- */

void dio_drag_begin(dio_editor *editor, const dio_gizmo *gizmo, dio_handle handle, dio_dvec3 anchor,
                    dio_vec2 from);
void dio_drag_follow(dio_editor *editor, dio_vec2 pointer);
void dio_drag_end(dio_editor *editor, bool keep);

/* To a tool's step if snapping is on, which Control reverses. */
double dio_editor_snap(const dio_editor *editor, dio_tool tool, double value);

/* ---- marks.c ---- */

void dio_view_draw_marks(dio_editor *editor);

/* Stands in for the ghost of a kind that has no looks, such as a light. */
void dio_view_draw_plumb(dio_editor *editor, dio_dvec3 foot, dio_dvec3 head);

/* A patch of the snapping grid, which fades towards its edge. */
void dio_view_draw_grid(dio_editor *editor, dio_dvec3 middle);

#endif
