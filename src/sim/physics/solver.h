/* The contact solver. Bullet's own needs about twice the time to hold a stack, and lets tall ones creep and
 * fall, so Bullet finds the contacts and this resolves them. */
#ifndef DIO_SIM_PHYSICS_SOLVER_H
#define DIO_SIM_PHYSICS_SOLVER_H

#include "base/simd.h"

/* The fourth lane of every vector is zero. So is the inverse mass of a body that contacts cannot move. */
typedef struct dio_solver_body {
    dio_f4 velocity;
    dio_f4 spin;
    dio_f4 shift; /* out: how far it went */
    dio_f4 turn;  /* out: and how far it turned, as an axis times an angle */
    dio_f4 acceleration;
    dio_f4 spin_acceleration;
    dio_f4 inverse_inertia[3];
    float inverse_mass;
} dio_solver_body;

/* One direction in which a contact pushes a, and b the opposite way. */
typedef struct dio_solver_row {
    dio_f4 direction;
    dio_f4 lever_a, lever_b; /* the torque of a unit impulse */
    dio_f4 spin_a, spin_b;   /* and the spin that it gives */
    float mass;
    float impulse; /* in one substep; kept from step to step as the first guess */
} dio_solver_row;

typedef struct dio_solver_contact {
    dio_solver_row rows[3]; /* the normal, then two of friction; the caller gives directions and impulses */
    dio_f4 arm_a, arm_b;    /* from each centre of mass */
    uint32_t a, b;
    float gap;
    float friction;
    float restitution;
    float approach;      /* out: the closing speed before the step */
    float total_impulse; /* out: along the normal, over the whole step */
} dio_solver_contact;

void dio_solve(dio_solver_body *bodies, uint32_t body_count, dio_solver_contact *contacts,
               uint32_t contact_count, float seconds);

#endif
