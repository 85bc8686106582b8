#include "asset/gltf/writer.h"

#include "asset/gltf/reader.h"

#include <assert.h>

dio_json_writer *dio_gltf_write_item(dio_gltf_writer *writer, gltf_list list, uint32_t *index) {
    if (index) {
        *index = writer->counts[list];
    }
    writer->counts[list]++;
    dio_json_open(&writer->lists[list], NULL, '{');
    return &writer->lists[list];
}

uint32_t dio_gltf_write_view(dio_gltf_writer *writer, const void *bytes, size_t size, gltf_use use) {
    uint32_t index;
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_VIEWS, &index);
    dio_json_write_number(json, "buffer", 0);
    dio_json_write_number(json, "byteOffset", (double)writer->binary.size);
    dio_json_write_number(json, "byteLength", (double)size);
    if (use != GLTF_USE_OTHER) {
        dio_json_write_number(json, "target", use);
    }
    dio_json_close(json, '}');
    dio_buffer_append(&writer->binary, bytes, size);
    dio_buffer_align(&writer->binary, 4, 0);
    return index;
}

static void write_bounds(dio_json_writer *json, const float *values, uint32_t count, uint32_t width) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < (size_t)count * width; i++) {
        low[i % width] = dio_minf(low[i % width], values[i]);
        high[i % width] = dio_maxf(high[i % width], values[i]);
    }
    dio_json_write_floats(json, "min", low, width);
    dio_json_write_floats(json, "max", high, width);
}

uint32_t dio_gltf_write_accessor(dio_gltf_writer *writer, const void *values, uint32_t count, gltf_type type,
                                 gltf_component component, gltf_use use) {
    uint32_t width = dio_gltf_components(type);
    size_t size = (size_t)count * width * dio_gltf_component_bytes(component);
    uint32_t index;
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_ACCESSORS, &index);
    dio_json_write_number(json, "bufferView", dio_gltf_write_view(writer, values, size, use));
    dio_json_write_number(json, "componentType", component);
    dio_json_write_string(json, "type", dio_gltf_type_name(type));
    dio_json_write_number(json, "count", count);
    if (component == GLTF_FLOAT && (type == GLTF_SCALAR || type == GLTF_VEC3)) {
        write_bounds(json, values, count, width);
    }
    dio_json_close(json, '}');
    return index;
}

void dio_gltf_write_extension(dio_gltf_writer *writer, dio_json_writer *json, const char *name) {
    size_t slot = 0;
    while (writer->extensions[slot] && strcmp(writer->extensions[slot], name) != 0) {
        slot++;
    }
    assert(slot + 1 < DIO_COUNT(writer->extensions));
    writer->extensions[slot] = name;
    dio_json_open(json, name, '{');
}

static dio_buffer write_document(dio_gltf_writer *writer) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_open(&json, "asset", '{');
    dio_json_write_string(&json, "version", "2.0");
    dio_json_write_string(&json, "generator", "Diorama");
    dio_json_close(&json, '}');
    if (writer->extensions[0]) {
        dio_json_open(&json, "extensionsUsed", '[');
        for (const char **name = writer->extensions; *name; name++) {
            dio_json_write_string(&json, NULL, *name);
        }
        dio_json_close(&json, ']');
    }
    dio_buffer *members = &writer->root_extensions.out;
    if (members->size > 0) {
        dio_json_open(&json, "extensions", '{');
        dio_buffer_append(&json.out, members->data, members->size);
        dio_json_close(&json, '}');
    }
    json.out.failed |= members->failed;
    dio_buffer_free(members);
    if (writer->counts[GLTF_SCENES] > 0) {
        dio_json_write_number(&json, "scene", 0);
    }
    for (size_t list = 0; list < DIO_COUNT(writer->lists); list++) {
        dio_buffer *items = &writer->lists[list].out;
        if (writer->counts[list] > 0) {
            dio_json_open(&json, dio_gltf_list_name(list), '[');
            dio_buffer_append(&json.out, items->data, items->size);
            dio_json_close(&json, ']');
        }
        json.out.failed |= items->failed;
        dio_buffer_free(items);
    }
    dio_json_close(&json, '}');
    dio_buffer_align(&json.out, 4, ' ');
    return json.out;
}

static void append_chunk(dio_buffer *out, const char type[4], dio_buffer *chunk) {
    if (chunk->size > 0) {
        dio_buffer_append_u32(out, chunk->size);
        dio_buffer_append(out, type, 4);
        dio_buffer_append(out, chunk->data, chunk->size);
    }
    out->failed |= chunk->failed;
    dio_buffer_free(chunk);
}

dio_buffer dio_gltf_write_finish(dio_gltf_writer *writer) {
    enum {
        HEADER_BYTES = 12,
        CHUNK_HEADER_BYTES = 8
    };
    size_t binary_size = writer->binary.size;
    if (binary_size > 0) {
        dio_json_writer *buffer = dio_gltf_write_item(writer, GLTF_BUFFERS, NULL);
        dio_json_write_number(buffer, "byteLength", (double)binary_size);
        dio_json_close(buffer, '}');
    }
    dio_buffer json = write_document(writer);
    dio_buffer glb = {0};
    dio_buffer_append_text(&glb, "glTF");
    dio_buffer_append_u32(&glb, 2);
    dio_buffer_append_u32(&glb, HEADER_BYTES + CHUNK_HEADER_BYTES + json.size +
                                    (binary_size ? CHUNK_HEADER_BYTES + binary_size : 0));
    append_chunk(&glb, "JSON", &json);
    append_chunk(&glb, "BIN", &writer->binary);
    *writer = (dio_gltf_writer){0};
    return glb;
}
