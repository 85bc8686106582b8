/* Assembles a GLB: its lists, its accessors and its binary chunk. A zeroed writer is ready. */
#ifndef DIO_ASSET_GLTF_WRITER_H
#define DIO_ASSET_GLTF_WRITER_H

#include "asset/gltf/gltf.h"
#include "base/json_writer.h"

typedef enum gltf_use {
    GLTF_USE_OTHER = 0,
    GLTF_USE_VERTICES = 34962,
    GLTF_USE_INDICES = 34963,
} gltf_use;

typedef struct dio_gltf_writer {
    dio_json_writer lists[GLTF_ANIMATIONS + 1];
    uint32_t counts[GLTF_ANIMATIONS + 1];
    const char *extensions[8];
    dio_json_writer root_extensions; /* the members of the document's own "extensions" */
    dio_buffer binary;
} dio_gltf_writer;

/* Opens the next object of a list, for the caller to fill and close. `index` may be NULL. */
dio_json_writer *dio_gltf_write_item(dio_gltf_writer *writer, gltf_list list, uint32_t *index);

/* Each returns the index of what it adds. Scalar and VEC3 floats get their bounds. */
uint32_t dio_gltf_write_view(dio_gltf_writer *writer, const void *bytes, size_t size, gltf_use use);
uint32_t dio_gltf_write_accessor(dio_gltf_writer *writer, const void *values, uint32_t count, gltf_type type,
                                 gltf_component component, gltf_use use);

/* Opens an extension's object inside an open "extensions", and lists it as used. */
void dio_gltf_write_extension(dio_gltf_writer *writer, dio_json_writer *json, const char *name);

/* Frees the writer and returns the file, whose `failed` is set if memory ran out on the way. */
dio_buffer dio_gltf_write_finish(dio_gltf_writer *writer);

#endif
