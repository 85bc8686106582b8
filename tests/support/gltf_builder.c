#include "support/gltf_builder.h"

#include "support/test.h"

#include <stdio.h>

enum {
    GLB_ALIGNMENT = 4,
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

/* Appends a comma where one is needed, and then the text between `open` and `close`. */
static void append_item(dio_buffer *list, const char *open, const char *close, const char *format,
                        va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    dio_buffer_format(list, "%s%s", list->size > 0 ? "," : "", open);
    char *text = (char *)dio_buffer_extend(list, length);
    assert_non_null(text);
    vsnprintf(text, length + 1, format, arguments);
    dio_buffer_append_text(list, close);
}

int test_gltf_view_json(test_gltf *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_item(&gltf->views, "{", "}", format, arguments);
    va_end(arguments);
    return gltf->view_count++;
}

int test_gltf_accessor_json(test_gltf *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_item(&gltf->accessors, "{", "}", format, arguments);
    va_end(arguments);
    return gltf->accessor_count++;
}

void test_gltf_add(test_gltf *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_item(&gltf->members, "", "", format, arguments);
    va_end(arguments);
}

int test_gltf_view(test_gltf *gltf, const void *bytes, size_t size, int stride) {
    size_t offset = gltf->binary.size;
    dio_buffer_append(&gltf->binary, bytes, size);
    dio_buffer_align(&gltf->binary, GLB_ALIGNMENT, 0);
    return test_gltf_view_json(gltf,
                               stride > 0 ? "'buffer':0,'byteOffset':%zu,'byteLength':%zu,'byteStride':%d"
                                          : "'buffer':0,'byteOffset':%zu,'byteLength':%zu%.0d",
                               offset, size, stride);
}

int test_gltf_accessor(test_gltf *gltf, const char *type, int component, bool normalized, const void *bytes,
                       size_t size) {
    size_t width = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    width *= type[0] == 'M' ? width : 1;
    size_t component_bytes = component <= TEST_UNSIGNED_BYTE ? 1 : component <= TEST_UNSIGNED_SHORT ? 2 : 4;
    return test_gltf_accessor_json(gltf, "'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s",
                                   test_gltf_view(gltf, bytes, size, 0), type, component,
                                   size / (width * component_bytes), normalized ? ",'normalized':true" : "");
}

dio_buffer test_gltf_json(const test_gltf *gltf, const char *uri) {
    dio_buffer json = {0};
    dio_buffer_append_text(&json, "{\n'asset':{'version':'2.0'}");
    if (gltf->binary.size > 0) {
        dio_buffer_format(&json, ",\n'buffers':[{'byteLength':%zu%s%s%s}]", gltf->binary.size,
                          uri ? ",'uri':'" : "", uri ? uri : "", uri ? "'" : "");
    }
    if (gltf->view_count > 0) {
        dio_buffer_format(&json, ",\n'bufferViews':[%s]", dio_buffer_text(&gltf->views));
    }
    if (gltf->accessor_count > 0) {
        dio_buffer_format(&json, ",\n'accessors':[%s]", dio_buffer_text(&gltf->accessors));
    }
    dio_buffer_format(&json, "%s%s\n}\n", gltf->members.size > 0 ? ",\n" : "",
                      dio_buffer_text(&gltf->members));
    for (size_t i = 0; i < json.size; i++) {
        json.data[i] = json.data[i] == '\'' ? '"' : json.data[i];
    }
    return json;
}

static void append_word(dio_buffer *out, size_t value) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    dio_buffer_append(out, bytes, sizeof bytes);
}

static void append_chunk(dio_buffer *out, const char type[4], const dio_buffer *data) {
    if (data->size > 0) {
        append_word(out, data->size);
        dio_buffer_append(out, type, 4);
        dio_buffer_append(out, data->data, data->size);
    }
}

dio_buffer test_gltf_glb(test_gltf *gltf) {
    dio_buffer json = test_gltf_json(gltf, NULL);
    dio_buffer_align(&json, GLB_ALIGNMENT, ' ');
    size_t binary_bytes = gltf->binary.size > 0 ? CHUNK_HEADER_BYTES + gltf->binary.size : 0;
    dio_buffer glb = {0};
    dio_buffer_append_text(&glb, "glTF");
    append_word(&glb, 2);
    append_word(&glb, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + json.size + binary_bytes);
    append_chunk(&glb, "JSON", &json);
    append_chunk(&glb, "BIN", &gltf->binary);
    dio_buffer_free(&json);
    test_gltf_free(gltf);
    return glb;
}

const char *test_gltf_save(test_gltf *gltf, const char *name) {
    dio_buffer glb = test_gltf_glb(gltf);
    const char *path = test_write(name, glb.data, glb.size);
    dio_buffer_free(&glb);
    return path;
}

void test_gltf_free(test_gltf *gltf) {
    dio_buffer_free(&gltf->binary);
    dio_buffer_free(&gltf->views);
    dio_buffer_free(&gltf->accessors);
    dio_buffer_free(&gltf->members);
    *gltf = (test_gltf){0};
}
