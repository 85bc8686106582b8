/* Buffers and buffer views. */
#include "asset/gltf/reader.h"

enum {
    MAX_STRIDE = 252
};
#define MAX_EXACT_INTEGER ((uint64_t)1 << 53)

static void read_buffer(dio_gltf *gltf, const dio_json *json, gltf_buffer *buffer) {
    buffer->reported = true;
    if (dio_json_require(json, "byteLength")) {
        buffer->length = dio_json_uint(json, "byteLength", MAX_EXACT_INTEGER, 0);
    }
    dio_bytes bytes = dio_buffer_bytes(&buffer->source.fetch.data);
    if (dio_json_member(json, "uri").value) {
        if (!dio_gltf_source_arrived(json, &buffer->source, DIO_ERROR)) {
            return;
        }
    } else if (gltf->is_glb && json->index == 0 && !dio_json_member(json, "extensions").value) {
        bytes = gltf->binary_chunk;
        if (!bytes.data) {
            dio_json_invalid(json, NULL,
                             "the buffer has no uri, and the GLB has no BIN chunk to hold its data");
            return;
        }
    } else if (gltf->is_glb && json->index == 0 && gltf->binary_chunk.data) {
        bytes = gltf->binary_chunk;
    } else {
        buffer->reported = false; /* allowed, so long as nothing reads it */
        return;
    }
    if (bytes.size < buffer->length) {
        dio_json_invalid(json, "byteLength",
                         "the data is truncated: %llu bytes are declared, but there are %zu%s",
                         (unsigned long long)buffer->length, bytes.size,
                         dio_bytes_start_with(bytes, "<") ? ", which look like an HTML page" : "");
        return;
    }
    buffer->data = bytes.data ? bytes.data : (const uint8_t *)"";
}

void dio_gltf_read_buffers(dio_gltf *gltf) {
    dio_json_each (json, &gltf->lists[GLTF_BUFFERS]) {
        read_buffer(gltf, &json, &gltf->buffers[json.index]);
    }
}

bool dio_gltf_read_range(dio_gltf *gltf, const dio_json *at, gltf_view *view) {
    view->buffer = dio_gltf_required_index(gltf, at, "buffer", GLTF_BUFFERS);
    uint64_t offset = dio_json_uint(at, "byteOffset", MAX_EXACT_INTEGER, 0);
    view->length = dio_json_uint(at, "byteLength", MAX_EXACT_INTEGER, 0);
    if (!dio_json_require(at, "byteLength") || view->buffer == DIO_NONE) {
        return false;
    }
    const gltf_buffer *buffer = &gltf->buffers[view->buffer];
    if (offset + view->length > buffer->length) {
        return dio_json_invalid(
            at, offset > buffer->length ? "byteOffset" : "byteLength",
            "the view is too long: %llu bytes at offset %llu do not fit in buffer %u, whose "
            "length is %llu",
            (unsigned long long)view->length, (unsigned long long)offset, view->buffer,
            (unsigned long long)buffer->length);
    }
    view->data = buffer->data ? buffer->data + offset : NULL;
    return true;
}

const uint8_t *dio_gltf_range_data(dio_gltf *gltf, const gltf_view *view) {
    gltf_buffer *buffer = &gltf->buffers[view->buffer];
    if (!view->data && !buffer->reported) {
        dio_json place = dio_gltf_place(gltf, GLTF_BUFFERS, view->buffer);
        dio_json_invalid(&place, "uri", "is missing, but the buffer's data is needed");
        buffer->reported = true;
    }
    return view->data;
}

const uint8_t *dio_gltf_view_data(dio_gltf *gltf, uint32_t view) {
    return view != DIO_NONE && gltf->views[view].valid ? dio_gltf_range_data(gltf, &gltf->views[view]) : NULL;
}

void dio_gltf_read_views(dio_gltf *gltf) {
    gltf->views = dio_gltf_scratch(gltf, gltf_view, gltf->counts[GLTF_VIEWS]);
    if (!gltf->views) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_VIEWS]) {
        gltf_view *view = &gltf->views[json.index];
        view->valid = dio_gltf_read_range(gltf, &json, view);
        view->stride = (uint32_t)dio_json_uint(&json, "byteStride", MAX_STRIDE, 0);
        dio_json extensions;
        dio_json meshopt = dio_gltf_extension(&json, "EXT_meshopt_compression", &extensions);
        if (view->valid && meshopt.value) {
            dio_gltf_decode_meshopt(gltf, &meshopt, view);
        }
    }
}
