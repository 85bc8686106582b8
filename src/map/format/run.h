/* Reads a run from its folder. Nothing in it is trusted: each problem goes into the run's report, under the
 * name of its file, and every file is held to the size and hash that its index gives. */
#ifndef DIO_MAP_RUN_H
#define DIO_MAP_RUN_H

#include "base/array.h"
#include "base/json.h"
#include "map/format/preset.h"

#define MAP_MANIFEST_NAME "manifest.json"
#define MAP_MAX_FILE_BYTES ((size_t)1 << 30)

typedef struct map_sample_format {
    const char *name;
    uint32_t bytes;
} map_sample_format;

/* The format that a raster's name gives, as in "height.f32.bin", or NULL. */
const map_sample_format *dio_map_sample_format(const char *path);

typedef struct map_file {
    const char *key;
    const char *path; /* relative to the run */
    size_t size;
    uint64_t hash;
} map_file;

typedef struct map_run {
    dio_report *report;
    dio_arena arena;
    const char *folder;
    const map_preset *preset;
    map_grid grid;
    map_file stage_index;
    DIO_ARRAY(map_file) products; /* previews too */
} map_run;

/* `path` is the folder or its manifest. Close the run whether or not this succeeds. */
bool dio_map_run_open(map_run *run, const char *path, dio_report *report);
void dio_map_run_close(map_run *run);

/* True if the folder's manifest says that it is a run, whatever state the rest is in. */
bool dio_map_is_run(const char *folder, dio_error *error);

/* Reports that memory ran out, and returns false. */
bool dio_map_run_out_of_memory(map_run *run);

/* Reads the members "path", "byteLength" and "xxh64". The path lasts as long as the document. */
bool dio_map_json_file(const dio_json *at, map_file *file);
bool dio_map_json_read_hash(const dio_json *at, const char *key, uint64_t *hash);

/* NULL, and a problem, if the manifest lacks the product. */
const map_file *dio_map_run_find(map_run *run, const char *key);

/* Each fills an empty buffer, which the caller frees. A NULL `file` fails with no further problem. */
bool dio_map_run_read_unverified(map_run *run, const char *path, size_t size, dio_buffer *out);
bool dio_map_run_read(map_run *run, const map_file *file, dio_buffer *out);
bool dio_map_run_raster(map_run *run, const char *key, uint32_t sample_bytes, dio_buffer *out);

/* A parsed JSON file. Problems found in it reach the run's report when it is closed. */
typedef struct map_document {
    dio_json root; /* has no value if the file could not be read */
    dio_arena arena;
    dio_report *report;
} map_document;

map_document dio_map_document_parse(map_run *run, const char *path, dio_bytes text);
map_document dio_map_document_open(map_run *run, const map_file *file);
void dio_map_document_close(map_run *run, map_document *document);

static inline map_document map_open_product(map_run *run, const char *key) {
    return dio_map_document_open(run, dio_map_run_find(run, key));
}

/* A member that must be present and an array. Absent, quietly, if `object` is. */
dio_json dio_map_json_list(const dio_json *object, const char *key);

#endif
