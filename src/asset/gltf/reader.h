/* What the parts of the glTF reader share. */
#ifndef DIO_ASSET_GLTF_READER_H
#define DIO_ASSET_GLTF_READER_H

#include "asset/gltf/gltf.h"
#include "base/memory.h"

/* ---- document.c ---- */

/* Zeroed memory that counts against the decoded size limit. A refusal is reported. */
void *dio_gltf_alloc(dio_gltf *gltf, dio_arena *arena, uint64_t count, size_t size);
#define dio_gltf_scratch(gltf, type, count)                                                                  \
    ((type *)dio_gltf_alloc(gltf, &(gltf)->scratch, count, sizeof(type)))
#define dio_gltf_keep(gltf, type, count)                                                                     \
    ((type *)dio_gltf_alloc(gltf, &(gltf)->model.arena, count, sizeof(type)))

/* Counts bytes that are held elsewhere against the same limit. */
bool dio_gltf_spend(dio_gltf *gltf, uint64_t bytes);

/* Passes `ok` through, and reports a lack of memory if it is false. */
bool dio_gltf_have_memory(dio_gltf *gltf, bool ok);

/* The place of one item in a list, for messages. */
dio_json dio_gltf_place(const dio_gltf *gltf, gltf_list list, uint32_t index);

/* A member that indexes `list`, or DIO_NONE. The second form reports a missing member. */
uint32_t dio_gltf_index(const dio_gltf *gltf, const dio_json *at, const char *key, gltf_list list);
uint32_t dio_gltf_required_index(const dio_gltf *gltf, const dio_json *at, const char *key, gltf_list list);

/* An array member. The format forbids empty ones, but exporters write them, so that only warns. */
dio_json dio_gltf_array(const dio_json *object, const char *key);

/* The object of one extension. `extensions` receives the step between, and must outlive the result. */
dio_json dio_gltf_extension(const dio_json *object, const char *name, dio_json *extensions);

/* Copies the names of a list's items into the model. */
void dio_gltf_keep_names(dio_gltf *gltf, gltf_list from, dio_model_list to);

#define dio_gltf_warn(at, ...) dio_json_problem(at, DIO_WARNING, DIO_ERROR_INVALID, __VA_ARGS__)

/* ---- container.c ---- */

/* Finds the JSON text, and the binary chunk if the file is a GLB. */
bool dio_gltf_unwrap(dio_gltf *gltf, dio_bytes file, dio_bytes *json);

/* ---- source.c ---- */

void dio_gltf_source_parse(dio_gltf *gltf, const dio_json *owner, gltf_source *source);

/* True if the source has bytes. A file that could not be read is reported with `severity`. */
bool dio_gltf_source_arrived(const dio_json *owner, const gltf_source *source, dio_severity severity);

/* ---- buffer.c, meshopt.c ---- */

/* The bytes of a view, or NULL after an error. */
const uint8_t *dio_gltf_view_data(dio_gltf *gltf, uint32_t view);

/* Checks the buffer, byteOffset and byteLength members of `at`, and points `view` at those bytes. */
bool dio_gltf_read_range(dio_gltf *gltf, const dio_json *at, gltf_view *view);
const uint8_t *dio_gltf_range_data(dio_gltf *gltf, const gltf_view *view);
void dio_gltf_decode_meshopt(dio_gltf *gltf, const dio_json *extension, gltf_view *view);

/* ---- accessor.c, accessor_read.c ---- */

uint32_t dio_gltf_component_bytes(gltf_component component);
uint32_t dio_gltf_components(gltf_type type);
bool dio_gltf_is_index_type(const gltf_accessor *accessor);

/* The accessor that a member names, if it is sound and its type is from `least` to `most`. */
gltf_accessor *dio_gltf_accessor(dio_gltf *gltf, const dio_json *at, const char *key, gltf_type least,
                                 gltf_type most);

/* Decodes to `width` floats an element, padding with ones. The result is shared: do not change it. */
const float *dio_gltf_floats(dio_gltf *gltf, gltf_accessor *accessor, uint32_t width, dio_arena *arena);

/* The same, where a value that is not finite is an error. */
const float *dio_gltf_finite_floats(dio_gltf *gltf, gltf_accessor *accessor, uint32_t width,
                                    dio_arena *arena);
uint32_t *dio_gltf_integers(dio_gltf *gltf, const gltf_accessor *accessor);

/* ---- geometry.c, primitive_draco.c ---- */

enum {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
};

typedef struct gltf_primitive {
    const dio_json *json;
    gltf_accessor *streams[DIO_STREAMS];
    gltf_accessor *indices;
    uint32_t mode;
} gltf_primitive;

/* The stream for an attribute's name, or -1. */
int dio_gltf_stream_named(const char *name);

/* Swaps a primitive's accessors for decoded ones. */
bool dio_gltf_decode_draco(dio_gltf *gltf, const dio_json *extension, gltf_primitive *primitive);
bool dio_gltf_build_geometry(dio_gltf *gltf, const gltf_primitive *primitive, dio_mesh_data *mesh,
                             dio_geometry *geometry);

/* ---- One reader for each list, in the order they run ---- */

void dio_gltf_list_sources(dio_gltf *gltf);
void dio_gltf_read_buffers(dio_gltf *gltf);
void dio_gltf_read_views(dio_gltf *gltf);
void dio_gltf_read_accessors(dio_gltf *gltf);
void dio_gltf_read_images(dio_gltf *gltf);
void dio_gltf_read_textures(dio_gltf *gltf);
void dio_gltf_read_materials(dio_gltf *gltf);
void dio_gltf_hash_pictures(dio_gltf *gltf);
void dio_gltf_read_meshes(dio_gltf *gltf);
void dio_gltf_read_lights(dio_gltf *gltf);
void dio_gltf_read_lenses(dio_gltf *gltf);
void dio_gltf_read_skins(dio_gltf *gltf);
void dio_gltf_read_nodes(dio_gltf *gltf);
void dio_gltf_place_nodes(dio_gltf *gltf);
void dio_gltf_read_animations(dio_gltf *gltf);

/* ---- material.c ---- */

dio_color dio_gltf_color(const dio_json *json, const char *key, dio_color fallback);

/* Whether a slot's texture holds data rather than sRGB colour. */
bool dio_gltf_slot_is_linear(const dio_material_desc *desc, int slot);

#endif
