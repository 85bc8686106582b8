/* Each node by itself: its transform, what it carries, and its children. */
#include "asset/gltf/reader.h"

#define UNIT_ROTATION_TOLERANCE 1e-4f /* of the squared length */

static dio_trs read_transform(const dio_json *json) {
    float values[16] = {0};
    if (dio_json_floats(json, "matrix", values, 16)) {
        dio_affine matrix = dio_affine_from_columns(values);
        return dio_affine_to_trs(&matrix);
    }
    dio_trs trs = DIO_TRS_IDENTITY;
    if (dio_json_floats(json, "translation", values, 3)) {
        trs.translation = dio_f4_load(values);
    }
    if (dio_json_floats(json, "scale", values, 3)) {
        trs.scale = dio_f4_load(values);
    }
    if (dio_json_floats(json, "rotation", values, 4)) {
        dio_f4 rotation = dio_f4_load(values);
        if (fabsf(dio_f4_dot(rotation, rotation)[0] - 1) > UNIT_ROTATION_TOLERANCE) {
            dio_json place = dio_json_member(json, "rotation");
            dio_gltf_warn(&place, "the rotation is not of unit length; it is normalised");
        }
        trs.rotation = dio_f4_unit_quat(rotation);
    }
    return trs;
}

/* One attribute of EXT_mesh_gpu_instancing, four floats to a copy. */
static const float *read_copy_attribute(dio_gltf *gltf, const dio_json *attributes, const char *key,
                                        gltf_type type, uint32_t *count) {
    gltf_accessor *accessor = dio_gltf_accessor(gltf, attributes, key, type, type);
    if (accessor && *count != DIO_NONE && accessor->count != *count) {
        dio_json_invalid(attributes, key, "unequal counts: this accessor has %u elements, but another has %u",
                         accessor->count, *count);
        return NULL;
    }
    const float *values = dio_gltf_finite_floats(gltf, accessor, 4, &gltf->scratch);
    *count = values ? accessor->count : *count;
    return values;
}

static void read_copies(dio_gltf *gltf, const dio_json *extensions, dio_model_node *node) {
    dio_json extension = dio_json_object(extensions, "EXT_mesh_gpu_instancing");
    dio_json attributes = dio_json_object(&extension, "attributes");
    uint32_t count = DIO_NONE;
    const float *translations = read_copy_attribute(gltf, &attributes, "TRANSLATION", GLTF_VEC3, &count);
    const float *rotations = read_copy_attribute(gltf, &attributes, "ROTATION", GLTF_VEC4, &count);
    const float *scales = read_copy_attribute(gltf, &attributes, "SCALE", GLTF_VEC3, &count);
    if (count == DIO_NONE) {
        return;
    }
    if (count > DIO_MAX_NODES - gltf->copy_count) {
        dio_json_problem(&extension, DIO_ERROR, DIO_ERROR_LIMIT, "more instances than the limit of %d",
                         DIO_MAX_NODES);
        return;
    }
    gltf->copy_count += count;
    dio_affine *copies = dio_gltf_keep(gltf, dio_affine, count);
    for (size_t i = 0; copies && i < count; i++) {
        dio_trs trs = DIO_TRS_IDENTITY;
        trs.translation = translations ? dio_f4_load(translations + i * 4) : trs.translation;
        trs.rotation = rotations ? dio_f4_unit_quat(dio_f4_load(rotations + i * 4)) : trs.rotation;
        trs.scale = scales ? dio_f4_load(scales + i * 4) : trs.scale;
        copies[i] = dio_affine_from_trs(&trs);
    }
    node->copies = copies;
    node->copy_count = count;
}

static void check_skin(dio_gltf *gltf, const dio_json *json, dio_model_node *node) {
    const dio_mesh_data *mesh = node->mesh != DIO_NONE ? gltf->meshes[node->mesh].data : NULL;
    if (!mesh || mesh->joint_count == 0 || node->copies) {
        dio_gltf_warn(json, "its skin is ignored, as it has no single mesh with joints");
        node->skin = DIO_NONE;
        return;
    }
    uint32_t joint_count = gltf->model.skins[node->skin].joint_count;
    if (joint_count > 0 && mesh->joint_count > joint_count) {
        dio_json_invalid(json, "skin", "the mesh uses joint %u, but skin %u has only %u joints",
                         mesh->joint_count - 1, node->skin, joint_count);
    }
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        if (!mesh->parts[part].geometry.streams[DIO_STREAM_JOINTS0]) {
            dio_json_invalid(json, "skin", "some primitives of mesh %u have no joints", node->mesh);
            return;
        }
    }
}

static void read_weights(dio_gltf *gltf, const dio_json *json, gltf_node *node) {
    const gltf_mesh *mesh = &gltf->meshes[node->node.mesh];
    node->weight_count = mesh->data->morph_count;
    node->weights = mesh->weights;
    if (node->weight_count > 0 && dio_json_member(json, "weights").value) {
        float *own = dio_gltf_scratch(gltf, float, node->weight_count);
        if (own && dio_json_floats(json, "weights", own, node->weight_count)) {
            node->weights = own;
        }
    }
}

static void read_children(dio_gltf *gltf, const dio_json *json) {
    uint32_t *link = &gltf->nodes[json->index].first_child;
    dio_json children = dio_gltf_array(json, "children");
    dio_json_each (item, &children) {
        uint32_t index = dio_gltf_index(gltf, &item, NULL, GLTF_NODES);
        if (index == DIO_NONE) {
            continue;
        }
        gltf_node *child = &gltf->nodes[index];
        if (child->node.parent != DIO_NONE) {
            dio_json_invalid(&item, NULL, "node %u is already a child of node %u", index, child->node.parent);
            continue;
        }
        child->node.parent = json->index;
        *link = index;
        link = &child->next_sibling;
    }
}

static void read_node(dio_gltf *gltf, const dio_json *json, gltf_node *file_node) {
    dio_model_node *node = &file_node->node;
    dio_json extensions;
    dio_json light = dio_gltf_extension(json, "KHR_lights_punctual", &extensions);
    node->name = dio_json_string(json, "name", "");
    node->rest = read_transform(json);
    node->mesh = dio_gltf_index(gltf, json, "mesh", GLTF_MESHES);
    node->skin = dio_gltf_index(gltf, json, "skin", GLTF_SKINS);
    node->lens = dio_gltf_index(gltf, json, "camera", GLTF_CAMERAS);
    node->light = dio_gltf_index(gltf, &light, "light", GLTF_LIGHTS);
    if (node->mesh != DIO_NONE) {
        read_weights(gltf, json, file_node);
    }
    if (node->mesh != DIO_NONE && extensions.value) {
        read_copies(gltf, &extensions, node);
    }
    if (node->skin != DIO_NONE) {
        check_skin(gltf, json, node);
    }
    read_children(gltf, json);
}

void dio_gltf_read_nodes(dio_gltf *gltf) {
    gltf->nodes = dio_gltf_scratch(gltf, gltf_node, gltf->counts[GLTF_NODES]);
    if (!gltf->nodes) {
        return;
    }
    for (uint32_t i = 0; i < gltf->counts[GLTF_NODES]; i++) {
        gltf_node *node = &gltf->nodes[i];
        node->node.parent = node->first_child = node->next_sibling = node->placed = DIO_NONE;
    }
    dio_json_each (json, &gltf->lists[GLTF_NODES]) {
        read_node(gltf, &json, &gltf->nodes[json.index]);
    }
}
