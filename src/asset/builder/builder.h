/* What a builder has been told so far. */
#ifndef DIO_ASSET_BUILDER_H
#define DIO_ASSET_BUILDER_H

#include "asset/model.h"
#include "asset/shape.h"

#include <diorama/builder.h>

typedef struct dio_built_material {
    const char *name;
    dio_material_desc desc;
    dio_bytes image;
} dio_built_material;

typedef struct dio_built_node {
    const char *name;
    uint32_t parent;
    uint32_t root;
    uint32_t joint; /* its number in the skin, or DIO_NONE */
    dio_trs local;
    dio_affine world;
    bool has_pieces;
    bool skinned;
} dio_built_node;

typedef struct dio_built_joints {
    uint16_t numbers[4];
} dio_built_joints;

/* The pieces of one node in one material. */
typedef struct dio_built_part {
    uint32_t node;
    uint32_t material;
    dio_shape shape;
    bool colored, keeps_uvs;
    DIO_ARRAY(dio_color) colors;
    DIO_ARRAY(dio_built_joints) joints; /* these two are empty unless the node is skinned */
    DIO_ARRAY(dio_vec4) weights;
} dio_built_part;

typedef struct dio_built_track {
    uint32_t clip;
    uint32_t node;
    dio_track_path path;
    bool stepped;
    uint32_t key_count;
    const float *times;
    const float *values;
} dio_built_track;

typedef struct dio_built_swap {
    uint32_t variant, material, replacement;
} dio_built_swap;

struct dio_builder {
    dio_error error;
    dio_arena arena;
    dio_map names; /* of every kind, each hashed with its own seed */
    DIO_ARRAY(dio_built_material) materials;
    DIO_ARRAY(dio_built_node) nodes;
    DIO_ARRAY(dio_built_part) parts;
    DIO_ARRAY(const char *) variants;
    DIO_ARRAY(dio_built_swap) swaps;
    DIO_ARRAY(const char *) clips;
    DIO_ARRAY(dio_built_track) tracks;
    dio_indices joints; /* their nodes */
    size_t triangles;
    const dio_affine *frame; /* carries pieces after their own placing, with any shear; or NULL */
};

typedef enum dio_built_kind {
    DIO_BUILT_MATERIAL,
    DIO_BUILT_NODE,
    DIO_BUILT_CLIP,
    DIO_BUILT_VARIANT,
    DIO_BUILT_PART,
    DIO_BUILT_TRACK,
} dio_built_kind;

static inline bool dio_builder_going(const dio_builder *builder) {
    return builder && builder->error.status == DIO_OK;
}

/* Each passes `ok` through, and keeps the mistake if it is the first. */
DIO_PRINTF(3) bool dio_builder_check(dio_builder *builder, bool ok, const char *format, ...);
bool dio_builder_have_memory(dio_builder *builder, bool ok);

/* A material's or a node's index, or DIO_NONE. The second form treats an unknown name as a mistake. */
uint32_t dio_builder_find(const dio_builder *builder, dio_built_kind kind, const char *name);
uint32_t dio_builder_require(dio_builder *builder, dio_built_kind kind, const char *name);

#endif
