/* The skeleton. The figure's left is +X, and each right bone follows its left one. */
#ifndef DIO_FIGURE_RIG_H
#define DIO_FIGURE_RIG_H

#include <diorama/builder.h>

/* clang-format off */
typedef enum figure_bone {
    BONE_ROOT, BONE_HIPS, BONE_SPINE, BONE_CHEST, BONE_NECK, BONE_HEAD,
    BONE_EYES, BONE_MOUTH, BONE_HAIR, BONE_SCARF, BONE_SCARF_TIP,
    BONE_UPPER_ARM, BONE_FOREARM = BONE_UPPER_ARM + 2, BONE_HAND = BONE_FOREARM + 2,
    BONE_GRIP = BONE_HAND + 2,
    BONE_THIGH = BONE_GRIP + 2, BONE_SHIN = BONE_THIGH + 2, BONE_FOOT = BONE_SHIN + 2,
    BONE_TOE = BONE_FOOT + 2,
    BONE_COUNT = BONE_TOE + 2
} figure_bone;
/* clang-format on */

enum {
    LEFT,
    RIGHT
};

#define FIGURE_HEEL_Z (-0.06f) /* where the sole rocks, behind the ankle */

const char *dio_figure_bone_name(figure_bone bone);

/* The same bone on one side; one in the middle is itself. */
static inline figure_bone figure_sided(figure_bone bone, int side) {
    return bone >= BONE_UPPER_ARM ? bone + side : bone;
}

/* Where a bone is while the arms hang straight down, which is how the body and the poses are described. */
dio_vec3 dio_figure_bone_place(figure_bone bone);

/* The same, from its parent. */
dio_vec3 dio_figure_bone_offset(figure_bone bone);

/* Moves a point of the hanging left arm to the rest pose, where the arms are raised from the sides. */
dio_vec3 dio_figure_raise_arm(dio_vec3 point);
void dio_figure_build_rig(dio_builder *builder);

/* Turns, in degrees, about X, Y and Z. */
static inline dio_quat figure_pitch(float degrees) {
    return dio_quat_axis_angle((dio_vec3){1, 0, 0}, degrees * DIO_DEGREES);
}

static inline dio_quat figure_yaw(float degrees) {
    return dio_quat_axis_angle((dio_vec3){0, 1, 0}, degrees * DIO_DEGREES);
}

static inline dio_quat figure_roll(float degrees) {
    return dio_quat_axis_angle((dio_vec3){0, 0, 1}, degrees * DIO_DEGREES);
}

/* A roll, then a pitch, then a yaw. Positive angles lean right, bow, and turn left. */
static inline dio_quat figure_turn(dio_vec3 degrees) {
    return dio_quat_mul(figure_yaw(degrees.y), dio_quat_mul(figure_pitch(degrees.x), figure_roll(degrees.z)));
}

#endif
