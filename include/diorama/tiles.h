/* Building on a grid: which tile the pointer is on, a ghost of what would go there, and outlines.
 * Link diorama::play.
 *
 *     dio_footprint place = {.width = 2, .depth = 2};
 *     if (dio_tiles_pick(&tiles, dio_camera_ray(camera, aspect, pointer), &place)) {
 *         dio_ghost_show(&ghost, scene, &(dio_ghost_desc){model, dio_tiles_center(&tiles, place)});
 *         dio_tiles_outline(scene, &tiles, place, dio_ghost_color(false));
 *     }
 */
#ifndef DIORAMA_TILES_H
#define DIORAMA_TILES_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Square tiles on a level plane. Zeroed, they are a metre wide, and tile (0, 0) starts at the origin. */
typedef struct dio_tiles {
    dio_dvec3 corner;
    float size;
} dio_tiles;

/* A rectangle of tiles, from that of least X and Z. A width or depth of zero means 1. */
typedef struct dio_footprint {
    int32_t x, z;
    uint32_t width, depth;
} dio_footprint;

/* Moves `footprint` to where its middle is nearest the ray. False if the ray misses the plane. */
bool dio_tiles_pick(const dio_tiles *tiles, dio_ray ray, dio_footprint *footprint);
dio_dvec3 dio_tiles_center(const dio_tiles *tiles, dio_footprint footprint);

/* Draws its border for this frame, with heavier corners that show through whatever is in front. */
void dio_tiles_outline(dio_scene *scene, const dio_tiles *tiles, dio_footprint footprint, dio_color color);

/* ---- A see-through copy of a model, where it would be built ---- */

/* Start zeroed. */
typedef struct dio_ghost {
    dio_entity entity; /* null while hidden */
    dio_model model;
} dio_ghost;

typedef struct dio_ghost_desc {
    dio_model model;
    dio_dvec3 position;
    dio_quat rotation; /* zero means none */
    bool blocked;
} dio_ghost_desc;

/* It stays until it is shown elsewhere or hidden. */
void dio_ghost_show(dio_ghost *ghost, dio_scene *scene, const dio_ghost_desc *desc);
void dio_ghost_hide(dio_ghost *ghost, dio_scene *scene);

/* Cyan, or red where it is blocked. */
dio_color dio_ghost_color(bool blocked);

#ifdef __cplusplus
}
#endif

#endif
