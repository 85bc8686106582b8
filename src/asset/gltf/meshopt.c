/* EXT_meshopt_compression. */
#include "asset/gltf/reader.h"

#include <meshoptimizer.h>

enum {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES
};
enum {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
};

/* The densest encoding spends two bits on sixteen bytes. */
enum {
    MAX_RATIO = 64,
    MAX_STRIDE = 256
};

/* The library asserts these rules instead of checking them. */
static const char *broken_rule(int mode, int filter, size_t count, size_t stride) {
    if (mode == MODE_ATTRIBUTES ? stride == 0 || stride % 4 != 0 : stride != 2 && stride != 4) {
        return "byteStride does not suit the mode";
    }
    if (mode == MODE_TRIANGLES && count % 3 != 0) {
        return "count is not a multiple of 3";
    }
    if ((filter != FILTER_NONE && mode != MODE_ATTRIBUTES) || (filter == FILTER_OCTAHEDRAL && stride > 8) ||
        (filter == FILTER_QUATERNION && stride != 8)) {
        return "the filter does not suit the mode and byteStride";
    }
    return NULL;
}

void dio_gltf_decode_meshopt(dio_gltf *gltf, const dio_json *extension, gltf_view *view) {
    static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    static int (*const DECODE[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const UNFILTER[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    view->valid = false;
    gltf_view packed = {0};
    int mode = dio_json_require(extension, "mode") ? dio_json_choice(extension, "mode", MODES, -1) : -1;
    int filter = dio_json_choice(extension, "filter", FILTERS, FILTER_NONE);
    size_t count = (size_t)dio_json_uint(extension, "count", UINT32_MAX, 0);
    size_t stride = (size_t)dio_json_uint(extension, "byteStride", MAX_STRIDE, 0);
    if (mode < 0 || !dio_gltf_read_range(gltf, extension, &packed) || !dio_gltf_range_data(gltf, &packed)) {
        return;
    }
    const char *rule = broken_rule(mode, filter, count, stride);
    if (!rule && (uint64_t)count * stride != view->length) {
        rule = "count times byteStride is not the view's byteLength";
    } else if (!rule && view->length > packed.length * MAX_RATIO) {
        rule = "count is more than the compressed bytes can hold";
    }
    if (rule) {
        dio_json_invalid(extension, NULL, "%s", rule);
        return;
    }
    uint8_t *data = dio_gltf_scratch(gltf, uint8_t, view->length);
    if (!data) {
        return;
    }
    if (DECODE[mode](data, count, stride, packed.data, (size_t)packed.length) != 0) {
        dio_json_invalid(extension, NULL, "the meshopt data is corrupt");
        return;
    }
    if (UNFILTER[filter]) {
        UNFILTER[filter](data, count, stride);
    }
    view->data = data;
    view->valid = true;
}
