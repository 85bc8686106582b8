/* Damages a run in each way that dio_map_check should notice. */
#include "support/test.h"

#include "map/probe.h"
#include "platform/file.h"

#include <stdio.h>

static void assert_problem(const char *file, const char *cause) {
    dio_report *report = dio_map_check(test_path(""));
    dio_error error = {DIO_OK, ""};
    assert_false(dio_report_passed(report, &error));
    assert_contains(error.message, file);
    assert_contains(error.message, cause);
    dio_report_destroy(report);
}

static void make_run(void) {
    assert_true(probe_generate((dio_map_desc){test_path(""), .seed = 3}, NULL));
}

static void overwrite(dio_buffer *bytes, const char *before, const char *after) {
    char *place = strstr((char *)bytes->data, before);
    assert_non_null(place);
    for (; *after; after++) {
        *place++ = *after;
    }
}

static void spell_hash(char text[17], const dio_buffer *bytes) {
    snprintf(text, 17, "%016llx", (unsigned long long)dio_hash(bytes->data, bytes->size, 0));
}

/* Changes a product, and its hash in the manifest to match, so that only its meaning is wrong. */
static void assert_forgery_found(const char *name, void (*forge)(dio_buffer *bytes), const char *file,
                                 const char *cause) {
    dio_buffer originals[] = {probe_read(name), probe_read("manifest.json")};
    dio_buffer product = probe_read(name);
    dio_buffer manifest = probe_read("manifest.json");
    char hashes[2][17];
    spell_hash(hashes[0], &product);
    forge(&product);
    spell_hash(hashes[1], &product);
    overwrite(&manifest, hashes[0], hashes[1]);
    test_write(name, product.data, product.size);
    test_write("manifest.json", manifest.data, manifest.size);
    assert_problem(file, cause);
    test_write(name, originals[0].data, originals[0].size);
    test_write("manifest.json", originals[1].data, originals[1].size);
    dio_buffer_free(&originals[0]);
    dio_buffer_free(&originals[1]);
    dio_buffer_free(&product);
    dio_buffer_free(&manifest);
}

TEST(missing_short_and_changed_files_are_named) {
    static const char *const NAMES[] = {"height.f32.bin", "stages/04-water/validation.json",
                                        "tiles/mesh-tiles/z2/y3.json"};
    make_run();
    for (size_t i = 0; i < DIO_COUNT(NAMES); i++) {
        dio_buffer bytes = probe_read(NAMES[i]);
        test_write(NAMES[i], bytes.data, bytes.size - 1);
        assert_problem(NAMES[i], "bytes, but should be");
        remove(test_path(NAMES[i]));
        assert_problem(NAMES[i], "not found");
        bytes.data[bytes.size - 1] ^= '\n' ^ ' ';
        test_write(NAMES[i], bytes.data, bytes.size);
        assert_problem(i < 2 ? NAMES[i] : "tiles/mesh-tiles/z2", "changed or damaged");
        bytes.data[bytes.size - 1] ^= '\n' ^ ' ';
        test_write(NAMES[i], bytes.data, bytes.size);
        dio_buffer_free(&bytes);
    }
}

TEST(a_manifest_that_is_not_ours_is_refused) {
    static const char *const CASES[][2] = {
        {"<!doctype html>", "line 1"},
        {"[]", "object"},
        {"null", "object"},
        {"{\"schemaVersion\": \"mapv9\"}", "mapv9, not mapv10-artifacts-v1"},
        {"{\"schemaVersion\": \"mapv10-artifacts-v1\", \"preset\": \"moon\"}", "unknown preset 'moon'"},
        {"{\"schemaVersion\": \"mapv10-artifacts-v1\", \"preset\": \"continent\"}", "stageIndex"},
        {"{\"schemaVersion\": \"mapv10-artifacts-v1\", \"preset\": \"continent\","
         " \"stageIndex\": {\"path\": \"../index.json\", \"byteLength\": 1}}",
         "inside the run"},
    };
    assert_problem("manifest.json", "not found");
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        test_write_text("manifest.json", CASES[i][0]);
        assert_problem("manifest.json", CASES[i][1]);
    }
}

static void point_half_east(dio_buffer *bytes) {
    for (size_t cell = 0; cell < bytes->size; cell++) {
        bytes->data[cell] = cell % 2 ? 4 : 0;
    }
}

static void dry_every_other_river_cell(dio_buffer *bytes) {
    for (size_t cell = 0; cell < bytes->size; cell += 2) {
        bytes->data[cell] = bytes->data[cell] == MAP_RIVER ? MAP_DRY : bytes->data[cell];
    }
}

static void clear_north(dio_buffer *bytes) {
    memset(bytes->data, 0, bytes->size / 2);
}

static void scatter_first_location(dio_buffer *bytes) {
    for (size_t byte = 0; byte < bytes->size; byte += 4 * 97) {
        bytes->data[byte] = bytes->data[byte] != 0;
    }
}

static void redirect_a_neighbor(dio_buffer *bytes) {
    overwrite(bytes, "[{\"numericId\":", "[{\"numericId\":1");
}

static void remove_roads(dio_buffer *bytes) {
    char *edges = strstr((char *)bytes->data, "\"edges\":[") + strlen("\"edges\":[");
    memset(edges, ' ', (size_t)(strrchr(edges, ']') - edges));
}

static void flip_middle(dio_buffer *bytes) {
    bytes->data[bytes->size / 2] ^= 1;
}

static void edit_gameplay(dio_buffer *bytes) {
    overwrite(bytes, "\"seed\":3", "\"seed\":4");
}

TEST(broken_invariants_are_found_behind_matching_hashes) {
    make_run();
    assert_forgery_found("flowDirection.u8.bin", point_half_east, "flowDirection", "do not drain");
    assert_forgery_found("waterMask.u8.bin", dry_every_other_river_cell, "waterMask", "end on dry land");
    assert_forgery_found("provinceId.u32.bin", clear_north, "provinceId", "land without a known id");
    assert_forgery_found("locationId.u32.bin", scatter_first_location, "locationId", "in pieces");
    assert_forgery_found("neighborGraph.json", redirect_a_neighbor, "neighborGraph.json: /locations/0",
                         "not mutual");
    assert_forgery_found("routeGraph.json", remove_roads, "routeGraph.json", "separate networks");
    assert_forgery_found("tiles/raster-tiles.pack", flip_middle, "tiles/raster-tiles/z", "damaged payload");
    assert_forgery_found("meshes/meshes.pack", flip_middle, "meshes/", "damaged payload");
    assert_forgery_found("valenar/world-3.json", edit_gameplay, "world-3.json", "content");
}

TEST(a_damaged_run_exports_nothing) {
    make_run();
    test_write_text("height.f32.bin", "short");
    dio_error error;
    assert_false(dio_map_export(
        &(dio_map_export_desc){test_path(""), test_path("a.geojson"), test_path("a.png")}, &error));
    assert_contains(error.message, "height.f32.bin");
    assert_false(dio_file_exists(test_path("a.geojson")));
    assert_false(dio_map_export(&(dio_map_export_desc){test_path("")}, &error));
    assert_int_equal(error.status, DIO_ERROR_ARGUMENT);
}

static bool check_passes(void) {
    dio_report *report = dio_map_check(test_path(""));
    bool passed = report && dio_report_passed(report, NULL);
    dio_report_destroy(report);
    return passed;
}

static bool export_works(void) {
    return dio_map_export(
        &(dio_map_export_desc){test_path(""), test_path("a.geojson"), test_path("a.png"), test_path("a.glb")},
        NULL);
}

TEST(checking_and_exporting_survive_running_out_of_memory) {
    bool (*const CALLS[])(void) = {check_passes, export_works};
    assert_true(dio_map_generate(&(dio_map_desc){test_path(""), "province-slice", 3, 1}, NULL));
    for (size_t i = 0; i < DIO_COUNT(CALLS); i++) {
        assert_true(CALLS[i]()); /* the first export allocates more, because its files are new */
        uint64_t before = dio_memory_get_stats().allocations;
        assert_true(CALLS[i]());
        long total = (long)(dio_memory_get_stats().allocations - before);
        for (long allowed = 0; allowed < total;
             allowed += 1 + DIO_MIN(allowed / 2, total / test_count(20, 1000))) {
            test_fail_allocation(allowed);
            assert_false(CALLS[i]());
            assert_true(test_fail_allocation(-1));
            assert_int_equal(dio_memory_get_stats().live_bytes, 0);
        }
    }
}

RUN_TESTS(CASE(missing_short_and_changed_files_are_named), CASE(a_manifest_that_is_not_ours_is_refused),
          CASE(broken_invariants_are_found_behind_matching_hashes), CASE(a_damaged_run_exports_nothing),
          CASE(checking_and_exporting_survive_running_out_of_memory))
