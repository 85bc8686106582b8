/* A map run as `dio check` and `dio map export` read it. The manifest is forged to match a changed product.
 */
#include "fuzz/target.h"

#include "base/hash.h"
#include "map/format/check.h"
#include "map/format/export.h"
#include "map/probe.h"

#include <diorama/map.h>

#include <inttypes.h>
#include <stdio.h>

#define RUN "run/"

/* The whole check is slow, so most samples go only through the part of it that reads them. */
typedef enum reader {
    OPENING,
    GRAPHS,
    TILES,
    GEOJSON,
    MODELS,
    EVERYTHING
} reader;

void fuzz_generate_map(void) {
    assert_true(probe_generate((dio_map_desc){test_path(RUN), .seed = 3}, NULL));
}

static void forge_manifest(const fuzz_trial *trial, const dio_buffer *honest) {
    char entry[256];
    int length = snprintf(entry, sizeof entry, "\"path\":\"%s\",", trial->sample->name + strlen(RUN));
    const char *text = dio_buffer_text(honest);
    const char *start = strstr(text, entry);
    assert_non_null(start);
    const char *end = strstr(start, "xxh64") + strlen("xxh64\":\"0123456789abcdef");
    remove(test_path(RUN MAP_MANIFEST_NAME));
    FILE *file = fopen(test_path(RUN MAP_MANIFEST_NAME), "wb");
    assert_non_null(file);
    fprintf(file, "%.*s\"byteLength\":%zu,\"xxh64\":\"%016" PRIx64 "%s", (int)(start - text) + length, text,
            trial->bytes.size, dio_hash(trial->bytes.data, trial->bytes.size, 0), end);
    fclose(file);
}

static void read_part(fuzz_trial *trial, map_run *run) {
    dio_buffer out = {0};
    reader part = trial->sample->detail;
    if (part == GRAPHS || part == TILES) {
        (part == GRAPHS ? dio_map_check_graphs : dio_map_check_tiles)(run);
    } else if (part == GEOJSON) {
        dio_map_export_geojson(run, &out);
    }
    (void)(out.failed && dio_map_run_out_of_memory(run));
    fuzz_note(trial, out.data, out.size);
    fuzz_note_value(trial, run->products.count);
    dio_buffer_free(&out);
}

static bool read_run(fuzz_trial *trial) {
    const char *folder = test_path(RUN);
    if (trial->sample->detail == MODELS) {
        return dio_map_export(&(dio_map_export_desc){folder, NULL, "/dev/null", "/dev/null"}, &trial->error);
    }
    dio_report *report = (trial->sample->detail == EVERYTHING ? dio_map_check : dio_report_create)(folder);
    map_run run = {0};
    if (report && trial->sample->detail != EVERYTHING && dio_map_run_open(&run, folder, report)) {
        read_part(trial, &run);
    }
    dio_map_run_close(&run);
    bool ok = report ? dio_report_passed(report, &trial->error) : dio_fail_memory(&trial->error);
    dio_report_destroy(report);
    return ok;
}

static dio_buffer manifest;

static bool load_product(fuzz_trial *trial) {
    forge_manifest(trial, &manifest);
    bool ok = read_run(trial);
    test_overwrite(test_path(RUN MAP_MANIFEST_NAME), manifest.data, manifest.size);
    return ok;
}

static void open_map_check(void) {
    static const struct {
        const char *name;
        reader part;
    } PRODUCTS[] = {
        {RUN "neighborGraph.json", GRAPHS},      {RUN "routeGraph.json", GRAPHS},
        {RUN "meshes/water-meshes.json", TILES}, {RUN "tiles/tile-coordinate-index.json", TILES},
        {RUN "lakePolygons.json", GEOJSON},      {RUN "mapFeatureAnchors.json", GEOJSON},
        {RUN "stage-index.json", EVERYTHING},    {RUN "flowDirection.u8.bin", EVERYTHING},
        {RUN "locationId.u32.bin", EVERYTHING},  {RUN "height.f32.bin", MODELS},
    };
    assert_true(dio_map_generate(&(dio_map_desc){test_path(RUN), "province-slice", 3, 1}, NULL));
    manifest = test_read_file(test_path(RUN MAP_MANIFEST_NAME));
    fuzz_add((fuzz_sample){RUN MAP_MANIFEST_NAME, read_run, FUZZ_DOCUMENT | FUZZ_FIXED_NAME, OPENING,
                           test_read_file(test_path(RUN MAP_MANIFEST_NAME)), 100});
    for (size_t i = 0; i < DIO_COUNT(PRODUCTS); i++) {
        dio_buffer bytes = test_read_file(test_path(PRODUCTS[i].name));
        reader part = PRODUCTS[i].part;
        bool repeats = part == TILES || (i > 0 && part == PRODUCTS[i - 1].part);
        unsigned traits = FUZZ_FILE | FUZZ_FIXED_NAME | (repeats ? FUZZ_SAME_CALLS : 0) |
                          (part == EVERYTHING ? FUZZ_BY_STACK : 0) |
                          (strstr(PRODUCTS[i].name, ".json") ? FUZZ_JSON : 0);
        fuzz_add(
            (fuzz_sample){PRODUCTS[i].name, load_product, traits, part, bytes, part == GRAPHS ? 100 : 2});
    }
}

static void close_map_check(void) {
    dio_buffer_free(&manifest);
}

const fuzz_target FUZZ_MAP_CHECK = {"map_check", open_map_check, close_map_check};
