/* One report for a level's many files, in which each problem says whose it is. */
#include "play/level/level.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>

dio_json dio_level_scope(dio_level_data *level, const dio_json *at) {
    dio_json scope = *at;
    scope.report = dio_report_create("");
    scope.report = scope.report ? scope.report : level->report;
    return scope;
}

static void copy_problems(dio_level_data *level, const dio_report *report, const char *file,
                          dio_severity at_most, const char *kind, const char *id) {
    bool elsewhere = strcmp(file, dio_report_file(level->report)) != 0;
    char whose[160] = "";
    if (id) {
        snprintf(whose, sizeof whose, "%s \"%.100s\": ", kind, id);
    }
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    dio_error unlisted;
    if (count == 0 && !dio_report_passed(report, &unlisted)) { /* there was no memory to list it */
        dio_report_add(level->report, at_most, unlisted.status, "", "%s%s", whose, unlisted.message);
    }
    for (const dio_problem *problem = problems; problem < problems + count; problem++) {
        char place[512];
        snprintf(place, sizeof place, "%.300s%s%.200s", elsewhere ? file : "",
                 elsewhere && *problem->place ? ": " : "", problem->place);
        dio_report_add(level->report, DIO_MIN(problem->severity, at_most), problem->status, place, "%s%s",
                       whose, problem->cause);
    }
}

void dio_level_collect(dio_level_data *level, const dio_level_file *file, dio_json *scope, const char *kind,
                       const char *id) {
    if (scope->report != level->report) {
        copy_problems(level, scope->report, file->path, DIO_ERROR, kind, id);
        dio_report_destroy(scope->report);
    }
    scope->report = level->report;
}

void dio_level_adopt(dio_level_data *level, const dio_report *report, dio_severity at_most, const char *kind,
                     const char *id) {
    if (report) {
        copy_problems(level, report, dio_report_file(report), at_most, kind, id);
    } else {
        dio_report_add(level->report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
}

void dio_level_entity_problem(dio_level_data *level, uint32_t entity, dio_severity severity,
                              const char *member, const char *format, ...) {
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    dio_format_message(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char place[64];
    snprintf(place, sizeof place, "/entities/%u/%s", entity, member);
    dio_json scope = dio_level_scope(level, &level->scene.root);
    dio_report_add(scope.report, severity, DIO_ERROR_INVALID, place, "%s", cause);
    dio_level_collect(level, &level->scene, &scope, "entity", level->entities[entity].id);
}

uint32_t dio_level_lookup(const dio_map *ids, const char *id) {
    uint32_t index;
    return id && dio_map_get(ids, dio_hash_string(id), &index) ? index : DIO_NONE;
}

void dio_level_claim(dio_level_data *level, dio_map *ids, const dio_json *at, const char *id) {
    uint32_t first = dio_level_lookup(ids, id);
    if (id && !*id) {
        dio_json_invalid(at, "id", "must not be empty");
    } else if (first != DIO_NONE) {
        dio_json_invalid(at, "id", "duplicate id: number %u in the list has it too", first);
    } else if (id) {
        level->arena.failed |= !dio_map_put(ids, dio_hash_string(id), at->index);
    }
}

float dio_level_number(const dio_json *at, const char *key, float low, float high, float fallback) {
    float value = dio_json_float(at, key, fallback);
    if (value != fallback && (value < low || value > high)) {
        dio_json_invalid(at, key, "must be from %g to %g, not %g", low, high, value);
        return fallback;
    }
    return value;
}

void dio_level_check_version(const dio_json *root) {
    dio_json version = dio_json_member(root, "schemaVersion");
    if (dio_json_number(root, "schemaVersion", DIO_LEVEL_VERSION) != DIO_LEVEL_VERSION) {
        dio_json_problem(&version, DIO_ERROR, DIO_ERROR_UNSUPPORTED,
                         "schema version %g is not supported; Diorama reads version %d",
                         dio_json_number(root, "schemaVersion", 0), DIO_LEVEL_VERSION);
    }
}
