/* The life of entities: their rows, names and parents. */
#include "scene/scene.h"

#include "asset/material.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/instance.h"

static bool grow_rows(dio_scene *scene, uint32_t needed) {
    uint32_t capacity = DIO_MAX(needed, scene->capacity + scene->capacity / 2 + 16);
    if (!dio_resize(&scene->flags, capacity, sizeof *scene->flags) ||
        !dio_resize(&scene->links, capacity, sizeof *scene->links) ||
        !dio_resize(&scene->locals, capacity, sizeof *scene->locals) ||
        !dio_resize(&scene->worlds, capacity, sizeof *scene->worlds) ||
        !dio_resize(&scene->infos, capacity, sizeof *scene->infos) ||
        !dio_array_reserve(&scene->dirty, capacity)) {
        return false;
    }
    memset(scene->flags + scene->capacity, 0, capacity - scene->capacity);
    scene->capacity = capacity;
    return true;
}

bool dio_entities_reserve(dio_scene *scene, uint32_t count) {
    if (count > DIO_MAX_ENTITIES - dio_pool_live(&scene->entities)) {
        return dio_scene_fail(scene, DIO_ERROR_LIMIT, "a scene holds at most %d entities", DIO_MAX_ENTITIES);
    }
    uint32_t span = dio_pool_span(&scene->entities, count);
    return (dio_pool_reserve(&scene->entities, count) &&
            (span <= scene->capacity || grow_rows(scene, span))) ||
           dio_scene_fail_memory(scene);
}

/* Children are kept in order of arrival. The first child's previous sibling is the last child. */
static void attach(dio_scene *scene, uint32_t row, uint32_t parent) {
    scene->links[row].parent = parent;
    scene->links[row].next_sibling = DIO_NONE;
    scene->infos[row].previous_sibling = row;
    if (parent == DIO_NONE) {
        return;
    }
    uint32_t first = scene->links[parent].first_child;
    if (first == DIO_NONE) {
        scene->links[parent].first_child = row;
        return;
    }
    uint32_t last = scene->infos[first].previous_sibling;
    scene->links[last].next_sibling = row;
    scene->infos[row].previous_sibling = last;
    scene->infos[first].previous_sibling = row;
}

static void detach(dio_scene *scene, uint32_t row) {
    uint32_t parent = scene->links[row].parent;
    if (parent == DIO_NONE) {
        return;
    }
    uint32_t first = scene->links[parent].first_child;
    uint32_t previous = scene->infos[row].previous_sibling;
    uint32_t next = scene->links[row].next_sibling;
    *(row == first ? &scene->links[parent].first_child : &scene->links[previous].next_sibling) = next;
    scene->infos[next == DIO_NONE ? first : next].previous_sibling = previous;
}

uint32_t dio_entities_add(dio_scene *scene, uint32_t parent) {
    uint32_t row = dio_pool_take(&scene->entities);
    scene->links[row] = (dio_links){.first_child = DIO_NONE, .root = row};
    scene->locals[row] = DIO_TRS_IDENTITY;
    scene->infos[row] = (dio_entity_info){.node = DIO_NONE,
                                          .first_drawable = DIO_NONE,
                                          .light = DIO_NONE,
                                          .emitter = DIO_NONE,
                                          .glide = DIO_NONE};
    attach(scene, row, parent);
    dio_transform_touch(scene, row);
    return row;
}

void dio_entities_move(dio_scene *scene, uint32_t row, uint32_t parent) {
    detach(scene, row);
    attach(scene, row, parent);
    dio_transform_touch(scene, row);
    dio_look_restyle_tree(scene, row);
}

static void remove_leaf(dio_scene *scene, uint32_t row) {
    dio_entity_info *info = &scene->infos[row];
    dio_entity_set_light(scene, dio_entity_at(scene, row), NULL);
    dio_drawables_remove(scene, row);
    dio_look_remove(scene, row);
    if (info->instance && info->node == DIO_NONE) {
        dio_instance_destroy(scene, info->instance);
    }
    if (info->name) {
        dio_map_remove(&scene->names, dio_hash_string(info->name));
        dio_free(info->name);
    }
    detach(scene, row);
    scene->flags[row] &= DIO_ENTITY_QUEUED;
    dio_pool_release(&scene->entities, row);
}

/* Last children go first, so that the freed rows are handed out again in their old order. */
void dio_entities_remove_tree(dio_scene *scene, uint32_t top) {
    for (uint32_t row = top;;) {
        while (scene->links[row].first_child != DIO_NONE) {
            row = scene->infos[scene->links[row].first_child].previous_sibling;
        }
        uint32_t parent = scene->links[row].parent;
        remove_leaf(scene, row);
        if (row == top) {
            return;
        }
        row = parent;
    }
}

bool dio_entity_alive(const dio_scene *scene, dio_entity entity) {
    return dio_pool_holds(&scene->entities, entity.index, entity.generation);
}

static bool check_spawn(dio_scene *scene, const dio_spawn_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    const char *fault = NULL;
    if (*name && dio_map_get(&scene->names, dio_hash_string(name), NULL)) {
        fault = "the name is taken";
    } else if (!dio_is_null(desc->parent) && !dio_entity_alive(scene, desc->parent)) {
        fault = "its parent is gone";
    } else if (!dio_is_null(desc->model) && !dio_model_data_of(scene->assets, desc->model)) {
        fault = "its model was released";
    } else if (!dio_is_null(desc->mesh) && !dio_mesh_data_of(scene->assets, desc->mesh)) {
        fault = "its mesh was released";
    } else if (!dio_is_null(desc->material) && !dio_material_data_of(scene->assets, desc->material)) {
        fault = "its material was released";
    } else if (desc->clip && dio_is_null(desc->model)) {
        fault = "a clip needs a model";
    }
    return !fault || dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "cannot spawn \"%.100s\": %s", name, fault);
}

static bool give_name(dio_scene *scene, uint32_t row, const char *name) {
    scene->infos[row].name = dio_copy_string(name);
    return (scene->infos[row].name && dio_map_put(&scene->names, dio_hash_string(name), row)) ||
           dio_scene_fail_memory(scene);
}

static bool furnish(dio_scene *scene, dio_entity entity, const dio_spawn_desc *desc) {
    bool scaled = desc->scale.x != 0 || desc->scale.y != 0 || desc->scale.z != 0;
    if (!dio_entity_set_position(scene, entity, desc->position) ||
        !dio_entity_set_rotation(scene, entity, desc->rotation) ||
        (scaled && !dio_entity_set_scale(scene, entity, desc->scale))) {
        return false;
    }
    if (desc->hidden || !dio_is_null(desc->material)) {
        dio_entity_set_visible(scene, entity, !desc->hidden);
        if (!scene->infos[entity.index].look) {
            return false;
        }
        dio_entity_set_material(scene, entity, desc->material);
    }
    if (!dio_is_null(desc->mesh)) {
        if (!dio_drawables_reserve(scene, 1)) {
            return false;
        }
        dio_drawables_add(scene, entity.index, dio_mesh_data_of(scene->assets, desc->mesh));
    }
    return (!desc->name || !*desc->name || give_name(scene, entity.index, desc->name)) &&
           (desc->light.intensity <= 0 || dio_entity_set_light(scene, entity, &desc->light)) &&
           (dio_is_null(desc->model) ||
            dio_instance_create(scene, entity.index, desc->model, desc->autoplay)) &&
           (!desc->clip || dio_entity_play(scene, entity, &(dio_play_desc){.clip = desc->clip}));
}

dio_entity dio_spawn(dio_scene *scene, const dio_spawn_desc *desc) {
    if (!check_spawn(scene, desc) || !dio_entities_reserve(scene, 1)) {
        return (dio_entity){0};
    }
    uint32_t parent = dio_is_null(desc->parent) ? DIO_NONE : desc->parent.index;
    dio_entity entity = dio_entity_at(scene, dio_entities_add(scene, parent));
    if (!furnish(scene, entity, desc)) {
        dio_entities_remove_tree(scene, entity.index);
        return (dio_entity){0};
    }
    return entity;
}

static bool is_spawned(dio_scene *scene, dio_entity entity, const char *action) {
    return dio_entity_alive(scene, entity) &&
           (scene->infos[entity.index].node == DIO_NONE ||
            dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "cannot %s \"%.100s\": it is a node of a model", action,
                           dio_entity_name(scene, entity)));
}

bool dio_despawn(dio_scene *scene, dio_entity entity) {
    if (!is_spawned(scene, entity, "despawn")) {
        return false;
    }
    dio_entities_remove_tree(scene, entity.index);
    return true;
}

bool dio_entity_set_parent(dio_scene *scene, dio_entity entity, dio_entity parent) {
    if (!is_spawned(scene, entity, "reparent") || !dio_transform_is_free(scene, entity)) {
        return false;
    }
    if (!dio_is_null(parent) && !dio_entity_alive(scene, parent)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "cannot reparent \"%.100s\": the new parent is gone",
                              dio_entity_name(scene, entity));
    }
    uint32_t parent_row = dio_is_null(parent) ? DIO_NONE : parent.index;
    for (uint32_t row = parent_row; row != DIO_NONE; row = scene->links[row].parent) {
        if (row == entity.index) {
            return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "cannot put \"%.100s\" below itself",
                                  dio_entity_name(scene, entity));
        }
    }
    dio_dvec3 position = dio_entity_position(scene, entity);
    dio_entities_move(scene, entity.index, parent_row);
    dio_entity_set_position(scene, entity, position);
    return true;
}

dio_entity dio_entity_parent(const dio_scene *scene, dio_entity entity) {
    return dio_entity_at(scene,
                         dio_entity_alive(scene, entity) ? scene->links[entity.index].parent : DIO_NONE);
}

dio_entity dio_entity_owner(const dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return (dio_entity){0};
    }
    const dio_instance *instance = scene->infos[entity.index].instance;
    return instance ? dio_entity_at(scene, instance->entity) : entity;
}

dio_model dio_entity_model(const dio_scene *scene, dio_entity entity) {
    const dio_instance *instance =
        dio_entity_alive(scene, entity) ? scene->infos[entity.index].instance : NULL;
    return instance ? instance->model : (dio_model){0};
}

const char *dio_entity_name(const dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return "";
    }
    const dio_entity_info *info = &scene->infos[entity.index];
    return info->node != DIO_NONE ? info->instance->contents->nodes[info->node].name
           : info->name           ? info->name
                                  : "";
}

dio_entity dio_entity_find(const dio_scene *scene, dio_entity entity, const char *node) {
    const dio_instance *instance =
        dio_entity_alive(scene, entity) ? scene->infos[entity.index].instance : NULL;
    uint32_t index;
    bool found = instance && instance->contents &&
                 dio_map_get(&instance->contents->node_names, dio_hash_string(node), &index);
    return dio_entity_at(scene, found ? instance->rows[index] : DIO_NONE);
}

/* Names may contain slashes themselves, so each place to split is tried. */
dio_entity dio_scene_find(const dio_scene *scene, const char *path) {
    uint32_t row;
    if (dio_map_get(&scene->names, dio_hash_string(path), &row)) {
        return dio_entity_at(scene, row);
    }
    dio_entity found = {0};
    for (const char *slash = path; dio_is_null(found) && (slash = strchr(slash, '/')); slash++) {
        if (dio_map_get(&scene->names, dio_hash(path, (size_t)(slash - path), 0), &row)) {
            found = dio_entity_find(scene, dio_entity_at(scene, row), slash + 1);
        }
    }
    return found;
}

dio_entity dio_scene_next(const dio_scene *scene, dio_entity entity) {
    for (uint32_t row = dio_is_null(entity) ? 0 : entity.index + 1; row < scene->entities.generations.count;
         row++) {
        if (dio_pool_taken(&scene->entities, row)) {
            return dio_entity_at(scene, row);
        }
    }
    return (dio_entity){0};
}

uint32_t dio_scene_count(const dio_scene *scene) {
    return dio_pool_live(&scene->entities);
}
