#include "base/json.h"

#include "base/text.h"

#include <cjson/cJSON.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum {
    CAUSE_BYTES = 768
};

static void append_pointer(dio_buffer *out, const dio_json *at) {
    if (!at->parent) {
        return;
    }
    append_pointer(out, at->parent);
    if (!at->key) {
        dio_buffer_format(out, "/%u", at->index);
        return;
    }
    dio_buffer_append_text(out, "/");
    for (const char *c = at->key; *c; c++) {
        if (*c == '~' || *c == '/') {
            dio_buffer_append_text(out, *c == '~' ? "~0" : "~1");
        } else {
            dio_buffer_append(out, (uint8_t)*c < ' ' ? "?" : c, 1);
        }
    }
}

static void add_problem(const dio_json *at, dio_severity severity, dio_status status, const char *format,
                        va_list arguments) {
    char cause[CAUSE_BYTES];
    dio_format_message(cause, sizeof cause, format, arguments);
    dio_buffer place = {0};
    append_pointer(&place, at);
    dio_report_add(at->report, severity, status, dio_buffer_text(&place), "%s", cause);
    dio_buffer_free(&place);
}

void dio_json_problem(const dio_json *at, dio_severity severity, dio_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(at, severity, status, format, arguments);
    va_end(arguments);
}

bool dio_json_invalid(const dio_json *at, const char *key, const char *format, ...) {
    dio_json member = {.parent = at, .key = key, .report = at->report};
    va_list arguments;
    va_start(arguments, format);
    add_problem(key ? &member : at, DIO_ERROR, DIO_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return false;
}

static const cJSON *find_member(const cJSON *object, const char *key) {
    if (!object || !(object->type & cJSON_Object)) {
        return NULL;
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        if (member->string[0] == key[0] && strcmp(member->string, key) == 0) {
            return member->type & cJSON_NULL ? NULL : member;
        }
    }
    return NULL;
}

static const char *type_name(int type) {
    return type & cJSON_Object   ? "an object"
           : type & cJSON_Array  ? "an array"
           : type & cJSON_String ? "a string"
           : type & cJSON_Number ? "a number"
           : type & cJSON_NULL   ? "null"
                                 : "true or false";
}

/* The value at `key` if it has one of the `types`. A value of another type is reported. */
static const cJSON *typed(const dio_json *at, const char *key, int types) {
    const cJSON *value = key ? find_member(at->value, key) : at->value;
    if (value && !(value->type & types)) {
        dio_json_invalid(at, key, "wrong type: expected %s, found %s", type_name(types),
                         type_name(value->type));
        return NULL;
    }
    return value;
}

dio_json_type dio_json_get_type(const dio_json *at) {
    int type = at->value ? at->value->type : cJSON_NULL;
    return type & cJSON_Object   ? DIO_JSON_OBJECT
           : type & cJSON_Array  ? DIO_JSON_ARRAY
           : type & cJSON_String ? DIO_JSON_STRING
           : type & cJSON_Number ? DIO_JSON_NUMBER
           : type & cJSON_NULL   ? DIO_JSON_ABSENT
                                 : DIO_JSON_BOOL;
}

dio_json dio_json_member(const dio_json *object, const char *key) {
    return (dio_json){find_member(object->value, key), object, key, 0, object->report};
}

dio_json dio_json_object(const dio_json *object, const char *key) {
    return (dio_json){typed(object, key, cJSON_Object), object, key, 0, object->report};
}

dio_json dio_json_array(const dio_json *object, const char *key) {
    return (dio_json){typed(object, key, cJSON_Array), object, key, 0, object->report};
}

bool dio_json_require(const dio_json *object, const char *key) {
    return find_member(object->value, key) || dio_json_invalid(object, key, "is required but missing");
}

bool dio_json_expect_object(const dio_json *at) {
    return typed(at, NULL, cJSON_Object) != NULL;
}

bool dio_json_check_version(const dio_json *root, int version) {
    if (!dio_json_expect_object(root) || !dio_json_require(root, "version")) {
        return false;
    }
    dio_json member = dio_json_member(root, "version");
    double found = dio_json_number(&member, NULL, version);
    if (found != version) {
        dio_json_problem(&member, DIO_ERROR, DIO_ERROR_UNSUPPORTED, "this is version %g, and only %d is read",
                         found, version);
    }
    return found == version;
}

uint32_t dio_json_length(const dio_json *array) {
    return (uint32_t)cJSON_GetArraySize(array->value);
}

dio_json dio_json_first(const dio_json *container) {
    const cJSON *first = container->value ? container->value->child : NULL;
    return (dio_json){first, container, first ? first->string : NULL, 0, container->report};
}

void dio_json_next(dio_json *item) {
    item->value = item->value ? item->value->next : NULL;
    item->key = item->value ? item->value->string : NULL;
    item->index++;
}

const char *dio_json_string(const dio_json *at, const char *key, const char *fallback) {
    const cJSON *value = typed(at, key, cJSON_String);
    return value ? value->valuestring : fallback;
}

bool dio_json_bool(const dio_json *at, const char *key, bool fallback) {
    const cJSON *value = typed(at, key, cJSON_True | cJSON_False);
    return value ? (value->type & cJSON_True) != 0 : fallback;
}

static double number_within(const dio_json *at, const char *key, double largest, double fallback) {
    const cJSON *value = typed(at, key, cJSON_Number);
    if (value && !(fabs(value->valuedouble) <= largest)) {
        dio_json_invalid(at, key, "the number is too large");
        return fallback;
    }
    return value ? value->valuedouble : fallback;
}

double dio_json_number(const dio_json *at, const char *key, double fallback) {
    return number_within(at, key, DBL_MAX, fallback);
}

float dio_json_float(const dio_json *at, const char *key, float fallback) {
    return (float)number_within(at, key, FLT_MAX, fallback);
}

uint64_t dio_json_uint(const dio_json *at, const char *key, uint64_t max, uint64_t fallback) {
    const cJSON *value = typed(at, key, cJSON_Number);
    if (!value) {
        return fallback;
    }
    double number = value->valuedouble;
    if (number < 0 || number != floor(number)) {
        dio_json_invalid(at, key, "expected a whole number that is not negative, found %g", number);
    } else if (number > (double)max || number >= 0x1p64) {
        dio_json member = key ? dio_json_member(at, key) : *at;
        dio_json_problem(&member, DIO_ERROR, DIO_ERROR_LIMIT, "%.0f is above the limit of %llu", number,
                         (unsigned long long)max);
    } else {
        return (uint64_t)number;
    }
    return fallback;
}

uint32_t dio_json_index(const dio_json *at, const char *key, uint32_t count, const char *list) {
    uint64_t index = dio_json_uint(at, key, DIO_NONE - 1, DIO_NONE);
    if (index != DIO_NONE && index >= count) {
        dio_json_invalid(at, key, "unresolved reference: index %u is out of range, as %s has %u",
                         (uint32_t)index, list, count);
        return DIO_NONE;
    }
    return (uint32_t)index;
}

int dio_json_choice(const dio_json *at, const char *key, const char *const *choices, int fallback) {
    const char *text = dio_json_string(at, key, NULL);
    if (!text) {
        return fallback;
    }
    int choice = dio_text_find(choices, text);
    if (choice >= 0) {
        return choice;
    }
    dio_buffer list = {0};
    dio_text_join(choices, &list);
    dio_json_invalid(at, key, "\"%.100s\" is not one of %s", text, dio_buffer_text(&list));
    dio_buffer_free(&list);
    return fallback;
}

void dio_json_check_keys(const dio_json *object, const char *const *keys) {
    dio_json_each (member, object) {
        if (member.key && dio_text_find(keys, member.key) < 0 && strcmp(member.key, "note") != 0) {
            dio_buffer list = {0};
            dio_text_join(keys, &list);
            dio_json_problem(&member, DIO_WARNING, DIO_ERROR_INVALID, "unknown key, ignored; there are %s",
                             dio_buffer_text(&list));
            dio_buffer_free(&list);
        }
    }
}

bool dio_json_floats(const dio_json *at, const char *key, float *values, uint32_t count) {
    dio_json array = key ? dio_json_member(at, key) : *at;
    if (!typed(&array, NULL, cJSON_Array)) {
        return false;
    }
    if (dio_json_length(&array) != count) {
        return dio_json_invalid(&array, NULL, "expected %u numbers, found %u", count,
                                dio_json_length(&array));
    }
    dio_json_each (item, &array) {
        values[item.index] = dio_json_float(&item, NULL, 0);
    }
    return true;
}
