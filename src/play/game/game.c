/* A game's life, and the order of a tick. */
#include "play/game/game.h"

#include "base/hash.h"
#include "base/memory.h"

#define FALL_OUT_METRES 5.0 /* below the lowest thing in the level */
#define MUSIC_FADE_SECONDS 1.5f
#define TICK_SLACK 1e-3f /* of a tick, so that frames of one tick each never round to none */

enum {
    MOST_TICKS_IN_A_FRAME = 15
};

static bool spawn_entities(dio_game *game, dio_error *error) {
    const dio_level_data *level = game->level;
    for (uint32_t i = 0; i < level->entity_count; i++) {
        if (!dio_thing_create(game, &level->entities[i], level->entities[i].id, error)) {
            return false;
        }
    }
    dio_array_each (item, &game->things) {
        const dio_level_entity *source = (*item)->source;
        const dio_thing *parent = source->parent != DIO_NONE ? game->things.items[source->parent] : NULL;
        if (parent && source->socket) {
            dio_thing_hang(game, *item, parent, source->socket, source->pose);
        } else if (parent) {
            dio_entity_set_parent(game->scene, (*item)->entity, parent->entity);
        }
    }
    return true;
}

static bool start_sound(dio_game *game) {
    const dio_level_data *level = game->level;
    for (uint32_t i = 0; i < level->sound_count; i++) {
        if (!dio_is_null(level->sounds[i].cue.sound) &&
            !dio_audio_define(game->audio, &level->sounds[i].cue)) {
            return false;
        }
    }
    if (level->music && !game->desc.silent && dio_audio_has(game->audio, level->music)) {
        dio_audio_play_music(game->audio, level->music, MUSIC_FADE_SECONDS);
    }
    return true;
}

static bool start_playing(dio_game *game, dio_error *error) {
    const dio_level_data *level = game->level;
    dio_bounds bounds = dio_entity_bounds(game->scene, (dio_entity){0});
    dio_physics_desc physics = dio_physics_defaults();
    physics.gravity = level->gravity;
    game->tick_seconds = physics.tick;
    game->lowest = dio_bounds_empty(bounds) ? 0 : bounds.min.y;
    game->actions = dio_app_actions(game->app);
    game->audio = dio_app_audio(game->app);
    if (!game->actions || !game->audio || !start_sound(game)) {
        return dio_fail_memory(error);
    }
    if (level->camera.target != DIO_NONE) {
        physics.origin =
            dio_entity_world_position(game->scene, game->things.items[level->camera.target]->entity);
        physics.origin =
            (dio_dvec3){floor(physics.origin.x), floor(physics.origin.y), floor(physics.origin.z)};
    }
    game->physics = dio_physics_create(&physics, error);
    for (uint32_t i = 0; game->physics && i < game->things.count; i++) {
        if (!dio_thing_wake(game, game->things.items[i], error)) {
            return false;
        }
        game->lowest =
            fmin(game->lowest, dio_entity_world_position(game->scene, game->things.items[i]->entity).y);
    }
    game->lowest -= FALL_OUT_METRES;
    if (game->physics && level->camera.kind == DIO_CAMERA_FOLLOW) {
        game->player = game->things.items[level->camera.target]->entity;
        dio_game_player(game)->steered = true;
        if (!dio_action_defined(game->actions, "sprint")) {
            dio_action_define(
                game->actions,
                &(dio_action){"sprint", NULL, {DIO_KEY_LEFT_SHIFT, DIO_KEY_RIGHT_SHIFT, DIO_PAD_LEFT_STICK}});
        }
    }
    return game->physics != NULL;
}

dio_game *dio_game_create(dio_app *app, const dio_game_desc *desc, dio_error *error) {
    dio_assets *assets = dio_app_assets(app);
    if (dio_level_state(assets, desc->level) != DIO_LOAD_READY) {
        const dio_report *report = dio_level_report(assets, desc->level);
        (void)(report ? dio_report_passed(report, error)
                      : dio_fail(error, DIO_ERROR_ARGUMENT, "a game needs a level that has loaded"));
        return NULL;
    }
    dio_game *game =
        dio_copy(&(dio_game){*desc, app, dio_app_scene(app), assets, dio_level_data_of(assets, desc->level)},
                 sizeof *game);
    if (!game) {
        dio_fail_memory(error);
        return NULL;
    }
    dio_retain(assets, desc->level);
    if (!spawn_entities(game, error) || !dio_game_light(game, error) ||
        (!desc->design && !start_playing(game, error))) {
        dio_game_destroy(game);
        return NULL;
    }
    dio_game_place_camera(game);
    return game;
}

void dio_game_destroy(dio_game *game) {
    if (!game) {
        return;
    }
    dio_array_each (thing, &game->things) {
        dio_despawn(game->scene, (*thing)->entity);
    }
    dio_array_each (light, &game->lights) {
        dio_despawn(game->scene, *light);
    }
    dio_things_sweep(game);
    dio_physics_destroy(game->physics);
    if (game->audio && game->level->music && !game->desc.silent) {
        dio_audio_play_music(game->audio, NULL, MUSIC_FADE_SECONDS);
    }
    for (int kind = 0; kind < DIO_PRIMITIVE_KINDS; kind++) {
        dio_release(game->assets, game->meshes[kind]);
    }
    dio_release(game->assets, game->desc.level);
    dio_array_free(&game->things);
    dio_array_free(&game->lights);
    dio_map_free(&game->places);
    dio_free(game);
}

/* An earlier call may have despawned one of the two, and a game should not hear of something new meeting
 * that. */
static void report_contacts(dio_game *game) {
    size_t count;
    const dio_contact_event *events = dio_physics_events(game->physics, &count);
    for (size_t i = 0; game->desc.contact && i < count; i++) {
        const dio_contact_event *event = &events[i];
        dio_game_contact contact = {event->kind,
                                    dio_game_entity_of(event->user_a),
                                    dio_game_entity_of(event->user_b),
                                    event->point,
                                    event->normal,
                                    event->impulse};
        bool begins = event->kind == DIO_CONTACT_BEGIN || event->kind == DIO_SENSOR_BEGIN;
        bool a_gone = event->user_a && !dio_entity_alive(game->scene, contact.a);
        if (!begins || !(a_gone || (event->user_b && !dio_entity_alive(game->scene, contact.b)))) {
            game->desc.contact(game->desc.user, game, &contact);
        }
    }
}

static void tick(dio_game *game) {
    dio_actors_steer(game);
    if (game->desc.tick) {
        game->desc.tick(game->desc.user, game, game->tick_seconds);
    }
    dio_things_sweep(game);
    dio_bodies_before_tick(game);
    dio_physics_step(game->physics);
    game->ticks++;
    dio_actors_tick(game);
    report_contacts(game);
}

/* Only what is simulated, because what is merely drawn may differ in its last bits between platforms. */
static void hash_state(const dio_game *game) {
    uint64_t hash = game->ticks;
    dio_array_each (item, &game->things) {
        const dio_thing *thing = *item;
        if (thing->mover == DIO_MOVED_BY_CHARACTER) {
            hash = dio_character_hash(&thing->actor.character, hash);
        } else if (thing->mover != DIO_MOVED_BY_GAME && !dio_is_null(thing->body)) {
            dio_dvec3 position = dio_body_pose(game->physics, thing->body).position;
            hash = dio_hash(&position, sizeof position, hash);
        }
    }
    dio_app_hash_state(game->app, (uint64_t[]){hash, game->things.count}, 2 * sizeof hash);
}

void dio_game_update(dio_game *game, float seconds) {
    if (game->desc.design) {
        dio_things_sweep(game);
        return;
    }
    if (dio_game_player(game)) {
        dio_boom_turn(&game->boom, dio_actions_look(game->actions));
    }
    seconds = dio_clamp(seconds, 0, MOST_TICKS_IN_A_FRAME * game->tick_seconds);
    for (game->owed_seconds += seconds; game->owed_seconds >= game->tick_seconds * (1 - TICK_SLACK);) {
        game->owed_seconds -= game->tick_seconds;
        tick(game);
    }
    dio_things_sweep(game);
    hash_state(game);
    float blend = dio_clamp(game->owed_seconds / game->tick_seconds, 0, 1);
    dio_bodies_show(game, blend);
    dio_actors_show(game, blend, seconds);
    dio_game_move_camera(game, blend, seconds);
}

dio_physics *dio_game_physics(dio_game *game) {
    return game->physics;
}
