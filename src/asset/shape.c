#include "asset/shape.h"

#include "base/memory.h"

#define SMOOTH_BEND_COSINE 0.85f /* bends of less than about 32 degrees are shaded smooth */

void dio_shape_free(dio_shape *shape) {
    dio_array_free(&shape->positions);
    dio_array_free(&shape->normals);
    dio_array_free(&shape->uvs);
    dio_array_free(&shape->indices);
}

uint32_t dio_shape_vertex(dio_shape *shape, dio_vec3 position, dio_vec3 normal, dio_vec2 uv) {
    shape->failed = shape->failed || !dio_array_push(&shape->positions, position) ||
                    !dio_array_push(&shape->normals, normal) || !dio_array_push(&shape->uvs, uv);
    return shape->positions.count - 1;
}

void dio_shape_triangle(dio_shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c};
    for (int i = 0; !shape->failed && i < 3; i++) {
        const dio_vec3 *positions = shape->positions.items;
        if (dio_vec3_length(dio_vec3_sub(positions[corners[i]], positions[corners[(i + 1) % 3]])) == 0) {
            return;
        }
    }
    for (int i = 0; i < 3; i++) {
        shape->failed = shape->failed || !dio_array_push(&shape->indices, corners[i]);
    }
}

static void add_quad(dio_shape *shape, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    dio_shape_triangle(shape, a, b, c);
    dio_shape_triangle(shape, a, c, d);
}

static dio_vec3 times(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

void dio_shape_face(dio_shape *shape, dio_vec3 size, dio_vec3 normal, dio_vec3 up) {
    static const dio_vec2 UVS[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    dio_vec3 right = dio_vec3_cross(up, normal);
    uint32_t first = shape->positions.count;
    for (size_t i = 0; i < DIO_COUNT(UVS); i++) {
        dio_vec3 unit = dio_vec3_add_scaled(dio_vec3_scale(normal, 0.5f), right, UVS[i].x - 0.5f);
        unit = dio_vec3_add_scaled(unit, up, 0.5f - UVS[i].y);
        dio_shape_vertex(shape, times(unit, size), normal, UVS[i]);
    }
    add_quad(shape, first, first + 1, first + 2, first + 3);
}

/* A flat, convex facet whose corners run round it in either direction. */
static void add_facet(dio_shape *shape, const dio_vec3 *corners, uint32_t count, dio_vec3 outward) {
    dio_vec3 turn =
        dio_vec3_cross(dio_vec3_sub(corners[1], corners[0]), dio_vec3_sub(corners[2], corners[0]));
    bool anticlockwise = dio_vec3_dot(turn, outward) > 0;
    uint32_t first = shape->positions.count;
    for (uint32_t i = 0; i < count; i++) {
        dio_shape_vertex(shape, corners[anticlockwise ? i : count - 1 - i], dio_vec3_normalize(outward),
                         (dio_vec2){0});
    }
    for (uint32_t i = 2; i < count; i++) {
        dio_shape_triangle(shape, first, first + i - 1, first + i);
    }
}

static const dio_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* The size of the box whose two sides across `axis` are those of the chamfered one. */
static dio_vec3 size_across(dio_vec3 size, float bevel, int axis) {
    return dio_vec3_add_scaled(size, dio_vec3_sub((dio_vec3){1, 1, 1}, AXES[axis]), -2 * bevel);
}

/* Each corner of the box becomes a triangle, with one point on each of the three sides that met there. */
static void add_chamfers(dio_shape *shape, dio_vec3 size, float bevel) {
    for (int corner = 0; corner < 8; corner++) {
        dio_vec3 signs = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f, corner & 4 ? 0.5f : -0.5f};
        dio_vec3 points[3];
        for (int axis = 0; axis < 3; axis++) {
            points[axis] = times(signs, size_across(size, bevel, axis));
        }
        add_facet(shape, points, 3, signs);
        for (int axis = 0; axis < 3; axis++) {
            if (corner & 1 << axis) {
                dio_vec3 mirror = dio_vec3_add_scaled((dio_vec3){1, 1, 1}, AXES[axis], -2);
                dio_vec3 a = points[(axis + 1) % 3];
                dio_vec3 b = points[(axis + 2) % 3];
                add_facet(shape, (const dio_vec3[]){a, b, times(b, mirror), times(a, mirror)}, 4,
                          dio_vec3_add(signs, times(signs, mirror)));
            }
        }
    }
}

void dio_shape_box(dio_shape *shape, dio_vec3 size, float bevel) {
    for (int side = 0; side < 6; side++) {
        float sign = side < 3 ? -1 : 1;
        dio_vec3 up = side % 3 == 1 ? (dio_vec3){0, 0, -sign} : AXES[1];
        dio_shape_face(shape, size_across(size, bevel, side % 3), dio_vec3_scale(AXES[side % 3], sign), up);
    }
    if (bevel > 0) {
        add_chamfers(shape, size, bevel);
    }
}

/* The outward normal of the profile from point `i` to the next, as (radius, height, 0). */
static dio_vec3 segment_normal(const dio_vec2 *profile, uint32_t i) {
    return dio_vec3_normalize(
        (dio_vec3){profile[i + 1].y - profile[i].y, profile[i].x - profile[i + 1].x, 0});
}

static dio_vec3 blend_if_gentle(dio_vec3 normal, dio_vec3 neighbour) {
    bool gentle = dio_vec3_dot(normal, neighbour) > SMOOTH_BEND_COSINE;
    return gentle ? dio_vec3_normalize(dio_vec3_add(normal, neighbour)) : normal;
}

/* Returns the first of its sides + 1 vertices. */
static uint32_t add_ring(dio_shape *shape, uint32_t sides, dio_vec2 point, dio_vec3 normal, float v) {
    uint32_t first = shape->positions.count;
    for (uint32_t side = 0; side <= sides; side++) {
        float angle = 2 * DIO_PI * (float)(side % sides) / (float)sides;
        float x = sinf(angle);
        float z = cosf(angle);
        dio_shape_vertex(shape, (dio_vec3){point.x * x, point.y, point.x * z},
                         (dio_vec3){normal.x * x, normal.y, normal.x * z},
                         (dio_vec2){(float)side / (float)sides, v});
    }
    return first;
}

static void add_band(dio_shape *shape, uint32_t sides, uint32_t lower, uint32_t upper) {
    for (uint32_t side = 0; side < sides; side++) {
        add_quad(shape, lower + side, lower + side + 1, upper + side + 1, upper + side);
    }
}

void dio_shape_lathe(dio_shape *shape, const dio_vec2 *profile, uint32_t count, uint32_t sides) {
    uint32_t segments = count - 1;
    bool closed = profile[0].x == profile[segments].x && profile[0].y == profile[segments].y;
    for (uint32_t i = 0; i < segments; i++) {
        dio_vec3 normal = segment_normal(profile, i);
        if (dio_vec3_length(normal) == 0) {
            continue; /* a point given twice makes a hard edge */
        }
        uint32_t previous = i > 0 || closed ? (i + segments - 1) % segments : i;
        uint32_t next = i + 1 < segments || closed ? (i + 1) % segments : i;
        uint32_t lower =
            add_ring(shape, sides, profile[i], blend_if_gentle(normal, segment_normal(profile, previous)),
                     1 - (float)i / (float)segments);
        uint32_t upper =
            add_ring(shape, sides, profile[i + 1], blend_if_gentle(normal, segment_normal(profile, next)),
                     1 - (float)(i + 1) / (float)segments);
        add_band(shape, sides, lower, upper);
    }
}

void dio_shape_sphere(dio_shape *shape, float radius, uint32_t sides) {
    uint32_t rings = DIO_MAX(sides / 2, 2);
    uint32_t lower = 0;
    for (uint32_t ring = 0; ring <= rings; ring++) {
        float angle = DIO_PI * (float)ring / (float)rings;
        dio_vec3 normal = {ring % rings == 0 ? 0 : sinf(angle), -cosf(angle), 0};
        dio_vec2 point = {radius * normal.x, radius * normal.y};
        uint32_t upper = add_ring(shape, sides, point, normal, 1 - (float)ring / (float)rings);
        if (ring > 0) {
            add_band(shape, sides, lower, upper);
        }
        lower = upper;
    }
}
