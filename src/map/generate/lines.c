#include "map/generate/lines.h"

#include "base/noise.h"

/* One round of Chaikin's corner cutting. It works from the far end, so that it can work in place. */
static uint32_t cut_corners(dio_vec2 *points, uint32_t count) {
    dio_vec2 after = points[count - 1];
    points[2 * count - 3] = after;
    for (uint32_t i = count - 2; i > 0; i--) {
        dio_vec2 corner = points[i];
        points[2 * i] = map_between(corner, after, 0.25f);
        points[2 * i - 1] = map_between(corner, points[i - 1], 0.25f);
        after = corner;
    }
    return 2 * count - 2;
}

dio_vec2 dio_map_wander(map_grid grid, dio_vec2 point, float reach_cells, uint32_t seed) {
    const float WAVELENGTH_CELLS = 2.5f;
    float x = point.x / grid.cell_km.x / WAVELENGTH_CELLS;
    float y = point.y / grid.cell_km.y / WAVELENGTH_CELLS;
    return (dio_vec2){point.x + dio_noise(x, y, seed) * reach_cells * grid.cell_km.x,
                      point.y + dio_noise(x, y, ~seed) * reach_cells * grid.cell_km.y};
}

static float length_km(const dio_vec2 *points, uint32_t count) {
    float sum = 0;
    for (uint32_t i = 1; i < count; i++) {
        sum += map_distance(points[i - 1], points[i]);
    }
    return sum;
}

bool dio_map_add_line(map_lines *lines, map_line line, const map_points *course) {
    if (!dio_array_reserve(&lines->points, lines->points.count + MAP_LINE_POINTS_PER_CELL * course->count)) {
        return false;
    }
    dio_vec2 *points =
        memcpy(lines->points.items + lines->points.count, course->items, course->count * sizeof *points);
    line.first = lines->points.count;
    line.count = cut_corners(points, cut_corners(points, course->count));
    line.length_km = length_km(points, line.count);
    lines->points.count += line.count;
    return dio_array_push(&lines->lines, line);
}

bool dio_map_replace_course(map_lines *lines, const map_points *course) {
    map_line *line = &lines->lines.items[lines->lines.count - 1];
    if (!dio_array_reserve(&lines->points, line->first + course->count)) {
        return false;
    }
    memcpy(lines->points.items + line->first, course->items, course->count * sizeof *course->items);
    lines->points.count = line->first + course->count;
    line->count = course->count;
    line->length_km = length_km(course->items, course->count);
    return true;
}

void dio_map_lines_free(map_lines *lines) {
    dio_array_free(&lines->points);
    dio_array_free(&lines->lines);
}
