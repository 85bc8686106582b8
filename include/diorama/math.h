/* Vectors, rotations and colours, passed by value. Y is up, axes are right-handed, lengths are metres and
 * angles are radians. */
#ifndef DIORAMA_MATH_H
#define DIORAMA_MATH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_PI 3.14159265358979323846f
#define DIO_DEGREES (DIO_PI / 180.0f) /* 45 * DIO_DEGREES is in radians */

typedef struct dio_vec2 {
    float x, y;
} dio_vec2;

typedef struct dio_vec3 {
    float x, y, z;
} dio_vec3;

typedef struct dio_vec4 {
    float x, y, z, w;
} dio_vec4;

/* A place in the world: exact to well under a millimetre across a planet. */
typedef struct dio_dvec3 {
    double x, y, z;
} dio_dvec3;

typedef struct dio_quat {
    float x, y, z, w;
} dio_quat;

/* Linear light, not sRGB. Values above 1 are allowed. */
typedef struct dio_color {
    float r, g, b;
} dio_color;

/* An axis-aligned box in the world. Empty when min.x > max.x. */
typedef struct dio_bounds {
    dio_dvec3 min, max;
} dio_bounds;

typedef struct dio_ray {
    dio_dvec3 origin;
    dio_vec3 direction;
} dio_ray;

#define DIO_QUAT_IDENTITY ((dio_quat){0, 0, 0, 1})
#define DIO_BOUNDS_EMPTY ((dio_bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline float dio_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float dio_maxf(float a, float b) {
    return a > b ? a : b;
}

/* NaN clamps to `low`. */
static inline float dio_clamp(float value, float low, float high) {
    return dio_minf(dio_maxf(value, low), high);
}

static inline float dio_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline float dio_smoothstep(float from, float to, float value) {
    float t = dio_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline dio_vec3 dio_vec3_add(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dio_vec3 dio_vec3_sub(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dio_vec3 dio_vec3_scale(dio_vec3 v, float scale) {
    return (dio_vec3){v.x * scale, v.y * scale, v.z * scale};
}

/* a + b * scale */
static inline dio_vec3 dio_vec3_add_scaled(dio_vec3 a, dio_vec3 b, float scale) {
    return dio_vec3_add(a, dio_vec3_scale(b, scale));
}

static inline dio_vec3 dio_vec3_abs(dio_vec3 v) {
    return (dio_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline dio_vec3 dio_vec3_min(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){dio_minf(a.x, b.x), dio_minf(a.y, b.y), dio_minf(a.z, b.z)};
}

static inline dio_vec3 dio_vec3_max(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){dio_maxf(a.x, b.x), dio_maxf(a.y, b.y), dio_maxf(a.z, b.z)};
}

static inline float dio_vec3_dot(dio_vec3 a, dio_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_vec3 dio_vec3_cross(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float dio_vec3_length(dio_vec3 v) {
    return sqrtf(dio_vec3_dot(v, v));
}

/* The zero vector stays zero. */
static inline dio_vec3 dio_vec3_normalize(dio_vec3 v) {
    float length = dio_vec3_length(v);
    return length > 0 ? dio_vec3_scale(v, 1 / length) : v;
}

/* The place `offset` away from `place`. */
static inline dio_dvec3 dio_dvec3_offset(dio_dvec3 place, dio_vec3 offset) {
    return (dio_dvec3){place.x + offset.x, place.y + offset.y, place.z + offset.z};
}

/* a - b, subtracted before it is narrowed. */
static inline dio_vec3 dio_dvec3_delta(dio_dvec3 a, dio_dvec3 b) {
    return (dio_vec3){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

static inline bool dio_bounds_empty(dio_bounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

static inline dio_dvec3 dio_bounds_center(dio_bounds b) {
    return (dio_dvec3){(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2, (b.min.z + b.max.z) / 2};
}

/* Half the size along each axis. */
static inline dio_vec3 dio_bounds_extent(dio_bounds bounds) {
    return dio_vec3_scale(dio_dvec3_delta(bounds.max, bounds.min), 0.5f);
}

static inline dio_bounds dio_bounds_around(dio_dvec3 center, dio_vec3 extent) {
    return (dio_bounds){dio_dvec3_offset(center, dio_vec3_scale(extent, -1)),
                        dio_dvec3_offset(center, extent)};
}

dio_bounds dio_bounds_union(dio_bounds a, dio_bounds b);

/* Unlike the C library's, these give the same bits on every platform, so simulations use them. So do
 * dio_quat_axis_angle, dio_quat_mul, dio_quat_normalize and dio_quat_rotate. */
float dio_sin(float angle);
float dio_cos(float angle);
float dio_atan2(float y, float x);

/* The same direction, as an angle from -pi to pi. */
float dio_wrap_angle(float angle);

/* A turn of `angle` about `axis`, anticlockwise when the axis points at you. */
dio_quat dio_quat_axis_angle(dio_vec3 axis, float angle);

/* The rotation that turns -Z to `forward` and keeps +Y as near `up` as it can. */
dio_quat dio_quat_look(dio_vec3 forward, dio_vec3 up);

/* `b` first, then `a`. */
dio_quat dio_quat_mul(dio_quat a, dio_quat b);

/* The turn that undoes a unit quaternion. */
static inline dio_quat dio_quat_inverse(dio_quat q) {
    return (dio_quat){-q.x, -q.y, -q.z, q.w};
}

/* A zero quaternion becomes the identity. */
dio_quat dio_quat_normalize(dio_quat q);

/* Interpolates along the shorter arc at constant speed. */
dio_quat dio_quat_slerp(dio_quat a, dio_quat b, float t);
dio_vec3 dio_quat_rotate(dio_quat q, dio_vec3 v);

/* The colour that CSS writes as #RRGGBB, given as 0xRRGGBB. */
dio_color dio_srgb(uint32_t hex);

/* Reads "#RRGGBB" or "#RGB" as 0xRRGGBB. False for any other text. */
bool dio_color_parse(const char *text, uint32_t *hex);

static inline dio_color dio_color_scale(dio_color c, float scale) {
    return (dio_color){c.r * scale, c.g * scale, c.b * scale};
}

static inline dio_color dio_color_add(dio_color a, dio_color b) {
    return (dio_color){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline dio_color dio_color_lerp(dio_color a, dio_color b, float t) {
    return (dio_color){dio_lerp(a.r, b.r, t), dio_lerp(a.g, b.g, t), dio_lerp(a.b, b.b, t)};
}

#ifdef __cplusplus
}
#endif

#endif
