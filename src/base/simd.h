/* Four-wide vectors. The compiler turns them into SSE, NEON or wasm SIMD from this one source. */
#ifndef DIO_BASE_SIMD_H
#define DIO_BASE_SIMD_H

#include <diorama/math.h>

#include <string.h>

typedef float dio_f4 __attribute__((vector_size(16)));
typedef int32_t dio_i4 __attribute__((vector_size(16))); /* comparisons give -1 or 0 in each lane */

#define DIO_SWIZZLE(v, x, y, z, w) __builtin_shufflevector(v, v, x, y, z, w)
#define DIO_LANE(v, lane) DIO_SWIZZLE(v, lane, lane, lane, lane)

static inline dio_f4 dio_f4_splat(float value) {
    return (dio_f4){value, value, value, value};
}

static inline dio_f4 dio_f4_load(const float *unaligned) {
    dio_f4 v;
    memcpy(&v, unaligned, sizeof v);
    return v;
}

static inline void dio_f4_store(float *unaligned, dio_f4 v) {
    memcpy(unaligned, &v, sizeof v);
}

static inline dio_f4 dio_f4_from_vec3(dio_vec3 v, float w) {
    return (dio_f4){v.x, v.y, v.z, w};
}

static inline dio_vec3 dio_f4_to_vec3(dio_f4 v) {
    return (dio_vec3){v[0], v[1], v[2]};
}

static inline dio_f4 dio_f4_from_quat(dio_quat q) {
    return (dio_f4){q.x, q.y, q.z, q.w};
}

static inline dio_quat dio_f4_to_quat(dio_f4 v) {
    return (dio_quat){v[0], v[1], v[2], v[3]};
}

/* `v`, with the lane 1 of `other`. */
static inline dio_f4 dio_f4_with_y(dio_f4 v, dio_f4 other) {
    return __builtin_shufflevector(v, other, 0, 5, 2, 3);
}

static inline dio_f4 dio_f4_select(dio_i4 mask, dio_f4 when_set, dio_f4 otherwise) {
    return (dio_f4)((mask & (dio_i4)when_set) | (~mask & (dio_i4)otherwise));
}

static inline dio_f4 dio_f4_min(dio_f4 a, dio_f4 b) {
    return dio_f4_select(a < b, a, b);
}

static inline dio_f4 dio_f4_max(dio_f4 a, dio_f4 b) {
    return dio_f4_select(a > b, a, b);
}

static inline dio_f4 dio_f4_abs(dio_f4 v) {
    return (dio_f4)((dio_i4)v & INT32_MAX);
}

/* GCC 12 does not reliably join the four roots into one instruction. */
static inline dio_f4 dio_f4_sqrt(dio_f4 v) {
#ifdef __SSE__
    return __builtin_ia32_sqrtps(v);
#else
    return (dio_f4){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
#endif
}

/* `v`, negated in each lane where `sign` is negative. */
static inline dio_f4 dio_f4_flip(dio_f4 v, dio_f4 sign) {
    return (dio_f4)((dio_i4)v ^ ((dio_i4)sign & INT32_MIN));
}

/* The four-lane dot product, in every lane. */
static inline dio_f4 dio_f4_dot(dio_f4 a, dio_f4 b) {
    dio_f4 product = a * b;
    dio_f4 pairs = product + DIO_SWIZZLE(product, 1, 0, 3, 2);
    return pairs + DIO_SWIZZLE(pairs, 2, 3, 0, 1);
}

/* The sums of the lanes of a, b and c, in lanes 0, 1 and 2. */
static inline dio_f4 dio_f4_sums(dio_f4 a, dio_f4 b, dio_f4 c) {
    dio_f4 ab = __builtin_shufflevector(a, b, 0, 4, 1, 5) + __builtin_shufflevector(a, b, 2, 6, 3, 7);
    dio_f4 cc = c + DIO_SWIZZLE(c, 2, 3, 0, 1);
    return __builtin_shufflevector(ab, cc, 0, 1, 4, 4) + __builtin_shufflevector(ab, cc, 2, 3, 5, 5);
}

/* A quaternion scaled to unit length. Zero becomes the identity. */
static inline dio_f4 dio_f4_unit_quat(dio_f4 q) {
    float squared = dio_f4_dot(q, q)[0];
    return squared > 0 ? q * (1 / sqrtf(squared)) : (dio_f4){0, 0, 0, 1};
}

#endif
