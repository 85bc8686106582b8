/* Tells GLB from JSON, and takes a GLB apart. */
#include "asset/gltf/reader.h"

#include "base/text.h"

#include <stdio.h>

enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    CHUNK_JSON = 0x4E4F534A,
    CHUNK_BIN = 0x004E4942
};

DIO_PRINTF(4) static bool refuse(dio_gltf *gltf, size_t offset, dio_status status, const char *format, ...) {
    char place[32];
    char cause[256];
    snprintf(place, sizeof place, "byte %zu", offset);
    va_list arguments;
    va_start(arguments, format);
    dio_format_message(cause, sizeof cause, format, arguments);
    va_end(arguments);
    dio_report_add(gltf->report, DIO_ERROR, status, place, "%s", cause);
    return false;
}

static bool read_chunks(dio_gltf *gltf, dio_bytes file, size_t declared, dio_bytes *json) {
    for (size_t at = HEADER_BYTES, chunk = 0; at < declared; chunk++) {
        if (file.size - at < CHUNK_HEADER_BYTES) {
            return refuse(gltf, file.size, DIO_ERROR_SYNTAX,
                          "the file is truncated: it ends inside a chunk header");
        }
        uint32_t length = dio_read_u32(file.data + at);
        uint32_t type = dio_read_u32(file.data + at + 4);
        uint64_t end = (uint64_t)at + CHUNK_HEADER_BYTES + length;
        if (end > declared) {
            return refuse(gltf, at, DIO_ERROR_SYNTAX,
                          "the chunk is too big: its %u bytes do not fit in the GLB's declared length of %zu",
                          length, declared);
        }
        if (end > file.size) {
            return refuse(
                gltf, file.size, DIO_ERROR_SYNTAX,
                "the file is truncated: it ends inside chunk data, %zu bytes short of its declared length",
                declared - file.size);
        }
        if (chunk == 0 && type != CHUNK_JSON) {
            return refuse(gltf, at, DIO_ERROR_SYNTAX, "the first chunk must be JSON, but it is %s",
                          type == CHUNK_BIN ? "BIN" : "of an unknown type");
        }
        dio_bytes data = {file.data + at + CHUNK_HEADER_BYTES, length};
        if (chunk == 0) {
            *json = data;
        } else if (type == CHUNK_BIN && !gltf->binary_chunk.data) {
            gltf->binary_chunk = data;
        }
        at = (size_t)end;
    }
    return declared > HEADER_BYTES ||
           refuse(gltf, HEADER_BYTES, DIO_ERROR_SYNTAX, "the GLB has no JSON chunk");
}

static bool read_glb(dio_gltf *gltf, dio_bytes file, dio_bytes *json) {
    if (file.size < HEADER_BYTES) {
        return refuse(gltf, file.size, DIO_ERROR_SYNTAX,
                      "the file is truncated: it ends inside the GLB header");
    }
    uint32_t version = dio_read_u32(file.data + 4);
    if (version != 2) {
        return refuse(gltf, 4, DIO_ERROR_UNSUPPORTED, "GLB version %u is not supported; only 2 is", version);
    }
    gltf->is_glb = true;
    return read_chunks(gltf, file, dio_read_u32(file.data + 8), json);
}

/* The first character that is not white space or part of a byte-order mark or of UTF-16's padding. */
static uint8_t first_character(dio_bytes file) {
    for (size_t i = 0; i < file.size; i++) {
        if (file.data[i] > ' ' && file.data[i] < 0x80) {
            return file.data[i];
        }
    }
    return 0;
}

/* What people most often have in place of a model. */
static const char *mistaken_for(dio_bytes file) {
    static const char *const SIGNS[][2] = {
        {"version https://git-lfs", "a Git LFS pointer; run 'git lfs pull'"},
        {"PK\3\4", "a ZIP archive; unpack it first"},
        {"\x1F\x8B", "gzip data; unpack it first"},
        {"BLENDER", "a Blender file; export it as glTF"},
        {"Kaydara FBX", "an FBX file; convert it to glTF"},
    };
    for (size_t i = 0; i < DIO_COUNT(SIGNS); i++) {
        if (dio_bytes_start_with(file, SIGNS[i][0])) {
            return SIGNS[i][1];
        }
    }
    if (dio_image_read_header(file).format != DIO_IMAGE_UNKNOWN) {
        return "a picture";
    }
    return first_character(file) == '<' ? "an HTML or XML page, such as a server's answer for a missing file"
                                        : NULL;
}

bool dio_gltf_unwrap(dio_gltf *gltf, dio_bytes file, dio_bytes *json) {
    if (file.size == 0) {
        return refuse(gltf, 0, DIO_ERROR_SYNTAX, "the file is empty");
    }
    if (dio_bytes_start_with(file, "glTF")) {
        return read_glb(gltf, file, json);
    }
    const char *other = mistaken_for(file);
    if (other) {
        return refuse(gltf, 0, DIO_ERROR_SYNTAX, "this is not glTF but %s", other);
    }
    if (first_character(file) != '{' && !dio_text_ends_folded(dio_report_file(gltf->report), ".gltf")) {
        return refuse(gltf, 0, DIO_ERROR_SYNTAX,
                      "invalid magic: a GLB starts with \"glTF\" and a .gltf file with '{'");
    }
    *json = file;
    return true;
}
