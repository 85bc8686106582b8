/* One program's preferences, stored as {"version": 1, "values": {KEY: number or text}}. */
#include "base/json.h"
#include "base/json_writer.h"
#include "base/memory.h"
#include "platform/settings.h"

#include <diorama/platform.h>

#include <cjson/cJSON.h>
#include <math.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    MAX_PROGRAM_BYTES = 64,
};

typedef struct document {
    dio_buffer name, text;
    dio_arena arena;
    dio_report *report;
    dio_json root, values;
    bool damaged;
} document;

static bool parse(document *file, dio_error *error) {
    file->root = dio_json_parse(dio_buffer_bytes(&file->text), &file->arena, file->report);
    if (file->root.value && dio_json_expect_object(&file->root) && dio_json_require(&file->root, "version")) {
        if (dio_json_number(&file->root, "version", 0) > FORMAT_VERSION) {
            return dio_fail(error, DIO_ERROR_UNSUPPORTED, "%s: saved by a later version of Diorama",
                            dio_buffer_text(&file->name));
        }
        file->values = dio_json_object(&file->root, "values");
    }
    dio_error problem;
    file->damaged = !dio_report_passed(file->report, &problem);
    return !file->damaged || problem.status != DIO_ERROR_MEMORY || dio_fail_memory(error);
}

/* A file that is absent or damaged opens with no values. */
static bool open_document(document *file, const char *program, const char *key, dio_error *error) {
    if (!*program || strlen(program) > MAX_PROGRAM_BYTES || !key) {
        return dio_fail(error, DIO_ERROR_ARGUMENT,
                        "a preference needs a key, and a program name of 1 to %d bytes", MAX_PROGRAM_BYTES);
    }
    if (!dio_settings_name(&file->name, program, ".json", error)) {
        return false;
    }
    file->report = dio_report_create(dio_buffer_text(&file->name));
    if (!file->report) {
        return dio_fail_memory(error);
    }
    dio_error cause;
    if (!dio_settings_read(dio_buffer_text(&file->name), &file->text, &cause)) {
        return cause.status == DIO_ERROR_NOT_FOUND || dio_fail(error, cause.status, "%s", cause.message);
    }
    return parse(file, error);
}

static void close_document(document *file) {
    dio_report_destroy(file->report);
    dio_arena_free(&file->arena);
    dio_buffer_free(&file->text);
    dio_buffer_free(&file->name);
}

static const cJSON *find(document *file, const char *program, const char *key, dio_error *error) {
    if (program && !(open_document(file, program, key, error) && dio_report_passed(file->report, error))) {
        return NULL;
    }
    const cJSON *value = program ? dio_json_member(&file->values, key).value : NULL;
    if (!value) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "the preference is not set");
    }
    return value;
}

double dio_preference_number(const char *program, const char *key, double fallback) {
    document file = {0};
    const cJSON *value = find(&file, program, key, NULL);
    double number = cJSON_IsNumber(value) && isfinite(value->valuedouble) ? value->valuedouble : fallback;
    close_document(&file);
    return number;
}

char *dio_preference_text(const char *program, const char *key, dio_error *error) {
    document file = {0};
    const cJSON *value = find(&file, program, key, error);
    const char *kept = value ? dio_json_string(&file.values, key, NULL) : NULL;
    char *text = kept ? dio_copy_string(kept) : NULL;
    if (value && !text && dio_report_passed(file.report, error)) {
        dio_fail_memory(error);
    }
    close_document(&file);
    return text;
}

static void write_value(dio_json_writer *json, const char *key, const cJSON *value) {
    if (value && cJSON_IsNumber(value)) {
        dio_json_write_number(json, key, value->valuedouble);
    } else if (value && cJSON_IsString(value)) {
        dio_json_write_string(json, key, value->valuestring);
    }
}

/* Someone may have edited it by hand, so it is kept under another name. */
static bool set_aside(const document *file, dio_error *error) {
    dio_buffer name = {0};
    dio_buffer_format(&name, "%s.damaged", dio_buffer_text(&file->name));
    bool ok = name.failed ? dio_fail_memory(error)
                          : dio_settings_write(dio_buffer_text(&name), dio_buffer_bytes(&file->text), error);
    dio_error problem;
    if (ok && !dio_report_passed(file->report, &problem)) {
        dio_log(DIO_WARNING, "%s; it is kept as %s", problem.message, dio_buffer_text(&name));
    }
    dio_buffer_free(&name);
    return ok;
}

static bool rewrite(const document *file, const char *key, const cJSON *value, dio_error *error) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", FORMAT_VERSION);
    dio_json_open(&json, "values", '{');
    dio_json_each (other, &file->values) {
        if (strcmp(other.key, key) != 0) {
            write_value(&json, other.key, other.value);
        }
    }
    write_value(&json, key, value);
    dio_json_close(&json, '}');
    dio_json_close(&json, '}');
    char *text = dio_json_finish(&json);
    if (!text) {
        return dio_fail_memory(error);
    }
    const char *name = dio_buffer_text(&file->name);
    dio_bytes bytes = {(const uint8_t *)text, strlen(text)};
    bool ok = bytes.size > DIO_MAX_SETTINGS_BYTES
                  ? dio_fail(error, DIO_ERROR_LIMIT, "%s: preferences are limited to %zu MiB", name,
                             DIO_MAX_SETTINGS_BYTES >> 20)
                  : dio_settings_write(name, bytes, error);
    dio_free(text);
    return ok;
}

static bool set(const char *program, const char *key, const cJSON *value, dio_error *error) {
    document file = {0};
    bool ok = !program || (open_document(&file, program, key, error) &&
                           (!file.damaged || set_aside(&file, error)) && rewrite(&file, key, value, error));
    close_document(&file);
    return ok;
}

bool dio_preference_set_number(const char *program, const char *key, double value, dio_error *error) {
    if (!isfinite(value)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "a preference must be a finite number");
    }
    return set(program, key, &(cJSON){.type = cJSON_Number, .valuedouble = value}, error);
}

bool dio_preference_set_text(const char *program, const char *key, const char *text, dio_error *error) {
    return set(program, key, text ? &(cJSON){.type = cJSON_String, .valuestring = (char *)text} : NULL,
               error);
}
