/* Rasters of floats, and the operations on whole ones. All of them run on every thread.
 *
 * A call that cannot allocate returns a field without values and marks the arena as failed. Every call
 * does nothing once it has, so a chain of them is checked once, at the end. */
#ifndef DIO_MAP_FIELD_H
#define DIO_MAP_FIELD_H

#include "base/arena.h"
#include "base/jobs.h"
#include "map/generate/kernels.h"

typedef struct map_field {
    map_grid grid;
    float *values;
} map_field;

/* Where work runs, and where its results live. */
typedef struct map_workshop {
    dio_jobs *jobs;
    dio_arena arena;
} map_workshop;

typedef void map_row_fn(void *user, int y);

/* Calls `run` for rows 0 to `count` - 1, and returns false instead if the arena has failed. */
bool dio_map_each_row(map_workshop *shop, int count, map_row_fn *run, void *user);

/* The values are not cleared. */
map_field dio_map_field(map_workshop *shop, map_grid grid);
map_field dio_map_field_copy(map_workshop *shop, map_field source);
map_field dio_map_field_noise(map_workshop *shop, map_grid grid, map_noise noise);

/* The same ground on another grid: box-filtered if that is coarser, and bicubic if it is finer. */
map_field dio_map_field_resample(map_workshop *shop, map_field source, map_grid grid);

/* A near-Gaussian blur whose standard deviation is about `radius` cells. */
map_field dio_map_field_blur(map_workshop *shop, map_field source, int radius);

/* Reads `source` at places pushed up to about `reach_km` aside by `noise`. */
map_field dio_map_field_warp(map_workshop *shop, map_field source, map_grid grid, map_noise noise,
                             float reach_km);

/* A cone swept along a segment: `peak` on the segment, zero at `radius_km`, and negative beyond. */
typedef struct map_stroke {
    dio_vec2 ends[2];
    float radius_km[2];
    float peak[2];
} map_stroke;

/* The highest of the strokes at each cell, and at least `floor`. */
map_field dio_map_field_strokes(map_workshop *shop, map_grid grid, const map_stroke *strokes, uint32_t count,
                                float floor);

/* The value that `share` of the cells lie above, estimated from a sample of them. */
float dio_map_field_quantile(map_workshop *shop, map_field field, float share);

/* Interpolated values at a point in kilometres. Past the edge, the edge repeats. */
float dio_map_bilinear(map_field field, dio_vec2 point);
float dio_map_bicubic(map_field field, dio_vec2 point);

/* The Catmull-Rom spline through four values, between the middle two. */
static inline float map_cubic(float a, float b, float c, float d, float t) {
    return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/* Row `y` and those beside it, copied with a margin for the kernels. */
typedef struct map_row_copies {
    float rows[3][MAP_MAX_WIDTH + 2];
} map_row_copies;

/* Past the edge, cells hold `*outside`, or repeat the edge when that is NULL. */
map_rows dio_map_rows_around(map_field field, int y, const float *outside, map_row_copies *copies);

#endif
