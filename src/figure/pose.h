/* Poses as an animator would state them, and clips made of them. Angles are degrees and lengths are metres.
 * A limb's numbers read the same on either side. A zeroed pose stands straight, with its arms at its sides.
 */
#ifndef DIO_FIGURE_POSE_H
#define DIO_FIGURE_POSE_H

#include "figure/rig.h"

typedef struct figure_arm {
    float swing; /* forward and up */
    float out;   /* away from the body */
    float elbow;
    float twist; /* turns the thumb outward */
    float wrist; /* tips what it holds forward */
    float slant; /* leans the plane of the swing: outward below the shoulder, inward above it */
} figure_arm;

/* Where a foot is from its place at rest; the leg bends to reach it. With no `up`, it is planted. */
typedef struct figure_foot {
    float forward, up;
    float pitch; /* rocks it up onto the ball or, below zero, back onto the heel */
    float out, splay;
} figure_foot;

/* Nothing but floats, so that it can be interpolated as an array of them. */
typedef struct figure_pose {
    dio_vec3 shift;             /* of the hips */
    dio_vec3 hips, chest, head; /* as figure_turn takes them. The head's is from straight ahead */
    figure_arm arms[2];
    figure_foot feet[2];
    float tilt, sink;         /* for swimming: the whole figure pitches about its hips, and goes down */
    float wind;               /* lifts the scarf and the hair */
    float squint, gape, pout; /* from 0 to 1 */
} figure_pose;

typedef struct figure_key {
    float seconds;
    figure_pose pose;
} figure_key;

typedef enum figure_repeat {
    REPEAT_NEVER,
    REPEAT_WHOLE,    /* the last key leads back to the first */
    REPEAT_MIRRORED, /* the keys are the first half; the second is its mirror image */
} figure_repeat;

typedef struct figure_clip {
    const char *name;
    const figure_key *keys;
    uint32_t key_count;
    figure_repeat repeat;
    float seconds;
    uint32_t samples; /* intervals between the keys that are written */
    float speed;      /* at which the ground passes under planted feet */
    float flutters;   /* of the scarf, in the whole clip */
} figure_clip;

/* clips.c. The list ends with a NULL name. */
extern const figure_clip DIO_FIGURE_CLIPS[];

/* animate.c */
void dio_figure_build_clip(dio_builder *builder, const figure_clip *clip);

#endif
