/* The head and its features. Places on it are degrees to the figure's left and up, and metres off the skin.
 */
#include "base/memory.h"
#include "figure/sculpt.h"

enum {
    HEAD_SIDES = 24,
    PATCH_SIDES = 16,
};

/* An oval that lies on the skin, slightly domed. */
typedef struct patch {
    figure_finish finish;
    dio_vec3 center;
    dio_vec2 radii;
    float smile;      /* degrees by which its sides curl up */
    float top_height; /* of its upper half, as a share of the lower's */
    float top_shade;
} patch;

/* clang-format off */
#define EYE(paint) {paint, BONE_EYES, true}

static const patch PATCHES[] = {
    {EYE(PAINT_INK),       {25, -5.8f, 0.0015f},    {11.6f, 11.8f}, 0, 1, 1}, /* shows above, as the lashes */
    {EYE(PAINT_EYE_WHITE), {24.3f, -8, 0.003f},     {10.8f, 11.2f}, 0, 1, 0.8f},
    {EYE(PAINT_IRIS),      {22.9f, -7.9f, 0.005f},  {8.8f, 11.4f},  0, 1, 0.04f},
    {EYE(PAINT_INK),       {22.6f, -6, 0.007f},     {5.6f, 7.2f},   0, 1, 1},
    /* Both glints come from one light, so they are not mirror images. */
    {{PAINT_EYE_WHITE, BONE_EYES}, {19.8f, -2.6f, 0.01f},  {2.9f, 3.2f}, 0, 1, 1},
    {{PAINT_EYE_WHITE, BONE_EYES}, {-25.6f, -2.6f, 0.01f}, {2.9f, 3.2f}, 0, 1, 1},
    {{PAINT_MOUTH, BONE_MOUTH},  {0, -29.5f, 0.002f}, {13.5f, 7.2f}, 3.4f, 0.02f, 0.6f},
    {{PAINT_TONGUE, BONE_MOUTH}, {0, -34.4f, 0.004f}, {6, 2},        0.4f, 1, 1},
};

static const figure_strand STROKES[] = {
    /* A closed lid, which the eye hides until it shrinks away. */
    {{PAINT_INK, BONE_HEAD, true}, TAPER_STROKE, {{33.5f, -7, 0.001f}, {24, -14, 0.001f}, {15, -7.5f, 0.001f}},
     0.0085f, 0.001f, 1},
    {{PAINT_BROW, BONE_HEAD, true}, TAPER_STROKE, {{13.5f, 13, 0.003f}, {25, 17, 0.006f}, {36, 10.5f, 0.002f}},
     0.0125f, 0.009f, 1},
};

static const figure_blob BLOBS[] = {
    {{PAINT_BLUSH, BONE_HEAD}, 10, {0, 1.297f, 0.243f}, {0.032f, 0.024f, 0.03f}},
    {{PAINT_SKIN, BONE_HEAD, true}, 10, {0.272f, 1.325f, 0.005f}, {0.046f, 0.024f, 0.058f}, {82, 32, 0}},
    {{PAINT_BLUSH, BONE_HEAD, true}, 8, {0.283f, 1.325f, 0.014f}, {0.025f, 0.014f, 0.034f}, {82, 32, 0}},
};
/* clang-format on */

static void sculpt_skull(figure_sculptor *s) {
    static const float PITCHES[] = {-90, -68, -54, -43, -33, -24, -15, -5, 6, 18, 32, 48, 66, 90};
    for (size_t row = 0; row < DIO_COUNT(PITCHES); row++) {
        for (int i = 0; i < HEAD_SIDES; i++) {
            dio_vec3 bearing = dio_figure_bearing(360.0f * (float)i / HEAD_SIDES, PITCHES[row]);
            dio_vec3 on_left = {fabsf(bearing.x), bearing.y, bearing.z};
            float blush = dio_smoothstep(0.96f, 1, dio_vec3_dot(on_left, dio_figure_bearing(40, -24)));
            dio_color skin = dio_color_lerp(s->palette[PAINT_SKIN], s->palette[PAINT_BLUSH], blush);
            dio_figure_add_point(s, dio_figure_head_point(bearing, 0), skin);
        }
    }
    dio_figure_close_form(s, &(figure_finish){PAINT_SKIN, BONE_HEAD}, HEAD_SIDES);
}

static void sculpt_patch(figure_sculptor *s, const patch *p) {
    const float dome_metres = 0.0015f;
    uint32_t sides = p->radii.x > 3 ? PATCH_SIDES : PATCH_SIDES / 2;
    for (int reach = 1; reach >= 0; reach--) {
        for (uint32_t i = 0; i < sides; i++) {
            float angle = 2 * DIO_PI * (float)i / (float)sides;
            dio_vec2 at = {(float)reach * cosf(angle), (float)reach * sinf(angle)};
            float rise = at.y * p->radii.y * (at.y > 0 ? p->top_height : 1) + p->smile * at.x * at.x;
            dio_vec3 bearing = dio_figure_bearing(p->center.x + at.x * p->radii.x, p->center.y + rise);
            dio_figure_add_point(
                s, dio_figure_head_point(bearing, p->center.z + (reach ? 0 : dome_metres)),
                dio_figure_shade(s->palette[p->finish.paint], powf(p->top_shade, (at.y + 1) / 2)));
        }
    }
    dio_figure_close_form(s, &p->finish, sides);
}

void dio_figure_sculpt_face(figure_sculptor *s) {
    sculpt_skull(s);
    for (size_t i = 0; i < DIO_COUNT(PATCHES); i++) {
        sculpt_patch(s, &PATCHES[i]);
    }
    for (size_t i = 0; i < DIO_COUNT(STROKES); i++) {
        dio_figure_strand(s, &STROKES[i]);
    }
    for (size_t i = 0; i < DIO_COUNT(BLOBS); i++) {
        dio_figure_blob(s, &BLOBS[i]);
    }
}
