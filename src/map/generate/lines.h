/* The centrelines of rivers and roads. */
#ifndef DIO_MAP_LINES_H
#define DIO_MAP_LINES_H

#include "map/format/preset.h"
#include "map/generate/outline.h"

enum {
    MAP_LINE_POINTS_PER_CELL = 4
};

typedef struct map_line {
    uint32_t first;
    uint32_t count;
    uint32_t nodes[2];
    float width_m[2]; /* at each end */
    float length_km;
    uint32_t group; /* a reach's river; a route's class */
    map_band band;  /* where it first shows */
} map_line;

typedef struct map_lines {
    map_points points;
    DIO_ARRAY(map_line) lines;
} map_lines;

/* Nudges a point of a course aside by noise, which bends straight stretches. */
dio_vec2 dio_map_wander(map_grid grid, dio_vec2 point, float reach_cells, uint32_t seed);

/* Adds `line` along `course` with its corners cut. The ends stay put. False when memory is out. */
bool dio_map_add_line(map_lines *lines, map_line line, const map_points *course);

/* Gives the newest line these points, as they are. False when memory is out. */
bool dio_map_replace_course(map_lines *lines, const map_points *course);
void dio_map_lines_free(map_lines *lines);

static inline const dio_vec2 *map_line_points(const map_lines *lines, const map_line *line) {
    return lines->points.items + line->first;
}

/* The width at the line's point `index`. */
static inline float map_line_width_m(const map_line *line, uint32_t index) {
    return dio_lerp(line->width_m[0], line->width_m[1], (float)index / (float)(line->count - 1));
}

#endif
