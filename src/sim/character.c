#include "base/hash.h"
#include "base/memory.h"
#include "sim/fields.h"
#include "sim/mover.h"

#define WALKING_SHARE 0.05f /* of its speed; any slower is idle */
#define BUMPED_SHARE 0.5    /* of a rise; a ceiling that takes more ends the jump */
#define MAX_SPEED 1e4f      /* metres a second */

typedef struct dio_character_memory memory;

dio_character_settings dio_character_defaults(void) {
    return (dio_character_settings){
        .radius = 0.3f,
        .half_height = 0.55f,
        .speed = 4.2f,
        .start_seconds = 0.08f,
        .air_start_seconds = 0.25f,
        .turn_rate = 14,
        .gravity = 18,
        .max_fall_speed = 50,
        .jump_speed = 6.5f,
        .jump_cut = 0.45f,
        .coyote_time = 0.12f,
        .jump_buffer = 0.12f,
        .step_height = 0.35f,
        .max_slope = 50 * DIO_DEGREES,
        .strength = 80,
    };
}

bool dio_character_check(const dio_character_settings *settings, dio_error *error) {
    const dio_field fields[] = {
        {"radius", settings->radius, 0.01f, 100},
        {"half_height", settings->half_height, 0, 100},
        {"speed", settings->speed, 0, MAX_SPEED},
        {"start_seconds", settings->start_seconds, 0, 1e6f},
        {"air_start_seconds", settings->air_start_seconds, 0, 1e6f},
        {"turn_rate", settings->turn_rate, 0, 1e6f},
        {"gravity", settings->gravity, 0, 1e4f},
        {"max_fall_speed", settings->max_fall_speed, 0, MAX_SPEED},
        {"jump_speed", settings->jump_speed, 0, MAX_SPEED},
        {"jump_cut", settings->jump_cut, 0, 1},
        {"coyote_time", settings->coyote_time, 0, 1e6f},
        {"jump_buffer", settings->jump_buffer, 0, 1e6f},
        {"step_height", settings->step_height, 0, 100},
        {"max_slope", settings->max_slope, 0, 85 * DIO_DEGREES},
        {"strength", settings->strength, 0, 1e9f},
    };
    return dio_fields_check("character", fields, DIO_COUNT(fields), error);
}

float dio_character_max_jump_rise(const dio_character_settings *settings) {
    return settings->jump_speed * settings->jump_speed / (2 * settings->gravity);
}

float dio_character_min_jump_rise(const dio_character_settings *settings) {
    return dio_character_max_jump_rise(settings) * settings->jump_cut * settings->jump_cut;
}

const char *dio_character_state_name(dio_character_state state) {
    static const char *const NAMES[] = {"idle", "walk", "jump", "fall"};
    return (size_t)state < DIO_COUNT(NAMES) ? NAMES[state] : "";
}

void dio_character_teleport(dio_character *character, dio_dvec3 position) {
    if (dio_d3_finite(position)) {
        *character = (dio_character){
            .position = position,
            .heading = character->heading,
            .memory = {.last_position = position,
                       .last_heading = character->heading,
                       .jump_held = character->memory.jump_held},
        };
    }
}

dio_pose dio_character_blended_pose(const dio_character *character, float blend) {
    const memory *last = &character->memory;
    dio_dvec3 moved = dio_d3_sub(character->position, last->last_position);
    float turned = dio_wrap_angle(character->heading - last->last_heading);
    return (dio_pose){dio_d3_add_scaled(character->position, moved, blend - 1.0),
                      dio_quat_axis_angle((dio_vec3){0, 1, 0}, character->heading + turned * (blend - 1))};
}

uint64_t dio_character_hash(const dio_character *character, uint64_t seed) {
    const dio_character *c = character;
    const memory *m = &c->memory;
    const double values[] = {
        c->position.x, c->position.y, c->position.z,  c->velocity.x,  c->velocity.y, c->velocity.z,
        c->heading,    c->state,      c->speed,       c->grounded,    m->foothold,   m->carried.x,
        m->carried.y,  m->carried.z,  m->coyote_left, m->buffer_left, m->jump_held,  m->jump_uncut,
    };
    return dio_hash(values, sizeof values, seed);
}

/* ---- One step ---- */

typedef struct step {
    dio_character *character;
    const dio_character_settings *settings;
    const dio_query *world;
    dio_mover mover;
    float seconds;
} step;

/* `v`, shortened to `limit` if it is longer. One that is not finite counts as zero. */
static dio_dvec3 at_most(dio_dvec3 v, double limit) {
    double length = dio_d3_length(v);
    return !isfinite(length) ? (dio_dvec3){0} : length > limit ? dio_d3_scale(v, limit / length) : v;
}

static dio_dvec3 level(dio_vec3 v) {
    return dio_d3_level(dio_d3(v));
}

/* Moves and turns it as its ground has moved and turned since the last step. */
static void ride(step *s) {
    dio_character *c = s->character;
    dio_pose before = c->memory.ground_pose;
    dio_pose now;
    c->memory.carried = (dio_vec3){0};
    if (dio_is_null(c->ground) || !s->world->locate || !s->world->locate(s->world->user, c->ground, &now) ||
        dio_pose_equal(before, now)) {
        return;
    }
    dio_axes old_axes = dio_axes_of(before.rotation);
    dio_axes axes = dio_axes_of(now.rotation);
    dio_dvec3 feet = dio_d3_add_scaled(s->mover.position, DIO_D3_UP, -s->mover.legs);
    dio_dvec3 spot = dio_axes_to_local(&old_axes, dio_d3_sub(feet, before.position));
    dio_dvec3 motion = dio_d3_sub(dio_d3_add(now.position, dio_axes_to_world(&axes, spot)), feet);
    s->mover.probe.ignored[1] = c->ground;
    dio_mover_slide(&s->mover, motion);
    s->mover.probe.ignored[1] = (dio_collider){0};
    c->memory.carried = dio_d3_narrow(at_most(dio_d3_scale(motion, 1.0 / s->seconds), MAX_SPEED));

    dio_dvec3 ahead = dio_axes_to_world(&axes, dio_axes_to_local(&old_axes, (dio_dvec3){0, 0, 1}));
    c->heading += dio_atan2((float)ahead.x, (float)ahead.z);
}

static void steer(step *s, const dio_character_input *input) {
    dio_character *c = s->character;
    const dio_character_settings *settings = s->settings;
    dio_dvec3 wish = dio_d3_add_scaled(at_most(level(input->velocity), MAX_SPEED),
                                       at_most(level(input->direction), 1), settings->speed);
    dio_dvec3 velocity = level(c->velocity);
    dio_dvec3 change = dio_d3_sub(wish, velocity);
    float start_seconds = c->grounded ? settings->start_seconds : settings->air_start_seconds;
    if (start_seconds > 0) {
        double fastest = DIO_MAX(dio_d3_length(wish), dio_d3_length(velocity));
        change = at_most(change, DIO_MAX(fastest, settings->speed) * s->seconds / start_seconds);
    }
    c->velocity.x = (float)(velocity.x + change.x);
    c->velocity.z = (float)(velocity.z + change.z);

    dio_dvec3 face = at_most(level(input->face), 1);
    face = dio_d3_dot(face, face) > 0 ? face : wish;
    if (dio_d3_dot(face, face) > 0) {
        float turn = dio_wrap_angle(dio_atan2((float)face.x, (float)face.z) - c->heading);
        c->heading += dio_clamp(turn, -settings->turn_rate * s->seconds, settings->turn_rate * s->seconds);
    }
    c->heading = dio_wrap_angle(c->heading);
}

static void time_jump(step *s, bool held) {
    dio_character *c = s->character;
    memory *m = &c->memory;
    bool pressed = held && !m->jump_held;
    m->jump_held = held;
    m->buffer_left = pressed ? s->settings->jump_buffer : dio_maxf(m->buffer_left - s->seconds, 0);
    m->coyote_left = c->grounded ? s->settings->coyote_time : dio_maxf(m->coyote_left - s->seconds, 0);
    c->jumped =
        (pressed || m->buffer_left > 0) && (c->grounded || m->coyote_left > 0) && s->settings->jump_speed > 0;
    if (c->jumped) {
        c->velocity.y = dio_maxf(c->velocity.y, s->settings->jump_speed);
        m->buffer_left = 0;
        m->jump_uncut = true;
    }
    if (m->jump_uncut && (!held || c->velocity.y <= 0)) {
        c->velocity.y *= c->velocity.y > 0 ? s->settings->jump_cut : 1;
        m->jump_uncut = false;
    }

    /* A jump and a spring both leave the ground here, and keep the lift that it was giving. */
    if (c->velocity.y > 0) {
        c->velocity.y += c->grounded ? dio_maxf(m->carried.y, 0) : 0;
        c->grounded = false;
        m->coyote_left = 0;
    }
}

/* Averaging the speeds at both ends makes the arc the same at any tick. */
static dio_footing fly(step *s) {
    dio_character *c = s->character;
    float before = c->velocity.y;
    c->velocity.y = dio_maxf(before - s->settings->gravity * s->seconds, -s->settings->max_fall_speed);
    double rise = ((double)before + c->velocity.y) / 2 * s->seconds;
    if (rise <= 0) {
        return dio_mover_fall(&s->mover, -rise);
    }
    double start = s->mover.position.y;
    dio_mover_slide(&s->mover, (dio_dvec3){0, rise, 0});
    if (s->mover.position.y - start < rise * BUMPED_SHARE) {
        c->velocity.y = dio_minf(c->velocity.y, 0);
    }
    return (dio_footing){0};
}

/* True if it is leaning on something that gives way. */
static bool push_walls(const step *s, const dio_walls *walls) {
    bool pushing = false;
    for (int i = 0; i < walls->count && s->world->push; i++) {
        const dio_probe_hit *wall = &walls->hits[i];
        dio_vec3 direction =
            dio_d3_narrow(dio_d3_normalize(dio_d3_level(dio_d3_scale(wall->gap.normal, -1))));
        dio_push push = {
            .collider = wall->collider,
            .point = wall->gap.point,
            .direction = direction,
            .speed = dio_vec3_dot(s->character->velocity, direction),
            .max_impulse = s->settings->strength * s->settings->gravity * s->seconds,
        };
        bool again = i > 0 && dio_same(wall->collider, walls->hits[0].collider);
        if (!again && push.speed > 0 && !dio_is_null(wall->collider)) {
            pushing |= s->world->push(s->world->user, &push);
        }
    }
    return pushing;
}

static void stand(step *s, dio_footing footing) {
    dio_character *c = s->character;
    bool landed = footing.found && !c->grounded && c->memory.placed;
    c->landing_speed = landed ? dio_maxf(-c->velocity.y, 0) : 0;
    c->position = s->mover.position;
    c->grounded = footing.found;
    c->ground = footing.collider;
    c->ground_user = footing.user;
    c->ground_normal = dio_d3_narrow(footing.normal);
    c->memory.placed = true;
    if (footing.found) {
        c->velocity.y = 0;
        c->memory.foothold = (float)(footing.height - (c->position.y - s->mover.legs));
        if (s->world->locate && !dio_is_null(c->ground)) {
            s->world->locate(s->world->user, c->ground, &c->memory.ground_pose);
        }
    }
}

void dio_character_step(dio_character *character, const dio_character_settings *settings,
                        const dio_character_input *input, const dio_query *world, float seconds) {
    dio_character *c = character;
    if (!(seconds > 0) || !isfinite(seconds) || !dio_d3_finite(c->position) ||
        !dio_character_check(settings, NULL)) {
        return;
    }
    c->velocity = dio_d3_narrow(at_most(dio_d3(c->velocity), MAX_SPEED));
    c->heading = isfinite(c->heading) ? c->heading : 0;
    c->memory.last_position = c->position;
    c->memory.last_heading = c->heading;

    step s = {c, settings, world, dio_mover_make(settings, world, c->position), seconds};
    dio_dvec3 drift = c->grounded ? (dio_dvec3){0} : level(c->memory.carried);
    if (c->grounded) {
        ride(&s);
    }
    dio_mover_separate(&s.mover);
    steer(&s, input);
    time_jump(&s, input->jump);

    dio_dvec3 start = s.mover.position;
    dio_dvec3 motion = dio_d3_scale(dio_d3_add(level(c->velocity), drift), seconds);
    dio_walls walls;
    if (c->grounded) {
        stand(&s, dio_mover_walk(&s.mover, motion, start.y - s.mover.legs + c->memory.foothold, &walls));
    } else {
        walls = dio_mover_glide(&s.mover, motion);
        stand(&s, fly(&s));
    }
    bool pushing = push_walls(&s, &walls);

    dio_dvec3 covered = dio_d3_scale(dio_d3_level(dio_d3_sub(c->position, start)), 1.0 / seconds);
    c->speed = (float)dio_d3_length(dio_d3_sub(covered, drift));
    if (c->grounded) {
        bool walking = pushing || c->speed > WALKING_SHARE * settings->speed;
        c->state = walking ? DIO_CHARACTER_WALK : DIO_CHARACTER_IDLE;
    } else {
        c->state = c->velocity.y > 0 ? DIO_CHARACTER_JUMP : DIO_CHARACTER_FALL;
    }
}
