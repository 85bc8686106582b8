/* Everything below the chin: tunic, scarf, belt, sleeves, gloves, trousers and boots. */
#include "base/memory.h"
#include "figure/sculpt.h"

/* ---- How each region bends ---- */

/* Hands the point from one bone to another, between two heights. */
static void blend(figure_point *p, figure_bone from, figure_bone to, float from_y, float to_y) {
    p->bone = from;
    p->other_bone = to;
    p->share = dio_smoothstep(from_y, to_y, p->position.y);
}

/* The skirt follows each thigh, and is cut higher at the front to let them rise. */
static void on_trunk(figure_point *p) {
    dio_vec3 *at = &p->position;
    if (at->y > 0.84f) {
        blend(p, BONE_SPINE, BONE_CHEST, 0.84f, 0.98f);
    } else if (at->y > 0.69f) {
        blend(p, BONE_HIPS, BONE_SPINE, 0.76f, 0.84f);
    } else {
        blend(p, BONE_HIPS, BONE_THIGH + (at->x < 0), 0.7f, 0.54f);
        at->y += at->z > 0 ? 0.04f * p->share * dio_smoothstep(0.1f, 0, fabsf(at->x)) : 0;
        p->share *= dio_lerp(0.35f, 0.72f, dio_smoothstep(-0.15f, 0.05f, at->z)) *
                    dio_smoothstep(0, 0.08f, fabsf(at->x));
    }
}

static void on_arm(figure_point *p) {
    if (p->position.y > 0.72f) {
        blend(p, BONE_UPPER_ARM, BONE_FOREARM, 0.86f, 0.76f);
    } else if (p->bone != BONE_HAND) {
        blend(p, BONE_FOREARM, BONE_HAND, 0.68f, 0.61f);
    }
    p->position = dio_figure_raise_arm(p->position);
}

static void on_leg(figure_point *p) {
    if (p->position.y > 0.5f) {
        blend(p, BONE_THIGH, BONE_HIPS, 0.5f, 0.7f); /* so that it stays under the skirt */
    } else if (p->position.y > 0.25f) {
        blend(p, BONE_THIGH, BONE_SHIN, 0.45f, 0.33f);
    } else if (p->position.z < 0.09f || p->position.y > 0.14f) {
        blend(p, BONE_SHIN, BONE_FOOT, 0.2f, 0.1f);
    } else {
        *p = (figure_point){p->position, p->color, BONE_FOOT, BONE_TOE,
                            dio_smoothstep(0.09f, 0.13f, p->position.z)};
    }
}

/* The scarf sags at the front, clear of the chin. */
static void round_neck(figure_point *p) {
    p->position.y -= 0.16f * p->position.z;
}

static void on_scarf_tail(figure_point *p) {
    blend(p, BONE_SCARF, BONE_SCARF_TIP, 1.02f, 0.88f);
}

/* ---- The forms ---- */

/* clang-format off */
#define ARM(paint) {paint, BONE_UPPER_ARM, true, on_arm}
#define HAND(paint) {paint, BONE_HAND, true, on_arm}
#define LEG(paint) {paint, BONE_THIGH, true, on_leg}
#define TRUNK(paint) {paint, BONE_HIPS, false, on_trunk}

static const figure_stack STACKS[] = {
    /* The tunic, its hem, and the belt. */
    {TRUNK(PAINT_TUNIC), 16, 0, 0.15f, {
        {0.56f, 0.238f, 0.192f, 0, 0.9f},    {0.63f, 0.222f, 0.18f, 0, 0.9f},
        {0.7f, 0.19f, 0.154f, 0, 0.6f},      {0.77f, 0.184f, 0.15f, 0.002f, 0.62f},
        {0.82f, 0.198f, 0.164f, 0.006f, 0.92f}, {0.92f, 0.2f, 0.165f, 0.008f, 1},
        {1.0f, 0.196f, 0.15f, 0.004f, 1},    {1.06f, 0.168f, 0.122f, 0, 0.8f},
        {1.1f, 0.08f, 0.07f, 0, 0.5f}}},
    {TRUNK(PAINT_LINEN), 16, 0, 0.15f, {
        {0.64f, 0.15f, 0.11f, 0, 0.15f},     {0.53f, 0.232f, 0.186f, 0, 0.5f},
        {0.53f, 0.252f, 0.205f, 0, 0.85f},   {0.568f, 0.247f, 0.201f, 0, 1},
        {0.578f, 0.228f, 0.184f, 0, 0.8f}}},
    {TRUNK(PAINT_LEATHER), 16, 0, 0.15f, {
        {0.698f, 0.186f, 0.15f, 0, 0.6f},    {0.702f, 0.204f, 0.168f, 0, 0.75f},
        {0.768f, 0.201f, 0.166f, 0, 1},      {0.774f, 0.18f, 0.146f, 0, 1}}},

    /* The scarf, wound twice. */
    {{PAINT_SCARF, BONE_CHEST, false, round_neck}, 14, 0, 0.05f, {
        {1.03f, 0.13f, 0.12f, 0.005f, 0.5f}, {1.04f, 0.178f, 0.172f, 0.005f, 0.75f},
        {1.075f, 0.192f, 0.186f, 0.005f, 1}, {1.104f, 0.166f, 0.162f, 0.005f, 0.62f},
        {1.13f, 0.174f, 0.17f, 0.003f, 1},   {1.162f, 0.15f, 0.148f, 0, 0.9f},
        {1.19f, 0, 0, 0, 0.4f}}},

    /* A short sleeve, the shirt under it, and a glove's cuff. */
    {ARM(PAINT_TUNIC), 12, 0.205f, 0, {
        {0.9f, 0.05f, 0.05f, 0, 0.3f},       {0.872f, 0.078f, 0.08f, 0, 0.6f},
        {0.885f, 0.087f, 0.089f, 0, 0.9f},   {0.97f, 0.083f, 0.086f, 0, 1},
        {1.02f, 0.07f, 0.076f, 0, 1},        {1.054f, 0.043f, 0.048f, 0, 1},
        {1.066f, 0, 0, 0, 1}}},
    {ARM(PAINT_LINEN), 10, 0.205f, 0, {
        {0.71f, 0.05f, 0.05f, 0, 0.5f},      {0.765f, 0.063f, 0.063f, 0, 0.9f},
        {0.81f, 0.066f, 0.066f, 0, 1},       {0.855f, 0.064f, 0.064f, 0, 0.85f},
        {0.91f, 0.058f, 0.058f, 0, 0.45f}}},
    {ARM(PAINT_SUEDE), 10, 0.205f, 0, {
        {0.61f, 0.045f, 0.052f, 0, 0.6f},    {0.655f, 0.052f, 0.056f, 0, 0.62f},
        {0.715f, 0.078f, 0.08f, 0, 1},       {0.738f, 0.079f, 0.081f, 0, 1.15f},
        {0.735f, 0.05f, 0.05f, 0, 0.5f}}},

    /* Trousers that bag at the knee, and a boot with its turned-down top and its sole. */
    {LEG(PAINT_TROUSERS), 10, 0.1f, 0, {
        {0.27f, 0.06f, 0.06f, 0, 0.5f},      {0.335f, 0.082f, 0.086f, 0, 0.85f},
        {0.385f, 0.089f, 0.094f, 0, 1},      {0.45f, 0.091f, 0.097f, 0, 1},
        {0.54f, 0.09f, 0.092f, 0, 0.7f},     {0.62f, 0.07f, 0.07f, 0, 0.4f},
        {0.66f, 0, 0, 0, 0.4f}}},
    {LEG(PAINT_LEATHER), 14, 0.1f, 0.12f, {
        {0.028f, 0.083f, 0.138f, 0.05f, 0.7f}, {0.068f, 0.087f, 0.142f, 0.052f, 0.95f},
        {0.108f, 0.078f, 0.126f, 0.044f, 1.2f}, {0.134f, 0.069f, 0.09f, 0.014f, 1},
        {0.17f, 0.066f, 0.072f, 0, 0.85f},   {0.26f, 0.074f, 0.077f, 0, 0.6f}}},
    {LEG(PAINT_SUEDE), 12, 0.1f, 0, {
        {0.232f, 0.07f, 0.073f, 0, 0.5f},    {0.226f, 0.09f, 0.094f, 0, 0.75f},
        {0.288f, 0.097f, 0.101f, 0, 1},      {0.308f, 0.088f, 0.092f, 0, 1.15f},
        {0.3f, 0.06f, 0.06f, 0, 0.5f}}},
    {LEG(PAINT_SOLE), 14, 0.1f, 0.12f, {
        {0, 0, 0, 0.05f, 1},                 {0, 0.085f, 0.136f, 0.055f, 1},
        {0.012f, 0.092f, 0.148f, 0.052f, 1}, {0.032f, 0.091f, 0.147f, 0.052f, 1.3f},
        {0.036f, 0.08f, 0.135f, 0.051f, 1}}},
};

static const figure_blob BLOBS[] = {
    /* A fist and its thumb. */
    {HAND(PAINT_SUEDE), 12, {0.203f, 0.572f, 0}, {0.064f, 0.074f, 0.072f}, {0}, 0.25f},
    {HAND(PAINT_SUEDE), 8, {0.17f, 0.582f, 0.06f}, {0.028f, 0.047f, 0.03f}, {-24, 0, -22}},

    /* The buckle, the belt seen through it, and buttons. */
    {{PAINT_BRASS, BONE_HIPS}, 8, {0, 0.735f, 0.17f}, {0.055f, 0.014f, 0.05f}, {90, 0, 0}, 0.7f},
    {{PAINT_SOLE, BONE_HIPS}, 8, {0, 0.735f, 0.18f}, {0.031f, 0.007f, 0.026f}, {90, 0, 0}, 0.8f},
    {{PAINT_BRASS, BONE_HIPS}, 6, {0.014f, 0.735f, 0.186f}, {0.008f, 0.028f, 0.007f}, {0, 0, 90}, 0.5f},
    {TRUNK(PAINT_BRASS), 6, {0, 0.835f, 0.171f}, {0.017f, 0.01f, 0.017f}, {90, 0, 0}},
    {TRUNK(PAINT_BRASS), 6, {0, 0.895f, 0.173f}, {0.017f, 0.01f, 0.017f}, {90, 0, 0}},

    /* A pouch, with its flap and stud, and the scarf's knot. */
    {{PAINT_SUEDE, BONE_HIPS}, 8, {0.135f, 0.69f, -0.175f}, {0.066f, 0.066f, 0.04f}, {-10, 148, 0}, 0.55f},
    {{PAINT_LEATHER, BONE_HIPS}, 8, {0.135f, 0.73f, -0.174f}, {0.071f, 0.04f, 0.046f}, {-10, 148, 0}, 0.55f},
    {{PAINT_BRASS, BONE_HIPS}, 6, {0.161f, 0.712f, -0.215f}, {0.013f, 0.008f, 0.013f}, {90, 148, 0}},
    {{PAINT_SCARF, BONE_CHEST}, 8, {0, 1.1f, -0.19f}, {0.055f, 0.046f, 0.042f}, {0, 0, 15}, 0.2f},
};

static const figure_strand STRANDS[] = {
    /* The scarf's point on the chest, and its two tails. */
    {{PAINT_SCARF, BONE_CHEST}, TAPER_LOCK, {{0, 1.1f, 0.11f}, {0, 1.02f, 0.185f}, {0, 0.925f, 0.182f}},
     0.105f, 0.026f, 0.85f, {0, 0, 1}},
    {{PAINT_SCARF, BONE_SCARF, false, on_scarf_tail}, TAPER_RIBBON,
     {{0, 1.11f, -0.19f}, {-0.03f, 0.98f, -0.24f}, {-0.075f, 0.79f, -0.215f}}, 0.06f, 0.018f, 1, {0, 0, -1}},
    {{PAINT_SCARF, BONE_SCARF, false, on_scarf_tail}, TAPER_RIBBON,
     {{0, 1.11f, -0.18f}, {0.035f, 1.0f, -0.215f}, {0.09f, 0.86f, -0.195f}},
     0.052f, 0.016f, 0.85f, {0, 0, -1}},
};
/* clang-format on */

void dio_figure_sculpt_body(figure_sculptor *s) {
    for (size_t i = 0; i < DIO_COUNT(STACKS); i++) {
        dio_figure_stack(s, &STACKS[i]);
    }
    for (size_t i = 0; i < DIO_COUNT(BLOBS); i++) {
        dio_figure_blob(s, &BLOBS[i]);
    }
    for (size_t i = 0; i < DIO_COUNT(STRANDS); i++) {
        dio_figure_strand(s, &STRANDS[i]);
    }
}
