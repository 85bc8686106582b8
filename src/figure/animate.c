/* From a clip's few poses to keys for every bone: smooth curves, overlap, and legs that reach their feet. */
#include "base/memory.h"
#include "figure/pose.h"

#include <assert.h>

#define OVERLAP_SECONDS 0.035f /* by which each loose part trails the one that carries it */
#define STRAIGHTEST_LEG 0.998f
#define TOE_RELAXES_METRES 0.1f /* above the ground */

enum {
    CHANNELS = sizeof(figure_pose) / sizeof(float),
    MOST_SAMPLES = 79,
};

typedef union channels {
    figure_pose pose;
    float values[CHANNELS];
} channels;

typedef struct frame {
    dio_quat rotations[BONE_COUNT];
    dio_vec3 hips, eyes, mouth; /* a position and two scales */
} frame;

/* ---- Curves ---- */

static figure_pose mirror(figure_pose p) {
    figure_pose m = p;
    m.shift.x = -p.shift.x;
    m.hips = (dio_vec3){p.hips.x, -p.hips.y, -p.hips.z};
    m.chest = (dio_vec3){p.chest.x, -p.chest.y, -p.chest.z};
    m.head = (dio_vec3){p.head.x, -p.head.y, -p.head.z};
    for (int side = LEFT; side <= RIGHT; side++) {
        m.arms[side] = p.arms[!side];
        m.feet[side] = p.feet[!side];
    }
    return m;
}

/* Counts on past both ends: a loop repeats, and any other clip holds still. */
static figure_key key_at(const figure_clip *clip, int index) {
    int count = (int)clip->key_count;
    if (clip->repeat == REPEAT_NEVER) {
        int held = DIO_MAX(0, DIO_MIN(index, count - 1));
        return (figure_key){clip->keys[held].seconds + (float)(index - held), clip->keys[held].pose};
    }
    int lap = (int)floorf((float)index / (float)count);
    bool halves = clip->repeat == REPEAT_MIRRORED;
    figure_key key = clip->keys[index - lap * count];
    return (figure_key){key.seconds + (float)lap * clip->seconds / (halves ? 2.0f : 1.0f),
                        halves && lap % 2 ? mirror(key.pose) : key.pose};
}

/* The slopes at the middle one of three keys. They are level at a peak and never overshoot (Fritsch and
 * Butland, 1984), except that a planted foot keeps pace with the ground. */
static channels slopes(const figure_clip *clip, const figure_key keys[3]) {
    channels at[3] = {{keys[0].pose}, {keys[1].pose}, {keys[2].pose}};
    channels result;
    for (int i = 0; i < CHANNELS; i++) {
        float in = (at[1].values[i] - at[0].values[i]) / (keys[1].seconds - keys[0].seconds);
        float out = (at[2].values[i] - at[1].values[i]) / (keys[2].seconds - keys[1].seconds);
        result.values[i] = in * out > 0 ? 2 * in * out / (in + out) : 0;
    }
    for (int side = LEFT; side <= RIGHT; side++) {
        if (keys[1].pose.feet[side].up == 0) {
            result.pose.feet[side].forward = -clip->speed;
        }
    }
    return result;
}

/* A cubic Hermite curve through the keys. */
static figure_pose pose_at(const figure_clip *clip, float seconds) {
    int index = -(int)clip->key_count;
    while (key_at(clip, index + 1).seconds <= seconds) {
        index++;
    }
    figure_key keys[4];
    for (int i = 0; i < 4; i++) {
        keys[i] = key_at(clip, index - 1 + i);
    }
    float span = keys[2].seconds - keys[1].seconds;
    float t = (seconds - keys[1].seconds) / span;
    channels from = {keys[1].pose};
    channels to = {keys[2].pose};
    channels leaving = slopes(clip, keys);
    channels arriving = slopes(clip, keys + 1);
    for (int i = 0; i < CHANNELS; i++) {
        from.values[i] = dio_lerp(from.values[i], to.values[i], dio_smoothstep(0, 1, t)) +
                         span * t * (1 - t) * (leaving.values[i] * (1 - t) - arriving.values[i] * t);
    }
    return from.pose;
}

/* ---- Bones ---- */

static dio_quat inverse(dio_quat q) {
    return (dio_quat){-q.x, -q.y, -q.z, q.w};
}

/* `world`, as seen from `parent`. */
static dio_quat within(dio_quat parent, dio_quat world) {
    return dio_quat_mul(inverse(parent), world);
}

static void place_arm(frame *f, int side, const figure_arm *arm, const figure_arm *late) {
    float sign = side == LEFT ? 1 : -1;
    dio_quat swing = dio_quat_mul(figure_roll(sign * arm->slant), figure_pitch(-arm->swing));
    f->rotations[BONE_UPPER_ARM + side] =
        dio_quat_mul(swing, dio_quat_mul(figure_roll(sign * arm->out), figure_yaw(sign * arm->twist)));
    f->rotations[BONE_FOREARM + side] = figure_pitch(-(arm->elbow + late->elbow) / 2);
    f->rotations[BONE_HAND + side] = figure_pitch((arm->wrist + late->wrist) / 2);
}

/* Thigh and shin are equally long, so with the line from hip to ankle they make an isosceles triangle. */
static void place_leg(frame *f, int side, const figure_foot *foot) {
    float sign = side == LEFT ? 1 : -1;
    dio_vec3 ankle = dio_figure_bone_place(BONE_FOOT + side);
    dio_vec3 pivot = {0, 0, foot->pitch > 0 ? dio_figure_bone_place(BONE_TOE).z : FIGURE_HEEL_Z};
    dio_quat heading = figure_yaw(sign * foot->splay);
    dio_vec3 rocked = dio_quat_rotate(figure_pitch(foot->pitch), (dio_vec3){0, ankle.y, -pivot.z});
    ankle = dio_vec3_add((dio_vec3){ankle.x + sign * foot->out, foot->up, foot->forward},
                         dio_quat_rotate(heading, dio_vec3_add(pivot, rocked)));

    dio_quat hips = f->rotations[BONE_HIPS];
    dio_vec3 hip = dio_vec3_add(f->hips, dio_quat_rotate(hips, dio_figure_bone_offset(BONE_THIGH + side)));
    dio_vec3 up = dio_vec3_sub(hip, ankle);
    float reach = dio_vec3_length(up) / (2 * dio_vec3_length(dio_figure_bone_offset(BONE_SHIN)));
    float bend = acosf(dio_minf(reach, STRAIGHTEST_LEG)) / DIO_DEGREES;
    dio_vec3 behind = dio_vec3_cross(up, dio_quat_rotate(heading, (dio_vec3){1, 0, 0})); /* the knee */
    dio_quat line = dio_quat_look(behind, up);
    dio_quat sole = dio_quat_mul(heading, figure_pitch(foot->pitch));
    f->rotations[BONE_THIGH + side] = within(hips, dio_quat_mul(line, figure_pitch(-bend)));
    f->rotations[BONE_SHIN + side] = figure_pitch(2 * bend);
    f->rotations[BONE_FOOT + side] = within(dio_quat_mul(line, figure_pitch(bend)), sole);
    f->rotations[BONE_TOE + side] =
        figure_pitch(-dio_maxf(foot->pitch, 0) * dio_smoothstep(TOE_RELAXES_METRES, 0, foot->up));
}

static void place_trunk(frame *f, const figure_pose *pose, const figure_pose *late) {
    dio_quat *r = f->rotations;
    f->hips = dio_vec3_add(dio_figure_bone_place(BONE_HIPS), pose->shift);
    r[BONE_HIPS] = figure_turn(pose->hips);
    r[BONE_SPINE] = r[BONE_CHEST] = figure_turn(dio_vec3_scale(pose->chest, 0.5f));
    dio_quat chest = dio_quat_mul(r[BONE_HIPS], dio_quat_mul(r[BONE_SPINE], r[BONE_CHEST]));
    r[BONE_NECK] = r[BONE_HEAD] =
        dio_quat_slerp(DIO_QUAT_IDENTITY, within(chest, figure_turn(late->head)), 0.5f);
    f->eyes = (dio_vec3){1, 1 - 0.96f * pose->squint, 1};
    f->mouth =
        (dio_vec3){1 - 0.1f * pose->gape - 0.5f * pose->pout, 1 + 0.6f * pose->gape, 1 + 0.025f * pose->pout};
}

/* The wind lifts them, and a wave runs down each. */
static void place_loose_ends(frame *f, float wind, float phase) {
    float strength = 2 + 0.16f * wind;
    f->rotations[BONE_SCARF] =
        figure_turn((dio_vec3){wind + 0.6f * strength * sinf(phase), 0, 0.5f * strength * cosf(phase)});
    f->rotations[BONE_SCARF_TIP] = figure_pitch(0.15f * wind + 1.8f * strength * sinf(phase - 1.5f));
    f->rotations[BONE_HAIR] =
        figure_turn((dio_vec3){0.4f * wind + strength * sinf(phase - 1), 0, 0.4f * strength * cosf(phase)});
}

static frame frame_at(const figure_clip *clip, float seconds) {
    float lag = clip->repeat == REPEAT_NEVER ? dio_minf(OVERLAP_SECONDS, (clip->seconds - seconds) / 4)
                                             : OVERLAP_SECONDS;
    figure_pose pose = pose_at(clip, seconds);
    figure_pose late = pose_at(clip, seconds - lag);
    frame f = {0};
    place_trunk(&f, &pose, &late);
    for (int side = LEFT; side <= RIGHT; side++) {
        place_arm(&f, side, &pose.arms[side], &late.arms[side]);
        place_leg(&f, side, &pose.feet[side]);
    }
    place_loose_ends(&f, pose_at(clip, seconds - 2 * lag).wind,
                     2 * DIO_PI * clip->flutters * seconds / clip->seconds);
    f.rotations[BONE_HIPS] = dio_quat_mul(figure_pitch(pose.tilt), f.rotations[BONE_HIPS]);
    f.hips.y -= pose.sink;
    return f;
}

/* ---- Keys ---- */

typedef struct tracks {
    float times[MOST_SAMPLES];
    dio_quat rotations[BONE_COUNT][MOST_SAMPLES];
    dio_vec3 hips[MOST_SAMPLES], eyes[MOST_SAMPLES], mouth[MOST_SAMPLES];
} tracks;

void dio_figure_build_clip(dio_builder *builder, const figure_clip *clip) {
    assert(clip->samples < MOST_SAMPLES);
    tracks t;
    for (uint32_t i = 0; i <= clip->samples; i++) {
        t.times[i] = clip->seconds * (float)i / (float)clip->samples;
        frame f = frame_at(clip, t.times[i]);
        for (figure_bone bone = 0; bone < BONE_COUNT; bone++) {
            t.rotations[bone][i] = f.rotations[bone];
        }
        t.hips[i] = f.hips;
        t.eyes[i] = f.eyes;
        t.mouth[i] = f.mouth;
    }
    for (figure_bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const dio_vec3 *scales = bone == BONE_EYES ? t.eyes : bone == BONE_MOUTH ? t.mouth : NULL;
        if (bone != BONE_GRIP + LEFT && bone != BONE_GRIP + RIGHT) {
            dio_builder_keys(builder,
                             &(dio_keys_desc){clip->name, dio_figure_bone_name(bone), clip->samples + 1,
                                              t.times, bone == BONE_HIPS ? t.hips : NULL,
                                              scales ? NULL : t.rotations[bone], scales});
        }
    }
}
