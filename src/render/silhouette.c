/* A mesh's parts joined into one geometry, which casts their shadow in one draw. */
#include "render/resident.h"

#include "base/memory.h"

enum {
    MOST_VERTICES = 16384 /* beyond this the copy costs more than the draws that it saves */
};

static const dio_stream PLACING[] = {DIO_STREAM_POSITION, DIO_STREAM_JOINTS0, DIO_STREAM_WEIGHTS0,
                                     DIO_STREAM_JOINTS1, DIO_STREAM_WEIGHTS1};

/* A mesh that its program made may change every frame. */
bool dio_mesh_has_silhouette(const dio_mesh_data *mesh) {
    bool joins = mesh->part_count > 1 && mesh->morph_count == 0 && !mesh->storage;
    size_t vertices = 0;
    for (uint32_t i = 0; joins && i < mesh->part_count; i++) {
        const dio_geometry *part = &mesh->parts[i].geometry;
        vertices += part->vertex_count;
        joins =
            vertices <= MOST_VERTICES && part->topology == DIO_TOPOLOGY_TRIANGLES && part->index_count > 0;
        for (size_t s = 0; s < DIO_COUNT(PLACING); s++) {
            joins &= !part->streams[PLACING[s]] == !mesh->parts[0].geometry.streams[PLACING[s]];
        }
    }
    return joins;
}

static void append_part(dio_geometry *whole, const dio_geometry *part) {
    for (size_t s = 0; s < DIO_COUNT(PLACING); s++) {
        size_t width = dio_stream_width(PLACING[s]);
        if (whole->streams[PLACING[s]]) {
            memcpy(whole->streams[PLACING[s]] + whole->vertex_count * width, part->streams[PLACING[s]],
                   part->vertex_count * width * sizeof(float));
        }
    }
    for (uint32_t i = 0; i < part->index_count; i++) {
        whole->indices[whole->index_count++] = whole->vertex_count + part->indices[i];
    }
    whole->vertex_count += part->vertex_count;
}

bool dio_resident_make_silhouette(dio_gpu *gpu, dio_gpu_geometry *silhouette, const dio_mesh_data *mesh) {
    size_t vertices = 0;
    size_t indices = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        vertices += mesh->parts[i].geometry.vertex_count;
        indices += mesh->parts[i].geometry.index_count;
    }
    dio_geometry whole = {DIO_TOPOLOGY_TRIANGLES, .indices = dio_alloc_raw(indices, sizeof(uint32_t))};
    bool ok = whole.indices != NULL;
    for (size_t s = 0; ok && s < DIO_COUNT(PLACING); s++) {
        if (mesh->parts[0].geometry.streams[PLACING[s]]) {
            whole.streams[PLACING[s]] = dio_alloc_raw(vertices * dio_stream_width(PLACING[s]), sizeof(float));
            ok = whole.streams[PLACING[s]] != NULL;
        }
    }
    for (uint32_t i = 0; ok && i < mesh->part_count; i++) {
        append_part(&whole, &mesh->parts[i].geometry);
    }
    if (ok) {
        dio_gpu_write_geometry(gpu, silhouette, &whole);
    }
    for (size_t s = 0; s < DIO_COUNT(PLACING); s++) {
        dio_free(whole.streams[PLACING[s]]);
    }
    dio_free(whole.indices);
    return ok;
}
