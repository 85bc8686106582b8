/* The sword, the jellies, and what they do to each other. */
#include "courtyard.h"

#define SWING_SPEED 1.5f /* of the clip's own */
#define SWING_SECONDS 0.45f
#define STRIKE_LEFT_SECONDS 0.29f /* of a swing, when the blow lands */
#define SWING_PACE 0.3f           /* of the hero's speed */
#define SWORD_METRES 1.6f
#define AIM_METRES 3.2f /* a swing turns to a foe this near */
#define SAME_FLOOR_METRES 1.5f
#define KNOCK_SPEED 6.0f
#define KNOCK_UP_SPEED 3.5f
#define LEAP_SPEED 4.8f
#define SAFE_SECONDS 1.4f
#define FLASH_SECONDS 0.3f
#define LEAP_FROM_METRES 1.2f /* beyond its reach */
#define LEASH_OF_SIGHT 1.5f
#define CROUCH_SECONDS 0.6f
#define DAZED_SECONDS 0.9f
#define BURST_SECONDS 0.4f
#define FOE_DRIFT_SECONDS 0.5f /* a jelly has little say in where it lands */
#define HELP_METRES 3.2f

enum {
    BLOWS_BETWEEN_CALLS = 3
};

void throw_sparks(courtyard *c, dio_dvec3 at, dio_color color, uint32_t count) {
    dio_scene_burst(c->scene, at, count,
                    &(dio_particles_desc){.lifetime = 0.45f,
                                          .velocity = {0, 2, 0},
                                          .scatter = 6,
                                          .acceleration = {0, -9, 0},
                                          .drag = 2,
                                          .size = 0.06f,
                                          .streak = 0.05f,
                                          .ink = {color}});
}

static void throw_drops(courtyard *c, const foe *f, dio_dvec3 at, uint32_t count) {
    dio_scene_burst(c->scene, at, count,
                    &(dio_particles_desc){.lifetime = 0.6f,
                                          .velocity = {0, 3, 0},
                                          .scatter = 2.5f * f->reach,
                                          .acceleration = {0, -14, 0},
                                          .size = 0.3f,
                                          .growth = -0.15f,
                                          .ink = {f->color}});
}

static void enlist(courtyard *c, dio_entity entity) {
    attempt *now = &c->now;
    const dio_json *data = dio_game_data(now->game, entity);
    dio_actor *actor = dio_game_actor(now->game, entity);
    if (now->foe_count == MOST_FOES || !actor || !dio_game_animator(now->game, entity)) {
        dio_log(DIO_WARNING, "%s: a foe must be a character with clips, and there can be %d of them",
                dio_entity_name(c->scene, entity), MOST_FOES);
        return;
    }
    int health = (int)dio_json_uint(data, "health", INT16_MAX, 2);
    actor->settings.air_start_seconds = FOE_DRIFT_SECONDS;
    now->foes[now->foe_count++] = (foe){
        entity,
        .health = health,
        .full_health = health,
        .sight = dio_json_float(data, "sight", 5),
        .reach = dio_json_float(data, "reach", 1),
        .leap = dio_json_float(data, "leap", 4),
        .color = dio_json_color(data, "color", (dio_color){1, 1, 1}),
        .guards = dio_json_bool(data, "guards", false),
        .heavy = dio_json_bool(data, "heavy", false),
    };
}

void fight_begin(courtyard *c) {
    for (dio_entity entity = {0}; !dio_is_null(entity = dio_game_next(c->now.game, "foe", entity));) {
        enlist(c, entity);
    }
}

/* Two copies of the foe that its data names appear, on either side of its post. */
static void call_for_help(courtyard *c, const dio_actor *caller) {
    const char *id = dio_json_string(dio_game_data(c->now.game, caller->entity), "calls", NULL);
    for (int side = -1; id && side <= 1; side += 2) {
        dio_dvec3 place =
            dio_dvec3_offset(caller->home.position, (dio_vec3){(float)side * HELP_METRES, 0, 1});
        dio_entity helper = dio_game_spawn(c->now.game, id, (dio_pose){place});
        enlist(c, helper);
        throw_sparks(c, place, (dio_color){2, 1, 3}, 40);
    }
}

/* The level way from one place to another, which is endless if they are on different floors. */
static float way_to(dio_dvec3 from, dio_dvec3 to, dio_vec3 *direction) {
    dio_vec3 way = dio_dvec3_delta(to, from);
    dio_vec3 level = {way.x, 0, way.z};
    *direction = dio_vec3_normalize(level);
    return fabsf(way.y) < SAME_FLOOR_METRES ? dio_vec3_length(level) : INFINITY;
}

static void launch(dio_actor *actor, dio_vec3 direction, float speed, float upwards) {
    actor->character.velocity = (dio_vec3){direction.x * speed, upwards, direction.z * speed};
}

static void set_mood(courtyard *c, foe *f, foe_mood mood) {
    static const char *const CLIPS[] = {
        [FOE_CROUCHING] = "crouch", [FOE_LEAPING] = "jump", [FOE_DAZED] = "wobble", [FOE_BURSTING] = "burst"};
    f->mood = mood;
    f->seconds = 0;
    if (CLIPS[mood]) {
        dio_animator_play(dio_game_animator(c->now.game, f->entity), CLIPS[mood], NULL);
    }
}

static void hurt_hero(courtyard *c, dio_vec3 direction) {
    attempt *now = &c->now;
    now->hearts--;
    now->safe_left = SAFE_SECONDS + (now->hearts ? 0 : FAINT_SECONDS);
    now->faint_left = now->hearts ? 0 : FAINT_SECONDS;
    now->swing_left = 0;
    launch(now->hero, direction, KNOCK_SPEED, KNOCK_UP_SPEED);
    dio_entity_flash(c->scene, now->hero->entity, (dio_color){1.5f, 0.1f, 0.1f}, 2 * FLASH_SECONDS);
    dio_animator_play(dio_game_animator(now->game, now->hero->entity), "hit", NULL);
    throw_sparks(c, now->hero->character.position, (dio_color){2, 0.3f, 0.3f}, 16);
    dio_audio_play(c->audio, now->hearts ? "hurt" : "lose");
}

static void hurt_foe(courtyard *c, foe *f, dio_actor *actor, dio_vec3 direction) {
    dio_entity_flash(c->scene, f->entity, (dio_color){1.1f, 1.0f, 0.8f}, FLASH_SECONDS);
    throw_sparks(c, actor->character.position, (dio_color){3, 2.4f, 1}, 28);
    dio_audio_play_at(c->audio, "hit", actor->character.position);
    if (f->mood != FOE_LEAPING || !f->heavy) {
        launch(actor, direction, KNOCK_SPEED * (f->heavy ? 0.5f : 1), KNOCK_UP_SPEED);
    }
    if (--f->health <= 0 || !f->heavy) {
        set_mood(c, f, f->health > 0 ? FOE_DAZED : FOE_BURSTING);
    } else if (f->health % BLOWS_BETWEEN_CALLS == 0) {
        call_for_help(c, actor);
    }
}

/* It follows the hero only so far from its post, and then goes back. */
static void roam(courtyard *c, foe *f, dio_actor *actor, dio_vec3 toward, float distance) {
    dio_vec3 back;
    bool near_post =
        way_to(actor->home.position, c->now.hero->character.position, &back) < f->sight * LEASH_OF_SIGHT;
    if (distance < f->sight && near_post && !c->now.won && c->now.faint_left <= 0) {
        actor->input.direction = toward;
        if (distance < f->reach + LEAP_FROM_METRES) {
            set_mood(c, f, FOE_CROUCHING);
        }
    } else if (way_to(actor->character.position, actor->home.position, &back) > 1) {
        actor->input.direction = back;
    }
}

static void land(courtyard *c, foe *f, dio_vec3 toward, float distance) {
    dio_dvec3 feet = dio_entity_position(c->scene, f->entity);
    throw_drops(c, f, feet, f->heavy ? 70 : 10);
    dio_audio_play_at(c->audio, f->heavy ? "splat" : "land", feet);
    set_mood(c, f, FOE_DAZED);
    if (distance < f->reach && c->now.hero->character.grounded && c->now.safe_left <= 0) {
        hurt_hero(c, toward);
    }
}

static void tick_foe(courtyard *c, foe *f, dio_actor *actor) {
    dio_vec3 toward;
    dio_dvec3 place = actor->character.position;
    float distance = way_to(place, c->now.hero->character.position, &toward);
    actor->input = (dio_character_input){.face = f->mood == FOE_ROAMING ? (dio_vec3){0} : toward};
    if (place.y < actor->home.position.y - SAME_FLOOR_METRES) { /* knocked off its floor */
        throw_drops(c, f, place, 30);
        dio_game_teleport(c->now.game, f->entity, actor->home);
    } else if (f->mood == FOE_ROAMING) {
        roam(c, f, actor, toward, distance);
    } else if (f->mood == FOE_CROUCHING && f->seconds > CROUCH_SECONDS) {
        launch(actor, toward, LEAP_SPEED, f->leap);
        dio_audio_play_at(c->audio, "boing", place);
        set_mood(c, f, FOE_LEAPING);
    } else if (f->mood == FOE_LEAPING && actor->character.grounded) {
        land(c, f, toward, distance);
    } else if (f->mood == FOE_DAZED && f->seconds > DAZED_SECONDS) {
        set_mood(c, f, FOE_ROAMING);
    } else if (f->mood == FOE_BURSTING && f->seconds > BURST_SECONDS) {
        throw_drops(c, f, place, f->heavy ? 160 : 50);
        dio_audio_play_at(c->audio, "splat", place);
        quest_claim(c, f->entity);
    }
}

static void swing(courtyard *c, float seconds) {
    attempt *now = &c->now;
    dio_actor *hero = now->hero;
    if (now->swing_left <= 0 && dio_action_consume(c->actions, "attack") && now->armed) {
        now->swing_left = SWING_SECONDS;
        dio_animator_play(dio_game_animator(now->game, hero->entity), "attack", &(dio_act_desc){SWING_SPEED});
        dio_audio_play(c->audio, "swing");
    }
    if (now->swing_left <= 0) {
        return;
    }
    bool lands = now->swing_left > STRIKE_LEFT_SECONDS && now->swing_left - seconds <= STRIKE_LEFT_SECONDS;
    dio_vec3 ahead = {dio_sin(hero->character.heading), 0, dio_cos(hero->character.heading)};
    float nearest = AIM_METRES;
    now->swing_left -= seconds;
    hero->input.direction = dio_vec3_scale(hero->input.direction, SWING_PACE);
    hero->input.velocity = (dio_vec3){0};
    for (foe *f = now->foes; f < now->foes + now->foe_count; f++) {
        dio_actor *actor = dio_game_actor(now->game, f->entity);
        if (!actor || f->mood == FOE_BURSTING) {
            continue;
        }
        dio_vec3 toward;
        float gap =
            way_to(hero->character.position, actor->character.position, &toward) - actor->settings.radius;
        hero->input.face = gap < nearest ? toward : hero->input.face;
        nearest = dio_minf(nearest, gap);
        if (lands && gap < SWORD_METRES && dio_vec3_dot(toward, ahead) > 0) {
            hurt_foe(c, f, actor, toward);
        }
    }
}

void fight_tick(courtyard *c, float seconds) {
    attempt *now = &c->now;
    now->safe_left -= seconds;
    now->faint_left -= seconds;
    if (now->hearts == 0 && now->faint_left < FAINT_SECONDS / 2) {
        now->hearts = FULL_HEARTS;
        dio_game_teleport(now->game, now->hero->entity, now->hero->home);
    }
    swing(c, seconds);
    for (foe *f = now->foes; f < now->foes + now->foe_count; f++) {
        dio_actor *actor = dio_game_actor(now->game, f->entity);
        if (actor) {
            f->seconds += seconds;
            tick_foe(c, f, actor);
        }
    }
}
