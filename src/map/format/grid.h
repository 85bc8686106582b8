/* The lattice that rasters lie on. Lengths are kilometres from the north-west corner, with y running south.
 * A cell is its row-major index, and its value belongs to its centre. */
#ifndef DIO_MAP_GRID_H
#define DIO_MAP_GRID_H

#include "base/memory.h"

#include <diorama/math.h>

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rasters are stored as they lie in memory");

#define MAP_NO_CELL UINT32_MAX

/* For a loop that each caller compiles afresh, with its own constants or instructions. */
#define MAP_ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    MAP_MAX_WIDTH = 2048, /* so that a row fits on the stack */
    MAP_DIRECTIONS = 8,   /* clockwise from east; the even ones share a side */
    MAP_NO_DIRECTION = MAP_DIRECTIONS,
    MAP_METRES_PER_KM = 1000
};

static const int MAP_STEP_X[MAP_DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int MAP_STEP_Y[MAP_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

/* The values of waterMask.u8.bin. */
typedef enum map_water {
    MAP_DRY,
    MAP_SEA,
    MAP_LAKE,
    MAP_RIVER
} map_water;

typedef struct map_grid {
    int width;
    int height;
    dio_vec2 cell_km;
} map_grid;

static inline uint32_t map_cells(map_grid grid) {
    return (uint32_t)(grid.width * grid.height);
}

static inline float map_cell_km2(map_grid grid) {
    return grid.cell_km.x * grid.cell_km.y;
}

static inline dio_vec2 map_size_km(map_grid grid) {
    return (dio_vec2){grid.cell_km.x * grid.width, grid.cell_km.y * grid.height};
}

/* The same ground in cells `factor` times as wide. The factor divides both sides. */
static inline map_grid map_coarsen(map_grid grid, int factor) {
    return (map_grid){
        grid.width / factor, grid.height / factor, {grid.cell_km.x * factor, grid.cell_km.y * factor}};
}

static inline int map_column(map_grid grid, uint32_t cell) {
    return (int)(cell % (uint32_t)grid.width);
}

static inline int map_row(map_grid grid, uint32_t cell) {
    return (int)(cell / (uint32_t)grid.width);
}

/* MAP_NO_CELL outside the grid. */
static inline uint32_t map_cell(map_grid grid, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < grid.width && y < grid.height;
    return inside ? (uint32_t)(y * grid.width + x) : MAP_NO_CELL;
}

static inline int map_clamp(int value, int low, int high) {
    return DIO_MAX(low, DIO_MIN(value, high));
}

static inline uint8_t map_unit_byte(float value) {
    return (uint8_t)(dio_clamp(value, 0, 1) * UINT8_MAX + 0.5f);
}

static inline uint32_t map_nearest_cell(map_grid grid, int x, int y) {
    return (uint32_t)(map_clamp(y, 0, grid.height - 1) * grid.width + map_clamp(x, 0, grid.width - 1));
}

static inline uint32_t map_cell_at(map_grid grid, dio_vec2 point) {
    return map_nearest_cell(grid, (int)(point.x / grid.cell_km.x), (int)(point.y / grid.cell_km.y));
}

static inline dio_vec2 map_center(map_grid grid, int x, int y) {
    return (dio_vec2){(x + 0.5f) * grid.cell_km.x, (y + 0.5f) * grid.cell_km.y};
}

static inline dio_vec2 map_cell_center(map_grid grid, uint32_t cell) {
    return map_center(grid, map_column(grid, cell), map_row(grid, cell));
}

/* MAP_NO_CELL past the edge. */
static inline uint32_t map_neighbor(map_grid grid, uint32_t cell, int direction) {
    return map_cell(grid, map_column(grid, cell) + MAP_STEP_X[direction],
                    map_row(grid, cell) + MAP_STEP_Y[direction]);
}

/* A neighbour that is known to exist. */
static inline uint32_t map_step(map_grid grid, uint32_t cell, int direction) {
    return cell + (uint32_t)(MAP_STEP_Y[direction] * grid.width + MAP_STEP_X[direction]);
}

static inline int map_opposite(int direction) {
    return direction ^ (MAP_DIRECTIONS / 2);
}

static inline float map_length(dio_vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline float map_step_km(map_grid grid, int direction) {
    return map_length(
        (dio_vec2){MAP_STEP_X[direction] * grid.cell_km.x, MAP_STEP_Y[direction] * grid.cell_km.y});
}

static inline dio_vec2 map_delta(dio_vec2 from, dio_vec2 to) {
    return (dio_vec2){to.x - from.x, to.y - from.y};
}

static inline float map_distance(dio_vec2 a, dio_vec2 b) {
    return map_length(map_delta(a, b));
}

static inline dio_vec2 map_between(dio_vec2 a, dio_vec2 b, float t) {
    return (dio_vec2){dio_lerp(a.x, b.x, t), dio_lerp(a.y, b.y, t)};
}

/* True on the edge of the map. */
static inline bool map_on_frame(map_grid grid, dio_vec2 point) {
    const float NEAR_KM = 0.01f;
    dio_vec2 size = map_size_km(grid);
    return dio_minf(dio_minf(point.x, size.x - point.x), dio_minf(point.y, size.y - point.y)) < NEAR_KM;
}

/* Headings are radians clockwise from east. */
static inline dio_vec2 map_advance(dio_vec2 from, float heading, float distance) {
    return (dio_vec2){from.x + cosf(heading) * distance, from.y + sinf(heading) * distance};
}

/* How far along the segment from `a` to `b`, from 0 to 1, its nearest point to `point` lies. */
static inline float map_project(dio_vec2 point, dio_vec2 a, dio_vec2 b) {
    dio_vec2 along = map_delta(a, b);
    dio_vec2 offset = map_delta(a, point);
    float squared = along.x * along.x + along.y * along.y;
    return squared > 0 ? dio_clamp((offset.x * along.x + offset.y * along.y) / squared, 0, 1) : 0;
}

static inline float map_segment_distance(dio_vec2 point, dio_vec2 a, dio_vec2 b) {
    return map_distance(point, map_between(a, b, map_project(point, a, b)));
}

#endif
