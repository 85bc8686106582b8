#include "base/memory.h"
#include "sim/fields.h"
#include "sim/physics/world.h"

#define STIRRING_METRES_A_SECOND 0.01f /* a character that is any slower lets its neighbours sleep */

dio_body_desc dio_body_defaults(void) {
    return (dio_body_desc){.mass = 10, .friction = 0.5f, .angular_damping = 0.1f, .continuous = true};
}

dio_body_desc dio_body_for_character(const dio_character_settings *settings, dio_dvec3 position) {
    dio_body_desc desc = dio_body_defaults();
    desc.kind = DIO_BODY_CHARACTER;
    desc.shape = (dio_shape_desc){DIO_SHAPE_CAPSULE, .radius = settings->radius, settings->half_height};
    desc.position = position;
    desc.friction = 0; /* or it would hold back the crate that it stands on */
    return desc;
}

static const char *kind_fault(const dio_body_desc *desc) {
    bool passive = desc->kind == DIO_BODY_FIXED || desc->kind == DIO_BODY_KINEMATIC;
    bool mesh = desc->shape.kind == DIO_SHAPE_MESH;
    if (!passive && desc->kind != DIO_BODY_DYNAMIC && desc->kind != DIO_BODY_CHARACTER) {
        return "kind must be fixed, kinematic, dynamic or character";
    }
    if (mesh && !passive) {
        return "a triangle mesh cannot be dynamic or a character; use a convex hull, or make it fixed or "
               "kinematic";
    }
    if (mesh && desc->sensor) {
        return "a triangle mesh has no inside, so it cannot be a sensor; use a box or a convex hull";
    }
    return desc->sensor && !passive ? "a sensor must be fixed or kinematic" : NULL;
}

bool dio_body_check(const dio_body_desc *desc, dio_error *error) {
    const char *fault = kind_fault(desc);
    if (fault) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "body: %s", fault);
    }
    const dio_field fields[] = {
        {"the length of velocity", dio_vec3_length(desc->velocity), 0, DIO_MAX_BODY_SPEED},
        {"the length of spin", dio_vec3_length(desc->spin), 0, DIO_MAX_BODY_SPEED},
        {"mass", desc->mass, desc->kind == DIO_BODY_DYNAMIC ? 1e-4f : 0, 1e9f},
        {"friction", desc->friction, 0, 10},
        {"restitution", desc->restitution, 0, 1},
        {"linear_damping", desc->linear_damping, 0, 1},
        {"angular_damping", desc->angular_damping, 0, 1},
    };
    return dio_fields_check("body", fields, DIO_COUNT(fields), error) &&
           dio_pose_check("body", (dio_pose){desc->position, desc->rotation}, error) &&
           dio_shape_check(&desc->shape, error);
}

dio_body_data *dio_body_find(const dio_physics *physics, dio_body body) {
    return dio_collider_find(physics->collision, dio_body_collider(body)) ? &physics->bodies.items[body.index]
                                                                          : NULL;
}

dio_dvec3 dio_body_center(const dio_body_data *body, dio_pose pose) {
    return dio_dvec3_offset(pose.position, dio_quat_rotate(pose.rotation, body->center));
}

static bool within_world(const dio_physics *physics, dio_pose pose) {
    return dio_pose_check("body", pose, NULL) &&
           dio_d3_length(dio_d3_sub(pose.position, physics->origin)) <= DIO_MAX_BODY_METRES;
}

/* From the shape's origin. The mean of a hull's points is at least inside it. */
static dio_vec3 center_of_mass(const dio_shape_desc *shape) {
    dio_dvec3 mean = {0};
    for (uint32_t i = 0; shape->kind == DIO_SHAPE_HULL && i < shape->point_count; i++) {
        mean = dio_d3_add_scaled(mean, dio_d3(shape->points[i]), 1.0 / shape->point_count);
    }
    return dio_d3_narrow(mean);
}

static bool is_moving(dio_vec3 velocity, dio_vec3 spin) {
    return dio_vec3_dot(velocity, velocity) > 0 || dio_vec3_dot(spin, spin) > 0;
}

/* Fills in the body of a new collider. */
static void make_body(dio_physics *physics, uint32_t slot, dio_body_desc desc) {
    const dio_collider_data *collider = dio_physics_collider(physics, slot);
    dio_vec3 center = center_of_mass(&collider->form->shape);
    bool dynamic = desc.kind == DIO_BODY_DYNAMIC;
    desc.layers = collider->layers;
    desc.mask = dio_mask_or_all(desc.mask);
    dio_body_data body = {
        .kind = desc.kind,
        .mask = desc.mask,
        .center = dio_vec3_add(desc.shape.offset, center),
        .mass = desc.mass,
        .continuous = dynamic && desc.continuous,
        .locked = dynamic && desc.lock_rotation,
        .previous = collider->pose,
    };
    dio_motion motion = {dio_dvec3_delta(dio_body_center(&body, collider->pose), physics->origin),
                         collider->pose.rotation};
    if (dynamic) {
        motion.velocity = desc.velocity;
        motion.spin = body.locked ? (dio_vec3){0} : desc.spin;
    } else if (desc.kind == DIO_BODY_KINEMATIC) {
        body.velocity = desc.velocity;
        body.spin = desc.spin;
        body.coasting = is_moving(desc.velocity, desc.spin);
    }
    if (!desc.sensor) {
        body.twin = dio_bullet_add(physics->bullet, &desc, collider->form, center, &motion, slot);
    }
    physics->bodies.items[slot] = body;
}

dio_body dio_body_add(dio_physics *physics, const dio_body_desc *desc, dio_error *error) {
    if (!dio_body_check(desc, error)) {
        return (dio_body){0};
    }
    if (!within_world(physics, (dio_pose){desc->position})) {
        dio_fail(error, DIO_ERROR_LIMIT, "body: position is more than %g m from the physics world's origin",
                 DIO_MAX_BODY_METRES);
        return (dio_body){0};
    }
    if (!dio_array_extend(&physics->bodies, dio_pool_span(&physics->collision->pool, 1))) {
        dio_fail_memory(error);
        return (dio_body){0};
    }
    dio_collider_desc collider = {desc->shape,  desc->position, desc->rotation,
                                  desc->layers, desc->user,     desc->sensor};
    dio_body body = dio_collider_body(dio_collider_add(physics->collision, &collider, error));
    if (!dio_is_null(body)) {
        make_body(physics, body.index, *desc);
    }
    return body;
}

bool dio_body_remove(dio_physics *physics, dio_body body) {
    dio_body_data *data = dio_body_find(physics, body);
    if (!data) {
        return false;
    }
    if (data->twin) {
        dio_bullet_remove(physics->bullet, data->twin);
    }
    *data = (dio_body_data){0};
    return dio_collider_remove(physics->collision, dio_body_collider(body));
}

bool dio_body_alive(const dio_physics *physics, dio_body body) {
    return dio_body_find(physics, body) != NULL;
}

uint64_t dio_body_user(const dio_physics *physics, dio_body body) {
    return dio_body_alive(physics, body) ? dio_physics_collider(physics, body.index)->user : 0;
}

bool dio_body_asleep(const dio_physics *physics, dio_body body) {
    const dio_body_data *data = dio_body_find(physics, body);
    return data && data->kind == DIO_BODY_DYNAMIC && !dio_bullet_awake(data->twin);
}

/* ---- Poses ---- */

dio_pose dio_body_pose(const dio_physics *physics, dio_body body) {
    return dio_collider_pose(physics->collision, dio_body_collider(body));
}

dio_pose dio_body_blended_pose(const dio_physics *physics, dio_body body, float blend) {
    const dio_body_data *data = dio_body_find(physics, body);
    dio_pose now = dio_body_pose(physics, body);
    if (!data || !(blend < 1) || dio_pose_equal(data->previous, now)) {
        return now;
    }
    blend = dio_maxf(blend, 0);
    dio_dvec3 moved = dio_d3_sub(now.position, data->previous.position);
    return (dio_pose){dio_d3_add_scaled(data->previous.position, moved, blend),
                      dio_quat_slerp(data->previous.rotation, now.rotation, blend)};
}

void dio_body_place(dio_physics *physics, uint32_t slot, dio_pose pose) {
    const dio_body_data *body = &physics->bodies.items[slot];
    dio_collider_move(physics->collision, dio_collider_at(physics->collision, slot), pose);
    pose = dio_physics_collider(physics, slot)->pose;
    if (body->twin) {
        dio_vec3 center = dio_dvec3_delta(dio_body_center(body, pose), physics->origin);
        dio_bullet_place(physics->bullet, body->twin, center, pose.rotation);
    }
}

bool dio_body_move(dio_physics *physics, dio_body body, dio_pose pose) {
    dio_body_data *data = dio_body_find(physics, body);
    if (!data || !within_world(physics, pose)) {
        return false;
    }
    pose.rotation = dio_quat_normalize(pose.rotation);
    if (data->kind == DIO_BODY_KINEMATIC) {
        data->target = pose;
        data->moved = true;
        data->coasting = false;
    } else if (data->kind == DIO_BODY_CHARACTER) {
        data->previous = dio_body_pose(physics, body);
        data->velocity =
            dio_vec3_scale(dio_dvec3_delta(pose.position, data->previous.position), 1 / physics->tick);
        data->moved |= dio_vec3_length(data->velocity) > STIRRING_METRES_A_SECOND;
        dio_body_place(physics, body.index, pose);
    }
    return data->kind == DIO_BODY_KINEMATIC || data->kind == DIO_BODY_CHARACTER;
}

bool dio_body_teleport(dio_physics *physics, dio_body body, dio_pose pose) {
    dio_body_data *data = dio_body_find(physics, body);
    if (!data || !within_world(physics, pose)) {
        return false;
    }
    if (data->twin) {
        dio_bullet_detach(physics->bullet, data->twin);
        dio_bullet_set_velocity(data->twin, (dio_vec3){0}, (dio_vec3){0});
    }
    dio_body_place(physics, body.index, pose);
    if (data->twin) {
        dio_bullet_detach(physics->bullet, data->twin);
    }
    data->previous = dio_body_pose(physics, body);
    data->velocity = data->spin = (dio_vec3){0};
    data->moved = data->coasting = false;
    return true;
}

/* ---- Velocities and forces ---- */

static dio_motion motion_of(const dio_body_data *body) {
    if (body && body->kind == DIO_BODY_DYNAMIC) {
        return dio_bullet_motion(body->twin);
    }
    return body ? (dio_motion){.velocity = body->velocity, .spin = body->spin} : (dio_motion){0};
}

dio_vec3 dio_body_velocity(const dio_physics *physics, dio_body body) {
    return motion_of(dio_body_find(physics, body)).velocity;
}

dio_vec3 dio_body_spin(const dio_physics *physics, dio_body body) {
    return motion_of(dio_body_find(physics, body)).spin;
}

static bool usable_speed(dio_vec3 velocity) {
    return dio_vec3_length(velocity) <= DIO_MAX_BODY_SPEED;
}

static bool set_motion(dio_body_data *body, dio_vec3 velocity, dio_vec3 spin) {
    if (!body || !usable_speed(velocity) || !usable_speed(spin)) {
        return false;
    }
    if (body->kind == DIO_BODY_DYNAMIC) {
        dio_bullet_set_velocity(body->twin, velocity, body->locked ? (dio_vec3){0} : spin);
        dio_bullet_set_awake(body->twin, true);
    } else if (body->kind == DIO_BODY_KINEMATIC) {
        body->velocity = velocity;
        body->spin = spin;
        body->coasting = is_moving(velocity, spin);
        body->moved = false;
    }
    return body->kind == DIO_BODY_DYNAMIC || body->kind == DIO_BODY_KINEMATIC;
}

bool dio_body_set_velocity(dio_physics *physics, dio_body body, dio_vec3 velocity) {
    return set_motion(dio_body_find(physics, body), velocity, dio_body_spin(physics, body));
}

bool dio_body_set_spin(dio_physics *physics, dio_body body, dio_vec3 spin) {
    return set_motion(dio_body_find(physics, body), dio_body_velocity(physics, body), spin);
}

/* The twin of a dynamic body that can take `impulse` at `at`, and the arm from its centre of mass to there.
 */
static dio_bullet_body *take_load(const dio_physics *physics, dio_body body, dio_vec3 impulse,
                                  const dio_dvec3 *at, dio_vec3 *arm) {
    const dio_body_data *data = dio_body_find(physics, body);
    if (!data || data->kind != DIO_BODY_DYNAMIC || !usable_speed(dio_vec3_scale(impulse, 1 / data->mass)) ||
        (at && !within_world(physics, (dio_pose){*at}))) {
        return NULL;
    }
    *arm = at ? dio_dvec3_delta(*at, dio_body_center(data, dio_body_pose(physics, body))) : (dio_vec3){0};
    return data->twin;
}

bool dio_body_apply_impulse(dio_physics *physics, dio_body body, dio_vec3 impulse, const dio_dvec3 *at) {
    dio_vec3 arm;
    dio_bullet_body *twin = take_load(physics, body, impulse, at, &arm);
    if (twin) {
        dio_bullet_apply_impulse(twin, impulse, arm);
    }
    return twin != NULL;
}

bool dio_body_apply_force(dio_physics *physics, dio_body body, dio_vec3 force, const dio_dvec3 *at) {
    dio_vec3 arm;
    dio_bullet_body *twin = take_load(physics, body, dio_vec3_scale(force, physics->tick), at, &arm);
    if (twin) {
        dio_bullet_apply_force(twin, force, dio_vec3_cross(arm, force));
    }
    return twin != NULL;
}

bool dio_body_apply_torque(dio_physics *physics, dio_body body, dio_vec3 torque) {
    dio_vec3 arm;
    dio_bullet_body *twin = take_load(physics, body, dio_vec3_scale(torque, physics->tick), NULL, &arm);
    if (twin) {
        dio_bullet_apply_force(twin, (dio_vec3){0}, torque);
    }
    return twin != NULL;
}
