/* The glTF 2.0 reader.
 *
 * It reads every list in the file, used or not, in dependency order, and carries on past errors so that one
 * pass lists them all. Whatever is broken is marked, and later readers skip it without a second message. */
#ifndef DIO_ASSET_GLTF_H
#define DIO_ASSET_GLTF_H

#include "asset/model.h"
#include "platform/fetch.h"
#include "platform/image.h"

#define GLTF_MAX_DECODED_BYTES ((uint64_t)(sizeof(size_t) < 8 ? 1 : 4) << 30)

typedef enum gltf_list {
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_ACCESSORS,
    GLTF_IMAGES,
    GLTF_SAMPLERS,
    GLTF_TEXTURES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_CAMERAS,
    GLTF_NODES,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_ANIMATIONS,
    GLTF_LIGHTS, /* these two lie inside extensions */
    GLTF_VARIANTS,
    GLTF_LISTS
} gltf_list;

/* The bytes behind a "uri": embedded, or in another file. */
typedef struct gltf_source {
    const char *file; /* NULL unless there is one to fetch */
    dio_fetch fetch;  /* its data also holds a decoded data URI */
    bool usable;
} gltf_source;

typedef struct gltf_buffer {
    gltf_source source;
    uint64_t length;
    const uint8_t *data; /* NULL if it has none */
    bool reported;       /* the lack of data has been explained */
} gltf_buffer;

typedef struct gltf_view {
    bool valid;
    uint32_t buffer;
    uint64_t length;
    uint32_t stride;
    const uint8_t *data;
} gltf_view;

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
} gltf_component;

typedef enum gltf_type {
    GLTF_SCALAR,
    GLTF_VEC2,
    GLTF_VEC3,
    GLTF_VEC4,
    GLTF_MAT2,
    GLTF_MAT3,
    GLTF_MAT4,
} gltf_type;

/* Elements in a view, or in memory of the reader's own when `data` is set. */
typedef struct gltf_elements {
    uint32_t view;
    uint32_t stride;
    uint64_t offset;
    const uint8_t *data;
} gltf_elements;

typedef struct gltf_accessor {
    uint32_t index;
    bool valid;
    bool normalized;
    gltf_component component;
    gltf_type type;
    uint32_t count;
    gltf_elements elements;
    uint32_t sparse_count;
    gltf_component sparse_component;
    gltf_elements sparse_indices;
    gltf_elements sparse_values;
    float *floats; /* the latest decoded form, for the next reader that wants the same */
    uint32_t float_width;
    const dio_arena *float_arena;
    uint32_t non_finite; /* how many values were replaced by zero */
} gltf_accessor;

/* One image in one colour space. */
typedef struct gltf_picture {
    bool wanted;
    uint64_t share_key;
    dio_image_decode decode;
    dio_texture texture;
} gltf_picture;

typedef struct gltf_image {
    gltf_source source;
    dio_bytes bytes; /* empty unless they can be decoded */
    bool unrecognised;
    bool optional;            /* one of several that a texture offers */
    gltf_picture pictures[2]; /* sRGB, then linear */
} gltf_image;

typedef struct gltf_texture {
    uint32_t image;
    dio_sampler sampler;
} gltf_texture;

typedef struct gltf_material {
    dio_material_desc desc;
    uint32_t images[DIO_SLOT_COUNT];
    bool needs_tangents;
} gltf_material;

/* A place in a mesh that gets a material's handle once the store has made it. */
typedef struct gltf_material_use {
    dio_material *handle;
    uint32_t material;
} gltf_material_use;

typedef struct gltf_mesh {
    dio_mesh_data *data;
    float *weights; /* data->morph_count of them */
} gltf_mesh;

typedef struct gltf_node {
    dio_model_node node; /* with the file's own index as its parent */
    const float *weights;
    uint32_t weight_count;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t placed; /* its index in the model, or DIO_NONE */
    uint32_t depth;  /* from 1; zero for a node that no root leads to */
} gltf_node;

typedef struct dio_gltf {
    dio_report *report;
    bool strict;
    bool fitted; /* node 0 is added above the file's own, for dio_model_fit */
    bool opened; /* sound enough to go on reading */
    bool uses_draco;
    bool is_glb;
    bool exhausted; /* out of memory, or past the decoded size limit */
    dio_bytes binary_chunk;
    dio_arena scratch;
    uint64_t decoded_bytes;
    uint32_t largest_backed_count;
    uint32_t copy_count;

    dio_json root;
    dio_json extensions;
    dio_json list_owners[GLTF_LISTS];
    dio_json lists[GLTF_LISTS];
    uint32_t counts[GLTF_LISTS];

    gltf_buffer *buffers;
    gltf_view *views;
    gltf_accessor *accessors;
    gltf_image *images;
    gltf_texture *textures;
    gltf_material *materials; /* the file's, then the default */
    gltf_mesh *meshes;
    gltf_node *nodes;
    DIO_ARRAY(gltf_material_use) material_uses;
    dio_indices vertex_remap; /* all zero between primitives */

    dio_model_contents model;
} dio_gltf;

/* ---- The steps of a load, in order. `open` and `read` touch no store, so they run on workers ---- */

void dio_gltf_open(dio_gltf *gltf, dio_bytes file);
void dio_gltf_fetch_sources(dio_gltf *gltf, dio_jobs *jobs);
void dio_gltf_read(dio_gltf *gltf);
void dio_gltf_decode_images(dio_gltf *gltf, dio_assets *assets);
void dio_gltf_commit(dio_gltf *gltf, dio_assets *assets);

/* A fetch or a decode that is still running, or NULL. */
dio_task *dio_gltf_unfinished_work(dio_gltf *gltf);

/* Calls `on_file` for each buffer and image that came from another file. */
void dio_gltf_visit_files(dio_gltf *gltf, const dio_model_desc *desc);

/* Appends the URI of each other file that it needs, found or not, with its zero byte. */
void dio_gltf_list_references(dio_gltf *gltf, dio_buffer *out);
void dio_gltf_free(dio_gltf *gltf, dio_assets *assets);

#endif
