/* Writes compact JSON front to back. A zeroed writer is ready. `key` is NULL inside arrays and at the top. */
#ifndef DIO_BASE_JSON_WRITER_H
#define DIO_BASE_JSON_WRITER_H

#include "base/buffer.h"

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

/* Ends the text with a newline and hands it over, for dio_free. NULL if memory ran out on the way. */
char *dio_json_finish(dio_json_writer *json);

#endif
