/* The node hierarchy: checks that it is a forest, and lays the default scene out in the model. */
#include "asset/gltf/reader.h"

#include "base/hash.h"

/* The node after `node` in a parents-first walk of the tree under `root`, or DIO_NONE. */
static uint32_t walk(const dio_gltf *gltf, uint32_t root, uint32_t node) {
    if (gltf->nodes[node].first_child != DIO_NONE) {
        return gltf->nodes[node].first_child;
    }
    while (node != root && gltf->nodes[node].next_sibling == DIO_NONE) {
        node = gltf->nodes[node].node.parent;
    }
    return node == root ? DIO_NONE : gltf->nodes[node].next_sibling;
}

static bool measure_depths(dio_gltf *gltf, uint32_t root) {
    for (uint32_t i = root; i != DIO_NONE; i = walk(gltf, root, i)) {
        gltf_node *node = &gltf->nodes[i];
        node->depth = i == root ? 1 : gltf->nodes[node->node.parent].depth + 1;
        if (node->depth > DIO_MAX_DEPTH) {
            dio_json place = dio_gltf_place(gltf, GLTF_NODES, i);
            dio_json_problem(&place, DIO_ERROR, DIO_ERROR_LIMIT, "nodes nest deeper than the limit of %d",
                             DIO_MAX_DEPTH);
            return false;
        }
    }
    return true;
}

/* Climbs from a node that no root leads to, and reports the loop if the climb is the first to meet it. */
static void report_loop(dio_gltf *gltf, uint32_t start) {
    uint32_t mark = DIO_MAX_DEPTH + 1 + start;
    uint32_t node = start;
    for (; gltf->nodes[node].depth == 0; node = gltf->nodes[node].node.parent) {
        gltf->nodes[node].depth = mark;
    }
    if (gltf->nodes[node].depth == mark) {
        dio_json place = dio_gltf_place(gltf, GLTF_NODES, node);
        dio_json_invalid(&place, NULL, "the hierarchy has a loop (a cycle): this node is its own ancestor");
    }
}

static bool check_forest(dio_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->counts[GLTF_NODES]; i++) {
        if (gltf->nodes[i].node.parent == DIO_NONE && !measure_depths(gltf, i)) {
            return false;
        }
    }
    bool sound = true;
    for (uint32_t i = 0; i < gltf->counts[GLTF_NODES]; i++) {
        if (gltf->nodes[i].depth == 0) {
            report_loop(gltf, i);
            sound = false;
        }
    }
    return sound;
}

/* A node without a name, or whose name is taken, is named after its number in the file. */
static const char *unique_name(dio_gltf *gltf, const char *name, uint32_t file_index, uint32_t placed) {
    dio_model_contents *model = &gltf->model;
    name = *name ? dio_arena_string(&model->arena, name)
                 : dio_arena_format(&model->arena, "node_%u", file_index);
    while (name && dio_map_get(&model->node_names, dio_hash_string(name), NULL)) {
        name = dio_arena_format(&model->arena, "%s_%u", name, file_index);
    }
    dio_gltf_have_memory(gltf, name && dio_map_put(&model->node_names, dio_hash_string(name), placed));
    return name;
}

static void place_tree(dio_gltf *gltf, uint32_t root, bool shown) {
    dio_model_contents *model = &gltf->model;
    for (uint32_t i = root; i != DIO_NONE; i = walk(gltf, root, i)) {
        gltf_node *source = &gltf->nodes[i];
        if (source->placed != DIO_NONE) {
            continue;
        }
        source->placed = model->node_count++;
        dio_model_node *node = &model->nodes[source->placed];
        *node = source->node;
        node->parent = i != root ? gltf->nodes[node->parent].placed : gltf->fitted ? 0 : DIO_NONE;
        node->name = unique_name(gltf, node->name, i, source->placed);
        if (!shown) {
            node->mesh = node->skin = node->light = node->lens = DIO_NONE;
            source->weight_count = 0;
        }
        model->depth = DIO_MAX(model->depth, source->depth);
    }
}

static void place_scene(dio_gltf *gltf) {
    uint32_t chosen = dio_gltf_index(gltf, &gltf->root, "scene", GLTF_SCENES);
    dio_json_each (scene, &gltf->lists[GLTF_SCENES]) {
        dio_json roots = dio_gltf_array(&scene, "nodes");
        dio_json_each (item, &roots) {
            uint32_t root = dio_gltf_index(gltf, &item, NULL, GLTF_NODES);
            if (root == DIO_NONE || scene.index != (chosen == DIO_NONE ? 0 : chosen)) {
                continue;
            }
            if (gltf->nodes[root].node.parent != DIO_NONE) {
                dio_gltf_warn(&item, "node %u is not a root; its whole tree is shown", root);
            }
            while (gltf->nodes[root].placed == DIO_NONE && gltf->nodes[root].node.parent != DIO_NONE) {
                root = gltf->nodes[root].node.parent;
            }
            if (gltf->nodes[root].placed == DIO_NONE) {
                place_tree(gltf, root, true);
            }
        }
    }
    for (uint32_t i = 0; gltf->counts[GLTF_SCENES] == 0 && i < gltf->counts[GLTF_NODES]; i++) {
        if (gltf->nodes[i].node.parent == DIO_NONE) {
            place_tree(gltf, i, true);
        }
    }
}

/* Joints outside the scene still move its meshes, so their trees come along, carrying nothing. */
static void place_joints(dio_gltf *gltf, dio_skin *skin) {
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t root = skin->joints[i];
        if (root == DIO_NONE) {
            continue;
        }
        if (gltf->nodes[root].placed == DIO_NONE) {
            while (gltf->nodes[root].node.parent != DIO_NONE) {
                root = gltf->nodes[root].node.parent;
            }
            place_tree(gltf, root, false);
        }
        skin->joints[i] = gltf->nodes[skin->joints[i]].placed;
    }
}

static void place_skins(dio_gltf *gltf) {
    dio_model_contents *model = &gltf->model;
    bool *used = dio_gltf_scratch(gltf, bool, model->skin_count);
    for (uint32_t i = 0; used && i < model->node_count; i++) {
        if (model->nodes[i].skin != DIO_NONE) {
            used[model->nodes[i].skin] = true;
        }
    }
    for (uint32_t i = 0; used && i < model->skin_count; i++) {
        dio_skin *skin = &model->skins[i];
        skin->joint_count = used[i] ? skin->joint_count : 0;
        skin->first_joint = model->joint_count;
        model->joint_count += skin->joint_count;
        place_joints(gltf, skin);
    }
}

/* Shaders read weights four at a time. */
static uint32_t padded_weights(const gltf_node *node) {
    return (node->weight_count + 3) & ~3u;
}

static void gather_weights(dio_gltf *gltf) {
    dio_model_contents *model = &gltf->model;
    uint64_t total = 0;
    for (uint32_t i = 0; i < gltf->counts[GLTF_NODES]; i++) {
        total += gltf->nodes[i].placed != DIO_NONE ? padded_weights(&gltf->nodes[i]) : 0;
    }
    model->weights = dio_gltf_keep(gltf, float, total);
    for (uint32_t i = 0; model->weights && i < gltf->counts[GLTF_NODES]; i++) {
        const gltf_node *node = &gltf->nodes[i];
        if (node->placed != DIO_NONE && node->weight_count > 0) {
            model->nodes[node->placed].first_weight = model->weight_count;
            memcpy(model->weights + model->weight_count, node->weights, node->weight_count * sizeof(float));
            model->weight_count += padded_weights(node);
        }
    }
}

static void list_cameras(dio_gltf *gltf) {
    dio_model_contents *model = &gltf->model;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        count += model->nodes[i].lens != DIO_NONE;
    }
    dio_name_list *list = &model->lists[DIO_MODEL_CAMERAS];
    list->names = dio_gltf_keep(gltf, const char *, count);
    for (uint32_t i = 0; list->names && i < model->node_count; i++) {
        if (model->nodes[i].lens != DIO_NONE) {
            list->names[list->count++] = model->nodes[i].name;
        }
    }
}

void dio_gltf_place_nodes(dio_gltf *gltf) {
    gltf->model.nodes = dio_gltf_keep(gltf, dio_model_node, gltf->counts[GLTF_NODES] + gltf->fitted);
    if (!gltf->model.nodes || !check_forest(gltf)) {
        return;
    }
    if (gltf->fitted) {
        gltf->model.nodes[gltf->model.node_count++] = (dio_model_node){
            DIO_TRS_IDENTITY, unique_name(gltf, "(fit)", 0, 0), DIO_NONE, DIO_NONE, DIO_NONE, DIO_NONE,
            DIO_NONE};
    }
    place_scene(gltf);
    place_skins(gltf);
    gather_weights(gltf);
    list_cameras(gltf);
}
