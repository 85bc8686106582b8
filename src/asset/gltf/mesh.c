/* Meshes: which accessors and materials make up each primitive. */
#include "asset/gltf/reader.h"

#include "base/text.h"

enum {
    MAX_MORPH_TARGETS = 4096
};

int dio_gltf_stream_named(const char *name) {
    static const char *const NAMES[DIO_STREAMS + 1] = {
        "POSITION",   "NORMAL",     "TANGENT",  "COLOR_0",   "TEXCOORD_0", "TEXCOORD_1",
        "TEXCOORD_2", "TEXCOORD_3", "JOINTS_0", "WEIGHTS_0", "JOINTS_1",   "WEIGHTS_1",
    };
    return dio_text_find(NAMES, name);
}

static gltf_accessor *attribute_accessor(dio_gltf *gltf, const dio_json *attribute, int stream) {
    if (stream < 0) {
        return dio_gltf_accessor(gltf, attribute, NULL, GLTF_SCALAR, GLTF_MAT4);
    }
    gltf_type type = GLTF_SCALAR + dio_stream_width(stream) - 1;
    return dio_gltf_accessor(gltf, attribute, NULL, stream == DIO_STREAM_COLOR ? GLTF_VEC3 : type, type);
}

static bool read_attributes(dio_gltf *gltf, const dio_json *attributes, gltf_primitive *primitive) {
    bool valid = true;
    const char *first_name = NULL;
    uint32_t first_count = 0;
    dio_json_each (attribute, attributes) {
        int stream = dio_gltf_stream_named(attribute.key);
        gltf_accessor *accessor = attribute_accessor(gltf, &attribute, stream);
        if (!accessor) {
            valid = false;
        } else if (first_name && accessor->count != first_count) {
            valid = dio_json_invalid(&attribute, NULL,
                                     "unequal counts: this accessor has %u elements, but %.40s has %u",
                                     accessor->count, first_name, first_count);
        } else if (!first_name) {
            first_name = attribute.key;
            first_count = accessor->count;
        }
        if (stream >= 0) {
            primitive->streams[stream] = accessor;
        } else if (strcmp(attribute.key, "WEIGHTS_2") == 0) {
            dio_gltf_warn(&attribute, "only the first eight joint weights of a vertex are used");
        }
    }
    for (int joints = DIO_STREAM_JOINTS0; valid && joints < DIO_STREAMS; joints += 2) {
        if (!primitive->streams[joints] != !primitive->streams[joints + 1] ||
            (primitive->streams[joints] && !primitive->streams[DIO_STREAM_JOINTS0])) {
            valid =
                dio_json_invalid(attributes, NULL, "JOINTS and WEIGHTS must come in pairs, from set 0 up");
        }
    }
    return valid;
}

static bool read_indices(dio_gltf *gltf, const dio_json *json, gltf_primitive *primitive) {
    if (!dio_json_member(json, "indices").value) {
        return true;
    }
    primitive->indices = dio_gltf_accessor(gltf, json, "indices", GLTF_SCALAR, GLTF_SCALAR);
    return primitive->indices && (dio_gltf_is_index_type(primitive->indices) ||
                                  dio_json_invalid(json, "indices", "indices must be unsigned integers"));
}

static void use_material(dio_gltf *gltf, dio_material *handle, uint32_t material) {
    dio_gltf_have_memory(gltf, dio_array_push(&gltf->material_uses, (gltf_material_use){handle, material}));
}

static void read_variants(dio_gltf *gltf, const dio_json *json, dio_mesh_data *mesh, dio_mesh_part *part) {
    dio_json extensions;
    dio_json extension = dio_gltf_extension(json, "KHR_materials_variants", &extensions);
    dio_json mappings = dio_gltf_array(&extension, "mappings");
    uint32_t count = 0;
    dio_json_each (mapping, &mappings) {
        dio_json variants = dio_gltf_array(&mapping, "variants");
        count += dio_json_length(&variants);
    }
    part->variants = count ? dio_gltf_alloc(gltf, &mesh->arena, count, sizeof *part->variants) : NULL;
    if (!part->variants) {
        return;
    }
    dio_json_each (mapping, &mappings) {
        uint32_t material = dio_gltf_required_index(gltf, &mapping, "material", GLTF_MATERIALS);
        dio_json variants = dio_json_array(&mapping, "variants");
        dio_json_each (variant, &variants) {
            dio_part_variant *entry = &part->variants[part->variant_count++];
            entry->variant = dio_gltf_index(gltf, &variant, NULL, GLTF_VARIANTS);
            use_material(gltf, &entry->material, material);
        }
    }
}

static void read_primitive(dio_gltf *gltf, const dio_json *json, dio_mesh_data *mesh) {
    gltf_primitive primitive = {.json = json,
                                .mode = (uint32_t)dio_json_uint(json, "mode", UINT32_MAX, GLTF_TRIANGLES)};
    dio_json attributes = dio_json_object(json, "attributes");
    uint32_t material = dio_gltf_index(gltf, json, "material", GLTF_MATERIALS);
    bool valid = dio_json_require(json, "attributes") && read_attributes(gltf, &attributes, &primitive);
    valid &= read_indices(gltf, json, &primitive);
    valid &= primitive.mode <= GLTF_TRIANGLE_FAN ||
             dio_json_invalid(json, "mode", "%u is not from 0 to 6", primitive.mode);
    if (!valid) {
        return;
    }
    if (!primitive.streams[DIO_STREAM_POSITION]) {
        dio_gltf_warn(&attributes, "a primitive without POSITION is skipped");
        return;
    }
    if (material != DIO_NONE && gltf->materials[material].needs_tangents &&
        !primitive.streams[DIO_STREAM_TANGENT]) {
        dio_gltf_warn(json,
                      "its material needs a tangent space, but there is no TANGENT and no normal texture");
    }
    dio_json extensions;
    dio_json draco = dio_gltf_extension(json, "KHR_draco_mesh_compression", &extensions);
    dio_mesh_part *part = &mesh->parts[mesh->part_count];
    *part = (dio_mesh_part){0};
    if ((!draco.value || dio_gltf_decode_draco(gltf, &draco, &primitive)) &&
        dio_gltf_build_geometry(gltf, &primitive, mesh, &part->geometry) && part->geometry.index_count > 0) {
        mesh->part_count++;
        use_material(gltf, &part->material, material);
        read_variants(gltf, json, mesh, part);
    }
}

static uint32_t count_targets(const dio_json *primitives) {
    uint32_t count = 0;
    dio_json_each (primitive, primitives) {
        dio_json targets = dio_gltf_array(&primitive, "targets");
        uint32_t length = dio_json_length(&targets);
        if (length > MAX_MORPH_TARGETS) {
            dio_json_problem(&targets, DIO_ERROR, DIO_ERROR_LIMIT,
                             "%u morph targets is above the limit of %d", length, MAX_MORPH_TARGETS);
        } else if (count > 0 && length > 0 && length != count) {
            dio_json_invalid(&targets, NULL, "there are %u morph targets, but another primitive has %u",
                             length, count);
        } else if (length > 0) {
            count = length;
        }
    }
    return count;
}

static void read_mesh(dio_gltf *gltf, const dio_json *json, gltf_mesh *mesh) {
    dio_json primitives = dio_gltf_array(json, "primitives");
    dio_json_require(json, "primitives");
    mesh->data = dio_mesh_data_create(dio_json_length(&primitives));
    if (!dio_gltf_have_memory(gltf, mesh->data != NULL)) {
        return;
    }
    mesh->data->part_count = 0;
    mesh->data->morph_count = count_targets(&primitives);
    mesh->weights = dio_gltf_scratch(gltf, float, mesh->data->morph_count);
    if (mesh->weights && mesh->data->morph_count > 0) {
        dio_json_floats(json, "weights", mesh->weights, mesh->data->morph_count);
    }
    dio_json_each (primitive, &primitives) {
        if (dio_json_expect_object(&primitive)) {
            read_primitive(gltf, &primitive, mesh->data);
        }
    }
    dio_gltf_have_memory(gltf, dio_mesh_data_measure(mesh->data));
}

void dio_gltf_read_meshes(dio_gltf *gltf) {
    gltf->meshes = dio_gltf_scratch(gltf, gltf_mesh, gltf->counts[GLTF_MESHES]);
    dio_json_each (json, &gltf->lists[GLTF_MESHES]) {
        if (!gltf->exhausted) {
            read_mesh(gltf, &json, &gltf->meshes[json.index]);
        }
    }
    dio_gltf_keep_names(gltf, GLTF_MESHES, DIO_MODEL_MESHES);
}
