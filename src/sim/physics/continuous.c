/* Continuous collision. A fast body is swept along its last step, and pulled back to where it first sank a
 * little way into something. It keeps its velocity, so the next step has the whole impact, bounce included.
 */
#include "base/memory.h"
#include "sim/physics/world.h"

#define SINK_SHARE 0.1f /* of its least half extent */
#define MAX_SINK_METRES 0.02f
#define FAST_SINKS 2 /* a body that moves further than this in a tick is swept */

typedef struct sweep {
    const dio_physics *physics;
    uint32_t slot;
    dio_dvec3 origin; /* its centre of mass, before the step */
    dio_dvec3 motion;
    dio_convex core; /* its shape, shrunk by `sink` */
    float sink;
    double fraction;
} sweep;

static float allowed_sink(const dio_form *form) {
    double least = DIO_MIN(DIO_MIN(form->half_extents.x, form->half_extents.y), form->half_extents.z);
    return dio_minf(SINK_SHARE * (float)least, MAX_SINK_METRES);
}

static dio_dvec3 last_motion(const dio_physics *physics, uint32_t slot) {
    const dio_body_data *body = &physics->bodies.items[slot];
    return dio_d3_sub(dio_body_center(body, dio_physics_collider(physics, slot)->pose),
                      dio_body_center(body, body->previous));
}

bool dio_body_is_fast(const dio_physics *physics, uint32_t slot) {
    return dio_d3_length(last_motion(physics, slot)) >
           FAST_SINKS * allowed_sink(dio_physics_collider(physics, slot)->form);
}

/* The shape with `sink` taken off every side. A hull's points go in `points`. */
static dio_shape_desc shrink(const dio_form *form, float sink, dio_vec3 *points) {
    dio_shape_desc shape = form->shape;
    shape.half_extents = dio_vec3_sub(shape.half_extents, (dio_vec3){sink, sink, sink});
    shape.radius -= sink;
    shape.half_height -= shape.kind == DIO_SHAPE_CYLINDER ? sink : 0;
    for (uint32_t i = 0; i < shape.point_count; i++) {
        points[i] = dio_form_inset_point(form, i, sink);
    }
    shape.points = points;
    return shape;
}

static void sweep_solid(void *context, const dio_solid *solid) {
    sweep *s = context;
    uint32_t other = solid->collider.index;
    if (other == s->slot || solid->sensor || !dio_physics_meet(s->physics, s->slot, other) ||
        (s->physics->bodies.items[other].kind == DIO_BODY_DYNAMIC && dio_body_is_fast(s->physics, other))) {
        return;
    }
    dio_convex target =
        dio_convex_place(&solid->shape, dio_d3_sub(solid->pose.position, s->origin), solid->pose.rotation);

    /* What it was already touching is the solver's business, so long as its centre does not get through. */
    const dio_shape_desc point = {.kind = DIO_SHAPE_POINT};
    dio_convex center = dio_convex_place(&point, (dio_dvec3){0}, DIO_QUAT_IDENTITY);
    bool touching = dio_convex_within(&s->core, &target, s->sink / 2);
    double fraction;
    dio_gap gap;
    if (dio_convex_cast(touching ? &center : &s->core, s->motion, &target, s->fraction, &fraction, &gap)) {
        s->fraction = touching ? fraction / 2 : fraction;
    }
}

void dio_body_stop_at_impact(dio_physics *physics, uint32_t slot) {
    const dio_body_data *body = &physics->bodies.items[slot];
    const dio_collider_data *collider = dio_physics_collider(physics, slot);
    dio_pose pose = collider->pose;
    sweep s = {
        .physics = physics,
        .slot = slot,
        .origin = dio_body_center(body, body->previous),
        .motion = last_motion(physics, slot),
        .sink = allowed_sink(collider->form),
        .fraction = 1,
    };

    dio_vec3 points[DIO_MAX_HULL_POINTS];
    dio_shape_desc core = shrink(collider->form, s.sink, points);
    s.core = dio_convex_place(&core, dio_d3_sub(pose.position, dio_body_center(body, pose)), pose.rotation);

    dio_bounds bounds = dio_convex_bounds(&s.core);
    dio_sweep path = {dio_d3_add(s.origin, dio_bounds_center(bounds)), dio_d3_narrow(s.motion),
                      dio_bounds_extent(bounds), body->mask};
    dio_query colliders = dio_collision_query(physics->collision);
    colliders.gather(colliders.user, &path, sweep_solid, &s);
    if (s.fraction < 1) {
        pose.position = dio_d3_add_scaled(pose.position, s.motion, s.fraction - 1);
        dio_body_place(physics, slot, pose);
    }
}
