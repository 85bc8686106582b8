/* Reads JSON into typed values, and reports each mismatch under its JSON pointer.
 *
 * Getters never stop the caller: a value that is absent or wrong gives the fallback, and a wrong one is
 * also added to the report. One pass over a document therefore lists all of its problems. */
#ifndef DIO_BASE_JSON_H
#define DIO_BASE_JSON_H

#include "base/arena.h"
#include "base/buffer.h"

#define DIO_JSON_MAX_NESTING 256
#define DIO_NONE UINT32_MAX

/* A place in a document. It points at its parent, which must outlive it. */
typedef struct dio_json {
    const struct cJSON *value; /* NULL when the member is absent or null */
    const struct dio_json *parent;
    const char *key; /* NULL for an array element */
    uint32_t index;
    dio_report *report;
} dio_json;

/* Parses UTF-8 or UTF-16 text into `arena`. A failure is reported and leaves `.value` NULL. */
dio_json dio_json_parse(dio_bytes text, dio_arena *arena, dio_report *report);

DIO_PRINTF(4)
void dio_json_problem(const dio_json *at, dio_severity severity, dio_status status, const char *format, ...);

/* Reports a broken rule at `at` or, when `key` is not NULL, at that member. Returns false. */
DIO_PRINTF(3) bool dio_json_invalid(const dio_json *at, const char *key, const char *format, ...);

/* A member of any type; one that must be an object; one that must be an array. */
dio_json dio_json_member(const dio_json *object, const char *key);
dio_json dio_json_object(const dio_json *object, const char *key);
dio_json dio_json_array(const dio_json *object, const char *key);

/* True if the member is present. Otherwise reports that it is required. */
bool dio_json_require(const dio_json *object, const char *key);

/* True if `at` is an object. Otherwise reports it. */
bool dio_json_expect_object(const dio_json *at);

uint32_t dio_json_length(const dio_json *array);
dio_json dio_json_first(const dio_json *container);
void dio_json_next(dio_json *item);

/* Visits the elements of an array or the members of an object. */
#define dio_json_each(item, container)                                                                       \
    for (dio_json item = dio_json_first(container); (item).value; dio_json_next(&(item)))

/* Each getter reads the member `key` of `at`, or `at` itself when `key` is NULL. */
const char *dio_json_string(const dio_json *at, const char *key, const char *fallback);
bool dio_json_bool(const dio_json *at, const char *key, bool fallback);
double dio_json_number(const dio_json *at, const char *key, double fallback);
float dio_json_float(const dio_json *at, const char *key, float fallback);

/* A whole number from 0 to `max`. 1.0 counts as whole. */
uint64_t dio_json_uint(const dio_json *at, const char *key, uint64_t max, uint64_t fallback);

/* An index into a list of `count` things called `list`, or DIO_NONE. */
uint32_t dio_json_index(const dio_json *at, const char *key, uint32_t count, const char *list);

/* The position of a string among the NULL-terminated `choices`. */
int dio_json_choice(const dio_json *at, const char *key, const char *const *choices, int fallback);

/* Reads exactly `count` numbers. Returns false and leaves `values` alone if the member is absent or has
 * another length. */
bool dio_json_floats(const dio_json *at, const char *key, float *values, uint32_t count);

#endif
