#include "scene/instance.h"

#include "base/memory.h"

enum {
    TEXELS_PER_JOINT = sizeof(dio_affine) / sizeof(dio_f4)
};

static uint32_t pose_size(const dio_model_contents *contents) {
    return contents->weight_count / 4 + contents->joint_count * TEXELS_PER_JOINT;
}

static uint32_t first_joint_texel(const dio_instance *instance, const dio_skin *skin) {
    return instance->pose + instance->contents->weight_count / 4 + skin->first_joint * TEXELS_PER_JOINT;
}

bool dio_instance_create(dio_scene *scene, uint32_t row, dio_model model, bool autoplay) {
    dio_instance *instance = dio_new(dio_instance);
    if (!instance || !dio_array_reserve(&scene->reposed, scene->instances.count + 1) ||
        !dio_array_push(&scene->instances, instance)) {
        dio_free(instance);
        return dio_scene_fail_memory(scene);
    }
    *instance = (dio_instance){.model = model,
                               .entity = row,
                               .list_index = scene->instances.count - 1,
                               .pose = DIO_NONE,
                               .variant = DIO_NONE,
                               .clip_speed = 1,
                               .autoplay = autoplay,
                               .waiting = true};
    dio_retain(scene->assets, model);
    scene->infos[row].instance = instance;
    return dio_instance_fill_if_ready(scene, instance);
}

static void release_contents(dio_scene *scene, const dio_instance *instance) {
    if (instance->pose != DIO_NONE) {
        dio_poses_release(scene, instance->pose, pose_size(instance->contents));
    }
    dio_release(scene->assets, instance->source);
    dio_free(instance->rows);
}

void dio_instance_destroy(dio_scene *scene, dio_instance *instance) {
    for (uint32_t i = scene->reposed.count; instance->reposed && i-- > 0;) {
        if (scene->reposed.items[i] == instance) {
            scene->reposed.items[i] = scene->reposed.items[--scene->reposed.count];
            break;
        }
    }
    dio_instance *last = scene->instances.items[--scene->instances.count];
    scene->instances.items[instance->list_index] = last;
    last->list_index = instance->list_index;
    release_contents(scene, instance);
    dio_release(scene->assets, instance->model);
    dio_free(instance->waiting_clip);
    dio_free(instance->waiting_variant);
    dio_free(instance);
}

/* Takes all the memory first, so that a model appears whole or not at all. */
static bool reserve(dio_scene *scene, dio_instance *instance, const dio_model_contents *contents) {
    uint32_t drawables = 0;
    uint32_t skinned = 0;
    uint32_t lights = 0;
    for (uint32_t i = 0; i < contents->node_count; i++) {
        const dio_model_node *node = &contents->nodes[i];
        drawables += node->mesh == DIO_NONE ? 0 : node->copies ? node->copy_count : 1;
        skinned += node->skin != DIO_NONE;
        lights += node->light != DIO_NONE;
    }
    if (!dio_entities_reserve(scene, contents->node_count) || !dio_drawables_reserve(scene, drawables)) {
        return false;
    }
    uint32_t *rows = dio_alloc_raw(contents->node_count + skinned, sizeof *rows);
    uint32_t pose = DIO_NONE;
    bool ok = rows && dio_array_reserve(&scene->lights, scene->lights.count + lights) &&
              dio_array_extend(&scene->blend_scratch, dio_clips_scratch_size(contents));
    if (ok && pose_size(contents) > 0) {
        pose = dio_poses_take(scene, pose_size(contents));
        ok = pose != DIO_NONE;
    }
    if (!ok) {
        dio_free(rows);
        return dio_scene_fail_memory(scene);
    }
    instance->rows = rows;
    instance->pose = pose;
    return true;
}

static void add_node(dio_scene *scene, dio_instance *instance, dio_instance *old, uint32_t index) {
    const dio_model_node *node = &instance->contents->nodes[index];
    uint32_t parent = node->parent == DIO_NONE ? instance->entity : instance->rows[node->parent];
    uint32_t row = dio_instance_claim_node(old, node->name);
    if (row == DIO_NONE) {
        row = dio_entities_add(scene, parent);
    } else {
        dio_entities_move(scene, row, parent);
    }
    instance->rows[index] = row;
    scene->locals[row] = node->rest;
    scene->infos[row].instance = instance;
    scene->infos[row].node = index;
    if (node->light != DIO_NONE) {
        dio_entity_set_light(scene, dio_entity_at(scene, row), &instance->contents->lights[node->light]);
    }
}

static void add_drawables(dio_scene *scene, dio_instance *instance, uint32_t index) {
    const dio_model_contents *contents = instance->contents;
    const dio_model_node *node = &contents->nodes[index];
    dio_mesh_data *mesh = dio_mesh_data_of(scene->assets, contents->meshes[node->mesh]);
    for (uint32_t copy = 0; copy < (node->copies ? node->copy_count : 1); copy++) {
        dio_drawable *drawable = dio_drawables_add(scene, instance->rows[index], mesh);
        drawable->copy = node->copies ? &node->copies[copy] : NULL;
        drawable->weights = mesh->morph_count > 0 ? instance->pose + node->first_weight / 4 : DIO_NONE;
        drawable->joints =
            node->skin != DIO_NONE ? first_joint_texel(instance, &contents->skins[node->skin]) : DIO_NONE;
    }
    if (node->skin != DIO_NONE) {
        instance->rows[contents->node_count + instance->skinned_count++] = instance->rows[index];
    }
}

static void fill(dio_scene *scene, dio_instance *instance, dio_instance *old,
                 const dio_model_contents *contents) {
    instance->contents = contents;
    instance->skinned_count = 0;
    for (uint32_t i = 0; i < contents->node_count; i++) {
        add_node(scene, instance, old, i);
    }
    /* Drawables that clips move lie together, so that each frame uploads one short run of them. */
    for (int animated = 0; animated < 2; animated++) {
        for (uint32_t i = 0; i < contents->node_count; i++) {
            if (contents->nodes[i].mesh != DIO_NONE && contents->nodes[i].animated == animated) {
                add_drawables(scene, instance, i);
            }
        }
    }
    for (const dio_skin *skin = contents->skins; skin < contents->skins + contents->skin_count; skin++) {
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a failed reserve never gets here */
            scene->flags[instance->rows[skin->joints[joint]]] |= DIO_ENTITY_JOINT;
        }
    }
    if (contents->weight_count > 0) {
        memcpy(&scene->poses.texels.items[instance->pose], contents->weights,
               contents->weight_count * sizeof(float));
        dio_table_edit(&scene->poses, instance->pose, contents->weight_count / 4);
    }
}

static void grant_requests(dio_scene *scene, dio_instance *instance) {
    dio_entity entity = dio_entity_at(scene, instance->entity);
    if (instance->waiting_variant) {
        dio_entity_set_variant(scene, entity, instance->waiting_variant);
    }
    if (instance->waiting_clip) {
        instance->waiting_play.clip = instance->waiting_clip;
        dio_entity_play(scene, entity, &instance->waiting_play);
    }
    dio_instance_remember(scene, &instance->waiting_variant, NULL);
    dio_instance_remember(scene, &instance->waiting_clip, NULL);
    if (instance->autoplay && instance->layer_count == 0 &&
        instance->contents->lists[DIO_MODEL_CLIPS].count > 0) {
        dio_entity_play(scene, entity, &(dio_play_desc){instance->contents->lists[DIO_MODEL_CLIPS].names[0]});
    }
}

bool dio_instance_fill_if_ready(dio_scene *scene, dio_instance *instance) {
    const dio_model_data *model = dio_model_data_of(scene->assets, instance->model);
    instance->waiting = model->state == DIO_LOAD_PENDING && !instance->contents;
    scene->swaps_pending |= model->state == DIO_LOAD_PENDING && instance->contents;
    if (model->state != DIO_LOAD_READY || instance->contents == &model->contents) {
        return true;
    }
    dio_instance old = *instance;
    if (!reserve(scene, instance, &model->contents)) {
        return false;
    }
    instance->source = DIO_HANDLE_OF(dio_model, model);
    dio_retain(scene->assets, instance->source);
    dio_instance_strip(scene, &old);
    fill(scene, instance, &old, &model->contents);
    dio_instance_inherit(scene, instance, &old);
    release_contents(scene, &old);
    grant_requests(scene, instance);
    return true;
}

void dio_instance_update_joints(dio_scene *scene, dio_instance *instance) {
    const dio_model_contents *contents = instance->contents;
    const uint32_t *rows = instance->rows;
    const dio_affine *worlds = scene->worlds;
    for (const dio_skin *skin = contents->skins; skin < contents->skins + contents->skin_count; skin++) {
        dio_affine *joints = (dio_affine *)&scene->poses.texels.items[first_joint_texel(instance, skin)];
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            joints[joint] = dio_affine_mul(&worlds[rows[skin->joints[joint]]], &skin->inverse_binds[joint]);
        }
    }
    for (uint32_t i = 0; i < instance->skinned_count; i++) {
        dio_drawables_touch(scene, rows[contents->node_count + i], DIO_DRAWABLE_MOVED);
    }
    dio_table_edit(&scene->poses, instance->pose, pose_size(contents));
    instance->reposed = false;
}

float *dio_instance_edit_weights(dio_scene *scene, dio_instance *instance, uint32_t node) {
    dio_table_edit(&scene->poses, instance->pose, instance->contents->weight_count / 4);
    dio_drawables_touch(scene, instance->rows[node], DIO_DRAWABLE_MOVED);
    return (float *)&scene->poses.texels.items[instance->pose] + instance->contents->nodes[node].first_weight;
}

dio_instance *dio_instance_of(dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return NULL;
    }
    dio_instance *instance = scene->infos[entity.index].instance;
    if (!instance) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "\"%.100s\" has no model", dio_entity_name(scene, entity));
    }
    return instance && (instance->contents || instance->waiting) ? instance : NULL;
}

bool dio_instance_find(dio_scene *scene, const dio_instance *instance, dio_model_list list, const char *name,
                       uint32_t *index) {
    dio_error error;
    return dio_model_find(scene->assets, instance->source, list, name ? name : "", index, &error) ||
           dio_scene_fail(scene, error.status, "%s", error.message);
}

bool dio_instance_remember(dio_scene *scene, char **kept, const char *text) {
    dio_free(*kept);
    *kept = text ? dio_copy_string(text) : NULL;
    return *kept || !text || dio_scene_fail_memory(scene);
}

bool dio_entity_set_variant(dio_scene *scene, dio_entity entity, const char *variant) {
    dio_instance *instance = dio_instance_of(scene, entity);
    if (instance && instance->waiting) {
        return dio_instance_remember(scene, &instance->waiting_variant, variant);
    }
    uint32_t index = DIO_NONE;
    if (!instance || (variant && !dio_instance_find(scene, instance, DIO_MODEL_VARIANTS, variant, &index))) {
        return false;
    }
    instance->variant = index;
    dio_look_restyle_tree(scene, instance->entity);
    return true;
}

bool dio_entity_set_morph(dio_scene *scene, dio_entity node, uint32_t target, float weight) {
    if (!dio_entity_alive(scene, node)) {
        return false;
    }
    const dio_entity_info *info = &scene->infos[node.index];
    bool has_mesh = info->node != DIO_NONE && info->first_drawable != DIO_NONE;
    uint32_t count = has_mesh ? scene->drawables.items[info->first_drawable].mesh->morph_count : 0;
    if (target >= count) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "\"%.100s\" has %u morph targets, so none numbered %u",
                              dio_entity_name(scene, node), count, target);
    }
    dio_instance_edit_weights(scene, info->instance, info->node)[target] = weight;
    return true;
}
