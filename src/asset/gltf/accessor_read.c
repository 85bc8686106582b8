/* Decodes accessors. No reader uses MAT2 or MAT3, the only types with padding inside an element. */
#include "asset/gltf/reader.h"

static const uint8_t *elements_data(dio_gltf *gltf, const gltf_elements *elements) {
    const uint8_t *view = elements->data ? elements->data : dio_gltf_view_data(gltf, elements->view);
    return view ? view + elements->offset : NULL;
}

static uint32_t read_unsigned(const uint8_t *bytes, gltf_component component) {
    uint32_t size = dio_gltf_component_bytes(component);
    return size == 1 ? bytes[0] : size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : dio_read_u32(bytes);
}

static float read_float(const uint8_t *bytes, const gltf_accessor *accessor) {
    uint32_t bits = read_unsigned(bytes, accessor->component);
    float value;
    switch (accessor->component) {
    case GLTF_BYTE:
        return accessor->normalized ? dio_maxf((int8_t)bits / 127.0f, -1) : (int8_t)bits;
    case GLTF_UNSIGNED_BYTE:
        return accessor->normalized ? (float)bits / 255 : (float)bits;
    case GLTF_SHORT:
        return accessor->normalized ? dio_maxf((int16_t)bits / 32767.0f, -1) : (int16_t)bits;
    case GLTF_UNSIGNED_SHORT:
        return accessor->normalized ? (float)bits / 65535 : (float)bits;
    case GLTF_UNSIGNED_INT:
        return (float)bits;
    default:
        memcpy(&value, &bits, sizeof value);
        return value;
    }
}

/* Decodes one element into `width` four-byte values. */
typedef void element_reader(const gltf_accessor *accessor, const uint8_t *element, void *out);

static void read_float_element(const gltf_accessor *accessor, const uint8_t *element, void *out) {
    uint32_t size = dio_gltf_component_bytes(accessor->component);
    uint32_t components = dio_gltf_components(accessor->type);
    for (uint32_t i = 0; i < components; i++) {
        ((float *)out)[i] = read_float(element + i * size, accessor);
    }
}

static void read_integer_element(const gltf_accessor *accessor, const uint8_t *element, void *out) {
    *(uint32_t *)out = read_unsigned(element, accessor->component);
}

static bool apply_sparse(dio_gltf *gltf, const gltf_accessor *accessor, element_reader *read, size_t stride,
                         uint8_t *out) {
    const uint8_t *indices = elements_data(gltf, &accessor->sparse_indices);
    const uint8_t *values = elements_data(gltf, &accessor->sparse_values);
    for (size_t i = 0; indices && values && i < accessor->sparse_count; i++) {
        uint32_t index =
            read_unsigned(indices + i * accessor->sparse_indices.stride, accessor->sparse_component);
        if (index >= accessor->count) {
            dio_json place = dio_gltf_place(gltf, GLTF_ACCESSORS, accessor->index);
            return dio_json_invalid(&place, "sparse",
                                    "index %u is out of range, as the accessor's count is %u", index,
                                    accessor->count);
        }
        read(accessor, values + i * accessor->sparse_values.stride, out + index * stride);
    }
    return indices && values;
}

static void *decode(dio_gltf *gltf, const gltf_accessor *accessor, element_reader *read, size_t stride,
                    dio_arena *arena) {
    bool backed = accessor->elements.data || accessor->elements.view != DIO_NONE;
    const uint8_t *data = backed ? elements_data(gltf, &accessor->elements) : NULL;
    if (backed && !data) {
        return NULL;
    }
    if (!backed && accessor->count > gltf->largest_backed_count) {
        dio_json place = dio_gltf_place(gltf, GLTF_ACCESSORS, accessor->index);
        dio_json_invalid(&place, "count", "nothing in the file backs a count of %u", accessor->count);
        return NULL;
    }
    uint8_t *out = dio_gltf_alloc(gltf, arena, accessor->count, stride);
    for (size_t i = 0; out && data && i < accessor->count; i++) {
        read(accessor, data + i * accessor->elements.stride, out + i * stride);
    }
    return out && (accessor->sparse_count == 0 || apply_sparse(gltf, accessor, read, stride, out)) ? out
                                                                                                   : NULL;
}

const float *dio_gltf_floats(dio_gltf *gltf, gltf_accessor *accessor, uint32_t width, dio_arena *arena) {
    if (!accessor || !accessor->valid) {
        return NULL;
    }
    if (accessor->floats && accessor->float_width == width && accessor->float_arena == arena) {
        return accessor->floats;
    }
    float *floats = decode(gltf, accessor, read_float_element, width * sizeof(float), arena);
    uint32_t components = dio_gltf_components(accessor->type);
    accessor->non_finite = 0;
    for (size_t element = 0; floats && element < accessor->count; element++) {
        float *values = floats + element * width;
        for (uint32_t i = 0; i < width; i++) {
            accessor->non_finite += !isfinite(values[i]);
            values[i] = i >= components ? 1 : isfinite(values[i]) ? values[i] : 0;
        }
    }
    accessor->valid = floats != NULL;
    accessor->floats = floats;
    accessor->float_width = width;
    accessor->float_arena = arena;
    return floats;
}

const float *dio_gltf_finite_floats(dio_gltf *gltf, gltf_accessor *accessor, uint32_t width,
                                    dio_arena *arena) {
    const float *floats = dio_gltf_floats(gltf, accessor, width, arena);
    if (floats && accessor->non_finite > 0) {
        dio_json place = dio_gltf_place(gltf, GLTF_ACCESSORS, accessor->index);
        accessor->valid =
            dio_json_invalid(&place, NULL, "%u values are NaN or infinite", accessor->non_finite);
        return NULL;
    }
    return floats;
}

uint32_t *dio_gltf_integers(dio_gltf *gltf, const gltf_accessor *accessor) {
    return decode(gltf, accessor, read_integer_element, sizeof(uint32_t), &gltf->scratch);
}
