#include "figure/rig.h"

#define REST_ARM_DEGREES 40.0f

/* clang-format off */
#define PAIR(bone, name, parent, sided, x, y, z) \
    [bone] = {name "_l", parent, {x, y, z}}, [(bone) + 1] = {name "_r", (parent) + (sided), {-(x), y, z}}

static const struct {
    const char *name;
    figure_bone parent;
    dio_vec3 place;
} BONES[BONE_COUNT] = {
    {"root",      BONE_ROOT,  {0, 0, 0}},
    {"hips",      BONE_ROOT,  {0, 0.68f, 0}},
    {"spine",     BONE_HIPS,  {0, 0.78f, 0}},
    {"chest",     BONE_SPINE, {0, 0.91f, 0}},
    {"neck",      BONE_CHEST, {0, 1.09f, 0}},
    {"head",      BONE_NECK,  {0, 1.16f, 0}},
    {"eyes",      BONE_HEAD,  {0, 1.328f, 0.22f}},
    {"mouth",     BONE_HEAD,  {0, 1.255f, 0.01f}},
    {"hair",      BONE_HEAD,  {0, 1.53f, -0.27f}},
    {"scarf",     BONE_CHEST, {0, 1.09f, -0.17f}},
    {"scarf_tip", BONE_SCARF, {0, 0.95f, -0.21f}},
    PAIR(BONE_UPPER_ARM, "upper_arm", BONE_CHEST,     false, 0.205f, 1.005f, 0),
    PAIR(BONE_FOREARM,   "forearm",   BONE_UPPER_ARM, true,  0.205f, 0.81f,  0),
    PAIR(BONE_HAND,      "hand",      BONE_FOREARM,   true,  0.205f, 0.645f, 0),
    PAIR(BONE_GRIP,      "grip",      BONE_HAND,      true,  0.197f, 0.565f, 0),
    PAIR(BONE_THIGH,     "thigh",     BONE_HIPS,      false, 0.1f,   0.65f,  0),
    PAIR(BONE_SHIN,      "shin",      BONE_THIGH,     true,  0.1f,   0.38f,  0),
    PAIR(BONE_FOOT,      "foot",      BONE_SHIN,      true,  0.1f,   0.11f,  0),
    PAIR(BONE_TOE,       "toe",       BONE_FOOT,      true,  0.1f,   0,      0.1f),
};
/* clang-format on */

const char *dio_figure_bone_name(figure_bone bone) {
    return BONES[bone].name;
}

dio_vec3 dio_figure_bone_place(figure_bone bone) {
    return BONES[bone].place;
}

dio_vec3 dio_figure_bone_offset(figure_bone bone) {
    return dio_vec3_sub(BONES[bone].place, BONES[BONES[bone].parent].place);
}

dio_vec3 dio_figure_raise_arm(dio_vec3 point) {
    dio_vec3 shoulder = BONES[BONE_UPPER_ARM].place;
    return dio_vec3_add(shoulder,
                        dio_quat_rotate(figure_roll(REST_ARM_DEGREES), dio_vec3_sub(point, shoulder)));
}

void dio_figure_build_rig(dio_builder *builder) {
    dio_quat rotations[BONE_COUNT] = {0};
    rotations[BONE_UPPER_ARM + LEFT] = figure_roll(REST_ARM_DEGREES);
    rotations[BONE_UPPER_ARM + RIGHT] = figure_roll(-REST_ARM_DEGREES);
    rotations[BONE_GRIP + LEFT] = rotations[BONE_GRIP + RIGHT] =
        figure_pitch(90); /* +Y leaves by the thumb */
    for (figure_bone bone = 0; bone < BONE_COUNT; bone++) {
        const char *parent = bone == BONE_ROOT ? NULL : BONES[BONES[bone].parent].name;
        dio_builder_node(builder, &(dio_node_desc){BONES[bone].name, parent, dio_figure_bone_offset(bone),
                                                   rotations[bone], true});
    }
}
