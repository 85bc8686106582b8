#include "base/json_writer.h"

#include "base/text.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>

enum {
    FLOAT_DIGITS = 9,
    DOUBLE_DIGITS = 15,
    EXACT_DIGITS = 17
};

/* How much of the text's start is ASCII that needs no escape. */
static size_t plain_length(const char *text) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~' && text[length] != '"' && text[length] != '\\') {
        length++;
    }
    return length;
}

static void append_quoted(dio_buffer *out, const char *text) {
    dio_buffer_append_text(out, "\"");
    while (*text) {
        size_t length = plain_length(text);
        length = length ? length : dio_utf8_length(text);
        if (length == 0) {
            dio_buffer_append_text(out, "\\ufffd");
        } else if (*text == '"' || *text == '\\') {
            dio_buffer_format(out, "\\%c", *text);
        } else if ((uint8_t)*text < ' ') {
            dio_buffer_format(out, "\\u%04x", *text);
        } else {
            dio_buffer_append(out, text, length);
        }
        text += length ? length : 1;
    }
    dio_buffer_append_text(out, "\"");
}

static void begin_value(dio_json_writer *json, const char *key) {
    dio_buffer_append(&json->out, ",", json->needs_comma);
    if (key) {
        append_quoted(&json->out, key);
        dio_buffer_append_text(&json->out, ":");
    }
    json->needs_comma = true;
}

void dio_json_open(dio_json_writer *json, const char *key, char bracket) {
    begin_value(json, key);
    dio_buffer_append(&json->out, &bracket, 1);
    json->needs_comma = false;
}

void dio_json_close(dio_json_writer *json, char bracket) {
    dio_buffer_append(&json->out, &bracket, 1);
    json->needs_comma = true;
}

void dio_json_write_string(dio_json_writer *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text) {
        append_quoted(&json->out, text);
    } else {
        dio_buffer_append_text(&json->out, "null");
    }
}

static void write_digits(dio_json_writer *json, const char *key, double value, int digits) {
    begin_value(json, key);
    if (isfinite(value)) {
        dio_append_number(&json->out, value, digits);
    } else {
        dio_buffer_append_text(&json->out, "null");
    }
}

void dio_json_write_number(dio_json_writer *json, const char *key, double value) {
    write_digits(json, key, value, DOUBLE_DIGITS);
}

void dio_json_write_float(dio_json_writer *json, const char *key, float value) {
    write_digits(json, key, value, FLOAT_DIGITS);
}

void dio_json_write_floats(dio_json_writer *json, const char *key, const float *values, size_t count) {
    dio_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        dio_json_write_float(json, NULL, values[i]);
    }
    dio_json_close(json, ']');
}

void dio_json_write_bool(dio_json_writer *json, const char *key, bool value) {
    begin_value(json, key);
    dio_buffer_append_text(&json->out, value ? "true" : "false");
}

void dio_json_write_hash(dio_json_writer *json, const char *key, uint64_t hash) {
    begin_value(json, key);
    dio_buffer_format(&json->out, "\"%016" PRIx64 "\"", hash);
}

void dio_json_write_raw(dio_json_writer *json, const char *key, const char *text) {
    begin_value(json, key);
    dio_buffer_append_text(&json->out, text);
}

/* The short form, unless that reads back as another number. */
static void write_exact(dio_json_writer *json, const char *key, double value) {
    dio_json_writer trial = {0};
    double read = 0;
    dio_json_write_number(&trial, NULL, value);
    bool same = dio_parse_number(dio_buffer_text(&trial.out), &read) && read == value;
    json->out.failed |= trial.out.failed;
    dio_buffer_free(&trial.out);
    write_digits(json, key, value, same ? DOUBLE_DIGITS : EXACT_DIGITS);
}

void dio_json_write_value(dio_json_writer *json, const char *key, const dio_json *value) {
    dio_json_type type = dio_json_get_type(value);
    if (type == DIO_JSON_ARRAY || type == DIO_JSON_OBJECT) {
        dio_json_open(json, key, type == DIO_JSON_ARRAY ? '[' : '{');
        dio_json_each (item, value) {
            dio_json_write_value(json, item.key, &item);
        }
        dio_json_close(json, type == DIO_JSON_ARRAY ? ']' : '}');
    } else if (type == DIO_JSON_NUMBER) {
        write_exact(json, key, value->value->valuedouble);
    } else if (type == DIO_JSON_BOOL) {
        dio_json_write_bool(json, key, dio_json_bool(value, NULL, false));
    } else {
        dio_json_write_string(json, key, type == DIO_JSON_STRING ? value->value->valuestring : NULL);
    }
}

char *dio_json_finish(dio_json_writer *json) {
    dio_buffer_append_text(&json->out, "\n");
    if (json->out.failed) {
        dio_buffer_free(&json->out);
    }
    char *text = (char *)json->out.data;
    *json = (dio_json_writer){0};
    return text;
}
