/* Local and world transforms. Only the trees below changed entities are visited. */
#include "scene/scene.h"

#include "scene/glide.h"
#include "scene/instance.h"

#define LARGEST_VALUE 1e30

/* The arrays are read through locals, since a write to a byte of flags could otherwise have moved them. */
static void update_tree(dio_scene *scene, uint32_t top) {
    dio_links *links = scene->links;
    const dio_trs *locals = scene->locals;
    dio_affine *worlds = scene->worlds;
    uint8_t *flags = scene->flags;
    uint32_t root = links[top].parent == DIO_NONE ? top : links[links[top].parent].root;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(links, top, row)) {
        uint32_t parent = links[row].parent;
        dio_affine local = dio_affine_from_trs(&locals[row]);
        worlds[row] = row == root ? local : dio_affine_mul(&worlds[parent], &local);
        links[row].root = root;
        uint8_t own = flags[row] &= ~DIO_ENTITY_DIRTY;
        if (own & DIO_ENTITY_DRAWN) {
            dio_drawables_touch(scene, row, DIO_DRAWABLE_MOVED);
        }
        /* A joint below a joint is of the same model, which the upper one has told. */
        if ((own & DIO_ENTITY_JOINT) && (row == top || !(flags[parent] & DIO_ENTITY_JOINT))) {
            dio_instance_touch(scene, scene->infos[row].instance);
        }
    }
}

static uint32_t highest_dirty(const dio_scene *scene, uint32_t row) {
    uint32_t highest = row;
    while ((row = scene->links[row].parent) != DIO_NONE) {
        highest = scene->flags[row] & DIO_ENTITY_DIRTY ? row : highest;
    }
    return highest;
}

static void update_transforms(dio_scene *scene) {
    uint8_t *flags = scene->flags;
    const uint32_t *rows = scene->dirty.items;
    for (uint32_t i = 0, count = scene->dirty.count; i < count; i++) {
        if ((flags[rows[i]] &= ~DIO_ENTITY_QUEUED) & DIO_ENTITY_DIRTY) {
            update_tree(scene, highest_dirty(scene, rows[i]));
        }
    }
    scene->dirty.count = 0;
}

void dio_scene_settle(dio_scene *scene) {
    update_transforms(scene);
    dio_array_each (instance, &scene->reposed) {
        dio_instance_update_joints(scene, *instance);
    }
    scene->reposed.count = 0;
}

/* One NaN would spread to the scene's bounds, and from there to the camera and every shadow. */
static bool accepts(dio_scene *scene, dio_entity entity, double sum, const char *what) {
    return dio_entity_alive(scene, entity) &&
           (fabs(sum) < LARGEST_VALUE ||
            dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "the %s given to \"%.100s\" is not finite", what,
                           dio_entity_name(scene, entity)));
}

bool dio_transform_is_free(dio_scene *scene, dio_entity entity) {
    return scene->infos[entity.index].glide == DIO_NONE ||
           dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "\"%.100s\" is placed by its interpolator",
                          dio_entity_name(scene, entity));
}

bool dio_entity_set_position(dio_scene *scene, dio_entity entity, dio_dvec3 position) {
    if (!accepts(scene, entity, fabs(position.x) + fabs(position.y) + fabs(position.z), "position") ||
        !dio_transform_is_free(scene, entity)) {
        return false;
    }
    bool is_root = scene->links[entity.index].parent == DIO_NONE;
    scene->infos[entity.index].origin = is_root ? position : (dio_dvec3){0};
    scene->locals[entity.index].translation =
        is_root ? dio_f4_splat(0) : (dio_f4){(float)position.x, (float)position.y, (float)position.z, 0};
    dio_transform_touch(scene, entity.index);
    return true;
}

bool dio_entity_set_rotation(dio_scene *scene, dio_entity entity, dio_quat rotation) {
    if (!accepts(scene, entity, rotation.x + rotation.y + rotation.z + rotation.w, "rotation")) {
        return false;
    }
    scene->locals[entity.index].rotation = dio_f4_unit_quat(dio_f4_from_quat(rotation));
    dio_transform_touch(scene, entity.index);
    return true;
}

bool dio_entity_set_scale(dio_scene *scene, dio_entity entity, dio_vec3 scale) {
    if (!accepts(scene, entity, scale.x + scale.y + scale.z, "scale")) {
        return false;
    }
    scene->locals[entity.index].scale = dio_f4_from_vec3(scale, 0);
    dio_transform_touch(scene, entity.index);
    return true;
}

/* World transforms are measured from the root's origin, so moving a root changes none of them. */
static bool shift(dio_scene *scene, dio_entity entity, const dio_dvec3 *position) {
    uint32_t row = entity.index;
    if (!dio_pool_holds(&scene->entities, row, entity.generation) ||
        (scene->links[row].parent & scene->links[row].first_child & scene->infos[row].glide) != DIO_NONE ||
        !(fabs(position->x) + fabs(position->y) + fabs(position->z) < LARGEST_VALUE)) {
        return false;
    }
    scene->infos[row].origin = *position;
    dio_drawables_touch(scene, row, DIO_DRAWABLE_SHIFTED);
    return true;
}

bool dio_scene_move(dio_scene *scene, const dio_entity *entities, const dio_dvec3 *positions,
                    const dio_quat *rotations, uint32_t count) {
    bool ok = true;
    for (uint32_t i = 0; i < count; i++) {
        if (!shift(scene, entities[i], &positions[i]) && dio_entity_alive(scene, entities[i])) {
            ok &= dio_entity_set_position(scene, entities[i], positions[i]);
        }
    }
    for (uint32_t i = 0; rotations && i < count; i++) {
        ok &= dio_entity_set_rotation(scene, entities[i], rotations[i]) ||
              !dio_entity_alive(scene, entities[i]);
    }
    return ok;
}

static dio_dvec3 glided_origin(const dio_scene *scene, const dio_entity_info *info) {
    return info->glide == DIO_NONE ? info->origin
                                   : dio_dvec3_offset(info->origin, dio_glide_offset(scene, info->glide));
}

dio_dvec3 dio_transform_origin(const dio_scene *scene, uint32_t row) {
    return glided_origin(scene, dio_transform_root(scene, row));
}

dio_dvec3 dio_entity_position(const dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return (dio_dvec3){0};
    }
    return dio_dvec3_offset(glided_origin(scene, &scene->infos[entity.index]),
                            dio_f4_to_vec3(scene->locals[entity.index].translation));
}

dio_quat dio_entity_rotation(const dio_scene *scene, dio_entity entity) {
    return dio_entity_alive(scene, entity) ? dio_f4_to_quat(scene->locals[entity.index].rotation)
                                           : DIO_QUAT_IDENTITY;
}

dio_vec3 dio_entity_scale(const dio_scene *scene, dio_entity entity) {
    return dio_entity_alive(scene, entity) ? dio_f4_to_vec3(scene->locals[entity.index].scale)
                                           : (dio_vec3){0};
}

dio_dvec3 dio_entity_world_position(dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return (dio_dvec3){0};
    }
    update_transforms(scene);
    return dio_dvec3_offset(dio_transform_origin(scene, entity.index),
                            dio_affine_column(&scene->worlds[entity.index], 3));
}

dio_quat dio_entity_world_rotation(dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return DIO_QUAT_IDENTITY;
    }
    update_transforms(scene);
    return dio_f4_to_quat(dio_affine_to_trs(&scene->worlds[entity.index]).rotation);
}

dio_vec3 dio_entity_world_scale(dio_scene *scene, dio_entity entity) {
    if (!dio_entity_alive(scene, entity)) {
        return (dio_vec3){0};
    }
    update_transforms(scene);
    return dio_f4_to_vec3(dio_affine_to_trs(&scene->worlds[entity.index]).scale);
}
