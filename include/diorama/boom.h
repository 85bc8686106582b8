/* A camera on an arm from a moving pivot, which shortens rather than pass through a wall.
 * Link diorama::play. */
#ifndef DIORAMA_BOOM_H
#define DIORAMA_BOOM_H

#include <diorama/collision.h>
#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from dio_boom_from(). The first group may be changed at any time. */
typedef struct dio_boom {
    float yaw;   /* about Y; at zero the camera is on the pivot's +Z side */
    float pitch; /* above the level */
    float length;
    float min_pitch, max_pitch;
    float radius;      /* how far the camera keeps from walls */
    float lag_seconds; /* of the pivot's height, which smooths steps and jumps */
    uint32_t mask;     /* the layers that are walls; zero means all */
    dio_collider ignore;

    /* Above zero, this replaces the lag: while `grounded`, a change of height up to this is smoothed, and a
     * jump or a fall is followed exactly. */
    float step_height;
    bool grounded;
    uint32_t ground_mask; /* the layers that it rises over, as out of a pit, instead of closing in */
    float steep_cut;      /* the share of its length that it gives up when looking straight down */
    dio_vec3 shoulder;    /* to ease towards: metres to the right, up and closer */
    float hide_within;    /* metres; see `too_close` */

    bool too_close; /* the last update put the camera that near, so the body is best hidden */
    bool placed;    /* clear it after a teleport, so that nothing eases */
    double height;
    float shown_length;
    float hold_seconds;
    float step_trail;
    float pitch_floor;
    dio_vec3 shown_shoulder;
} dio_boom;

/* One that holds the camera at `offset` from its pivot. */
dio_boom dio_boom_from(dio_vec3 offset);

/* `look` is radians to the right and down, as dio_actions_look gives them. */
void dio_boom_turn(dio_boom *boom, dio_vec2 look);

/* The level direction that a stick means from this view. The same on every platform. */
dio_vec3 dio_boom_direction(const dio_boom *boom, dio_vec2 move);

/* Places the camera. A wall pulls it in at once; when the way is clear it waits a moment and eases out.
 * `walls` may be NULL. */
void dio_boom_update(dio_boom *boom, dio_camera *camera, dio_dvec3 pivot, const dio_query *walls,
                     float seconds);

#ifdef __cplusplus
}
#endif

#endif
