#include "map/format/run.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <diorama/map.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HASH_DIGITS = 16,
    MAX_MANIFEST_BYTES = 16 << 20,
    PLACE_BYTES = 512
};

const map_sample_format *dio_map_sample_format(const char *path) {
    static const map_sample_format FORMATS[] = {{"u8", 1}, {"u32", 4}, {"f32", 4}, {"rg16", 4}, {"rgba8", 4}};
    for (size_t i = 0; i < DIO_COUNT(FORMATS); i++) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, ".%s.bin", FORMATS[i].name);
        if (dio_text_ends_folded(path, suffix)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool dio_map_run_out_of_memory(map_run *run) {
    dio_report_add(run->report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    return false;
}

static bool read_file(map_run *run, const char *path, size_t limit, dio_buffer *out) {
    dio_buffer full = {0};
    dio_buffer_format(&full, "%s/%s", run->folder, path);
    dio_error error;
    bool read =
        full.failed ? dio_fail_memory(&error) : dio_file_read(dio_buffer_text(&full), limit, out, &error);
    if (!read) {
        dio_report_add(run->report, DIO_ERROR, error.status, path, "%s", error.message);
    }
    dio_buffer_free(&full);
    return read;
}

bool dio_map_run_read_unverified(map_run *run, const char *path, size_t size, dio_buffer *out) {
    if (!read_file(run, path, MAP_MAX_FILE_BYTES, out)) {
        return false;
    }
    if (out->size != size) {
        dio_report_add(run->report, DIO_ERROR, DIO_ERROR_INVALID, path, "is %zu bytes, but should be %zu",
                       out->size, size);
    }
    return out->size == size;
}

bool dio_map_run_read(map_run *run, const map_file *file, dio_buffer *out) {
    if (!file || !dio_map_run_read_unverified(run, file->path, file->size, out)) {
        return false;
    }
    bool intact = dio_hash(out->data, out->size, 0) == file->hash;
    if (!intact) {
        dio_report_add(run->report, DIO_ERROR, DIO_ERROR_INVALID, file->path,
                       "its hash is not the one listed: the file was changed or damaged");
    }
    return intact;
}

const map_file *dio_map_run_find(map_run *run, const char *key) {
    dio_array_each (file, &run->products) {
        if (strcmp(file->key, key) == 0) {
            return file;
        }
    }
    dio_report_add(run->report, DIO_ERROR, DIO_ERROR_INVALID, MAP_MANIFEST_NAME, "lists no product '%s'",
                   key);
    return NULL;
}

bool dio_map_run_raster(map_run *run, const char *key, uint32_t sample_bytes, dio_buffer *out) {
    const map_file *file = dio_map_run_find(run, key);
    if (file && file->size != (size_t)map_cells(run->grid) * sample_bytes) {
        dio_report_add(run->report, DIO_ERROR, DIO_ERROR_INVALID, file->path,
                       "%zu bytes are not %d x %d samples of %u", file->size, run->grid.width,
                       run->grid.height, sample_bytes);
        return false;
    }
    return dio_map_run_read(run, file, out);
}

map_document dio_map_document_parse(map_run *run, const char *path, dio_bytes text) {
    map_document document = {.report = dio_report_create(path)};
    if (!document.report) {
        dio_map_run_out_of_memory(run);
        return document;
    }
    size_t problems = dio_report_total(document.report, DIO_ERROR);
    dio_json root = dio_json_parse(text, &document.arena, document.report);
    if (root.value && dio_json_expect_object(&root)) {
        const char *version = dio_json_string(&root, "schemaVersion", "(none)");
        if (strcmp(version, DIO_MAP_SCHEMA_VERSION) == 0) {
            document.root = root;
        } else {
            dio_json_problem(&root, DIO_ERROR, DIO_ERROR_UNSUPPORTED, "its schemaVersion is %s, not %s",
                             version, DIO_MAP_SCHEMA_VERSION);
        }
    } else if (dio_report_total(document.report, DIO_ERROR) == problems) {
        dio_report_add(document.report, DIO_ERROR, DIO_ERROR_INVALID, "", "is not a JSON object");
    }
    document.root.report = document.report;
    return document;
}

map_document dio_map_document_open(map_run *run, const map_file *file) {
    map_document document = {0};
    dio_buffer text = {0};
    if (file && dio_map_run_read(run, file, &text)) {
        document = dio_map_document_parse(run, file->path, dio_buffer_bytes(&text));
    }
    dio_buffer_free(&text);
    return document;
}

void dio_map_document_close(map_run *run, map_document *document) {
    if (document->report) {
        size_t count;
        const dio_problem *problems = dio_report_problems(document->report, &count);
        for (size_t i = 0; i < count; i++) {
            char place[PLACE_BYTES];
            snprintf(place, sizeof place, "%s%s%s", dio_report_file(document->report),
                     *problems[i].place ? ": " : "", problems[i].place);
            dio_report_add(run->report, problems[i].severity, problems[i].status, place, "%s",
                           problems[i].cause);
        }
        if (count == 0 && dio_report_total(document->report, DIO_ERROR) > 0) {
            dio_map_run_out_of_memory(run);
        }
    }
    dio_report_destroy(document->report);
    dio_arena_free(&document->arena);
    *document = (map_document){0};
}

dio_json dio_map_json_list(const dio_json *object, const char *key) {
    bool present = object->value && dio_json_require(object, key);
    return present ? dio_json_array(object, key) : (dio_json){.report = object->report};
}

bool dio_map_json_read_hash(const dio_json *at, const char *key, uint64_t *hash) {
    const char *text = dio_json_string(at, key, "");
    if (strlen(text) != HASH_DIGITS || strspn(text, "0123456789abcdef") != HASH_DIGITS) {
        return dio_json_invalid(at, key, "must be %d hexadecimal digits", HASH_DIGITS);
    }
    *hash = strtoull(text, NULL, 16);
    return true;
}

bool dio_map_json_file(const dio_json *at, map_file *file) {
    if (!at->value || !dio_json_expect_object(at) || !dio_json_require(at, "byteLength")) {
        return false;
    }
    file->path = dio_json_string(at, "path", "");
    file->size = dio_json_uint(at, "byteLength", MAP_MAX_FILE_BYTES, 0);
    if (!*file->path || *file->path == '/' || strstr(file->path, "..")) {
        return dio_json_invalid(at, "path", "must be a path inside the run");
    }
    return dio_map_json_read_hash(at, "xxh64", &file->hash);
}

static void read_products(map_run *run, const dio_json *manifest, const char *list) {
    dio_json entries = dio_map_json_list(manifest, list);
    dio_json_each (entry, &entries) {
        map_file file;
        if (dio_map_json_file(&entry, &file) && dio_json_require(&entry, "key")) {
            file.key = dio_arena_string(&run->arena, dio_json_string(&entry, "key", ""));
            file.path = dio_arena_string(&run->arena, file.path);
            run->arena.failed |= !dio_array_push(&run->products, file);
        }
    }
}

static void read_manifest(map_run *run, const dio_json *manifest) {
    dio_error error;
    run->preset = dio_map_find_preset(dio_json_string(manifest, "preset", ""), &error);
    if (!run->preset) {
        dio_json_invalid(manifest, "preset", "%s", error.message);
        return;
    }
    run->grid = map_preset_grid(run->preset);
    dio_json index = dio_json_member(manifest, "stageIndex");
    if (dio_json_require(manifest, "stageIndex") && dio_map_json_file(&index, &run->stage_index)) {
        run->stage_index.path = dio_arena_string(&run->arena, run->stage_index.path);
    }
    read_products(run, manifest, "products");
    read_products(run, manifest, "previews");
}

static map_document open_manifest(map_run *run) {
    map_document manifest = {0};
    dio_buffer text = {0};
    if (read_file(run, MAP_MANIFEST_NAME, MAX_MANIFEST_BYTES, &text)) {
        manifest = dio_map_document_parse(run, MAP_MANIFEST_NAME, dio_buffer_bytes(&text));
    }
    dio_buffer_free(&text);
    return manifest;
}

bool dio_map_run_open(map_run *run, const char *path, dio_report *report) {
    *run = (map_run){.report = report};
    bool names_manifest = dio_text_ends_folded(path, MAP_MANIFEST_NAME) && !dio_folder_exists(path);
    size_t length = strlen(path) - (names_manifest ? strlen(MAP_MANIFEST_NAME) : 0);
    run->folder = length ? dio_arena_format(&run->arena, "%.*s", (int)length, path) : ".";
    if (run->folder) {
        map_document manifest = open_manifest(run);
        if (manifest.root.value) {
            read_manifest(run, &manifest.root);
        }
        dio_map_document_close(run, &manifest);
    }
    return run->arena.failed ? dio_map_run_out_of_memory(run) : dio_report_total(report, DIO_ERROR) == 0;
}

void dio_map_run_close(map_run *run) {
    dio_array_free(&run->products);
    dio_arena_free(&run->arena);
}

bool dio_map_is_run(const char *folder, dio_error *error) {
    map_run run = {.report = dio_report_create(folder), .folder = folder};
    if (!run.report) {
        return dio_fail_memory(error);
    }
    map_document manifest = open_manifest(&run);
    dio_map_document_close(&run, &manifest);
    bool is_run = dio_report_passed(run.report, error);
    dio_report_destroy(run.report);
    return is_run;
}
