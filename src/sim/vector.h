/* Arithmetic on vectors of doubles, and poses. Contacts are found in doubles, so that a normal is still exact
 * a micrometre from a wall a kilometre long. */
#ifndef DIO_SIM_VECTOR_H
#define DIO_SIM_VECTOR_H

#include <diorama/collision.h>

#define DIO_D3_UP ((dio_dvec3){0, 1, 0})

static inline dio_dvec3 dio_d3(dio_vec3 v) {
    return (dio_dvec3){v.x, v.y, v.z};
}

static inline dio_vec3 dio_d3_narrow(dio_dvec3 v) {
    return (dio_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dio_dvec3 dio_d3_add(dio_dvec3 a, dio_dvec3 b) {
    return (dio_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dio_dvec3 dio_d3_sub(dio_dvec3 a, dio_dvec3 b) {
    return (dio_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dio_dvec3 dio_d3_scale(dio_dvec3 v, double scale) {
    return (dio_dvec3){v.x * scale, v.y * scale, v.z * scale};
}

/* a + b * scale */
static inline dio_dvec3 dio_d3_add_scaled(dio_dvec3 a, dio_dvec3 b, double scale) {
    return dio_d3_add(a, dio_d3_scale(b, scale));
}

static inline double dio_d3_dot(dio_dvec3 a, dio_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_dvec3 dio_d3_cross(dio_dvec3 a, dio_dvec3 b) {
    return (dio_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dio_d3_length(dio_dvec3 v) {
    return sqrt(dio_d3_dot(v, v));
}

/* The zero vector stays zero. */
static inline dio_dvec3 dio_d3_normalize(dio_dvec3 v) {
    double length = dio_d3_length(v);
    return length > 0 ? dio_d3_scale(v, 1 / length) : v;
}

/* `v` without its height. */
static inline dio_dvec3 dio_d3_level(dio_dvec3 v) {
    return (dio_dvec3){v.x, 0, v.z};
}

static inline bool dio_d3_finite(dio_dvec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool dio_vec3_finite(dio_vec3 v) {
    return dio_d3_finite(dio_d3(v));
}

/* ---- Poses ---- */

/* A rotation, as the places that it takes the three axes to. */
typedef struct dio_axes {
    dio_dvec3 x, y, z;
} dio_axes;

/* The quaternion need not be of unit length, and zero means no rotation. */
static inline dio_axes dio_axes_of(dio_quat rotation) {
    double x = rotation.x;
    double y = rotation.y;
    double z = rotation.z;
    double w = rotation.w;
    double squared = x * x + y * y + z * z + w * w;
    double s = squared > 0 ? 2 / squared : 0;
    return (dio_axes){
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
    };
}

static inline dio_dvec3 dio_axes_to_world(const dio_axes *axes, dio_dvec3 v) {
    return dio_d3_add_scaled(dio_d3_add_scaled(dio_d3_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

static inline dio_dvec3 dio_axes_to_local(const dio_axes *axes, dio_dvec3 v) {
    return (dio_dvec3){dio_d3_dot(axes->x, v), dio_d3_dot(axes->y, v), dio_d3_dot(axes->z, v)};
}

static inline bool dio_pose_finite(dio_pose pose) {
    dio_quat q = pose.rotation;
    return dio_d3_finite(pose.position) && isfinite(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

static inline bool dio_pose_equal(dio_pose a, dio_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z &&
           a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

#endif
