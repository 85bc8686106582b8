/* Reads JSON into typed values, reporting each mismatch under its JSON pointer; and writes it.
 *
 * Getters never stop the caller: a value that is absent or wrong gives the fallback, and a wrong one is
 * also added to the report. One pass over a document therefore lists all of its problems, and there is one
 * place to check: dio_report_passed(root.report, &error) at the end. */
#ifndef DIORAMA_JSON_H
#define DIORAMA_JSON_H

#include <diorama/buffer.h>
#include <diorama/math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Reading ---- */

/* A place in a document. It points at its parent, which must outlive it. */
typedef struct dio_json {
    const struct cJSON *value; /* NULL when the member is absent or null */
    const struct dio_json *parent;
    const char *key; /* NULL for an array element */
    uint32_t index;
    dio_report *report;
} dio_json;

typedef struct dio_document dio_document;

/* Parses UTF-8 or UTF-16 text, which need not outlive the call. `name` is for messages. NULL only when memory
 * is out: text that is not JSON gives a root without a value, and says why in its report. */
dio_document *dio_document_parse(const char *name, dio_bytes text);
void dio_document_destroy(dio_document *document);

/* It, its report and every string read from it last as long as the document. */
const dio_json *dio_document_root(const dio_document *document);

typedef enum dio_json_type {
    DIO_JSON_ABSENT, /* or null */
    DIO_JSON_BOOL,
    DIO_JSON_NUMBER,
    DIO_JSON_STRING,
    DIO_JSON_ARRAY,
    DIO_JSON_OBJECT,
} dio_json_type;

dio_json_type dio_json_get_type(const dio_json *at);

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

/* True if `root` is an object whose "version" is `version`. Otherwise reports it. */
bool dio_json_check_version(const dio_json *root, int version);

/* Warns of each member that is neither among the NULL-terminated `keys` nor "note", which is for comments. */
void dio_json_check_keys(const dio_json *object, const char *const *keys);

uint32_t dio_json_length(const dio_json *array);
dio_json dio_json_first(const dio_json *container);
void dio_json_next(dio_json *item); /* past the end, it has no value */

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

/* The position of a string among the NULL-terminated `choices`. */
int dio_json_choice(const dio_json *at, const char *key, const char *const *choices, int fallback);

/* Reads exactly `count` numbers. Returns false and leaves `values` alone if the member is absent or has
 * another length. */
bool dio_json_floats(const dio_json *at, const char *key, float *values, uint32_t count);

/* "#rrggbb" or "#rgb", as linear light. */
dio_color dio_json_color(const dio_json *at, const char *key, dio_color fallback);

/* [x, y, z] or {"x", "y", "z"}. A member that the object leaves out keeps the fallback's value. */
dio_vec3 dio_json_vec3(const dio_json *at, const char *key, dio_vec3 fallback);
dio_dvec3 dio_json_dvec3(const dio_json *at, const char *key, dio_dvec3 fallback);

/* ---- Writing compact JSON, front to back. `key` is NULL inside arrays and at the top ---- */

/* A zeroed writer is ready. */
typedef struct dio_json_writer {
    dio_buffer out;
    bool needs_comma;
} dio_json_writer;

/* `bracket` is '{' or '[' to open, and '}' or ']' to close. */
void dio_json_open(dio_json_writer *json, const char *key, char bracket);
void dio_json_close(dio_json_writer *json, char bracket);

/* NULL text and numbers that are not finite are written as null. */
void dio_json_write_string(dio_json_writer *json, const char *key, const char *text);
void dio_json_write_number(dio_json_writer *json, const char *key, double value);
void dio_json_write_float(dio_json_writer *json, const char *key, float value);
void dio_json_write_floats(dio_json_writer *json, const char *key, const float *values, size_t count);
void dio_json_write_bool(dio_json_writer *json, const char *key, bool value);

/* Sixteen hexadecimal digits in a string, because a JSON number cannot hold 64 bits. */
void dio_json_write_hash(dio_json_writer *json, const char *key, uint64_t hash);

/* Text that is JSON already. */
void dio_json_write_raw(dio_json_writer *json, const char *key, const char *text);

/* A value from a document, with all that it holds. */
void dio_json_write_value(dio_json_writer *json, const char *key, const dio_json *value);

/* Ends the text with a newline and hands it over, for dio_free. NULL if memory ran out on the way. */
char *dio_json_finish(dio_json_writer *json);

#ifdef __cplusplus
}
#endif

#endif
