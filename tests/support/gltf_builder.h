/* Builds glTF files for tests. JSON is written with ' in place of ", and without its outer braces. */
#ifndef DIO_TESTS_GLTF_BUILDER_H
#define DIO_TESTS_GLTF_BUILDER_H

#include "base/buffer.h"

enum {
    TEST_BYTE = 5120,
    TEST_UNSIGNED_BYTE = 5121,
    TEST_SHORT = 5122,
    TEST_UNSIGNED_SHORT = 5123,
    TEST_UNSIGNED_INT = 5125,
    TEST_FLOAT = 5126
};

/* Start zeroed. */
typedef struct test_gltf {
    dio_buffer binary;
    dio_buffer views;
    dio_buffer accessors;
    dio_buffer members;
    int view_count;
    int accessor_count;
} test_gltf;

/* Each of these adds one item and returns its index. A `stride` of zero is left out. */
int test_gltf_view(test_gltf *gltf, const void *bytes, size_t size, int stride);
DIO_PRINTF(2) int test_gltf_view_json(test_gltf *gltf, const char *format, ...);
DIO_PRINTF(2) int test_gltf_accessor_json(test_gltf *gltf, const char *format, ...);
int test_gltf_accessor(test_gltf *gltf, const char *type, int component, bool normalized, const void *bytes,
                       size_t size);

#define TEST_ARRAY(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define test_gltf_floats(gltf, type, ...)                                                                    \
    test_gltf_accessor(gltf, type, TEST_FLOAT, false, TEST_ARRAY(float, __VA_ARGS__))

/* Adds members to the top of the document. */
DIO_PRINTF(2) void test_gltf_add(test_gltf *gltf, const char *format, ...);

/* The document, with its buffer at `uri`, or in a BIN chunk if that is NULL. The caller frees it. */
dio_buffer test_gltf_json(const test_gltf *gltf, const char *uri);

/* These free the builder. The caller frees the GLB; the file lasts as long as the test. */
dio_buffer test_gltf_glb(test_gltf *gltf);
const char *test_gltf_save(test_gltf *gltf, const char *name);
void test_gltf_free(test_gltf *gltf);

#endif
