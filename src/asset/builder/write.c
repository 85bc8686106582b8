/* A builder's model as glTF. */
#include "asset/builder/builder.h"

#include "asset/gltf/writer.h"
#include "base/memory.h"
#include "base/sort.h"

static uint32_t write_texture(dio_gltf_writer *writer, dio_bytes image) {
    uint32_t index;
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_IMAGES, &index);
    dio_json_write_number(json, "bufferView",
                          dio_gltf_write_view(writer, image.data, image.size, GLTF_USE_OTHER));
    dio_json_write_string(json, "mimeType",
                          dio_image_read_header(image).format == DIO_IMAGE_PNG ? "image/png" : "image/jpeg");
    dio_json_close(json, '}');
    json = dio_gltf_write_item(writer, GLTF_TEXTURES, NULL);
    dio_json_write_number(json, "source", index);
    dio_json_close(json, '}');
    return index;
}

/* glTF's factors run from 0 to 1. */
static void write_fractions(dio_json_writer *json, const char *key, dio_f4 values, size_t count) {
    float fractions[4];
    for (size_t i = 0; i < count; i++) {
        fractions[i] = dio_clamp(values[i], 0, 1);
    }
    dio_json_write_floats(json, key, fractions, count);
}

static void write_glow(dio_gltf_writer *writer, dio_json_writer *json, const dio_material_desc *desc) {
    dio_color glow = desc->emissive;
    float strength = dio_clamp(dio_maxf(glow.r, dio_maxf(glow.g, glow.b)), 1, 1e9f);
    bool unlit = desc->shading == DIO_SHADING_UNLIT;
    write_fractions(json, "emissiveFactor", (dio_f4){glow.r, glow.g, glow.b} / strength, 3);
    if (unlit || strength > 1) {
        dio_json_open(json, "extensions", '{');
        dio_gltf_write_extension(writer, json,
                                 unlit ? "KHR_materials_unlit" : "KHR_materials_emissive_strength");
        if (!unlit) {
            dio_json_write_float(json, "emissiveStrength", strength);
        }
        dio_json_close(json, '}');
        dio_json_close(json, '}');
    }
}

static void write_material(dio_gltf_writer *writer, const dio_built_material *material) {
    static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND"};
    const dio_material_desc *desc = &material->desc;
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_MATERIALS, NULL);
    dio_json_write_string(json, "name", material->name);
    dio_json_open(json, "pbrMetallicRoughness", '{');
    write_fractions(json, "baseColorFactor",
                    (dio_f4){desc->base_color.r, desc->base_color.g, desc->base_color.b, desc->opacity}, 4);
    dio_json_write_float(json, "metallicFactor", dio_clamp(desc->metallic, 0, 1));
    dio_json_write_float(json, "roughnessFactor", dio_clamp(desc->roughness, 0, 1));
    if (material->image.data) {
        dio_json_open(json, "baseColorTexture", '{');
        dio_json_write_number(json, "index", write_texture(writer, material->image));
        dio_json_close(json, '}');
    }
    dio_json_close(json, '}');
    dio_json_write_string(json, "alphaMode", ALPHA_MODES[desc->alpha_mode]);
    if (desc->alpha_mode == DIO_ALPHA_MASK) {
        dio_json_write_float(json, "alphaCutoff", dio_clamp(desc->alpha_cutoff, 0, 1));
    }
    dio_json_write_bool(json, "doubleSided", desc->double_sided);
    write_glow(writer, json, desc);
    dio_json_close(json, '}');
}

static uint32_t write_indices(dio_gltf_writer *writer, const dio_shape *shape) {
    uint32_t count = shape->indices.count;
    uint16_t *narrow = shape->positions.count < UINT16_MAX ? dio_alloc_raw(count, sizeof *narrow) : NULL;
    writer->binary.failed |= !narrow && shape->positions.count < UINT16_MAX;
    for (uint32_t i = 0; narrow && i < count; i++) {
        narrow[i] = (uint16_t)shape->indices.items[i];
    }
    uint32_t index =
        dio_gltf_write_accessor(writer, narrow ? (void *)narrow : shape->indices.items, count, GLTF_SCALAR,
                                narrow ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT, GLTF_USE_INDICES);
    dio_free(narrow);
    return index;
}

static bool is_textured(const dio_builder *builder, uint32_t material) {
    bool textured = material != DIO_NONE && builder->materials.items[material].image.data;
    dio_array_each (swap, &builder->swaps) {
        textured |= swap->material == material && builder->materials.items[swap->replacement].image.data;
    }
    return textured;
}

static void write_swaps(dio_gltf_writer *writer, dio_json_writer *json, const dio_builder *builder,
                        uint32_t material) {
    bool any = false;
    dio_array_each (swap, &builder->swaps) {
        if (swap->material != material) {
            continue;
        }
        if (!any) {
            dio_json_open(json, "extensions", '{');
            dio_gltf_write_extension(writer, json, "KHR_materials_variants");
            dio_json_open(json, "mappings", '[');
            any = true;
        }
        dio_json_open(json, NULL, '{');
        dio_json_write_number(json, "material", swap->replacement);
        dio_json_open(json, "variants", '[');
        dio_json_write_number(json, NULL, swap->variant);
        dio_json_close(json, ']');
        dio_json_close(json, '}');
    }
    if (any) {
        dio_json_close(json, ']');
        dio_json_close(json, '}');
        dio_json_close(json, '}');
    }
}

static void write_variants(dio_gltf_writer *writer, const dio_builder *builder) {
    dio_json_writer *json = &writer->root_extensions;
    dio_gltf_write_extension(writer, json, "KHR_materials_variants");
    dio_json_open(json, "variants", '[');
    dio_array_each (name, &builder->variants) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "name", *name);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_close(json, '}');
}

static void write_primitive(dio_gltf_writer *writer, dio_json_writer *json, const dio_builder *builder,
                            const dio_built_part *part) {
    const dio_shape *shape = &part->shape;
    bool textured = is_textured(builder, part->material);
    const struct {
        const char *name;
        const void *values;
        gltf_type type;
        gltf_component component;
    } attributes[] = {
        {"POSITION", shape->positions.items, GLTF_VEC3, GLTF_FLOAT},
        {"NORMAL", shape->normals.items, GLTF_VEC3, GLTF_FLOAT},
        {"TEXCOORD_0", textured || part->keeps_uvs ? shape->uvs.items : NULL, GLTF_VEC2, GLTF_FLOAT},
        {"COLOR_0", part->colored ? part->colors.items : NULL, GLTF_VEC3, GLTF_FLOAT},
        {"JOINTS_0", part->joints.items, GLTF_VEC4, GLTF_UNSIGNED_SHORT},
        {"WEIGHTS_0", part->weights.items, GLTF_VEC4, GLTF_FLOAT},
    };
    dio_json_open(json, NULL, '{');
    dio_json_open(json, "attributes", '{');
    for (size_t i = 0; i < DIO_COUNT(attributes); i++) {
        if (attributes[i].values) {
            dio_json_write_number(json, attributes[i].name,
                                  dio_gltf_write_accessor(writer, attributes[i].values,
                                                          shape->positions.count, attributes[i].type,
                                                          attributes[i].component, GLTF_USE_VERTICES));
        }
    }
    dio_json_close(json, '}');
    dio_json_write_number(json, "indices", write_indices(writer, shape));
    dio_json_write_number(json, "material",
                          part->material == DIO_NONE ? builder->materials.count : part->material);
    write_swaps(writer, json, builder, part->material);
    dio_json_close(json, '}');
}

/* Items in order of their owners, taken one owner at a time. */
typedef struct grouping {
    dio_sort_item *next;
    dio_sort_item *end;
} grouping;

static grouping group(dio_sort_item *items, uint32_t count) {
    dio_sort(items, items + count, count);
    return (grouping){items, items + count};
}

static bool has_next(const grouping *g, uint32_t owner) {
    return g->next < g->end && g->next->key == owner;
}

static void write_owned(dio_json_writer *json, const char *key, grouping *g, uint32_t owner) {
    if (has_next(g, owner)) {
        dio_json_open(json, key, '[');
        while (has_next(g, owner)) {
            dio_json_write_number(json, NULL, g->next++->value);
        }
        dio_json_close(json, ']');
    }
}

static uint32_t write_mesh(dio_gltf_writer *writer, const dio_builder *builder, grouping *parts,
                           uint32_t node) {
    uint32_t index;
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_MESHES, &index);
    dio_json_write_string(json, "name", builder->nodes.items[node].name);
    dio_json_open(json, "primitives", '[');
    while (has_next(parts, node)) {
        write_primitive(writer, json, builder, &builder->parts.items[parts->next++->value]);
    }
    dio_json_close(json, ']');
    dio_json_close(json, '}');
    return index;
}

/* `scratch` has room for twice the nodes and the parts. */
static void write_nodes(dio_gltf_writer *writer, const dio_builder *builder, dio_sort_item *scratch) {
    for (uint32_t i = 0; i < builder->nodes.count; i++) {
        scratch[i] = (dio_sort_item){builder->nodes.items[i].parent, i};
    }
    grouping children = group(scratch, builder->nodes.count);
    for (uint32_t i = 0; i < builder->parts.count; i++) {
        children.end[i] = (dio_sort_item){builder->parts.items[i].node, i};
    }
    grouping parts = group(children.end, builder->parts.count);
    for (uint32_t i = 0; i < builder->nodes.count; i++) {
        const dio_built_node *node = &builder->nodes.items[i];
        dio_json_writer *json = dio_gltf_write_item(writer, GLTF_NODES, NULL);
        dio_json_write_string(json, "name", node->name);
        dio_json_write_floats(json, "translation", (const float *)&node->local.translation, 3);
        dio_json_write_floats(json, "rotation", (const float *)&node->local.rotation, 4);
        write_owned(json, "children", &children, i);
        if (node->has_pieces) {
            dio_json_write_number(json, "mesh", write_mesh(writer, builder, &parts, i));
        }
        if (node->skinned) {
            dio_json_write_number(json, "skin", 0);
        }
        dio_json_close(json, '}');
    }
    dio_json_writer *scene = dio_gltf_write_item(writer, GLTF_SCENES, NULL);
    write_owned(scene, "nodes", &children, DIO_NONE);
    dio_json_close(scene, '}');
}

/* Nodes have no scale, so a transform's inverse is its transpose, moved back. */
static void write_skin(dio_gltf_writer *writer, const dio_builder *builder, dio_f4 (*matrices)[4]) {
    dio_json_writer *json = dio_gltf_write_item(writer, GLTF_SKINS, NULL);
    dio_json_open(json, "joints", '[');
    for (uint32_t joint = 0; joint < builder->joints.count; joint++) {
        const dio_affine *world = &builder->nodes.items[builder->joints.items[joint]].world;
        dio_f4 *columns = matrices[joint];
        columns[3] = (dio_f4){0, 0, 0, 1};
        for (int row = 0; row < 3; row++) {
            columns[row] = dio_f4_from_vec3(dio_f4_to_vec3(world->rows[row]), 0);
            columns[3] -= columns[row] * world->rows[row][3];
        }
        dio_json_write_number(json, NULL, builder->joints.items[joint]);
    }
    dio_json_close(json, ']');
    dio_json_write_number(json, "inverseBindMatrices",
                          dio_gltf_write_accessor(writer, matrices, builder->joints.count, GLTF_MAT4,
                                                  GLTF_FLOAT, GLTF_USE_OTHER));
    dio_json_close(json, '}');
}

static void write_samplers(dio_gltf_writer *writer, dio_json_writer *json, const dio_builder *builder,
                           grouping tracks, uint32_t clip) {
    const dio_built_track *timed = NULL; /* the last track whose times were written */
    uint32_t input = 0;
    dio_json_open(json, "samplers", '[');
    while (has_next(&tracks, clip)) {
        const dio_built_track *track = &builder->tracks.items[tracks.next++->value];
        if (!timed || timed->key_count != track->key_count ||
            memcmp(timed->times, track->times, track->key_count * sizeof(float)) != 0) {
            input = dio_gltf_write_accessor(writer, track->times, track->key_count, GLTF_SCALAR, GLTF_FLOAT,
                                            GLTF_USE_OTHER);
            timed = track;
        }
        gltf_type type = track->path == DIO_TRACK_ROTATION ? GLTF_VEC4 : GLTF_VEC3;
        dio_json_open(json, NULL, '{');
        dio_json_write_number(json, "input", input);
        dio_json_write_number(json, "output",
                              dio_gltf_write_accessor(writer, track->values, track->key_count, type,
                                                      GLTF_FLOAT, GLTF_USE_OTHER));
        dio_json_write_string(json, "interpolation", track->stepped ? "STEP" : "LINEAR");
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_clips(dio_gltf_writer *writer, const dio_builder *builder, dio_sort_item *scratch) {
    static const char *const PATHS[] = {"translation", "rotation", "scale"};
    for (uint32_t i = 0; i < builder->tracks.count; i++) {
        scratch[i] = (dio_sort_item){builder->tracks.items[i].clip, i};
    }
    grouping tracks = group(scratch, builder->tracks.count);
    for (uint32_t clip = 0; clip < builder->clips.count; clip++) {
        dio_json_writer *json = dio_gltf_write_item(writer, GLTF_ANIMATIONS, NULL);
        dio_json_write_string(json, "name", builder->clips.items[clip]);
        write_samplers(writer, json, builder, tracks, clip);
        dio_json_open(json, "channels", '[');
        for (uint32_t sampler = 0; has_next(&tracks, clip); sampler++) {
            const dio_built_track *track = &builder->tracks.items[tracks.next++->value];
            dio_json_open(json, NULL, '{');
            dio_json_write_number(json, "sampler", sampler);
            dio_json_open(json, "target", '{');
            dio_json_write_number(json, "node", track->node);
            dio_json_write_string(json, "path", PATHS[track->path]);
            dio_json_close(json, '}');
            dio_json_close(json, '}');
        }
        dio_json_close(json, ']');
        dio_json_close(json, '}');
    }
}

static void write_materials(dio_gltf_writer *writer, const dio_builder *builder) {
    dio_array_each (material, &builder->materials) {
        write_material(writer, material);
    }
    dio_array_each (part, &builder->parts) {
        if (part->material == DIO_NONE) { /* glTF's own default is a dark metal */
            write_material(writer, &(dio_built_material){"default", dio_material_defaults()});
            return;
        }
    }
}

void *dio_builder_glb(dio_builder *builder, size_t *size, dio_error *error) {
    *size = 0;
    if (builder && !dio_builder_going(builder)) {
        dio_fail(error, builder->error.status, "%s", builder->error.message);
        return NULL;
    }
    size_t items = builder ? (size_t)builder->nodes.count + builder->parts.count + builder->tracks.count : 0;
    dio_sort_item *scratch = builder ? dio_alloc_raw(items * 2, sizeof *scratch) : NULL;
    dio_f4(*matrices)[4] = builder ? dio_alloc_raw(builder->joints.count, sizeof *matrices) : NULL;
    dio_buffer glb = {.failed = true};
    if (scratch && matrices) {
        dio_gltf_writer writer = {0};
        write_materials(&writer, builder);
        if (builder->variants.count > 0) {
            write_variants(&writer, builder);
        }
        write_nodes(&writer, builder, scratch);
        if (builder->joints.count > 0) {
            write_skin(&writer, builder, matrices);
        }
        write_clips(&writer, builder, scratch);
        glb = dio_gltf_write_finish(&writer);
    }
    dio_free(scratch);
    dio_free(matrices);
    bool ok = (!glb.failed || dio_fail_memory(error)) &&
              (glb.size <= DIO_MAX_FILE_BYTES ||
               dio_fail(error, DIO_ERROR_LIMIT, "the model is above the limit of 1 GiB"));
    if (!ok) {
        dio_buffer_free(&glb);
    }
    *size = glb.size;
    return glb.data;
}
