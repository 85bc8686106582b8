/* A broken run, or a server that is not one for it, is an error that names the file. */
#include "map/view/fixture.h"
#include "support/command.h"

#include <stdio.h>
#include <stdlib.h>

#define PAGE "<!doctype html><title>App</title>"

typedef enum harm {
    MISSING,
    SHORT,
    CORRUPT,
    HTML,
    OTHER_VERSION
} harm;

/* A folder of links to the fixture's files. */
static const char *copy_run(void) {
    assert_int_equal(test_run("cp", "-rsH", fixture_run(), test_path("run"))->status, 0);
    return test_path("run");
}

static void replace(const char *file, const harm *how) {
    char name[256];
    snprintf(name, sizeof name, "run/%s", file);
    assert_true(remove(test_path(name)) == 0 || !how);
    dio_buffer bytes = fixture_read(file);
    char *version = strstr((char *)bytes.data, "artifacts-v1");
    if (!how || *how == SHORT) {
        test_write(name, bytes.data, how ? bytes.size - 9 : bytes.size);
    } else if (*how == HTML) {
        test_write_text(name, PAGE);
    } else if (*how == CORRUPT) {
        bytes.data[bytes.data[0] == '{' ? bytes.size - 2 : 60] ^= 0x55;
        test_write(name, bytes.data, bytes.size);
    } else if (*how == OTHER_VERSION) {
        assert_non_null(version);
        version[strlen("artifacts-v")] = '2';
        test_write(name, bytes.data, bytes.size);
    }
    dio_buffer_free(&bytes);
}

/* One app serves every case, because making one is what costs. */
static void assert_refused(viewing v, const char *run, const char *file, const char *cause) {
    dio_map_view_open(v.view, run);
    dio_app_keep_loading(v.app);
    dio_app_load(v.app);
    if (dio_map_view_state(v.view) != DIO_LOAD_FAILED) {
        fail_msg("%s opened despite %s", run, file);
    }
    assert_contains(dio_map_view_error(v.view)->message, file);
    assert_contains(dio_map_view_error(v.view)->message, cause);
    assert_contains(test_log(), dio_map_view_error(v.view)->message);
}

static const struct {
    const char *file;
    harm how;
    const char *cause;
} CASES[] = {
    {"manifest.json", MISSING, "not found"},
    {"manifest.json", SHORT, "line 1"},
    {"manifest.json", HTML, "an HTML page"},
    {"manifest.json", OTHER_VERSION, "\"mapv10-artifacts-v2\", and this viewer reads"},
    {"config.json", CORRUPT, "corrupt"},
    {"tiles/semantic-display-policy.json", SHORT, "cut short"},
    {"meshes/water-meshes.json", HTML, "an HTML page"},
    {"tiles/mesh-tiles/z0/y0.json", MISSING, "not found"},
    {"tiles/coordinates/z1/y1.json", OTHER_VERSION, "mapv10-artifacts-v2"},
    {"tiles/raster-tiles/z0/y0.json", CORRUPT, "line 1"},
    {"tiles/vector-tiles.pack", MISSING, "not found"},
    {"tiles/vector-tiles.pack", HTML, ""},
    {"tiles/semantic-tiles.pack", SHORT, "cut short"},
    {"tiles/semantic-tiles.pack", CORRUPT, "a damaged payload"},
};

TEST(a_broken_file_is_named_from_a_folder_and_from_a_server) {
    const char *folder = copy_run();
    server host = fixture_serve(folder, "{}");
    uint32_t side = (uint32_t)test_count(64, 320); /* so that the first picture needs the second level */
    viewing v = fixture_open((dio_map_view_desc){folder, .patience_seconds = 0.5f}, side, side);
    assert_int_equal(dio_map_view_state(v.view), DIO_LOAD_READY);
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        replace(CASES[i].file, &CASES[i].how);
        assert_refused(v, folder, CASES[i].file, CASES[i].cause);
        assert_refused(v, host.url, CASES[i].file, CASES[i].cause);
        replace(CASES[i].file, NULL);
    }
    fixture_stop(host);

    replace("tiles/vector-tiles.pack", &(harm){MISSING});
    host = fixture_serve(folder, "{\"fallback\": \"" PAGE "\"}");
    assert_refused(v, host.url, "tiles/vector-tiles.pack", "an HTML page");
    fixture_stop(host);

    host = fixture_serve(fixture_run(), "{\"downWhile\": \".\"}");
    assert_refused(v, host.url, "manifest.json", "HTTP 503");
    assert_true(dio_map_view_get_stats(v.view).retries > 1);
    fixture_stop(host);

    host = fixture_serve(fixture_run(), "{\"ranges\": false}");
    assert_refused(v, host.url, ".pack", "does not answer range requests");
    dio_app_destroy(v.app);
    fixture_stop(host);
}

TEST(dio_view_opens_a_run_and_ends_with_its_status) {
    const char *folder = copy_run();
    const test_result *result = test_run(TEST_DIO, "view", "run/manifest.json", "--mode=political",
                                         "--size=64x48", "--trace=trace.json", "--state=state.json");
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
    assert_true(dio_file_stamp(test_path("trace.json")));

    result = test_run(TEST_DIO, "view", folder, "--mode=roads", "--shot=map.png");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "political, routes");

    replace("tiles/mesh-tiles.pack", &(harm){MISSING});
    result = test_run(TEST_DIO, "view", folder, "--shot=map.png");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "tiles/mesh-tiles.pack: file not found");
    assert_false(dio_file_stamp(test_path("map.png")));
}

/* Generating is the generator's to test, so a plain run finds the map there already. */
TEST(dio_run_atlas_keeps_a_small_map_in_the_cache) {
    setenv("XDG_CACHE_HOME", test_path("cache"), true);
    if (test_count(true, false)) {
        test_write_text("cache/diorama/other", "");
        assert_int_equal(rename(copy_run(), test_path("cache/diorama/atlas-" DIO_VERSION)), 0);
    } else {
        assert_int_equal(test_run(TEST_DIO, "run", "atlas", "--size=64x48", "--state=state.json")->status, 0);
    }
    uint64_t stamp = dio_file_stamp(test_path("cache/diorama/atlas-" DIO_VERSION "/manifest.json"));
    const test_result *result = test_run(TEST_DIO, "run", "atlas", "--size=64x48", "--state=state.json");
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
    assert_true(stamp &&
                stamp == dio_file_stamp(test_path("cache/diorama/atlas-" DIO_VERSION "/manifest.json")));
    unsetenv("XDG_CACHE_HOME");
}

RUN_TESTS(CASE(a_broken_file_is_named_from_a_folder_and_from_a_server),
          CASE(dio_view_opens_a_run_and_ends_with_its_status),
          CASE(dio_run_atlas_keeps_a_small_map_in_the_cache))
