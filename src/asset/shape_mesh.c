/* Meshes from a few numbers. */
#include "asset/shape.h"
#include "asset/store.h"
#include "base/memory.h"

enum {
    LATHE_SIDES = 64,
    TUBE_SIDES = 16
};

static dio_mesh finish(dio_assets *assets, dio_shape *shape, dio_material material) {
    dio_mesh mesh = {0};
    if (shape->failed) {
        dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
    } else {
        mesh = dio_mesh_create(assets, &(dio_mesh_desc){
                                           .vertex_count = shape->indices.count ? shape->positions.count : 0,
                                           .positions = shape->positions.items,
                                           .normals = shape->normals.items,
                                           .uvs = shape->uvs.items,
                                           .index_count = shape->indices.count,
                                           .indices = shape->indices.items,
                                           .material = material,
                                       });
    }
    dio_shape_free(shape);
    return mesh;
}

dio_mesh dio_mesh_box(dio_assets *assets, dio_vec3 size, dio_material material) {
    dio_shape shape = {0};
    dio_shape_box(&shape, size, 0);
    return finish(assets, &shape, material);
}

dio_mesh dio_mesh_plane(dio_assets *assets, float width, float depth, dio_material material) {
    dio_shape shape = {0};
    dio_shape_face(&shape, (dio_vec3){width, 0, depth}, (dio_vec3){0, 1, 0}, (dio_vec3){0, 0, -1});
    return finish(assets, &shape, material);
}

dio_mesh dio_mesh_lathe(dio_assets *assets, const dio_vec2 *profile, uint32_t count, dio_material material) {
    if (count < 2 || count > DIO_SHAPE_MAX_POINTS) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a lathe profile needs 2 to %d points",
                       DIO_SHAPE_MAX_POINTS);
        return (dio_mesh){0};
    }
    dio_shape shape = {0};
    dio_shape_lathe(&shape, profile, count, LATHE_SIDES);
    return finish(assets, &shape, material);
}

dio_mesh dio_mesh_sphere(dio_assets *assets, float radius, dio_material material) {
    dio_shape shape = {0};
    dio_shape_sphere(&shape, radius, LATHE_SIDES);
    return finish(assets, &shape, material);
}

dio_mesh dio_mesh_torus(dio_assets *assets, float radius, float tube_radius, dio_material material) {
    dio_vec2 profile[TUBE_SIDES + 1];
    for (int i = 0; i <= TUBE_SIDES; i++) {
        float angle = 2 * DIO_PI * (float)(i % TUBE_SIDES) / TUBE_SIDES;
        profile[i] = (dio_vec2){radius + tube_radius * cosf(angle), tube_radius * sinf(angle)};
    }
    return dio_mesh_lathe(assets, profile, DIO_COUNT(profile), material);
}
