/* Hair styles and the beard: a cap over the skull, and locks laid on it. Places are as in face.c. */
#include "base/memory.h"
#include "figure/sculpt.h"

enum {
    CAP_SIDES = 20,
    CAP_ROWS = 7
};

/* The edge's pitch, at every 18 degrees from the face round to the nape. */
typedef float hairline[CAP_SIDES / 2 + 1];

typedef struct cap {
    hairline edge;
    float thickness;
    float pole; /* the pitch at which it closes: 90 on the crown, or -90 under the chin */
} cap;

typedef struct hair_style {
    const cap *cap;
    const figure_strand *locks[2]; /* each list ends with a width of zero */
    const figure_blob *blobs;      /* ends with no sides */
} hair_style;

static void on_tail(figure_point *p) {
    p->other_bone = BONE_HAIR;
    p->share = dio_smoothstep(-0.27f, -0.36f, p->position.z) + dio_smoothstep(1.5f, 1.4f, p->position.y);
}

/* clang-format off */
#define END {.finish = {0}}
#define LOCK {PAINT_HAIR, BONE_HEAD}, TAPER_LOCK
#define LOCKS {PAINT_HAIR, BONE_HEAD, true}, TAPER_LOCK /* one on each side */
#define TAIL {PAINT_HAIR, BONE_HEAD, false, on_tail}, TAPER_LOCK

static const cap SHORT_CAP = {{42, 42, 38, 26, 2, 4, -14, -38, -50, -55, -56}, 0.03f, 90};
static const cap LONG_CAP = {{42, 42, 38, 20, -24, -40, -48, -52, -56, -58, -58}, 0.038f, 90};
static const cap BEARD_CAP = {{-44, -40, -31, -22, -8, -26, -50, -65, -70, -70, -70}, 0.028f, -90};

static const figure_strand TOUSLED[] = {
    /* A fringe, swept from a parting on the left. */
    {LOCK, {{50, 66, 0.02f}, {18, 44, 0.08f}, {-7, 9, 0.018f}}, 0.075f, 0.036f, 1.05f},
    {LOCK, {{45, 74, 0.025f}, {-14, 54, 0.095f}, {-38, 17, 0.035f}}, 0.085f, 0.04f, 1},
    {LOCK, {{30, 84, 0.025f}, {-52, 58, 0.085f}, {-68, 14, 0.06f}}, 0.088f, 0.04f, 0.95f},
    {LOCK, {{44, 64, 0.02f}, {46, 42, 0.075f}, {36, 17, 0.02f}}, 0.062f, 0.032f, 0.95f},
    {LOCK, {{50, 72, 0.02f}, {72, 46, 0.075f}, {74, 12, 0.06f}}, 0.075f, 0.036f, 1},
    /* Sideburns, then two layers round the back. */
    {LOCKS, {{72, 34, 0.01f}, {74, 5, 0.035f}, {66, -22, 0.006f}}, 0.04f, 0.022f, 0.85f},
    {LOCKS, {{110, 82, 0.02f}, {100, 46, 0.075f}, {106, 6, 0.07f}}, 0.09f, 0.038f, 0.95f},
    {LOCKS, {{160, 78, 0.02f}, {138, 42, 0.075f}, {140, -2, 0.075f}}, 0.095f, 0.04f, 1},
    {LOCK, {{180, 78, 0.02f}, {176, 38, 0.08f}, {184, -8, 0.075f}}, 0.095f, 0.04f, 1.05f},
    {LOCKS, {{122, 36, 0}, {120, -6, 0.04f}, {124, -38, 0.045f}}, 0.075f, 0.03f, 0.8f},
    {LOCKS, {{160, 30, 0}, {158, -14, 0.042f}, {160, -45, 0.055f}}, 0.085f, 0.032f, 0.8f},
    /* Two tufts on the crown. */
    {LOCK, {{30, 72, 0.03f}, {-60, 86, 0.075f}, {-112, 62, 0.135f}}, 0.06f, 0.03f, 1.05f},
    {LOCK, {{-20, 80, 0.03f}, {120, 82, 0.07f}, {128, 60, 0.125f}}, 0.052f, 0.028f, 1},
    END,
};

static const figure_strand PARTED_FRINGE[] = {
    {LOCK, {{22, 62, 0.02f}, {0, 38, 0.075f}, {-34, 15, 0.018f}}, 0.07f, 0.032f, 1.05f},
    {LOCK, {{24, 70, 0.025f}, {-34, 52, 0.08f}, {-64, 4, 0.03f}}, 0.088f, 0.036f, 1},
    {LOCK, {{12, 62, 0.02f}, {38, 42, 0.075f}, {56, 6, 0.02f}}, 0.075f, 0.034f, 1},
    END,
};

static const figure_strand BOB[] = {
    {LOCKS, {{40, 74, 0.02f}, {80, 18, 0.09f}, {60, -40, 0.02f}}, 0.078f, 0.04f, 1},
    {LOCKS, {{80, 84, 0.02f}, {100, 16, 0.095f}, {88, -46, 0.06f}}, 0.1f, 0.045f, 0.92f},
    {LOCKS, {{130, 84, 0.02f}, {128, 16, 0.09f}, {122, -48, 0.08f}}, 0.105f, 0.045f, 1},
    {LOCKS, {{170, 84, 0.02f}, {160, 16, 0.09f}, {158, -48, 0.09f}}, 0.105f, 0.045f, 0.95f},
    END,
};

/* Hair that is drawn back to a tie, with a loose lock before each ear. */
#define DRAWN_BACK(pitch) \
    {LOCKS, {{62, 38, 0.015f}, {74, 2, 0.045f}, {62, -36, 0.015f}}, 0.036f, 0.022f, 0.92f}, \
    {LOCKS, {{20, 60, 0.015f}, {110, 76, 0.06f}, {178, pitch, 0.03f}}, 0.085f, 0.028f, 1}, \
    {LOCKS, {{62, 32, 0.01f}, {120, 42, 0.055f}, {176, pitch, 0.03f}}, 0.085f, 0.028f, 0.92f}, \
    {LOCKS, {{106, -8, 0.005f}, {140, 6, 0.055f}, {178, pitch, 0.03f}}, 0.08f, 0.026f, 0.88f}, \
    {LOCKS, {{156, -44, 0.01f}, {166, -6, 0.055f}, {180, pitch, 0.03f}}, 0.07f, 0.026f, 0.84f}

static const figure_strand PONYTAIL[] = {
    DRAWN_BACK(30),
    {TAIL, {{0, 1.52f, -0.25f}, {0, 1.58f, -0.48f}, {0, 1.14f, -0.39f}}, 0.07f, 0.085f, 1, {1, 0, 0}},
    {TAIL, {{0, 1.52f, -0.25f}, {0.06f, 1.56f, -0.44f}, {0.09f, 1.24f, -0.37f}},
     0.05f, 0.05f, 0.88f, {1, 0, 0}},
    {TAIL, {{0, 1.52f, -0.25f}, {-0.06f, 1.56f, -0.44f}, {-0.08f, 1.27f, -0.4f}},
     0.05f, 0.05f, 0.88f, {1, 0, 0}},
    END,
};

static const figure_blob PONYTAIL_TIE[] = {
    {{PAINT_SCARF, BONE_HEAD}, 10, {0, 1.525f, -0.272f}, {0.078f, 0.03f, 0.078f}, {-68, 0, 0}, 0.2f},
    END,
};

static const figure_strand BUN[] = {DRAWN_BACK(50), END};

static const figure_blob BUN_AND_TIE[] = {
    {{PAINT_HAIR, BONE_HEAD}, 12, {0, 1.655f, -0.235f}, {0.112f, 0.092f, 0.112f}, {-42, 0, 0}},
    {{PAINT_SCARF, BONE_HEAD}, 10, {0, 1.607f, -0.193f}, {0.1f, 0.03f, 0.1f}, {-42, 0, 0}, 0.2f},
    END,
};

static const figure_strand BEARD[] = {
    {LOCKS, {{-2, -24, 0.012f}, {14, -29, 0.026f}, {31, -25, 0.03f}}, 0.023f, 0.018f, 1.05f},
    {LOCK, {{0, -40, 0}, {0, -48, 0.05f}, {0, -54, 0.15f}}, 0.085f, 0.032f, 0.92f},
    {LOCKS, {{30, -30, 0.008f}, {29, -44, 0.04f}, {16, -53, 0.105f}}, 0.068f, 0.028f, 0.85f},
    {LOCKS, {{62, -12, 0.008f}, {56, -32, 0.036f}, {42, -49, 0.065f}}, 0.056f, 0.024f, 0.8f},
    END,
};
/* clang-format on */

static const hair_style STYLES[DIO_HAIR_COUNT] = {
    [DIO_HAIR_TOUSLED] = {&SHORT_CAP, {TOUSLED}},
    [DIO_HAIR_BOB] = {&LONG_CAP, {PARTED_FRINGE, BOB}},
    [DIO_HAIR_PONYTAIL] = {&SHORT_CAP, {PARTED_FRINGE, PONYTAIL}, PONYTAIL_TIE},
    [DIO_HAIR_BUN] = {&SHORT_CAP, {PARTED_FRINGE, BUN}, BUN_AND_TIE},
};

/* It rises out of the skin at its edge. One that closes below runs the other way round, to face outward. */
static void sculpt_cap(figure_sculptor *s, const cap *shape) {
    static const float ALONG[CAP_ROWS] = {0, 0.04f, 0.2f, 0.4f, 0.6f, 0.8f, 1};
    for (int row = 0; row < CAP_ROWS; row++) {
        for (int i = 0; i < CAP_SIDES; i++) {
            float pitch = dio_lerp(shape->edge[DIO_MIN(i, CAP_SIDES - i)], shape->pole, ALONG[row]);
            dio_vec3 bearing =
                dio_figure_bearing(copysignf(360.0f * (float)i / CAP_SIDES, shape->pole), pitch);
            dio_figure_add_point(s, dio_figure_head_point(bearing, row ? shape->thickness : -0.006f),
                                 dio_figure_shade(s->palette[PAINT_HAIR], 0.62f + 0.2f * ALONG[row]));
        }
    }
    dio_figure_close_form(s, &(figure_finish){PAINT_HAIR, BONE_HEAD}, CAP_SIDES);
}

static void sculpt_style(figure_sculptor *s, const hair_style *style) {
    if (style->cap) {
        sculpt_cap(s, style->cap);
    }
    for (size_t i = 0; i < DIO_COUNT(style->locks); i++) {
        for (const figure_strand *lock = style->locks[i]; lock && lock->width > 0; lock++) {
            dio_figure_strand(s, lock);
        }
    }
    for (const figure_blob *blob = style->blobs; blob && blob->sides; blob++) {
        dio_figure_blob(s, blob);
    }
}

void dio_figure_sculpt_hair(figure_sculptor *s, const dio_figure_desc *desc) {
    sculpt_style(s, &STYLES[desc->hair]);
    if (desc->beard) {
        sculpt_style(s, &(hair_style){&BEARD_CAP, {BEARD}});
    }
}
