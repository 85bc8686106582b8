/* From authored entities to the scene's. */
#include "play/game/game.h"

#include "base/memory.h"
#include "play/animator.h"

enum {
    CAP_STEPS = 8
};

dio_thing *dio_game_thing(const dio_game *game, dio_entity entity) {
    uint32_t place;
    return dio_entity_alive(game->scene, entity) &&
                   dio_map_get(&game->places, dio_game_user_of(entity), &place)
               ? game->things.items[place]
               : NULL;
}

static dio_mesh make_capsule(dio_assets *assets, float height, dio_material material) {
    dio_vec2 profile[2 * (CAP_STEPS + 1)];
    for (int i = 0; i <= CAP_STEPS; i++) {
        float angle = DIO_PI / 2 * (float)i / CAP_STEPS;
        dio_vec2 point = {dio_sin(angle) / 2, (dio_cos(angle) + height - 1) / 2};
        profile[i] = (dio_vec2){point.x, -point.y};
        profile[2 * CAP_STEPS + 1 - i] = point;
    }
    return dio_mesh_lathe(assets, profile, DIO_COUNT(profile), material);
}

/* The plane lies flat in the mesh itself, where no authored rotation can undo that. */
dio_mesh dio_primitive_mesh(dio_assets *assets, dio_primitive_kind kind, float capsule_height,
                            dio_material material) {
    static const dio_vec2 CYLINDER[] = {{0, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {0, 0.5f}};
    return kind == DIO_PRIMITIVE_BOX        ? dio_mesh_box(assets, (dio_vec3){1, 1, 1}, material)
           : kind == DIO_PRIMITIVE_PLANE    ? dio_mesh_plane(assets, 1, 1, material)
           : kind == DIO_PRIMITIVE_CYLINDER ? dio_mesh_lathe(assets, CYLINDER, DIO_COUNT(CYLINDER), material)
           : kind == DIO_PRIMITIVE_SPHERE
               ? dio_mesh_sphere(assets, 0.5f, material)
               : make_capsule(assets, dio_clamp(capsule_height, 1.001f, 1e6f), material);
}

/* A new reference. All of a kind share one unit mesh, and so one draw call; but a capsule's ends do not
 * stretch. */
static dio_mesh primitive_mesh(dio_game *game, const dio_level_entity *source) {
    dio_assets *assets = game->assets;
    dio_mesh mesh = game->meshes[source->primitive];
    if (dio_is_null(mesh)) {
        dio_material_desc desc = dio_material_defaults();
        desc.roughness = 1;
        dio_material material = dio_material_create(assets, &desc);
        mesh = dio_primitive_mesh(assets, source->primitive, source->size.y / source->size.x, material);
        dio_release(assets, material);
        if (source->primitive == DIO_PRIMITIVE_CAPSULE) {
            return mesh;
        }
        game->meshes[source->primitive] = mesh;
    }
    dio_retain(assets, mesh);
    return mesh;
}

static dio_entity spawn_primitive(dio_game *game, const dio_level_entity *source, dio_entity parent) {
    dio_vec3 size = source->size;
    size.y = source->primitive == DIO_PRIMITIVE_PLANE    ? 1
             : source->primitive >= DIO_PRIMITIVE_SPHERE ? size.x
                                                         : size.y;
    size.z = source->primitive >= DIO_PRIMITIVE_CYLINDER ? size.x : size.z;
    dio_mesh mesh = primitive_mesh(game, source);
    dio_entity drawn = dio_is_null(mesh)
                           ? (dio_entity){0}
                           : dio_spawn(game->scene, &(dio_spawn_desc){.parent = parent, .mesh = mesh});
    dio_release(game->assets, mesh);
    dio_entity_set_scale(game->scene, drawn, size);
    dio_entity_set_tint(game->scene, drawn, source->color);
    return drawn;
}

dio_thing *dio_thing_create(dio_game *game, const dio_level_entity *source, const char *name,
                            dio_error *error) {
    dio_scene *scene = game->scene;
    dio_model model = source->model != DIO_NONE ? game->level->models[source->model].model : (dio_model){0};
    dio_entity entity = dio_spawn(scene, &(dio_spawn_desc){name, .position = source->pose.position,
                                                           .rotation = source->pose.rotation, .model = model,
                                                           .hidden = name && !source->visible});
    if (dio_is_null(entity)) {
        dio_fail(error, dio_scene_error(scene)->status, "%s", dio_scene_error(scene)->message);
        return NULL;
    }
    dio_entity_set_scale(scene, entity, source->scale);
    dio_entity drawn = source->model != DIO_NONE ? entity : spawn_primitive(game, source, entity);
    if (!source->casts_shadow) {
        dio_entity_set_casts_shadow(scene, drawn, false);
    }
    if (source->variant && source->model != DIO_NONE) {
        dio_entity_set_variant(scene, entity, source->variant);
    }
    dio_thing *thing =
        dio_is_null(drawn) ? NULL : dio_copy(&(dio_thing){entity, drawn, source}, sizeof *thing);
    if (!thing || !dio_array_reserve(&game->things, game->things.count + 1) ||
        !dio_map_put(&game->places, dio_game_user_of(entity), game->things.count)) {
        dio_free(thing);
        dio_despawn(scene, entity);
        dio_fail_memory(error);
        return NULL;
    }
    return game->things.items[game->things.count++] = thing;
}

bool dio_thing_hang(dio_game *game, dio_thing *thing, const dio_thing *holder, const char *name,
                    dio_pose local) {
    uint32_t model = holder->source->model;
    dio_level_socket socket = model != DIO_NONE
                                  ? dio_level_socket_named(game->assets, &game->level->models[model], name)
                                  : (dio_level_socket){0};
    if (!socket.bone) {
        dio_log(DIO_ERROR, "\"%.100s\" has no socket or bone \"%.100s\"", holder->source->id, name);
        return false;
    }
    dio_vec3 offset = dio_quat_rotate(socket.rotation, dio_dvec3_delta(local.position, (dio_dvec3){0}));
    return dio_entity_set_parent(game->scene, thing->entity,
                                 dio_entity_find(game->scene, holder->entity, socket.bone)) &&
           dio_entity_set_position(game->scene, thing->entity,
                                   dio_dvec3_offset((dio_dvec3){0}, dio_vec3_add(socket.position, offset))) &&
           dio_entity_set_rotation(game->scene, thing->entity,
                                   dio_quat_mul(socket.rotation, dio_quat_normalize(local.rotation)));
}

void dio_thing_free_from_parent(dio_game *game, const dio_thing *thing) {
    dio_scene *scene = game->scene;
    if (!dio_is_null(dio_entity_parent(scene, thing->entity))) {
        dio_pose pose = dio_thing_world_pose(game, thing);
        dio_vec3 scale = dio_entity_world_scale(scene, thing->entity);
        dio_entity_set_visible(scene, thing->entity, dio_entity_visible(scene, thing->entity));
        dio_entity_set_parent(scene, thing->entity, (dio_entity){0});
        dio_entity_set_position(scene, thing->entity, pose.position);
        dio_entity_set_rotation(scene, thing->entity, pose.rotation);
        dio_entity_set_scale(scene, thing->entity, scale);
    }
}

bool dio_thing_wake(dio_game *game, dio_thing *thing, dio_error *error) {
    const dio_level_entity *source = thing->source;
    if (source->is_character ? !dio_thing_add_actor(game, thing, error)
                             : !dio_thing_add_body(game, thing, error)) {
        return false;
    }
    if (source->is_character) {
        dio_animator *animator = dio_game_animator(game, thing->entity);
        if (animator) {
            dio_animator_update(animator, "idle", 0, 0);
        }
    } else if (source->clip) {
        dio_animator_desc clips = dio_level_clips(&game->level->models[source->model], thing->entity);
        dio_play_desc play = {dio_clip_named(game->assets, &clips, source->clip).alias.clip,
                              .once = !source->loops};
        if (!dio_entity_play(game->scene, thing->entity, &play) &&
            dio_scene_error(game->scene)->status == DIO_ERROR_MEMORY) {
            return dio_fail_memory(error);
        }
    }
    return true;
}

void dio_things_sweep(dio_game *game) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->things.count; i++) {
        dio_thing *thing = game->things.items[i];
        if (!dio_entity_alive(game->scene, thing->entity)) {
            if (!dio_is_null(thing->body)) {
                dio_body_remove(game->physics, thing->body);
            }
            dio_map_remove(&game->places, dio_game_user_of(thing->entity));
            dio_animator_destroy(thing->animator);
            dio_free(thing);
            continue;
        }
        if (kept != i) {
            dio_map_put(&game->places, dio_game_user_of(thing->entity),
                        kept); /* the key is there, so this cannot fail */
        }
        game->things.items[kept++] = thing;
    }
    game->things.count = kept;
}

dio_entity dio_game_next(const dio_game *game, const char *tag, dio_entity after) {
    uint32_t place = 0;
    if (!dio_is_null(after) && !dio_map_get(&game->places, dio_game_user_of(after), &place)) {
        return (dio_entity){0};
    }
    for (place += !dio_is_null(after); place < game->things.count; place++) {
        const dio_thing *thing = game->things.items[place];
        if (dio_entity_alive(game->scene, thing->entity) && (!tag || strcmp(thing->source->name, tag) == 0)) {
            return thing->entity;
        }
    }
    return (dio_entity){0};
}

dio_entity dio_game_owner(const dio_game *game, dio_entity part) {
    while (!dio_is_null(part) && !dio_game_thing(game, part)) {
        part = dio_entity_parent(game->scene, part);
    }
    return part;
}

const char *dio_game_tag(const dio_game *game, dio_entity entity) {
    const dio_thing *thing = dio_game_thing(game, entity);
    return thing ? thing->source->name : "";
}

const dio_json *dio_game_data(const dio_game *game, dio_entity entity) {
    static const dio_json NOTHING;
    const dio_thing *thing = dio_game_thing(game, entity);
    return thing ? &thing->source->data : &NOTHING;
}

dio_entity dio_game_entity_of(uint64_t user) {
    return (dio_entity){(uint32_t)user, (uint32_t)(user >> 32)};
}

dio_entity dio_game_spawn(dio_game *game, const char *id, dio_pose pose) {
    uint32_t index = dio_level_lookup(&game->level->entity_ids, id);
    dio_error error;
    dio_fail(&error, DIO_ERROR_NOT_FOUND, "the level has no such entity, or the pose is not finite");
    dio_thing *thing =
        index != DIO_NONE ? dio_thing_create(game, &game->level->entities[index], NULL, &error) : NULL;
    if (thing && dio_entity_set_position(game->scene, thing->entity, pose.position) &&
        dio_entity_set_rotation(game->scene, thing->entity, pose.rotation) &&
        (game->desc.design || dio_thing_wake(game, thing, &error))) {
        return thing->entity;
    }
    dio_despawn(game->scene, thing ? thing->entity : (dio_entity){0});
    dio_log(DIO_ERROR, "cannot spawn a copy of \"%.100s\": %s", id ? id : "", error.message);
    return (dio_entity){0};
}

bool dio_game_attach(dio_game *game, dio_entity entity, dio_entity holder, const char *socket) {
    dio_thing *thing = dio_game_thing(game, entity);
    const dio_thing *holding = dio_game_thing(game, holder);
    if (!thing || !holding || !dio_thing_hang(game, thing, holding, socket, (dio_pose){0})) {
        return false;
    }
    if (!dio_is_null(thing->body)) {
        dio_body_remove(game->physics, thing->body);
    }
    thing->body = (dio_body){0};
    thing->kinematic = false;
    thing->mover = DIO_MOVED_BY_GAME;
    return true;
}

dio_animator *dio_game_animator(dio_game *game, dio_entity entity) {
    dio_thing *thing = game->desc.design ? NULL : dio_game_thing(game, entity);
    if (thing && !thing->animator && thing->source->model != DIO_NONE) {
        dio_animator_desc desc = dio_level_clips(&game->level->models[thing->source->model], entity);
        thing->animator = dio_model_count(game->assets, desc.model, DIO_MODEL_CLIPS) > 0
                              ? dio_animator_create(game->scene, &desc)
                              : NULL;
    }
    return thing ? thing->animator : NULL;
}
