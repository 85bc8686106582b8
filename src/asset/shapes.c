/* Meshes from a few numbers. */
#include "asset/store.h"
#include "base/memory.h"

enum {
    LATHE_SIDES = 64,
    SPHERE_RINGS = 32,
    TUBE_SIDES = 16,
    MAX_PROFILE_POINTS = 1 << 16
};
#define SMOOTH_BEND_COSINE 0.85f /* bends of less than about 32 degrees are shaded smooth */

typedef struct shape {
    DIO_ARRAY(dio_vec3) positions;
    DIO_ARRAY(dio_vec3) normals;
    DIO_ARRAY(dio_vec2) uvs;
    dio_indices indices;
    bool failed;
} shape;

static void add_vertex(shape *s, dio_vec3 position, dio_vec3 normal, dio_vec2 uv) {
    s->failed |= !dio_array_push(&s->positions, position) || !dio_array_push(&s->normals, normal) ||
                 !dio_array_push(&s->uvs, uv);
}

/* Corners go anticlockwise. */
static void add_quad(shape *s, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < DIO_COUNT(corners); i++) {
        s->failed |= !dio_array_push(&s->indices, corners[i]);
    }
}

static dio_mesh finish(dio_assets *assets, shape *s, dio_material material) {
    dio_mesh mesh = {0};
    if (s->failed) {
        dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
    } else {
        mesh = dio_mesh_create(assets, &(dio_mesh_desc){
                                           .vertex_count = s->positions.count,
                                           .positions = s->positions.items,
                                           .normals = s->normals.items,
                                           .uvs = s->uvs.items,
                                           .index_count = s->indices.count,
                                           .indices = s->indices.items,
                                           .material = material,
                                       });
    }
    dio_array_free(&s->positions);
    dio_array_free(&s->normals);
    dio_array_free(&s->uvs);
    dio_array_free(&s->indices);
    return mesh;
}

/* One side of a box of `size`, seen from outside with `up` at the top of the texture. */
static void add_face(shape *s, dio_vec3 size, dio_vec3 normal, dio_vec3 up) {
    static const dio_vec2 UVS[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    dio_vec3 right = dio_vec3_cross(up, normal);
    uint32_t first = s->positions.count;
    for (size_t i = 0; i < DIO_COUNT(UVS); i++) {
        dio_vec3 unit = dio_vec3_add_scaled(dio_vec3_scale(normal, 0.5f), right, UVS[i].x - 0.5f);
        unit = dio_vec3_add_scaled(unit, up, 0.5f - UVS[i].y);
        add_vertex(s, (dio_vec3){unit.x * size.x, unit.y * size.y, unit.z * size.z}, normal, UVS[i]);
    }
    add_quad(s, first, first + 1, first + 2, first + 3);
}

dio_mesh dio_mesh_box(dio_assets *assets, dio_vec3 size, dio_material material) {
    shape s = {0};
    for (int sign = -1; sign <= 1; sign += 2) {
        add_face(&s, size, (dio_vec3){sign, 0, 0}, (dio_vec3){0, 1, 0});
        add_face(&s, size, (dio_vec3){0, sign, 0}, (dio_vec3){0, 0, -sign});
        add_face(&s, size, (dio_vec3){0, 0, sign}, (dio_vec3){0, 1, 0});
    }
    return finish(assets, &s, material);
}

dio_mesh dio_mesh_plane(dio_assets *assets, float width, float depth, dio_material material) {
    shape s = {0};
    add_face(&s, (dio_vec3){width, 0, depth}, (dio_vec3){0, 1, 0}, (dio_vec3){0, 0, -1});
    return finish(assets, &s, material);
}

/* The outward normal of the profile from point `i` to the next, as (radius, height, 0). */
static dio_vec3 segment_normal(const dio_vec2 *profile, uint32_t i) {
    return dio_vec3_normalize(
        (dio_vec3){profile[i + 1].y - profile[i].y, profile[i].x - profile[i + 1].x, 0});
}

static dio_vec3 blend_if_gentle(dio_vec3 normal, dio_vec3 neighbour) {
    return dio_vec3_dot(normal, neighbour) > SMOOTH_BEND_COSINE
               ? dio_vec3_normalize(dio_vec3_add(normal, neighbour))
               : normal;
}

static void add_ring(shape *s, dio_vec2 point, dio_vec3 normal, float v) {
    for (int side = 0; side <= LATHE_SIDES; side++) {
        float angle = 2 * DIO_PI * (float)(side % LATHE_SIDES) / LATHE_SIDES;
        float x = sinf(angle);
        float z = cosf(angle);
        add_vertex(s, (dio_vec3){point.x * x, point.y, point.x * z},
                   (dio_vec3){normal.x * x, normal.y, normal.x * z},
                   (dio_vec2){(float)side / LATHE_SIDES, v});
    }
}

dio_mesh dio_mesh_lathe(dio_assets *assets, const dio_vec2 *profile, uint32_t count, dio_material material) {
    if (count < 2 || count > MAX_PROFILE_POINTS) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a lathe profile needs 2 to %d points",
                       MAX_PROFILE_POINTS);
        return (dio_mesh){0};
    }
    shape s = {0};
    uint32_t segments = count - 1;
    bool closed = profile[0].x == profile[segments].x && profile[0].y == profile[segments].y;
    for (uint32_t i = 0; i < segments; i++) {
        dio_vec3 normal = segment_normal(profile, i);
        uint32_t previous = i > 0 || closed ? (i + segments - 1) % segments : i;
        uint32_t next = i + 1 < segments || closed ? (i + 1) % segments : i;
        uint32_t lower = s.positions.count;
        uint32_t upper = lower + LATHE_SIDES + 1;
        add_ring(&s, profile[i], blend_if_gentle(normal, segment_normal(profile, previous)),
                 1 - (float)i / segments);
        add_ring(&s, profile[i + 1], blend_if_gentle(normal, segment_normal(profile, next)),
                 1 - (float)(i + 1) / segments);
        for (uint32_t side = 0; side < LATHE_SIDES; side++) {
            add_quad(&s, lower + side, lower + side + 1, upper + side + 1, upper + side);
        }
    }
    return finish(assets, &s, material);
}

dio_mesh dio_mesh_sphere(dio_assets *assets, float radius, dio_material material) {
    dio_vec2 profile[SPHERE_RINGS + 1];
    for (int i = 0; i <= SPHERE_RINGS; i++) {
        float angle = DIO_PI * (float)i / SPHERE_RINGS;
        profile[i] = (dio_vec2){radius * dio_maxf(sinf(angle), 0), -radius * cosf(angle)};
    }
    return dio_mesh_lathe(assets, profile, DIO_COUNT(profile), material);
}

dio_mesh dio_mesh_torus(dio_assets *assets, float radius, float tube_radius, dio_material material) {
    dio_vec2 profile[TUBE_SIDES + 1];
    for (int i = 0; i <= TUBE_SIDES; i++) {
        float angle = 2 * DIO_PI * (float)(i % TUBE_SIDES) / TUBE_SIDES;
        profile[i] = (dio_vec2){radius + tube_radius * cosf(angle), tube_radius * sinf(angle)};
    }
    return dio_mesh_lathe(assets, profile, DIO_COUNT(profile), material);
}
