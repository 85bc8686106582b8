#include "base/affine.h"
#include "base/slerp.h"

#include <stdlib.h>
#include <string.h>

static double lesser(double a, double b) {
    return b < a ? b : a;
}

static double greater(double a, double b) {
    return b > a ? b : a;
}

dio_bounds dio_bounds_union(dio_bounds a, dio_bounds b) {
    return (dio_bounds){
        {lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
        {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)},
    };
}

dio_quat dio_quat_axis_angle(dio_vec3 axis, float angle) {
    dio_vec3 v = dio_vec3_scale(dio_vec3_normalize(axis), dio_sin(angle / 2));
    return (dio_quat){v.x, v.y, v.z, dio_cos(angle / 2)};
}

dio_quat dio_quat_look(dio_vec3 forward, dio_vec3 up) {
    const float parallel = 1e-5f;
    dio_vec3 z = dio_vec3_normalize(dio_vec3_scale(forward, -1));
    if (dio_vec3_length(z) == 0) {
        return DIO_QUAT_IDENTITY;
    }
    dio_vec3 x = dio_vec3_cross(dio_vec3_normalize(up), z);
    if (dio_vec3_length(x) < parallel) {
        x = dio_vec3_cross(fabsf(z.y) > 0.5f ? (dio_vec3){0, 0, -z.y} : (dio_vec3){0, 1, 0}, z);
    }
    x = dio_vec3_normalize(x);
    dio_vec3 y = dio_vec3_cross(z, x);
    dio_affine basis = {{{x.x, y.x, z.x, 0}, {x.y, y.y, z.y, 0}, {x.z, y.z, z.z, 0}}};
    return dio_f4_to_quat(dio_affine_to_trs(&basis).rotation);
}

dio_quat dio_quat_mul(dio_quat a, dio_quat b) {
    return (dio_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

dio_quat dio_quat_normalize(dio_quat q) {
    return dio_f4_to_quat(dio_f4_unit_quat(dio_f4_from_quat(q)));
}

dio_quat dio_quat_slerp(dio_quat a, dio_quat b, float t) {
    dio_slerp_series series;
    dio_slerp_prepare(&series, t);
    return dio_f4_to_quat(dio_slerp(&series, dio_f4_from_quat(a), dio_f4_from_quat(b)));
}

dio_vec3 dio_quat_rotate(dio_quat q, dio_vec3 v) {
    dio_vec3 axis = {q.x, q.y, q.z};
    dio_vec3 twice_cross = dio_vec3_scale(dio_vec3_cross(axis, v), 2);
    return dio_vec3_add(dio_vec3_add_scaled(v, twice_cross, q.w), dio_vec3_cross(axis, twice_cross));
}

static float srgb_to_linear(uint32_t byte) {
    float value = (float)(byte & 0xFF) / 255;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

dio_color dio_srgb(uint32_t hex) {
    return (dio_color){srgb_to_linear(hex >> 16), srgb_to_linear(hex >> 8), srgb_to_linear(hex)};
}

bool dio_color_parse(const char *text, uint32_t *hex) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1]) {
        return false;
    }
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    *hex = digits == 6 ? value : ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    return true;
}
