/* A world to test in, of colliders alone or of rigid bodies, with one character in it. */
#ifndef DIO_TESTS_SIM_YARD_H
#define DIO_TESTS_SIM_YARD_H

#include "support/test.h"

#include <diorama/physics.h>

typedef struct yard {
    dio_collision *collision; /* one of these two is NULL */
    dio_physics *physics;
    dio_query query;
    float tick;
    dio_character hero;
    dio_character_settings settings;
    dio_body presence;
} yard;

/* Defines a test that runs twice: with `yard` holding colliders, and with it holding bodies. */
#define YARD_TEST(name)                                                                                      \
    static void name##_in(bool with_bodies);                                                                 \
    TEST(name) {                                                                                             \
        name##_in(false);                                                                                    \
        name##_in(true);                                                                                     \
    }                                                                                                        \
    static void name##_in(bool with_bodies)

/* With a floor 10 km square whose top is at y = 0. */
yard yard_open(bool with_bodies, float ticks_a_second);
void yard_close(yard *y);

/* The size and speeds of a scene3d starter game's character. */
dio_character_settings yard_tiny_settings(void);

dio_collider yard_add(yard *y, dio_shape_desc shape, dio_pose pose);
dio_collider yard_box(yard *y, dio_dvec3 center, dio_vec3 half_extents);
void yard_move(yard *y, dio_collider collider, dio_pose pose);

/* A slope, 2 `half_width` wide and 20 m long, that rises towards +X from the line x = 0, y = 0. A hull is a
 * wedge, and a mesh is a sheet of 128 triangles. */
void yard_ramp(yard *y, dio_shape_kind kind, float degrees, float half_width);

/* Puts the hero's feet there and takes one idle tick. */
void yard_place(yard *y, dio_dvec3 feet);
void yard_tick(yard *y, dio_character_input input);
void yard_run(yard *y, dio_character_input input, float seconds);
double yard_feet(const yard *y);

/* Input that goes at an angle from +X towards +Z. */
dio_character_input yard_towards(float degrees);

dio_body_desc yard_crate(dio_dvec3 position, float half_side);
dio_body yard_body(yard *y, dio_body_desc desc);

#endif
