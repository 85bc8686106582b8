/* Checks each accessor's layout against its views, before any data is read. */
#include "asset/gltf/reader.h"

#define MAX_COUNT ((uint64_t)INT32_MAX)

/* Accessors without a view are zeros. Up to this count they are taken on trust. */
enum {
    TRUSTED_UNBACKED_COUNT = 1 << 16
};

static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};

uint32_t dio_gltf_component_bytes(gltf_component component) {
    return component <= GLTF_UNSIGNED_BYTE ? 1 : component <= GLTF_UNSIGNED_SHORT ? 2 : 4;
}

uint32_t dio_gltf_components(gltf_type type) {
    static const uint8_t COMPONENTS[] = {1, 2, 3, 4, 4, 9, 16};
    return COMPONENTS[type];
}

static bool is_unsigned(gltf_component component) {
    return component == GLTF_UNSIGNED_BYTE || component == GLTF_UNSIGNED_SHORT ||
           component == GLTF_UNSIGNED_INT;
}

bool dio_gltf_is_index_type(const gltf_accessor *accessor) {
    return is_unsigned(accessor->component) && !accessor->normalized;
}

/* Each column of a matrix starts on a four-byte boundary. */
static uint32_t element_bytes(const gltf_accessor *accessor) {
    uint32_t component = dio_gltf_component_bytes(accessor->component);
    if (accessor->type < GLTF_MAT2) {
        return component * dio_gltf_components(accessor->type);
    }
    uint32_t side = accessor->type - GLTF_MAT2 + 2;
    return side * ((side * component + 3) & ~3u);
}

static bool read_component(const dio_json *json, gltf_component *component) {
    if (!dio_json_require(json, "componentType")) {
        return false;
    }
    uint32_t value = (uint32_t)dio_json_uint(json, "componentType", UINT32_MAX, 0);
    *component = value;
    return (value >= GLTF_BYTE && value <= GLTF_FLOAT && value != GLTF_UNSIGNED_INT - 1) ||
           dio_json_invalid(json, "componentType", "%u is not one of 5120, 5121, 5122, 5123, 5125, 5126",
                            value);
}

static bool read_count(const dio_json *json, uint32_t *count) {
    uint64_t value =
        dio_json_require(json, "count") ? dio_json_uint(json, "count", MAX_COUNT, UINT64_MAX) : UINT64_MAX;
    *count = value <= MAX_COUNT ? (uint32_t)value : 0;
    return value <= MAX_COUNT;
}

static bool read_elements(dio_gltf *gltf, const dio_json *json, uint32_t count, uint32_t size,
                          gltf_elements *elements) {
    elements->view = dio_gltf_required_index(gltf, json, "bufferView", GLTF_VIEWS);
    elements->offset = dio_json_uint(json, "byteOffset", UINT32_MAX, 0);
    if (elements->view == DIO_NONE || !gltf->views[elements->view].valid) {
        return false;
    }
    const gltf_view *view = &gltf->views[elements->view];
    elements->stride = view->stride ? view->stride : size;
    if (elements->stride < size) {
        return dio_json_invalid(json, "bufferView",
                                "the view's byteStride of %u is less than an element's %u bytes",
                                view->stride, size);
    }
    uint64_t end = elements->offset + (count ? (uint64_t)(count - 1) * elements->stride + size : 0);
    return end <= view->length ||
           dio_json_invalid(json, NULL, "a count of %u needs %llu bytes, but buffer view %u has only %llu",
                            count, (unsigned long long)end, elements->view, (unsigned long long)view->length);
}

static bool read_sparse_part(dio_gltf *gltf, const dio_json *part, uint32_t count, uint32_t size,
                             gltf_elements *elements) {
    return read_elements(gltf, part, count, size, elements) &&
           (gltf->views[elements->view].stride == 0 ||
            dio_json_invalid(part, "bufferView", "a view of sparse data must not have a byteStride"));
}

static bool read_sparse(dio_gltf *gltf, const dio_json *sparse, gltf_accessor *accessor) {
    dio_json indices = dio_json_object(sparse, "indices");
    dio_json values = dio_json_object(sparse, "values");
    if (!read_count(sparse, &accessor->sparse_count)) {
        return false;
    }
    bool valid = accessor->sparse_count <= accessor->count ||
                 dio_json_invalid(sparse, "count", "the sparse count %u is more than the accessor's count %u",
                                  accessor->sparse_count, accessor->count);
    if (!read_component(&indices, &accessor->sparse_component)) {
        return false;
    }
    valid &= is_unsigned(accessor->sparse_component) ||
             dio_json_invalid(&indices, "componentType", "sparse indices must be unsigned integers");
    valid &=
        read_sparse_part(gltf, &indices, accessor->sparse_count,
                         dio_gltf_component_bytes(accessor->sparse_component), &accessor->sparse_indices);
    valid &= read_sparse_part(gltf, &values, accessor->sparse_count, element_bytes(accessor),
                              &accessor->sparse_values);
    return valid;
}

static bool read_accessor(dio_gltf *gltf, const dio_json *json, gltf_accessor *accessor) {
    int type = dio_json_require(json, "type") ? dio_json_choice(json, "type", TYPES, -1) : -1;
    bool valid = read_component(json, &accessor->component);
    valid &= read_count(json, &accessor->count);
    if (!valid || type < 0) {
        return false;
    }
    accessor->type = type;
    accessor->normalized = dio_json_bool(json, "normalized", false);
    accessor->elements.view = DIO_NONE;
    if (dio_json_member(json, "bufferView").value) {
        valid = read_elements(gltf, json, accessor->count, element_bytes(accessor), &accessor->elements);
        if (valid && gltf->views[accessor->elements.view].data) {
            gltf->largest_backed_count = DIO_MAX(gltf->largest_backed_count, accessor->count);
        }
    }
    dio_json sparse = dio_json_object(json, "sparse");
    return (!sparse.value || read_sparse(gltf, &sparse, accessor)) && valid;
}

void dio_gltf_read_accessors(dio_gltf *gltf) {
    gltf->largest_backed_count = TRUSTED_UNBACKED_COUNT;
    gltf->accessors = dio_gltf_scratch(gltf, gltf_accessor, gltf->counts[GLTF_ACCESSORS]);
    if (!gltf->accessors) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_ACCESSORS]) {
        gltf_accessor *accessor = &gltf->accessors[json.index];
        accessor->index = json.index;
        accessor->valid = read_accessor(gltf, &json, accessor);
    }
}

gltf_accessor *dio_gltf_accessor(dio_gltf *gltf, const dio_json *at, const char *key, gltf_type least,
                                 gltf_type most) {
    uint32_t index = dio_gltf_index(gltf, at, key, GLTF_ACCESSORS);
    if (index == DIO_NONE || !gltf->accessors[index].valid) {
        return NULL;
    }
    gltf_accessor *accessor = &gltf->accessors[index];
    if (accessor->type < least || accessor->type > most) {
        dio_json_invalid(at, key, "accessor %u is %s, but %s%s%s is needed here", index,
                         TYPES[accessor->type], TYPES[least], least < most ? " to " : "",
                         least < most ? TYPES[most] : "");
        return NULL;
    }
    return accessor;
}
