/* For web/src/game/body.js and physics.js. */
#include "bindings.h"

enum {
    MOST_OVERLAPS = 256
};

static dio_contact overlaps[MOST_OVERLAPS];

static dio_physics *physics(void) {
    return js.game ? dio_game_physics(js.game) : NULL;
}

static dio_body body_of(double entity) {
    return dio_game_body(js.game, ENTITY(entity));
}

/* ---- Bodies. Each is asked for before it is used ---- */

EXPORT bool js_has_body(double entity) {
    return physics() && !dio_is_null(body_of(entity)) && !dio_game_actor(js.game, ENTITY(entity));
}

/* Its velocity, its spin, and whether it is asleep. */
EXPORT double *js_body_read(double entity) {
    js.results[6] = dio_body_asleep(physics(), body_of(entity));
    js_put_vector(0, dio_body_velocity(physics(), body_of(entity)));
    return js_put_vector(3, dio_body_spin(physics(), body_of(entity)));
}

EXPORT bool js_body_set_velocity(double entity, float x, float y, float z) {
    return dio_body_set_velocity(physics(), body_of(entity), (dio_vec3){x, y, z});
}

EXPORT bool js_body_set_spin(double entity, float x, float y, float z) {
    return dio_body_set_spin(physics(), body_of(entity), (dio_vec3){x, y, z});
}

/* A place that is not a number means the centre of mass. */
EXPORT bool js_body_push(double entity, bool impulse, float x, float y, float z, double at_x, double at_y,
                         double at_z) {
    return (impulse ? dio_body_apply_impulse : dio_body_apply_force)(
        physics(), body_of(entity), (dio_vec3){x, y, z}, isnan(at_x) ? NULL : &(dio_dvec3){at_x, at_y, at_z});
}

EXPORT bool js_body_twist(double entity, float x, float y, float z) {
    return dio_body_apply_torque(physics(), body_of(entity), (dio_vec3){x, y, z});
}

EXPORT bool js_body_move(double entity, double x, double y, double z, float qx, float qy, float qz,
                         float qw) {
    return dio_game_move(js.game, ENTITY(entity), (dio_pose){{x, y, z}, {qx, qy, qz, qw}});
}

/* ---- The world, which is empty without a scene and in design mode ---- */

EXPORT uint32_t js_body_count(void) {
    return physics() ? dio_physics_body_count(physics()) : 0;
}

static dio_cast_desc ball_at(dio_dvec3 origin, float radius, uint32_t mask, double ignore, bool sensors) {
    dio_shape_desc shape = {radius > 0 ? DIO_SHAPE_SPHERE : DIO_SHAPE_POINT, .radius = radius};
    return (dio_cast_desc){origin, .shape = shape, .mask = mask, dio_body_collider(body_of(ignore)), sensors};
}

/* As js_pick's. */
EXPORT double *js_cast(double x, double y, double z, float by_x, float by_y, float by_z, float radius,
                       uint32_t mask, double ignore, bool sensors) {
    if (!physics()) {
        return NULL;
    }
    dio_query query = dio_physics_query(physics());
    dio_cast_desc cast = ball_at((dio_dvec3){x, y, z}, radius, mask, ignore, sensors);
    cast.motion = (dio_vec3){by_x, by_y, by_z};
    dio_contact contact;
    if (!dio_cast(&query, &cast, &contact)) {
        return NULL;
    }
    js.results[0] = PACK(dio_game_entity_of(contact.user));
    js.results[1] = contact.distance;
    js_put_place(2, contact.point);
    return js_put_vector(5, contact.normal);
}

/* Returns how many there are for js_overlap_at. */
EXPORT uint32_t js_overlap(double x, double y, double z, float radius, uint32_t mask, double ignore,
                           bool sensors) {
    if (!physics()) {
        return 0;
    }
    dio_query query = dio_physics_query(physics());
    dio_cast_desc place = ball_at((dio_dvec3){x, y, z}, radius, mask, ignore, sensors);
    return dio_overlap(&query, &place, overlaps, MOST_OVERLAPS);
}

EXPORT double js_overlap_at(uint32_t index) {
    return PACK(dio_game_entity_of(overlaps[index].user));
}
