/* Colours and vectors in JSON. */
#include "base/json.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

dio_color dio_json_color(const dio_json *at, const char *key, dio_color fallback) {
    const char *text = dio_json_string(at, key, NULL);
    if (!text) {
        return fallback;
    }
    uint32_t hex;
    if (!dio_color_parse(text, &hex)) {
        dio_json_invalid(at, key, "\"%.40s\" is not a colour such as \"#d9a066\"", text);
        return fallback;
    }
    return dio_srgb(hex);
}

static double read_axis(const dio_json *at, const char *key, double fallback) {
    double value = dio_json_number(at, key, fallback);
    return fabs(value) <= FLT_MAX || dio_json_invalid(at, key, "the number is too large") ? value : fallback;
}

dio_dvec3 dio_json_dvec3(const dio_json *at, const char *key, dio_dvec3 fallback) {
    dio_json vector = key ? dio_json_member(at, key) : *at;
    dio_json_type type = dio_json_get_type(&vector);
    if (type == DIO_JSON_OBJECT) {
        double x = read_axis(&vector, "x", fallback.x);
        double y = read_axis(&vector, "y", fallback.y);
        return (dio_dvec3){x, y, read_axis(&vector, "z", fallback.z)};
    }
    double axes[3] = {fallback.x, fallback.y, fallback.z};
    if (type == DIO_JSON_ARRAY && dio_json_length(&vector) == 3) {
        dio_json_each (item, &vector) {
            axes[item.index] = read_axis(&item, NULL, axes[item.index]);
        }
    } else if (type != DIO_JSON_ABSENT) {
        dio_json_invalid(&vector, NULL, "expected {\"x\", \"y\", \"z\"} or a list of three numbers");
    }
    return (dio_dvec3){axes[0], axes[1], axes[2]};
}

dio_vec3 dio_json_vec3(const dio_json *at, const char *key, dio_vec3 fallback) {
    const dio_dvec3 origin = {0};
    return dio_dvec3_delta(dio_json_dvec3(at, key, dio_dvec3_offset(origin, fallback)), origin);
}
