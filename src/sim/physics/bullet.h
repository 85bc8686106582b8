/* All that the engine asks of Bullet: dynamic bodies, their contacts, and their sleep. Queries, sensors,
 * events, kinematic motion and continuous collision are done in C. */
#ifndef DIO_SIM_PHYSICS_BULLET_H
#define DIO_SIM_PHYSICS_BULLET_H

#include "sim/form.h"

#include <diorama/physics.h>

typedef struct dio_bullet dio_bullet;
typedef struct dio_bullet_body dio_bullet_body;

/* Of a centre of mass, measured from the world's origin. */
typedef struct dio_motion {
    dio_vec3 position;
    dio_quat rotation;
    dio_vec3 velocity;
    dio_vec3 spin;
} dio_motion;

typedef struct dio_bullet_contact {
    uint32_t a, b; /* slots */
    dio_vec3 point;
    dio_vec3 normal; /* out of b */
    float gap;
    float impulse;
} dio_bullet_contact;

typedef void dio_bullet_contact_fn(void *context, const dio_bullet_contact *contact);

dio_bullet *dio_bullet_create(dio_vec3 gravity, bool sleeping);

/* Destroys its bodies too. */
void dio_bullet_destroy(dio_bullet *world);
void dio_bullet_set_gravity(dio_bullet *world, dio_vec3 gravity);

/* Moves dynamic bodies only. Kinematic ones push with the velocity that they were given, and stay put. */
void dio_bullet_step(dio_bullet *world, float seconds);

/* Visits each pair of bodies that touch or nearly touch, asleep or not. */
void dio_bullet_contacts(const dio_bullet *world, dio_bullet_contact_fn *visit, void *context);

/* The form must outlast the body. `center` is its centre of mass, from the shape's origin. */
dio_bullet_body *dio_bullet_add(dio_bullet *world, const dio_body_desc *desc, const dio_form *form,
                                dio_vec3 center, const dio_motion *motion, uint32_t slot);
void dio_bullet_remove(dio_bullet *world, dio_bullet_body *body);

/* Forgets its contacts and wakes everything near it. */
void dio_bullet_detach(dio_bullet *world, dio_bullet_body *body);

/* A kinematic body that is awake wakes whatever it touches. */
void dio_bullet_set_awake(dio_bullet_body *body, bool awake);
bool dio_bullet_awake(const dio_bullet_body *body);

dio_motion dio_bullet_motion(const dio_bullet_body *body);
void dio_bullet_place(dio_bullet *world, dio_bullet_body *body, dio_vec3 position, dio_quat rotation);
void dio_bullet_set_velocity(dio_bullet_body *body, dio_vec3 velocity, dio_vec3 spin);

/* `arm` runs from the centre of mass to where it acts. */
void dio_bullet_apply_impulse(dio_bullet_body *body, dio_vec3 impulse, dio_vec3 arm);
void dio_bullet_apply_force(dio_bullet_body *body, dio_vec3 force, dio_vec3 torque);

/* The mass that an impulse along `direction` would meet there. */
float dio_bullet_mass_at(const dio_bullet_body *body, dio_vec3 direction, dio_vec3 arm);

#endif
