/* A floor with a grid that stays smooth at any distance, takes shadows, and crumbles away past its edge.
 * Link diorama::play.
 *
 *     dio_grid_floor_desc grid = dio_grid_floor_defaults();
 *     grid.size = (dio_vec2){64, 48};
 *     dio_grid_floor_spawn(scene, &grid);
 */
#ifndef DIORAMA_GRID_FLOOR_H
#define DIORAMA_GRID_FLOOR_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from dio_grid_floor_defaults(). */
typedef struct dio_grid_floor_desc {
    dio_dvec3 corner;     /* of least X and Z, where lines cross */
    dio_vec2 size;        /* metres along X and Z */
    float spacing;        /* metres between lines */
    uint32_t major_every; /* every so many lines is stronger */
    float dissolve;       /* metres past the edge over which it crumbles */
    float grain;          /* how mottled the floor is, from 0 to 1 */
    dio_color floor, line, major_line;
} dio_grid_floor_desc;

/* Dark, 32 m square about the origin, with a line each metre and a stronger one every eight. */
dio_grid_floor_desc dio_grid_floor_defaults(void);

/* Null on failure. The entity owns all that it uses. To change a grid, spawn the new one and then despawn
 * the old: that compiles no shader. */
dio_entity dio_grid_floor_spawn(dio_scene *scene, const dio_grid_floor_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
