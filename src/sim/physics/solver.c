/* Sequential impulses in substeps, with soft contacts: the scheme that Erin Catto calls Soft Step.
 *
 * Each substep solves every contact once as a stiff, overdamped spring, which pushes overlaps apart, and
 * moves the bodies. It then solves once more as a rigid contact with friction, which takes the push back out
 * of their velocities. Contact points and directions stay fixed for the whole step. */
#include "sim/physics/solver.h"

#define SUBSTEP_SECONDS (1.0f / 240)
#define SPRING_CYCLES_A_SUBSTEP 0.15f /* at 0.25, stacks tremble and creep */
#define SPRING_DAMPING_RATIO 10.0f
#define MAX_PUSH_METRES_A_SECOND 3.0f
#define LEAST_BOUNCE_METRES_A_SECOND 0.5f

enum {
    MIN_SUBSTEPS = 2,
    MAX_SUBSTEPS = 12,
    BOUNCE_PASSES = 4,
};

/* Stepped implicitly, a spring of frequency w and damping ratio z changes an impulse p by
 * -share * mass * (speed + rate * gap) - (1 - share) * p, where with a = 2z + hw for a substep h,
 * rate = w / a and share = hwa / (1 + hwa). A rigid contact has a rate of 0 and a share of 1. */
typedef struct spring {
    float rate;
    float share;
} spring;

/* The velocities of a contact's two bodies, held in registers while its rows are solved. */
typedef struct pair {
    dio_f4 velocity_a, spin_a;
    dio_f4 velocity_b, spin_b;
    float inverse_mass_a, inverse_mass_b;
} pair;

static inline pair load_pair(const dio_solver_body *bodies, const dio_solver_contact *contact) {
    const dio_solver_body *a = &bodies[contact->a];
    const dio_solver_body *b = &bodies[contact->b];
    return (pair){a->velocity, a->spin, b->velocity, b->spin, a->inverse_mass, b->inverse_mass};
}

static inline void store_pair(dio_solver_body *bodies, const dio_solver_contact *contact, const pair *p) {
    bodies[contact->a].velocity = p->velocity_a;
    bodies[contact->a].spin = p->spin_a;
    bodies[contact->b].velocity = p->velocity_b;
    bodies[contact->b].spin = p->spin_b;
}

static inline float sum(dio_f4 v) {
    return v[0] + v[1] + v[2];
}

static inline dio_f4 cross(dio_f4 a, dio_f4 b) {
    dio_f4 turned = a * DIO_SWIZZLE(b, 1, 2, 0, 3) - DIO_SWIZZLE(a, 1, 2, 0, 3) * b;
    return DIO_SWIZZLE(turned, 1, 2, 0, 3);
}

/* How fast the bodies part along a row. */
static inline float parting_speed(const pair *p, const dio_solver_row *row) {
    return sum(row->direction * (p->velocity_a - p->velocity_b) + row->lever_a * p->spin_a -
               row->lever_b * p->spin_b);
}

static inline void apply(pair *p, const dio_solver_row *row, float impulse) {
    p->velocity_a += row->direction * p->inverse_mass_a * impulse;
    p->spin_a += row->spin_a * impulse;
    p->velocity_b -= row->direction * p->inverse_mass_b * impulse;
    p->spin_b -= row->spin_b * impulse;
}

static inline void set_impulse(pair *p, dio_solver_row *row, float impulse) {
    apply(p, row, impulse - row->impulse);
    row->impulse = impulse;
}

static dio_f4 spin_from(const dio_solver_body *body, dio_f4 torque) {
    const dio_f4 *inertia = body->inverse_inertia;
    return inertia[0] * torque[0] + inertia[1] * torque[1] + inertia[2] * torque[2];
}

static void prepare(const dio_solver_body *bodies, dio_solver_contact *contact) {
    pair p = load_pair(bodies, contact);
    for (dio_solver_row *row = contact->rows; row < contact->rows + 3; row++) {
        row->lever_a = cross(contact->arm_a, row->direction);
        row->lever_b = cross(contact->arm_b, row->direction);
        row->spin_a = spin_from(&bodies[contact->a], row->lever_a);
        row->spin_b = spin_from(&bodies[contact->b], row->lever_b);
        row->mass = 1 / (p.inverse_mass_a + p.inverse_mass_b +
                         sum(row->lever_a * row->spin_a + row->lever_b * row->spin_b));
    }

    /* With one mass for both friction rows, a sliding contact's impulse is exactly against its motion. */
    contact->rows[1].mass = contact->rows[2].mass = dio_minf(contact->rows[1].mass, contact->rows[2].mass);
    contact->approach = -parting_speed(&p, &contact->rows[0]);
    contact->total_impulse = 0;
}

static void repeat_impulses(dio_solver_body *bodies, const dio_solver_contact *contact) {
    pair p = load_pair(bodies, contact);
    for (int i = 0; i < 3; i++) {
        apply(&p, &contact->rows[i], contact->rows[i].impulse);
    }
    store_pair(bodies, contact, &p);
}

static inline void solve_normal(pair *p, const dio_solver_body *bodies, dio_solver_contact *contact, spring s,
                                float substeps_a_second) {
    const dio_solver_body *a = &bodies[contact->a];
    const dio_solver_body *b = &bodies[contact->b];
    dio_solver_row *row = &contact->rows[0];
    float gap = contact->gap +
                sum(row->direction * (a->shift - b->shift) + row->lever_a * a->turn - row->lever_b * b->turn);

    /* Bodies that are still apart may close their gap, and no more. */
    float bias = gap > 0 ? gap * substeps_a_second : dio_maxf(gap * s.rate, -MAX_PUSH_METRES_A_SECOND);
    float share = gap > 0 ? 1 : s.share;
    set_impulse(p, row, dio_maxf(share * (row->impulse - row->mass * (parting_speed(p, row) + bias)), 0));
}

static inline void solve_friction(pair *p, dio_solver_contact *contact) {
    dio_solver_row *rows = contact->rows;
    float first = rows[1].impulse - rows[1].mass * parting_speed(p, &rows[1]);
    float second = rows[2].impulse - rows[2].mass * parting_speed(p, &rows[2]);
    float limit = contact->friction * rows[0].impulse;
    float squared = first * first + second * second;
    if (squared > limit * limit) {
        float scale = limit / sqrtf(squared);
        first *= scale;
        second *= scale;
    }
    set_impulse(p, &rows[1], first);
    set_impulse(p, &rows[2], second);
}

static void bounce(dio_solver_body *bodies, dio_solver_contact *contact) {
    if (contact->restitution == 0 || contact->approach < LEAST_BOUNCE_METRES_A_SECOND ||
        contact->total_impulse == 0) {
        return;
    }
    pair p = load_pair(bodies, contact);
    const dio_solver_row *row = &contact->rows[0];
    float impulse = row->mass * (contact->restitution * contact->approach - parting_speed(&p, row));
    impulse = dio_maxf(impulse, -contact->total_impulse);
    apply(&p, row, impulse);
    contact->total_impulse += impulse;
    store_pair(bodies, contact, &p);
}

static void substep(dio_solver_body *bodies, uint32_t body_count, dio_solver_contact *contacts,
                    uint32_t contact_count, float seconds) {
    const float hw = 2 * DIO_PI * SPRING_CYCLES_A_SUBSTEP;
    const float a = 2 * SPRING_DAMPING_RATIO + hw;
    const spring soft = {hw / seconds / a, hw * a / (1 + hw * a)};
    const spring rigid = {0, 1};
    for (dio_solver_body *body = bodies; body < bodies + body_count; body++) {
        body->velocity += body->acceleration * seconds;
        body->spin += body->spin_acceleration * seconds;
    }
    for (uint32_t i = 0; i < contact_count; i++) {
        repeat_impulses(bodies, &contacts[i]);
    }
    for (uint32_t i = 0; i < contact_count; i++) {
        pair p = load_pair(bodies, &contacts[i]);
        solve_normal(&p, bodies, &contacts[i], soft, 1 / seconds);
        store_pair(bodies, &contacts[i], &p);
    }
    for (dio_solver_body *body = bodies; body < bodies + body_count; body++) {
        body->shift += body->velocity * seconds;
        body->turn += body->spin * seconds;
    }
    for (uint32_t i = 0; i < contact_count; i++) {
        pair p = load_pair(bodies, &contacts[i]);
        solve_normal(&p, bodies, &contacts[i], rigid, 1 / seconds);
        solve_friction(&p, &contacts[i]);
        store_pair(bodies, &contacts[i], &p);
        contacts[i].total_impulse += contacts[i].rows[0].impulse;
    }
}

void dio_solve(dio_solver_body *bodies, uint32_t body_count, dio_solver_contact *contacts,
               uint32_t contact_count, float seconds) {
    for (uint32_t i = 0; i < contact_count; i++) {
        prepare(bodies, &contacts[i]);
    }
    int substeps = (int)dio_clamp(seconds / SUBSTEP_SECONDS + 0.5f, MIN_SUBSTEPS, MAX_SUBSTEPS);
    for (int i = 0; i < substeps; i++) {
        substep(bodies, body_count, contacts, contact_count, seconds / substeps);
    }

    /* A box lands on several points at once, which take a few passes to agree. */
    for (int pass = 0; pass < BOUNCE_PASSES; pass++) {
        for (uint32_t i = 0; i < contact_count; i++) {
            bounce(bodies, &contacts[i]);
        }
    }
}
