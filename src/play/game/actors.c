/* Characters: their size, their steering, their steps, and how they look and sound. */
#include "play/game/game.h"

#include "play/animator.h"

/* A character is sized from its height. These are the proportions of one 0.72 m tall, who walks at 1.9 m/s
 * and jumps 0.94 m. Speed and jump grow more slowly than height: a person of 1.7 m gets 3.8 m/s and 1.2 m. */
#define RADIUS_OF_HEIGHT (0.16f / 0.72f)
#define STEP_OF_HEIGHT (0.17f / 0.72f)
#define SMALL_HEIGHT 0.72f
#define SMALL_SPEED 1.9f
#define SMALL_RISE 0.94f
#define SPRINT_FACTOR 1.6f
#define RUN_FROM 1.2f        /* of its own speed, where gaits do not give theirs */
#define GROUNDED_ORIGIN 0.1f /* of its height: a model this near its origin is taken to stand on it */
#define AUDIBLE_LANDING 0.4f /* of its jump's speed */

typedef struct span {
    double low, high;
} span;

static void measure_triangle(void *user, const dio_dvec3 corners[3]) {
    span *s = user;
    for (int i = 0; i < 3; i++) {
        *s = (span){fmin(s->low, corners[i].y), fmax(s->high, corners[i].y)};
    }
}

/* Square roots alone, which give the same bits everywhere. */
static dio_character_settings settings_for(float height, float gravity) {
    dio_character_settings settings = dio_character_defaults();
    float fourth_root = sqrtf(sqrtf(height / SMALL_HEIGHT));
    float sixteenth_root = sqrtf(sqrtf(fourth_root));
    settings.radius = height * RADIUS_OF_HEIGHT;
    settings.half_height = height / 2 - settings.radius;
    settings.step_height = height * STEP_OF_HEIGHT;
    settings.speed = SMALL_SPEED * fourth_root * fourth_root * fourth_root * sixteenth_root;
    settings.gravity = gravity > 0 ? gravity : settings.gravity;
    settings.jump_speed = sqrtf(2 * settings.gravity * SMALL_RISE * fourth_root * sixteenth_root);
    return settings;
}

static dio_vec3 center_offset(const dio_thing *thing) {
    return (dio_vec3){
        0, thing->actor.settings.half_height + thing->actor.settings.radius - thing->origin_height, 0};
}

void dio_actor_teleport(dio_game *game, dio_thing *thing, dio_pose pose) {
    dio_character *character = &thing->actor.character;
    dio_vec3 forward = dio_quat_rotate(dio_quat_normalize(pose.rotation), (dio_vec3){0, 0, 1});
    character->heading = dio_atan2(forward.x, forward.z);
    dio_character_teleport(character, dio_dvec3_offset(pose.position, center_offset(thing)));
    dio_body_teleport(game->physics, thing->body, (dio_pose){character->position});
    game->boom.placed &= !dio_same(thing->entity, game->player);
}

bool dio_thing_add_actor(dio_game *game, dio_thing *thing, dio_error *error) {
    const dio_level_entity *source = thing->source;
    dio_actor *actor = &thing->actor;
    dio_thing_free_from_parent(game, thing);
    *actor = (dio_actor){thing->entity, .home = dio_thing_world_pose(game, thing)};
    span reach = {INFINITY, -INFINITY};
    dio_entity_triangles(game->scene, thing->drawn, measure_triangle, &reach);
    float height = reach.high - reach.low > 0.01 ? (float)(reach.high - reach.low) : SMALL_HEIGHT;
    thing->origin_height = reach.low < reach.high ? (float)(actor->home.position.y - reach.low) : 0;
    thing->origin_height *= fabsf(thing->origin_height) > GROUNDED_ORIGIN * height;

    actor->settings = settings_for(height, -game->level->gravity.y);
    if (source->model != DIO_NONE) {
        dio_level_read_character(&game->level->models[source->model].character, &actor->settings);
    }
    dio_level_read_character(&source->character, &actor->settings);
    dio_body_desc presence = dio_body_for_character(
        &actor->settings, dio_dvec3_offset(actor->home.position, center_offset(thing)));
    presence.layers = DIO_LAYER_CHARACTERS;
    presence.user = dio_game_user_of(thing->entity);
    dio_error cause;
    if (!dio_character_check(&actor->settings, &cause) ||
        dio_is_null(thing->body = dio_body_add(game->physics, &presence, &cause))) {
        return dio_fail(error, cause.status, "%s: entity \"%.100s\": its character: %s",
                        game->level->scene.path, source->id, cause.message);
    }
    actor->settings.self = dio_body_collider(thing->body);
    thing->mover = DIO_MOVED_BY_CHARACTER;
    dio_actor_teleport(game, thing, actor->home);
    return true;
}

/* A tap that came and went between two ticks still counts as held for one. */
void dio_actors_steer(dio_game *game) {
    dio_actor *player = dio_game_player(game);
    if (player && player->steered) {
        dio_vec3 direction = dio_boom_direction(&game->boom, dio_actions_move(game->actions));
        float extra =
            dio_action_held(game->actions, "sprint") ? (SPRINT_FACTOR - 1) * player->settings.speed : 0;
        bool tapped = dio_action_consume(game->actions, "jump");
        player->input = (dio_character_input){direction, dio_vec3_scale(direction, extra),
                                              .jump = tapped || dio_action_held(game->actions, "jump")};
    }
}

static void sound(dio_game *game, const dio_thing *thing, const char *cue, bool happened) {
    if (happened && !game->desc.silent && dio_same(thing->entity, game->player)) {
        dio_audio_play(game->audio, cue);
    }
}

void dio_actors_tick(dio_game *game) {
    dio_query world = dio_physics_query(game->physics);
    dio_array_each (item, &game->things) {
        dio_thing *thing = *item;
        dio_actor *actor = &thing->actor;
        if (thing->mover != DIO_MOVED_BY_CHARACTER) {
            continue;
        }
        dio_character_step(&actor->character, &actor->settings, &actor->input, &world, game->tick_seconds);
        dio_body_move(game->physics, thing->body, (dio_pose){actor->character.position});
        sound(game, thing, "jump", actor->character.jumped);
        sound(game, thing, "land",
              actor->character.landing_speed > AUDIBLE_LANDING * actor->settings.jump_speed);
        if (actor->character.position.y < game->lowest) {
            dio_actor_teleport(game, thing, actor->home);
        }
    }
}

static const char *gait_of(const dio_game *game, const dio_thing *thing) {
    const dio_actor *actor = &thing->actor;
    if (thing->mover != DIO_MOVED_BY_CHARACTER) {
        return thing->source->clip ? thing->source->clip : "idle";
    }
    if (actor->gait || actor->character.state != DIO_CHARACTER_WALK) {
        return actor->gait ? actor->gait : dio_character_state_name(actor->character.state);
    }
    dio_animator_desc clips = dio_level_clips(&game->level->models[thing->source->model], thing->entity);
    float walk = dio_clip_named(game->assets, &clips, "walk").alias.speed;
    float run = dio_clip_named(game->assets, &clips, "run").alias.speed;
    return actor->character.speed >
                   (walk > 0 && run > 0 ? (walk + run) / 2 : actor->settings.speed * RUN_FROM)
               ? "run"
               : "walk";
}

void dio_actors_show(dio_game *game, float blend, float seconds) {
    dio_array_each (item, &game->things) {
        const dio_thing *thing = *item;
        if (thing->mover == DIO_MOVED_BY_CHARACTER) {
            dio_pose pose = dio_character_blended_pose(&thing->actor.character, blend);
            dio_entity_set_position(
                game->scene, thing->entity,
                dio_dvec3_offset(pose.position, dio_vec3_scale(center_offset(thing), -1)));
            dio_entity_set_rotation(game->scene, thing->entity, pose.rotation);
        }
        if (thing->animator) {
            dio_animator_update(thing->animator, gait_of(game, thing), thing->actor.character.speed, seconds);
            sound(game, thing, "footstep",
                  dio_animator_stepped(thing->animator) && thing->actor.character.grounded);
        }
    }
}

dio_actor *dio_game_actor(dio_game *game, dio_entity entity) {
    dio_thing *thing = dio_game_thing(game, entity);
    return thing && thing->mover == DIO_MOVED_BY_CHARACTER ? &thing->actor : NULL;
}

dio_actor *dio_game_player(dio_game *game) {
    return dio_game_actor(game, game->player);
}
