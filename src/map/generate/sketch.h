/* The skeleton of a landmass: a thick trunk, limbs that taper into peninsulas and go on as island arcs, and
 * gulfs that cut in between them. */
#ifndef DIO_MAP_SKETCH_H
#define DIO_MAP_SKETCH_H

#include "map/generate/world.h"

enum {
    MAP_MAX_STROKES = 128
};

typedef struct map_strokes {
    map_stroke items[MAP_MAX_STROKES];
    uint32_t count;
} map_strokes;

typedef struct map_sketch {
    float span_km; /* the height of the whole landmass, which is the unit of its shape */
    dio_vec2 center_km;
    map_strokes land;
    map_strokes gulfs;
} map_sketch;

void dio_map_sketch(const map_world *world, map_sketch *sketch);

/* For a point in spans from the centre: 0 there, and 1 on the oval that the land keeps within. */
static inline float map_outness(dio_vec2 point) {
    const dio_vec2 OVAL = {0.575f, 0.425f};
    return map_length((dio_vec2){point.x / OVAL.x, point.y / OVAL.y});
}

#endif
