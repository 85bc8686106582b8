/* Meshes in memory: plain float streams, whatever the file stored. */
#ifndef DIO_ASSET_MESH_H
#define DIO_ASSET_MESH_H

#include "asset/store.h"
#include "base/affine.h"
#include "base/arena.h"

/* A stream's number is also its location in the vertex shader. */
typedef enum dio_stream {
    DIO_STREAM_POSITION,
    DIO_STREAM_NORMAL,
    DIO_STREAM_TANGENT,
    DIO_STREAM_COLOR,
    DIO_STREAM_UV0,
    DIO_STREAM_JOINTS0 = DIO_STREAM_UV0 + DIO_MAX_UV_SETS,
    DIO_STREAM_WEIGHTS0,
    DIO_STREAM_JOINTS1,
    DIO_STREAM_WEIGHTS1,
    DIO_STREAMS
} dio_stream;

/* Floats for each vertex. */
static inline uint32_t dio_stream_width(int stream) {
    static const uint8_t WIDTHS[DIO_STREAMS] = {3, 3, 4, 4, 2, 2, 2, 2, 4, 4, 4, 4};
    return WIDTHS[stream];
}

/* What a morph target adds to one vertex. */
typedef struct dio_morph_delta {
    dio_f4 position;
    dio_f4 normal;
    dio_f4 tangent;
} dio_morph_delta;

typedef struct dio_geometry {
    dio_topology topology;
    uint32_t vertex_count;
    uint32_t index_count;
    float *streams[DIO_STREAMS]; /* NULL where absent. Joint weights sum to one */
    uint32_t *indices;
    dio_morph_delta *morphs; /* [target][vertex], or NULL */
    dio_box box;
} dio_geometry;

typedef struct dio_part_variant {
    uint32_t variant;
    dio_material material;
} dio_part_variant;

typedef struct dio_mesh_part {
    dio_geometry geometry;
    dio_material material;
    dio_part_variant *variants;
    uint32_t variant_count;
} dio_mesh_part;

typedef struct dio_mesh_data {
    dio_asset asset;
    dio_arena arena;
    dio_mesh_part *parts;
    uint32_t part_count;
    dio_box box;
    uint32_t morph_count;
    dio_box *morph_boxes; /* around each target's position deltas */
    uint32_t joint_count; /* one more than the highest joint that any vertex uses */
    dio_box *joint_boxes; /* around the vertices that each joint moves, in the bind pose */
    void *storage;        /* the streams of a mesh from dio_mesh_create */
    size_t storage_bytes;
} dio_mesh_data;

static inline dio_mesh_data *dio_mesh_data_of(const dio_assets *assets, dio_mesh mesh) {
    return dio_store_get(assets, DIO_ASSET_MESH, mesh.index, mesh.generation);
}

static inline dio_f4 dio_geometry_position(const dio_geometry *geometry, uint32_t vertex) {
    const float *position = geometry->streams[DIO_STREAM_POSITION] + (size_t)vertex * 3;
    return (dio_f4){position[0], position[1], position[2], 1};
}

/* A mesh of empty parts that no store holds yet. Safe on any thread. NULL when memory is out. */
dio_mesh_data *dio_mesh_data_create(uint32_t part_count);

/* Frees a mesh that no store holds. */
void dio_mesh_data_destroy(dio_assets *assets, dio_mesh_data *mesh);

/* Computes every box from the geometry. False when memory is out. */
bool dio_mesh_data_measure(dio_mesh_data *mesh);

/* A part's material under a variant, which may be DIO_NONE. */
dio_material dio_mesh_part_material(const dio_mesh_part *part, uint32_t variant);

#endif
