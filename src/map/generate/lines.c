#include "map/generate/lines.h"

/* One round of Chaikin's corner cutting. */
bool dio_map_add_line(map_lines *lines, map_line line, const map_points *course) {
    if (!dio_array_reserve(&lines->points, lines->points.count + 2 * course->count)) {
        return false;
    }
    const dio_vec2 *corners = course->items;
    dio_vec2 *points = lines->points.items + lines->points.count;
    line.first = lines->points.count;
    line.count = 0;
    points[line.count++] = corners[0];
    for (uint32_t i = 1; i + 1 < course->count; i++) {
        points[line.count++] = map_between(corners[i], corners[i - 1], 0.25f);
        points[line.count++] = map_between(corners[i], corners[i + 1], 0.25f);
    }
    points[line.count++] = corners[course->count - 1];
    for (uint32_t i = 1; i < line.count; i++) {
        line.length_km += map_distance(points[i - 1], points[i]);
    }
    lines->points.count += line.count;
    return dio_array_push(&lines->lines, line);
}

void dio_map_lines_free(map_lines *lines) {
    dio_array_free(&lines->points);
    dio_array_free(&lines->lines);
}
