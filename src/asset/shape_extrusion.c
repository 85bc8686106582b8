/* Extrusions. Their ends are triangulated by clipping ears (Meisters, "Polygons Have Ears", 1975). */
#include "asset/shape.h"

#include "base/memory.h"

#include <string.h>

typedef DIO_ARRAY(dio_vec2) point_list;

/* Twice the triangle's area: above zero when it runs anticlockwise. */
static double turn(dio_vec2 a, dio_vec2 b, dio_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same_point(dio_vec2 a, dio_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool crosses_itself(const dio_vec2 *outline, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 2; j < count; j++) {
            dio_vec2 a = outline[i];
            dio_vec2 b = outline[i + 1];
            dio_vec2 c = outline[j];
            dio_vec2 d = outline[(j + 1) % count];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_ear(const point_list *points, dio_vec2 a, dio_vec2 b, dio_vec2 c) {
    if (turn(a, b, c) <= 0) {
        return false;
    }
    dio_array_each (point, points) {
        bool is_corner = same_point(*point, a) || same_point(*point, b) || same_point(*point, c);
        if (!is_corner && turn(a, b, *point) >= 0 && turn(b, c, *point) >= 0 && turn(c, a, *point) >= 0) {
            return false;
        }
    }
    return true;
}

/* Texture coordinates are metres. */
static void add_end_triangles(dio_shape *shape, const dio_vec2 corners[3], float half_depth) {
    for (int side = half_depth > 0 ? -1 : 1; side <= 1; side += 2) {
        uint32_t first = shape->positions.count;
        for (int i = 0; i < 3; i++) {
            dio_vec2 corner = corners[side > 0 ? i : 2 - i];
            dio_shape_vertex(shape, (dio_vec3){corner.x, corner.y, half_depth * (float)side},
                             (dio_vec3){0, 0, side}, (dio_vec2){corner.x * (float)side, -corner.y});
        }
        dio_shape_triangle(shape, first, first + 1, first + 2);
    }
}

/* Uses the points up. False if it runs out of ears with area left. */
static bool add_ends(dio_shape *shape, point_list *points, float half_depth) {
    for (uint32_t at = 0, misses = 0; points->count >= 3;) {
        uint32_t count = points->count;
        at %= count;
        const dio_vec2 corners[3] = {points->items[(at + count - 1) % count], points->items[at],
                                     points->items[(at + 1) % count]};
        bool ear = is_ear(points, corners[0], corners[1], corners[2]);
        bool spent = misses >= count && turn(corners[0], corners[1], corners[2]) == 0;
        if (ear) {
            add_end_triangles(shape, corners, half_depth);
        }
        if (ear || spent) {
            points->count--;
            memmove(&points->items[at], &points->items[at + 1], (points->count - at) * sizeof *points->items);
            misses = 0;
        } else if (at++, ++misses > 2 * count) {
            return false;
        }
    }
    return true;
}

static void add_walls(dio_shape *shape, const point_list *points, float half_depth) {
    float travelled = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        dio_vec2 from = points->items[i];
        dio_vec2 to = points->items[(i + 1) % points->count];
        dio_vec3 outward = {to.y - from.y, from.x - to.x, 0};
        dio_vec3 normal = dio_vec3_normalize(outward);
        float end = travelled + dio_vec3_length(outward);
        uint32_t a =
            dio_shape_vertex(shape, (dio_vec3){from.x, from.y, half_depth}, normal, (dio_vec2){travelled, 0});
        uint32_t b = dio_shape_vertex(shape, (dio_vec3){from.x, from.y, -half_depth}, normal,
                                      (dio_vec2){travelled, 2 * half_depth});
        uint32_t c = dio_shape_vertex(shape, (dio_vec3){to.x, to.y, -half_depth}, normal,
                                      (dio_vec2){end, 2 * half_depth});
        uint32_t d = dio_shape_vertex(shape, (dio_vec3){to.x, to.y, half_depth}, normal, (dio_vec2){end, 0});
        dio_shape_triangle(shape, a, b, c);
        dio_shape_triangle(shape, a, c, d);
        travelled = end;
    }
}

bool dio_shape_extrusion(dio_shape *shape, const dio_vec2 *outline, uint32_t count, float depth) {
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += turn(outline[0], outline[i - 1], outline[i]);
    }
    if (!(fabs(area) > 0) || crosses_itself(outline, count)) {
        return false;
    }
    point_list points = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = area > 0 ? i : count - 1 - i;
        if (!same_point(outline[index], outline[(index + 1) % count])) {
            shape->failed = shape->failed || !dio_array_push(&points, outline[index]);
        }
    }
    if (depth > 0) {
        add_walls(shape, &points, depth / 2);
    }
    bool simple = shape->failed || add_ends(shape, &points, depth / 2);
    dio_array_free(&points);
    return simple;
}
