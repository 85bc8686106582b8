/* For web/src/game/character.js and animator.js. Each asks whether an entity has one before it uses it. */
#include "bindings.h"

#include <string.h>

static dio_actor *actor_of(double entity) {
    return js.game ? dio_game_actor(js.game, ENTITY(entity)) : NULL;
}

static dio_animator *animator_of(double entity) {
    return js.game ? dio_game_animator(js.game, ENTITY(entity)) : NULL;
}

/* ---- Characters ---- */

EXPORT bool js_has_character(double entity) {
    return actor_of(entity) != NULL;
}

/* In the order of FIELDS in character.js. */
EXPORT double *js_character_read(double entity) {
    const dio_actor *actor = actor_of(entity);
    const dio_character *character = &actor->character;
    dio_entity ground = dio_game_entity_of(character->grounded ? character->ground_user : 0);
    const double fields[] = {
        character->heading,
        character->state,
        character->speed,
        character->grounded,
        character->jumped,
        character->landing_speed,
        dio_entity_alive(js.scene, ground) ? PACK(ground) : 0,
        actor->steered,
        dio_character_min_jump_rise(&actor->settings),
        dio_character_max_jump_rise(&actor->settings),
    };
    return memcpy(js.results, fields, sizeof fields);
}

/* The position of its centre, its velocity, and its home. */
EXPORT double *js_character_motion(double entity) {
    const dio_actor *actor = actor_of(entity);
    js_put_place(0, actor->character.position);
    js_put_vector(3, actor->character.velocity);
    return js_put_place(6, actor->home.position);
}

EXPORT void js_character_set_velocity(double entity, float x, float y, float z) {
    actor_of(entity)->character.velocity = (dio_vec3){x, y, z};
}

EXPORT void js_character_set_heading(double entity, float heading) {
    actor_of(entity)->character.heading = heading;
}

EXPORT void js_character_set_home(double entity, double x, double y, double z) {
    actor_of(entity)->home.position = (dio_dvec3){x, y, z};
}

/* One that the player lets go of stops, rather than keep the last input. */
EXPORT void js_character_set_steered(double entity, bool steered) {
    dio_actor *actor = actor_of(entity);
    actor->input = actor->steered && !steered ? (dio_character_input){0} : actor->input;
    actor->steered = steered;
}

/* The text is not copied. */
EXPORT void js_character_set_gait(double entity, const char *gait) {
    actor_of(entity)->gait = gait;
}

EXPORT const char *js_character_gait(double entity) {
    return actor_of(entity)->gait;
}

EXPORT void js_character_drive(double entity, float x, float z, float extra_x, float extra_z, float face_x,
                               float face_z, bool jump) {
    actor_of(entity)->input =
        (dio_character_input){{x, 0, z}, {extra_x, 0, extra_z}, {face_x, 0, face_z}, jump};
}

/* In the order of SETTINGS in character.js. NULL past the end. */
static float *setting_at(dio_character_settings *s, uint32_t index) {
    float *const fields[] = {
        &s->radius,      &s->half_height, &s->speed,          &s->start_seconds, &s->air_start_seconds,
        &s->turn_rate,   &s->gravity,     &s->max_fall_speed, &s->jump_speed,    &s->jump_cut,
        &s->coyote_time, &s->jump_buffer, &s->step_height,    &s->max_slope,     &s->strength,
    };
    return index < sizeof fields / sizeof *fields ? fields[index] : NULL;
}

EXPORT double *js_character_settings(double entity) {
    dio_character_settings *settings = &actor_of(entity)->settings;
    for (uint32_t i = 0; setting_at(settings, i); i++) {
        js.results[i] = *setting_at(settings, i);
    }
    return js.results;
}

/* Takes the results of js_character_settings, as the caller has changed them. NULL on success. */
EXPORT const dio_error *js_character_configure(double entity) {
    static dio_error error;
    dio_character_settings settings = actor_of(entity)->settings;
    for (uint32_t i = 0; setting_at(&settings, i); i++) {
        *setting_at(&settings, i) = (float)js.results[i];
    }
    if (!dio_character_check(&settings, &error)) {
        return &error;
    }
    actor_of(entity)->settings = settings;
    return NULL;
}

/* ---- Animators ---- */

EXPORT bool js_has_animator(double entity) {
    return animator_of(entity) != NULL;
}

EXPORT bool js_animator_play(double entity, const char *name, float speed, bool hold) {
    return dio_animator_play(animator_of(entity), name, &(dio_act_desc){speed, hold});
}

EXPORT void js_animator_release(double entity) {
    dio_animator_resume(animator_of(entity));
}

EXPORT const char *js_animator_action(double entity) {
    return dio_animator_action(animator_of(entity), NULL);
}

EXPORT float js_animator_time(double entity) {
    float time;
    return dio_animator_action(animator_of(entity), &time) ? time : 0;
}

EXPORT bool js_animator_stepped(double entity) {
    return dio_animator_stepped(animator_of(entity));
}

EXPORT const char *js_animator_clip(double entity, const char *name) {
    return dio_animator_clip(animator_of(entity), name);
}
