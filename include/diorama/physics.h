/* Rigid bodies, on Bullet. Link diorama::physics; a program that does not has no Bullet in it.
 *
 * One tick is: dio_body_move the platforms, dio_physics_step, read the events, step each character over
 * dio_physics_query, and dio_body_move its presence. Draw with dio_body_blended_pose.
 *
 * Calls on a stale body, or with numbers that are not finite, change nothing and return false or zero. Use a
 * world from one thread. The same calls give the same results on one build, but not between builds. */
#ifndef DIORAMA_PHYSICS_H
#define DIORAMA_PHYSICS_H

#include <diorama/character.h>
#include <diorama/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_body);

/* ---- Worlds ---- */

typedef struct dio_physics dio_physics;

/* Start from dio_physics_defaults(). */
typedef struct dio_physics_desc {
    dio_vec3 gravity;
    float tick;       /* seconds in one step */
    bool sleeping;    /* bodies at rest stop costing time until they are disturbed */
    dio_dvec3 origin; /* the middle of the action: bodies are floats measured from here */
} dio_physics_desc;

/* Earth's gravity, 60 ticks a second, and sleeping. */
dio_physics_desc dio_physics_defaults(void);

/* NULL on failure. */
dio_physics *dio_physics_create(const dio_physics_desc *desc, dio_error *error);
void dio_physics_destroy(dio_physics *physics);

/* Moves on by one tick. False if memory ran out, in which case some events come a step late. */
bool dio_physics_step(dio_physics *physics);
bool dio_physics_set_gravity(dio_physics *physics, dio_vec3 gravity);
uint32_t dio_physics_body_count(const dio_physics *physics);

/* For dio_cast, dio_overlap and dio_character_step. It lasts as long as the world. */
dio_query dio_physics_query(dio_physics *physics);

/* The query knows each body as a collider. */
static inline dio_body dio_collider_body(dio_collider collider) {
    return (dio_body){collider.index, collider.generation};
}

static inline dio_collider dio_body_collider(dio_body body) {
    return (dio_collider){body.index, body.generation};
}

/* ---- Bodies ---- */

typedef enum dio_body_kind {
    DIO_BODY_FIXED,
    DIO_BODY_KINEMATIC, /* goes where it is told, and pushes or carries whatever is there */
    DIO_BODY_DYNAMIC,
    DIO_BODY_CHARACTER, /* a character's presence: bodies stop at it and sensors notice it */
} dio_body_kind;

/* Start from dio_body_defaults(). */
typedef struct dio_body_desc {
    dio_body_kind kind;
    dio_shape_desc shape; /* a mesh must be fixed or kinematic, and cannot be a sensor */
    dio_dvec3 position;
    dio_quat rotation; /* zero means none */
    dio_vec3 velocity;
    dio_vec3 spin;         /* radians a second about each world axis */
    float mass;            /* kilograms, centred on the shape */
    float friction;        /* two bodies use the geometric mean of theirs */
    float restitution;     /* from 0 to 1; two bodies use the greater */
    float linear_damping;  /* from 0 to 1: the share of its speed that it loses in a second */
    float angular_damping; /* the same for spin */
    bool lock_rotation;
    bool continuous; /* never passes through things, however fast it goes */
    bool sensor;     /* fixed or kinematic only: blocks nothing, and reports what enters it */
    uint32_t layers;
    uint32_t mask; /* two bodies meet only if each is on a layer in the other's mask */
    uint64_t user;
} dio_body_desc;

/* Fixed, with no shape yet. 10 kg, friction 0.5, no bounce, a little angular damping, continuous. */
dio_body_desc dio_body_defaults(void);

/* A presence for a character at `position`. Add it, and put its collider in the settings' `self`. */
dio_body_desc dio_body_for_character(const dio_character_settings *settings, dio_dvec3 position);

/* False, with the field and the cause, unless a body can be made of the desc. */
bool dio_body_check(const dio_body_desc *desc, dio_error *error);

/* Null on failure. */
dio_body dio_body_add(dio_physics *physics, const dio_body_desc *desc, dio_error *error);

/* Wakes what rested on it. Its contacts end in the next step's events. */
bool dio_body_remove(dio_physics *physics, dio_body body);
bool dio_body_alive(const dio_physics *physics, dio_body body);
uint64_t dio_body_user(const dio_physics *physics, dio_body body);

dio_pose dio_body_pose(const dio_physics *physics, dio_body body);

/* For drawing: `blend` of the way from the tick before last (0) to the last (1). */
dio_pose dio_body_blended_pose(const dio_physics *physics, dio_body body, float blend);

/* A kinematic body travels there during the next step, and a character's presence is there at once. False
 * for the other kinds. */
bool dio_body_move(dio_physics *physics, dio_body body, dio_pose pose);

/* Puts any body there at once, at rest, with nothing to blend from. */
bool dio_body_teleport(dio_physics *physics, dio_body body, dio_pose pose);

dio_vec3 dio_body_velocity(const dio_physics *physics, dio_body body);
dio_vec3 dio_body_spin(const dio_physics *physics, dio_body body);

/* For dynamic bodies, and kinematic ones, which keep going until they are moved or teleported. */
bool dio_body_set_velocity(dio_physics *physics, dio_body body, dio_vec3 velocity);
bool dio_body_set_spin(dio_physics *physics, dio_body body, dio_vec3 spin);

/* For dynamic bodies, which they wake. `at` is a place in the world, or NULL for the centre of mass. Forces
 * and torques act through the next step alone. */
bool dio_body_apply_impulse(dio_physics *physics, dio_body body, dio_vec3 impulse, const dio_dvec3 *at);
bool dio_body_apply_force(dio_physics *physics, dio_body body, dio_vec3 force, const dio_dvec3 *at);
bool dio_body_apply_torque(dio_physics *physics, dio_body body, dio_vec3 torque);

bool dio_body_asleep(const dio_physics *physics, dio_body body);

/* ---- Events ---- */

/* A contact has a dynamic body or a character on at least one side. A sensor notices every body but fixed
 * ones and other sensors, asleep or not. */
typedef enum dio_contact_kind {
    DIO_CONTACT_BEGIN,
    DIO_CONTACT_END,
    DIO_SENSOR_BEGIN,
    DIO_SENSOR_END,
} dio_contact_kind;

typedef struct dio_contact_event {
    dio_contact_kind kind;
    dio_body a; /* the sensor or the character, if there is one */
    dio_body b; /* in an end, either may have been removed */
    uint64_t user_a;
    uint64_t user_b;
    dio_dvec3 point; /* where it began */
    dio_vec3 normal; /* out of b */
    float impulse;   /* newton seconds in a contact's first tick; zero with a character or a sensor */
} dio_contact_event;

/* What began and ended in the last step. The list lasts until the next, even if bodies come and go. */
const dio_contact_event *dio_physics_events(const dio_physics *physics, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
