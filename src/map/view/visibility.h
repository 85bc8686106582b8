/* Streaming, part 1: which tiles the camera calls for. It knows nothing of what has arrived. */
#ifndef DIO_MAP_VIEW_VISIBILITY_H
#define DIO_MAP_VIEW_VISIBILITY_H

#include "map/view/pyramid.h"
#include "scene/camera.h"

typedef struct map_sight {
    dio_camera camera;
    float aspect;
    float height_points;
    float sample_points; /* the most that a raster sample may cover */
    float exaggeration;
    map_band band; /* whose labels and lines must be in the tiles near the camera's target */
    uint32_t deepest_level;
} map_sight;

enum {
    MAP_IN_VIEW = 1,
    MAP_NEAR_VIEW = 2,  /* in it, or in the margin that a pan would show next */
    MAP_TOO_COARSE = 4, /* its children are candidates too */
};

typedef struct map_candidate {
    uint32_t tile;
    uint32_t flags;
    float error; /* on screen, as a multiple of what is allowed */
} map_candidate;

/* Start zeroed. */
typedef struct map_visibility {
    DIO_ARRAY(map_candidate) candidates; /* level by level */
    uint8_t *flags;                      /* by tile; zero for all others */
} map_visibility;

/* False when memory is out. */
bool dio_map_look(map_visibility *visibility, const map_tree *tree, const map_sight *sight);
void dio_map_visibility_free(map_visibility *visibility);

static inline bool map_calls_for_children(uint32_t flags) {
    return (flags & MAP_IN_VIEW) && (flags & MAP_TOO_COARSE);
}

/* Whether a box, measured from the eye, may be in a view that is `widening` times as wide. */
bool dio_map_in_frustum(const dio_camera_basis *basis, dio_vec3 center, dio_vec3 extent, float widening);

#endif
