#include "nature/nature.h"

#include "asset/hook.h"
#include "render/shader_source.h"

#include <string.h>

extern const dio_shader_file DIO_NATURE_SHADERS[];

dio_outdoor_quality dio_outdoor_defaults(dio_quality quality) {
    static const dio_outdoor_quality PRESETS[] = {
        /* smoothing, shadow size, cascades, anisotropy, scale, occlusion, bloom; then as the struct goes on
         */
        [DIO_QUALITY_LOW] =
            {{DIO_ANTIALIAS_EDGES, 1024, 0, 1, 0.6f, false, false}, 70, 1, 0.3f, 0.5f, 0.35f, 6, false},
        [DIO_QUALITY_MEDIUM] = {{DIO_ANTIALIAS_MULTISAMPLE, 1024, 2, 4, 0.85f, false, true},
                                100,
                                2,
                                0.65f,
                                0.8f,
                                0.7f,
                                14,
                                true},
        [DIO_QUALITY_HIGH] =
            {{DIO_ANTIALIAS_MULTISAMPLE, 2048, 2, 16, 1, true, true}, 120, 2, 1, 1, 1, 28, true},
    };
    return PRESETS[(size_t)quality < DIO_COUNT(PRESETS) ? quality : DIO_QUALITY_MEDIUM];
}

dio_outdoor_quality dio_quality_or_high(const dio_outdoor_quality *quality) {
    return quality ? *quality : dio_outdoor_defaults(DIO_QUALITY_HIGH);
}

dio_hook dio_nature_hook(dio_assets *assets, const char *file) {
    const dio_shader_file *shader = DIO_NATURE_SHADERS;
    while (strcmp(shader->name, file) != 0) {
        shader++;
    }
    dio_hook hook = dio_hook_create(assets, &(dio_hook_desc){0});
    dio_hook_data *data = dio_hook_data_of(assets, hook);
    if (data && !dio_hook_read(data, file, dio_text_bytes(shader->text), NULL)) {
        dio_release(assets, hook);
        return (dio_hook){0};
    }
    return hook;
}

dio_material dio_nature_material(dio_assets *assets, const char *file, dio_material_desc desc) {
    desc.hooks[0] = dio_nature_hook(assets, file);
    dio_material material =
        dio_is_null(desc.hooks[0]) ? (dio_material){0} : dio_material_create(assets, &desc);
    dio_release(assets, desc.hooks[0]);
    dio_release(assets, desc.slots[DIO_SLOT_HOOK_0].texture);
    dio_release(assets, desc.slots[DIO_SLOT_HOOK_1].texture);
    return material;
}

void dio_nature_set(dio_assets *assets, dio_material material, const dio_vec4 *parameters, uint32_t count) {
    dio_material_desc desc = dio_material_get_desc(assets, material);
    memcpy(desc.parameters, parameters, count * sizeof *parameters);
    dio_material_update(assets, material, &desc);
}

uint32_t dio_mesher_vertex(dio_mesher *m, dio_vertex vertex) {
    m->failed |= !dio_array_push(&m->positions, vertex.position) ||
                 !dio_array_push(&m->normals, vertex.normal) || !dio_array_push(&m->colors, vertex.color) ||
                 !dio_array_push(&m->uvs, vertex.uv);
    return m->positions.count - 1;
}

void dio_mesher_triangle(dio_mesher *m, uint32_t a, uint32_t b, uint32_t c) {
    m->failed |=
        !dio_array_push(&m->indices, a) || !dio_array_push(&m->indices, b) || !dio_array_push(&m->indices, c);
}

void dio_mesher_quad(dio_mesher *m, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    dio_mesher_triangle(m, a, b, c);
    dio_mesher_triangle(m, a, c, d);
}

dio_mesh_desc dio_mesher_desc(const dio_mesher *m, dio_material material) {
    return (dio_mesh_desc){m->positions.count, m->positions.items,     m->normals.items,
                           m->uvs.items,       m->colors.items,        m->indices.count,
                           m->indices.items,   DIO_TOPOLOGY_TRIANGLES, material};
}

dio_entity dio_mesher_spawn(dio_mesher *m, dio_scene *scene, dio_material material, dio_spawn_desc where) {
    dio_mesh_desc desc = dio_mesher_desc(m, material);
    where.mesh = m->failed || desc.index_count == 0 ? (dio_mesh){0} : dio_mesh_create(scene->assets, &desc);
    dio_entity entity = dio_is_null(where.mesh) ? (dio_entity){0} : dio_spawn(scene, &where);
    dio_release(scene->assets, where.mesh);
    m->positions.count = m->normals.count = m->colors.count = m->uvs.count = m->indices.count = 0;
    m->failed = false;
    return entity;
}

void dio_mesher_free(dio_mesher *m) {
    dio_array_free(&m->positions);
    dio_array_free(&m->normals);
    dio_array_free(&m->colors);
    dio_array_free(&m->uvs);
    dio_array_free(&m->indices);
}
