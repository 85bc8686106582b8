#include "figure/sculpt.h"

#include "base/memory.h"

#include <assert.h>

#define HEAD_CENTER ((dio_vec3){0, 1.375f, 0.01f})
#define HEAD_RADII ((dio_vec3){0.258f, 0.245f, 0.236f})
#define HEAD_EXPONENT 2.4f /* 2 would be an ellipsoid */
#define CHEEK_METRES 0.016f

enum {
    STRAND_ROWS = 7,
    STRAND_SIDES = 6,
    THIN_STRAND_SIDES = 4,
};

const char *const DIO_FIGURE_MATERIALS[] = {"tunic", "scarf", "body"};

dio_color dio_figure_shade(dio_color color, float shade) {
    return (dio_color){color.r * powf(shade, 0.85f), color.g * shade, color.b * powf(shade, 1.1f)};
}

void dio_figure_add_point(figure_sculptor *s, dio_vec3 position, dio_color color) {
    assert(s->count < FIGURE_MOST_POINTS);
    s->points[s->count++] = (figure_point){position, color};
}

void dio_figure_close_form(figure_sculptor *s, const figure_finish *finish, uint32_t columns) {
    assert(columns > 0);
    dio_grid_point grid[FIGURE_MOST_POINTS];
    for (int side = LEFT; side <= (finish->paired ? RIGHT : LEFT); side++) {
        for (uint32_t i = 0; i < s->count; i++) {
            figure_point p = {s->points[i].position, s->points[i].color, finish->bone, finish->bone};
            if (finish->rule) {
                finish->rule(&p);
            }
            grid[i] = (dio_grid_point){p.position, p.color, dio_figure_bone_name(figure_sided(p.bone, side)),
                                       dio_figure_bone_name(figure_sided(p.other_bone, side)), p.share};
        }
        dio_piece piece = {"figure", DIO_FIGURE_MATERIALS[DIO_MIN(finish->paint, PAINT_SKIN)],
                           .scale = {side == RIGHT ? -1 : 1, 1, 1}, .joint = dio_figure_bone_name(BONE_ROOT)};
        dio_builder_grid(s->builder, &piece, &(dio_grid_desc){grid, columns, s->count / columns, true});
    }
    s->count = 0;
}

/* A point of the unit circle, from +Y toward +X, pushed out toward the square round it. */
static dio_vec2 round_square(float turns, float squareness) {
    dio_vec2 p = {sinf(2 * DIO_PI * turns), cosf(2 * DIO_PI * turns)};
    float exponent = 2 / (1 - 0.9f * squareness);
    float radius = powf(powf(fabsf(p.x), exponent) + powf(fabsf(p.y), exponent), -1 / exponent);
    return (dio_vec2){p.x * radius, p.y * radius};
}

void dio_figure_stack(figure_sculptor *s, const figure_stack *stack) {
    for (const figure_ring *ring = stack->rings; ring < stack->rings + FIGURE_MOST_RINGS && ring->shade > 0;
         ring++) {
        for (uint32_t i = 0; i < stack->sides; i++) {
            dio_vec2 p = round_square((float)i / (float)stack->sides, stack->squareness);
            dio_figure_add_point(
                s, (dio_vec3){stack->x + p.x * ring->width, ring->y, ring->z + p.y * ring->depth},
                dio_figure_shade(s->palette[stack->finish.paint], ring->shade));
        }
    }
    dio_figure_close_form(s, &stack->finish, stack->sides);
}

void dio_figure_blob(figure_sculptor *s, const figure_blob *blob) {
    uint32_t bands = blob->sides / 2;
    for (uint32_t row = 0; row <= bands; row++) {
        dio_vec2 slice = round_square(0.5f - 0.5f * (float)row / (float)bands, blob->squareness);
        float girth = row % bands == 0 ? 0 : slice.x;
        for (uint32_t i = 0; i < blob->sides; i++) {
            dio_vec2 p = round_square((float)i / (float)blob->sides, blob->squareness);
            dio_vec3 local = {p.x * girth * blob->radii.x, slice.y * blob->radii.y,
                              p.y * girth * blob->radii.z};
            dio_figure_add_point(s,
                                 dio_vec3_add(blob->center, dio_quat_rotate(figure_turn(blob->turn), local)),
                                 dio_figure_shade(s->palette[blob->finish.paint], 0.9f + 0.1f * slice.y));
        }
    }
    dio_figure_close_form(s, &blob->finish, blob->sides);
}

dio_vec3 dio_figure_bearing(float yaw, float pitch) {
    if (fabsf(pitch) == 90) {
        return (dio_vec3){0, pitch / 90, 0}; /* exactly, so that a row of these is one point */
    }
    return dio_quat_rotate(figure_turn((dio_vec3){-pitch, yaw, 0}), (dio_vec3){0, 0, 1});
}

dio_vec3 dio_figure_head_point(dio_vec3 bearing, float lift) {
    dio_vec3 d = dio_vec3_abs(bearing);
    float sum = powf(d.x / HEAD_RADII.x, HEAD_EXPONENT) + powf(d.y / HEAD_RADII.y, HEAD_EXPONENT) +
                powf(d.z / HEAD_RADII.z, HEAD_EXPONENT);
    float toward_cheek = dio_vec3_dot((dio_vec3){d.x, bearing.y, bearing.z}, dio_figure_bearing(50, -24));
    float toward_nape = dio_vec3_dot(bearing, dio_figure_bearing(180, -50));
    float swell = CHEEK_METRES *
                  (dio_smoothstep(0.75f, 1.05f, toward_cheek) - 2 * dio_smoothstep(0.5f, 1, toward_nape));
    return dio_vec3_add_scaled(HEAD_CENTER, bearing, powf(sum, -1 / HEAD_EXPONENT) + swell + lift);
}

static bool lies_on_head(const figure_strand *strand) {
    return dio_vec3_length(strand->facing) == 0;
}

/* The point of a strand's quadratic Bezier curve at `t`, and the way that its flat side faces there. */
static dio_vec3 strand_point(const figure_strand *strand, float t, dio_vec3 *facing) {
    const float weights[] = {(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
    dio_vec3 point = {0};
    dio_vec3 bearing = {0};
    for (int i = 0; i < 3; i++) {
        point = dio_vec3_add_scaled(point, strand->path[i], weights[i]);
        bearing = dio_vec3_add_scaled(bearing, dio_figure_bearing(strand->path[i].x, strand->path[i].y),
                                      weights[i]);
    }
    *facing = dio_vec3_normalize(lies_on_head(strand) ? bearing : strand->facing);
    return lies_on_head(strand) ? dio_figure_head_point(*facing, point.z) : point;
}

void dio_figure_strand(figure_sculptor *s, const figure_strand *strand) {
    /* For each row: how far along it is, its girth, and its shade. */
    static const dio_vec3 TAPERS[][STRAND_ROWS] = {
        [TAPER_LOCK] = {{0, 0, 0.7f},
                        {0.1f, 0.62f, 0.8f},
                        {0.3f, 0.95f, 1.1f},
                        {0.5f, 1, 1.2f},
                        {0.7f, 0.82f, 1},
                        {0.87f, 0.47f, 0.88f},
                        {1, 0, 0.8f}},
        [TAPER_STROKE] = {{0, 0, 1},
                          {0.05f, 0.75f, 1},
                          {0.26f, 1, 1},
                          {0.5f, 1, 1},
                          {0.74f, 0.88f, 1},
                          {0.95f, 0.58f, 1},
                          {1, 0, 1}},
        [TAPER_RIBBON] = {{0, 0, 0.6f},
                          {0.04f, 0.5f, 0.65f},
                          {0.25f, 0.7f, 0.85f},
                          {0.5f, 0.9f, 1},
                          {0.74f, 1, 1},
                          {0.86f, 0.75f, 1},
                          {1, 0, 1}},
    };
    uint32_t sides = strand->width < 0.02f ? THIN_STRAND_SIDES : STRAND_SIDES;
    for (const dio_vec3 *row = TAPERS[strand->taper]; row < TAPERS[strand->taper] + STRAND_ROWS; row++) {
        dio_vec3 facing;
        dio_vec3 ahead = strand_point(strand, row->x + 0.01f, &facing);
        dio_vec3 center = strand_point(strand, row->x, &facing);
        dio_vec3 along = dio_vec3_normalize(dio_vec3_sub(ahead, center));
        dio_vec3 across = dio_vec3_normalize(dio_vec3_cross(along, facing));
        dio_vec3 out = dio_vec3_cross(across, along);
        for (uint32_t i = 0; i < sides; i++) {
            dio_vec2 p = round_square((float)i / (float)sides, 0);
            dio_vec3 point = dio_vec3_add_scaled(center, across, p.x * row->y * strand->width);
            float shade = strand->shade * row->z * (0.86f + 0.14f * p.y);
            dio_figure_add_point(s, dio_vec3_add_scaled(point, out, p.y * row->y * strand->depth),
                                 dio_figure_shade(s->palette[strand->finish.paint], shade));
        }
    }
    dio_figure_close_form(s, &strand->finish, sides);
}
