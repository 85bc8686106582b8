#include "sim/physics/world.h"

#include "base/memory.h"
#include "sim/fields.h"

#define MAX_GRAVITY 1e4f

dio_physics_desc dio_physics_defaults(void) {
    return (dio_physics_desc){.gravity = {0, -9.81f, 0}, .tick = 1.0f / 60, .sleeping = true};
}

dio_physics *dio_physics_create(const dio_physics_desc *desc, dio_error *error) {
    const dio_field fields[] = {
        {"the length of gravity", dio_vec3_length(desc->gravity), 0, MAX_GRAVITY},
        {"tick", desc->tick, 1e-4f, 1},
    };
    if (!dio_fields_check("physics", fields, DIO_COUNT(fields), error) ||
        !dio_pose_check("physics origin", (dio_pose){desc->origin}, error)) {
        return NULL;
    }
    dio_physics *physics = dio_new(dio_physics);
    if (physics) {
        physics->collision = dio_collision_create();
        physics->bullet = dio_bullet_create(desc->gravity, desc->sleeping);
        physics->origin = desc->origin;
        physics->tick = desc->tick;
    }
    if (!physics || !physics->collision || !physics->bullet) {
        dio_physics_destroy(physics);
        dio_fail_memory(error);
        return NULL;
    }
    return physics;
}

void dio_physics_destroy(dio_physics *physics) {
    if (!physics) {
        return;
    }
    if (physics->bullet) {
        dio_bullet_destroy(physics->bullet);
    }
    dio_collision_destroy(physics->collision);
    dio_array_free(&physics->bodies);
    dio_array_free(&physics->pairings);
    dio_map_free(&physics->pairing_of);
    dio_array_free(&physics->events);
    dio_free(physics);
}

bool dio_physics_set_gravity(dio_physics *physics, dio_vec3 gravity) {
    bool usable = dio_vec3_length(gravity) <= MAX_GRAVITY;
    if (usable) {
        dio_bullet_set_gravity(physics->bullet, gravity);
    }
    return usable;
}

uint32_t dio_physics_body_count(const dio_physics *physics) {
    return dio_pool_live(&physics->collision->pool);
}

/* ---- The step ---- */

/* The steady spin that turns `from` into `to` in `seconds`, the short way. */
static dio_vec3 spin_between(dio_quat from, dio_quat to, float seconds) {
    dio_quat turn = dio_quat_mul(to, (dio_quat){-from.x, -from.y, -from.z, from.w});
    dio_vec3 axis = {turn.x, turn.y, turn.z};
    float angle = dio_wrap_angle(2 * dio_atan2(dio_vec3_length(axis), turn.w));
    return dio_vec3_scale(dio_vec3_normalize(axis), angle / seconds);
}

/* Settles where a kinematic body is going, and gives its twin the velocity to push with on the way. */
static void aim_kinematic(dio_body_data *body, float tick) {
    dio_pose from = body->previous;
    if (body->coasting) {
        dio_quat turn = dio_quat_axis_angle(body->spin, dio_vec3_length(body->spin) * tick);
        body->target = (dio_pose){dio_d3_add_scaled(from.position, dio_d3(body->velocity), tick),
                                  dio_quat_mul(turn, from.rotation)};
    } else if (body->moved) {
        body->velocity = dio_vec3_scale(dio_dvec3_delta(body->target.position, from.position), 1 / tick);
        body->spin = spin_between(from.rotation, body->target.rotation, tick);
    } else {
        body->target = from;
        body->velocity = body->spin = (dio_vec3){0};
    }
    body->moved = !dio_pose_equal(body->target, from);
    if (body->twin) {
        dio_vec3 travel = dio_dvec3_delta(dio_body_center(body, body->target), dio_body_center(body, from));
        dio_bullet_set_velocity(body->twin, dio_vec3_scale(travel, 1 / tick), body->spin);
    }
}

static void prepare_body(dio_physics *physics, uint32_t slot) {
    dio_body_data *body = &physics->bodies.items[slot];
    if (body->kind != DIO_BODY_CHARACTER || !body->moved) {
        body->previous = dio_physics_collider(physics, slot)->pose;
    }
    if (body->kind == DIO_BODY_KINEMATIC) {
        aim_kinematic(body, physics->tick);
    }
    if (body->kind != DIO_BODY_DYNAMIC && body->twin) {
        dio_bullet_set_awake(body->twin, body->moved);
    }
}

static void finish_body(dio_physics *physics, uint32_t slot) {
    dio_body_data *body = &physics->bodies.items[slot];
    if (body->kind == DIO_BODY_KINEMATIC && body->moved) {
        dio_body_place(physics, slot, body->target);
    } else if (body->kind == DIO_BODY_DYNAMIC && dio_bullet_awake(body->twin)) {
        dio_motion motion = dio_bullet_motion(body->twin);
        dio_vec3 offset = dio_vec3_sub(motion.position, dio_quat_rotate(motion.rotation, body->center));
        dio_pose pose = {dio_dvec3_offset(physics->origin, offset), motion.rotation};
        dio_collider_move(physics->collision, dio_collider_at(physics->collision, slot), pose);
    }
    body->moved = false;
}

bool dio_physics_step(dio_physics *physics) {
    uint32_t slots = physics->bodies.count;
    dio_events_begin(physics);
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (physics->bodies.items[slot].kind != DIO_BODY_FIXED) {
            prepare_body(physics, slot);
        }
    }
    dio_bullet_step(physics->bullet, physics->tick);
    for (uint32_t slot = 0; slot < slots; slot++) {
        finish_body(physics, slot);
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (physics->bodies.items[slot].continuous && dio_body_is_fast(physics, slot)) {
            dio_body_stop_at_impact(physics, slot);
        }
    }
    return dio_events_finish(physics);
}

/* ---- The query ---- */

static void gather(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    dio_query colliders = dio_collision_query(((dio_physics *)user)->collision);
    colliders.gather(colliders.user, sweep, visit, context);
}

static bool locate(void *user, dio_collider collider, dio_pose *pose) {
    dio_query colliders = dio_collision_query(((dio_physics *)user)->collision);
    return colliders.locate(colliders.user, collider, pose);
}

/* The push is level with the centre of mass, so that crates slide and turn but do not topple. */
static bool push_body(void *user, const dio_push *push) {
    const dio_physics *physics = user;
    dio_body handle = dio_collider_body(push->collider);
    const dio_body_data *body = dio_body_find(physics, handle);
    if (!body || body->kind != DIO_BODY_DYNAMIC) {
        return false;
    }
    dio_dvec3 center = dio_body_center(body, dio_body_pose(physics, handle));
    dio_dvec3 at = {push->point.x, center.y, push->point.z};
    dio_vec3 arm = dio_dvec3_delta(at, center);
    dio_motion motion = dio_bullet_motion(body->twin);
    float speed =
        dio_vec3_dot(dio_vec3_add(motion.velocity, dio_vec3_cross(motion.spin, arm)), push->direction);
    float needed = (push->speed - speed) * dio_bullet_mass_at(body->twin, push->direction, arm);
    return dio_body_apply_impulse(
        user, handle, dio_vec3_scale(push->direction, dio_clamp(needed, 0, push->max_impulse)), &at);
}

dio_query dio_physics_query(dio_physics *physics) {
    return (dio_query){gather, locate, push_body, physics};
}
