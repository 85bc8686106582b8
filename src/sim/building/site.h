/* What the rules look at: the chunks around an edit, wherever they are kept. */
#ifndef DIO_SIM_BUILDING_SITE_H
#define DIO_SIM_BUILDING_SITE_H

#include "sim/land/land.h"

#include <diorama/building.h>

#define DIO_SITE_TILES 17.0 /* nothing further from an edit bears on it: two plots that touch */
#define DIO_TOUCH_METRES 0.02

/* A server judges against edits that it has not committed yet, which are in no land. */
typedef struct dio_site {
    const dio_land_plan *plan;
    const dio_land_chunk *(*chunk_at)(const void *user, int32_t x,
                                      int32_t z); /* asked only of those that exist */
    const void *user;
} dio_site;

dio_site dio_site_of(const dio_land *land);
dio_ruling dio_site_judge(const dio_site *site, const dio_author *author, const dio_edit *edit);

/* NULL, and minus infinity, where nothing is loaded. */
const dio_land_chunk *dio_site_chunk(const dio_site *site, double x, double z);
float dio_site_height(const dio_site *site, double x, double z);
bool dio_site_loaded(const dio_site *site, double x, double z);

typedef struct dio_nearby {
    const dio_site *site;
    dio_dvec3 middle;
    double radius;
    int32_t x, z;
    uint32_t next;
    const dio_prop *prop; /* NULL at the end */
    const dio_prop_kind *kind;
} dio_nearby;

dio_nearby dio_nearby_first(const dio_site *site, dio_dvec3 middle, double radius);
void dio_nearby_next(dio_nearby *near);

/* Visits the props whose origins are within `radius` of `middle` along X and Z. */
#define dio_nearby_each(near, site, middle, radius)                                                          \
    for (dio_nearby near = dio_nearby_first(site, middle, radius); (near).prop; dio_nearby_next(&(near)))

/* Whether two boxes share more than `slack`: seen from above, and in height. */
bool dio_footprints_cross(dio_bounds a, dio_bounds b, double slack);
bool dio_bands_cross(dio_bounds a, dio_bounds b, double slack);

bool dio_within_reach(const dio_author *author, double x, double z);

/* Bounds, locks and plots, for all the tiles that `area` touches. */
dio_refusal dio_site_permits(const dio_site *site, const dio_author *author, dio_bounds area,
                             bool demolishing);

/* Whether the layout put it there, rather than nature or a player. */
bool dio_prop_is_authored(const dio_prop *prop);

/* ---- earthwork.c ---- */

dio_refusal dio_judge_earthwork(const dio_site *site, const dio_author *author, const dio_edit *edit,
                                dio_ruling *ruling);

/* ---- pieces.c ---- */

/* Snapped, and at the height that it would stand. `hangs` may be NULL. */
dio_prop dio_piece_pose(const dio_site *site, const dio_edit *edit, bool *hangs);

/* Headroom, edges, roofs and overlap. */
dio_refusal dio_piece_fits(const dio_site *site, const dio_prop *piece);

static inline bool dio_is_roof(const dio_prop_kind *kind) {
    return kind->role == DIO_ROLE_ROOF || kind->role == DIO_ROLE_ROOF_CORNER;
}

static inline bool dio_may_hang(const dio_prop_kind *kind) {
    return kind->snap == DIO_SNAP_CELL && (kind->role == DIO_ROLE_FLOOR || dio_is_roof(kind));
}

#endif
