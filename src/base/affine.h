/* Transforms and boxes in vector registers. */
#ifndef DIO_BASE_AFFINE_H
#define DIO_BASE_AFFINE_H

#include "base/simd.h"

/* The top three rows of a 4x4 matrix, with the translation in lane 3. Shaders read the same layout. */
typedef struct dio_affine {
    dio_f4 rows[3];
} dio_affine;

/* Scale, then rotation, then translation. Lane 3 of translation and scale is unused. */
typedef struct dio_trs {
    dio_f4 translation;
    dio_f4 rotation;
    dio_f4 scale;
} dio_trs;

/* A box as its centre and half-size. Lane 3 is unused. A negative extent means empty. */
typedef struct dio_box {
    dio_f4 center;
    dio_f4 extent;
} dio_box;

/* A box being grown, by its corners. */
typedef struct dio_span {
    dio_f4 min;
    dio_f4 max;
} dio_span;

#define DIO_AFFINE_IDENTITY ((dio_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
#define DIO_TRS_IDENTITY ((dio_trs){{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}})
#define DIO_SPAN_EMPTY ((dio_span){dio_f4_splat(INFINITY), dio_f4_splat(-INFINITY)})

static inline dio_affine dio_affine_from_trs(const dio_trs *trs) {
    /* Signs come from adding and subtracting, since wasm builds each constant vector anew at every use. */
    dio_f4 q = trs->rotation;
    dio_f4 q2 = q + q;
    dio_f4 squares = q * q2;
    dio_f4 diagonal = 1 - DIO_SWIZZLE(squares, 1, 0, 0, 3) - DIO_SWIZZLE(squares, 2, 2, 1, 3);
    dio_f4 pairs = DIO_SWIZZLE(q, 0, 0, 1, 3) * DIO_SWIZZLE(q2, 2, 1, 2, 3); /* xz, xy, yz */
    dio_f4 turns = DIO_LANE(q, 3) * DIO_SWIZZLE(q2, 1, 2, 0, 3);             /* wy, wz, wx */
    dio_f4 sums = pairs + turns;
    dio_f4 differences = pairs - turns;
    dio_f4 x = __builtin_shufflevector(dio_f4_with_y(diagonal, differences), sums, 0, 1, 4, 4);
    dio_f4 y = __builtin_shufflevector(dio_f4_with_y(DIO_LANE(sums, 1), diagonal), differences, 0, 1, 6, 7);
    dio_f4 z = __builtin_shufflevector(dio_f4_with_y(differences, DIO_LANE(sums, 2)), diagonal, 0, 1, 6, 7);
    return (dio_affine){{
        __builtin_shufflevector(x * trs->scale, DIO_LANE(trs->translation, 0), 0, 1, 2, 7),
        __builtin_shufflevector(y * trs->scale, DIO_LANE(trs->translation, 1), 0, 1, 2, 7),
        __builtin_shufflevector(z * trs->scale, DIO_LANE(trs->translation, 2), 0, 1, 2, 7),
    }};
}

static inline dio_f4 dio_affine_mul_row(dio_f4 row, const dio_affine *b) {
    dio_f4 translation = (dio_f4)((dio_i4)row & (dio_i4){0, 0, 0, -1});
    return DIO_LANE(row, 0) * b->rows[0] + DIO_LANE(row, 1) * b->rows[1] +
           (DIO_LANE(row, 2) * b->rows[2] + translation);
}

/* `b` first, then `a`. */
static inline dio_affine dio_affine_mul(const dio_affine *a, const dio_affine *b) {
    return (dio_affine){{dio_affine_mul_row(a->rows[0], b), dio_affine_mul_row(a->rows[1], b),
                         dio_affine_mul_row(a->rows[2], b)}};
}

/* Transforms a point when lane 3 of `v` is 1, and a direction when it is 0. */
static inline dio_f4 dio_affine_apply(const dio_affine *m, dio_f4 v) {
    return dio_f4_sums(m->rows[0] * v, m->rows[1] * v, m->rows[2] * v);
}

static inline dio_vec3 dio_affine_point(const dio_affine *m, dio_vec3 point) {
    return dio_f4_to_vec3(dio_affine_apply(m, dio_f4_from_vec3(point, 1)));
}

/* Columns 0 to 2 are the transformed axes, and column 3 is the translation. */
static inline dio_vec3 dio_affine_column(const dio_affine *m, int column) {
    return (dio_vec3){m->rows[0][column], m->rows[1][column], m->rows[2][column]};
}

/* Negative when the transform mirrors. */
static inline float dio_affine_determinant(const dio_affine *m) {
    dio_vec3 cross = dio_vec3_cross(dio_f4_to_vec3(m->rows[1]), dio_f4_to_vec3(m->rows[2]));
    return dio_vec3_dot(dio_f4_to_vec3(m->rows[0]), cross);
}

/* The smallest axis-aligned box around a transformed one (Arvo, Graphics Gems, 1990). */
static inline dio_box dio_affine_box(const dio_affine *m, const dio_box *box) {
    dio_f4 center = __builtin_shufflevector(box->center, dio_f4_splat(1), 0, 1, 2, 4);
    dio_f4 extent = __builtin_shufflevector(box->extent, dio_f4_splat(0), 0, 1, 2, 4);
    dio_affine magnitudes = {{dio_f4_abs(m->rows[0]), dio_f4_abs(m->rows[1]), dio_f4_abs(m->rows[2])}};
    return (dio_box){dio_affine_apply(m, center), dio_affine_apply(&magnitudes, extent)};
}

static inline bool dio_box_is_empty(const dio_box *box) {
    return box->extent[0] < 0;
}

static inline void dio_span_add(dio_span *span, dio_f4 center, dio_f4 extent) {
    span->min = dio_f4_min(center - extent, span->min);
    span->max = dio_f4_max(center + extent, span->max);
}

static inline dio_box dio_span_box(const dio_span *span) {
    if (span->min[0] > span->max[0]) {
        return (dio_box){dio_f4_splat(0), dio_f4_splat(-1)};
    }
    return (dio_box){span->min * 0.5f + span->max * 0.5f, span->max * 0.5f - span->min * 0.5f};
}

/* From 16 numbers in glTF's column-major order. */
dio_affine dio_affine_from_columns(const float matrix[16]);

/* Splits a transform, dropping any shear. A mirror goes into the X scale. */
dio_trs dio_affine_to_trs(const dio_affine *m);

#endif
