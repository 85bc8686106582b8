#include "asset/mesh.h"

#include "asset/material.h"
#include "base/memory.h"

enum {
    MAX_ELEMENTS = 1 << 26
}; /* keeps byte counts within 32 bits */

void dio_mesh_data_destroy(dio_assets *assets, dio_mesh_data *mesh) {
    if (!mesh) {
        return;
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const dio_mesh_part *part = &mesh->parts[i];
        dio_release(assets, part->material);
        for (uint32_t j = 0; j < part->variant_count; j++) {
            dio_release(assets, part->variants[j].material);
        }
    }
    dio_arena_free(&mesh->arena);
    dio_free(mesh->storage);
    dio_free(mesh);
}

static void destroy_mesh(dio_assets *assets, dio_asset *asset) {
    dio_mesh_data_destroy(assets, (dio_mesh_data *)asset);
}

dio_mesh_data *dio_mesh_data_create(uint32_t part_count) {
    dio_mesh_data *mesh = dio_new(dio_mesh_data);
    if (!mesh) {
        return NULL;
    }
    mesh->asset = (dio_asset){DIO_ASSET_MESH, destroy_mesh};
    mesh->part_count = part_count;
    mesh->parts = dio_arena_new(&mesh->arena, dio_mesh_part, part_count);
    if (!mesh->parts) {
        dio_free(mesh);
        return NULL;
    }
    return mesh;
}

dio_material dio_mesh_part_material(const dio_mesh_part *part, uint32_t variant) {
    for (uint32_t i = 0; i < part->variant_count; i++) {
        if (part->variants[i].variant == variant) {
            return part->variants[i].material;
        }
    }
    return part->material;
}

static bool validate(dio_assets *assets, const dio_mesh_desc *desc) {
    uint32_t corners = desc->topology == DIO_TOPOLOGY_TRIANGLES ? 3
                       : desc->topology == DIO_TOPOLOGY_LINES   ? 2
                                                                : 1;
    uint32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    if (desc->vertex_count > MAX_ELEMENTS || count > MAX_ELEMENTS) {
        return dio_store_fail(assets, DIO_ERROR_LIMIT, "mesh: more than %d vertices or indices",
                              MAX_ELEMENTS);
    }
    if ((desc->vertex_count > 0 && !desc->positions) || (unsigned)desc->topology > DIO_TOPOLOGY_POINTS) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT,
                              "mesh: positions and a valid topology are required");
    }
    if (count % corners != 0) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "mesh: %u corners is not a multiple of %u", count,
                              corners);
    }
    if (!dio_is_null(desc->material) && !dio_material_data_of(assets, desc->material)) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "mesh: its material was released");
    }
    for (uint32_t i = 0; desc->indices && i < count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return dio_store_fail(assets, DIO_ERROR_ARGUMENT,
                                  "mesh: index %u is %u, but there are %u vertices", i, desc->indices[i],
                                  desc->vertex_count);
        }
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        if (!isfinite(desc->positions[i].x + desc->positions[i].y + desc->positions[i].z)) {
            return dio_store_fail(assets, DIO_ERROR_ARGUMENT, "mesh: position %u is not finite", i);
        }
    }
    return true;
}

static bool copy_geometry(dio_mesh_data *mesh, const dio_mesh_desc *desc) {
    const void *sources[DIO_STREAMS] = {
        [DIO_STREAM_POSITION] = desc->positions,
        [DIO_STREAM_NORMAL] = desc->normals,
        [DIO_STREAM_COLOR] = desc->colors,
        [DIO_STREAM_UV0] = desc->uvs,
    };
    uint32_t index_count = desc->indices ? desc->index_count : desc->vertex_count;
    size_t words = index_count;
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        words += sources[stream] ? (size_t)desc->vertex_count * dio_stream_width(stream) : 0;
    }
    if (!mesh->storage || words * sizeof(float) > mesh->storage_bytes) {
        size_t room = mesh->storage ? words + words / 2 : words;
        if (!dio_resize(&mesh->storage, room, sizeof(float))) {
            return false;
        }
        mesh->storage_bytes = room * sizeof(float);
    }
    dio_geometry *geometry = &mesh->parts[0].geometry;
    *geometry = (dio_geometry){desc->topology, desc->vertex_count, index_count, .indices = mesh->storage};
    for (uint32_t i = 0; i < index_count; i++) {
        geometry->indices[i] = desc->indices ? desc->indices[i] : i;
    }
    float *cursor = (float *)mesh->storage + index_count;
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        if (sources[stream]) {
            size_t floats = (size_t)desc->vertex_count * dio_stream_width(stream);
            geometry->streams[stream] = memcpy(cursor, sources[stream], floats * sizeof(float));
            cursor += floats;
        }
    }
    return dio_mesh_data_measure(mesh);
}

static bool assign(dio_assets *assets, dio_mesh_data *mesh, const dio_mesh_desc *desc) {
    dio_material material = desc->material;
    dio_retain(assets, material);
    if (dio_is_null(material)) {
        dio_material_desc defaults = dio_material_defaults();
        material = dio_material_share(assets, &defaults);
    }
    if (dio_is_null(material) || !copy_geometry(mesh, desc)) {
        dio_release(assets, material);
        return dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_release(assets, mesh->parts[0].material);
    mesh->parts[0].material = material;
    mesh->asset.version++;
    return true;
}

dio_mesh dio_mesh_create(dio_assets *assets, const dio_mesh_desc *desc) {
    if (!validate(assets, desc)) {
        return (dio_mesh){0};
    }
    dio_mesh_data *mesh = dio_mesh_data_create(1);
    if (mesh && !assign(assets, mesh, desc)) {
        dio_mesh_data_destroy(assets, mesh);
        return (dio_mesh){0};
    }
    return dio_store_add(assets, (dio_asset *)mesh) ? DIO_HANDLE_OF(dio_mesh, mesh) : (dio_mesh){0};
}

bool dio_mesh_update(dio_assets *assets, dio_mesh mesh, const dio_mesh_desc *desc) {
    dio_mesh_data *data = dio_mesh_data_of(assets, mesh);
    if (!data || !data->storage) {
        return dio_store_fail(assets, DIO_ERROR_ARGUMENT,
                              "only a live mesh from dio_mesh_create can be updated");
    }
    return validate(assets, desc) && assign(assets, data, desc);
}
