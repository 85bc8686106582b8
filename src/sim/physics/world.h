/* The inside of a physics world. Each body is a collider, which holds its shape and pose and answers every
 * query, and a twin in Bullet, unless it is a sensor. */
#ifndef DIO_SIM_PHYSICS_WORLD_H
#define DIO_SIM_PHYSICS_WORLD_H

#include "base/map.h"
#include "sim/collision.h"
#include "sim/physics/bullet.h"
#include "sim/probe.h"

/* The limits in docs/limits.md. Within them, none of Bullet's floats overflows. */
#define DIO_MAX_BODY_METRES 1e6
#define DIO_MAX_BODY_SPEED 1e4f

typedef struct dio_body_data {
    dio_bullet_body *twin;
    dio_body_kind kind;
    uint32_t mask;   /* never zero */
    dio_vec3 center; /* of mass, in its own axes */
    float mass;
    bool continuous;
    bool locked;
    dio_pose previous; /* at the tick before last */

    /* Of a body that is told where to go. */
    dio_vec3 velocity;
    dio_vec3 spin;
    dio_pose target;
    bool moved;    /* has been told since the last step */
    bool coasting; /* keeps its velocity from step to step */
} dio_body_data;

/* Two bodies that touch. */
typedef struct dio_pairing {
    dio_contact_event begin;
    bool seen; /* in this step */
} dio_pairing;

struct dio_physics {
    dio_collision *collision;
    dio_bullet *bullet;
    dio_dvec3 origin;
    float tick;
    DIO_ARRAY(dio_body_data) bodies; /* by slot; a vacant one is zeroed, and so looks fixed */

    DIO_ARRAY(dio_pairing) pairings;
    dio_map pairing_of; /* by both slots */
    DIO_ARRAY(dio_contact_event) events;
    bool events_late; /* for want of memory */
};

static inline dio_collider_data *dio_physics_collider(const dio_physics *physics, uint32_t slot) {
    return &physics->collision->colliders.items[slot];
}

/* Whether each is on a layer in the other's mask. */
static inline bool dio_physics_meet(const dio_physics *physics, uint32_t a, uint32_t b) {
    return (dio_physics_collider(physics, a)->layers & physics->bodies.items[b].mask) &&
           (dio_physics_collider(physics, b)->layers & physics->bodies.items[a].mask);
}

/* body.c */
dio_body_data *dio_body_find(const dio_physics *physics, dio_body body);
dio_dvec3 dio_body_center(const dio_body_data *body, dio_pose pose);

/* Moves the collider and its twin. */
void dio_body_place(dio_physics *physics, uint32_t slot, dio_pose pose);

/* continuous.c: pulls a fast body back to the first thing that its last step took it into. */
bool dio_body_is_fast(const dio_physics *physics, uint32_t slot);
void dio_body_stop_at_impact(dio_physics *physics, uint32_t slot);

/* events.c: the two halves of finding a step's events, before its bodies move and after. */
void dio_events_begin(dio_physics *physics);
bool dio_events_finish(dio_physics *physics);

#endif
