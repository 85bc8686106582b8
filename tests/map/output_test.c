/* What a run does to its folder, above all when it goes wrong. */
#include "support/test.h"

#include "map/probe.h"
#include "platform/file.h"

#include <signal.h>
#include <sys/resource.h>

static uint64_t hash_of(const char *name) {
    dio_buffer bytes = probe_read(name);
    uint64_t hash = dio_hash(bytes.data, bytes.size, 0);
    dio_buffer_free(&bytes);
    return hash;
}

static void assert_valid(const char *name) {
    dio_report *report = dio_map_check(test_path(name));
    dio_error error;
    if (!dio_report_passed(report, &error)) {
        fail_msg("%s", error.message);
    }
    dio_report_destroy(report);
}

/* The manifest has the hash of every other file, and checking a run holds them to it. */
TEST(one_thread_and_several_write_the_same_bytes) {
    for (int preset = 0; preset < test_count(1, 3); preset++) {
        dio_map_desc desc = {test_path("one"), DIO_MAP_PRESET_NAMES[preset], 7, 1};
        assert_true(dio_map_generate(&desc, NULL));
        assert_valid("one");
        desc.folder = test_path("several");
        for (desc.threads = 2; desc.threads <= 5; desc.threads += 3) {
            assert_true(dio_map_generate(&desc, NULL));
            assert_valid("several");
            assert_int_equal(hash_of("one/manifest.json"), hash_of("several/manifest.json"));
        }
    }
}

/* The smallest preset lays its few roads one at a time, so this covers the batches. */
TEST(threads_do_not_change_the_roads_of_a_larger_map) {
    const uint32_t THROUGH_ROUTES = 8;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        dio_map_desc desc = {test_path(threads == 1 ? "one" : "two"), "regional-slice", 7, threads};
        assert_true(dio_map_run_stages(&desc, dio_map_stages, THROUGH_ROUTES, NULL));
    }
    assert_int_equal(hash_of("one/manifest.json"), hash_of("two/manifest.json"));
}

TEST(bad_arguments_are_refused_before_anything_is_made) {
    dio_error error;
    assert_false(dio_map_generate(&(dio_map_desc){test_path("run"), "planet"}, &error));
    assert_contains(error.message,
                    "'planet'; the presets are province-slice, regional-slice, realm-slice, continent");
    assert_false(dio_map_generate(&(dio_map_desc){test_path("run"), .seed = DIO_MAP_MAX_SEED + 1}, &error));
    assert_contains(error.message, "seed");
    assert_false(dio_map_generate(&(dio_map_desc){0}, &error));
    assert_int_equal(error.status, DIO_ERROR_ARGUMENT);
    assert_false(dio_file_exists(test_path("run")));
}

TEST(a_folder_that_is_not_a_run_is_left_alone) {
    static const char *const FILES[][3] = {
        {"notes", "notes/config.json", "mine"},
        {"app", "app/manifest.json", "{\"name\": \"my app\"}"},
        {"newer", "newer/manifest.json", "{\"schemaVersion\": \"mapv10-artifacts-v2\"}"},
        {"file", "file", "not a folder"}};
    for (size_t i = 0; i < DIO_COUNT(FILES); i++) {
        test_write_text(FILES[i][1], FILES[i][2]);
        dio_error error;
        assert_false(probe_generate((dio_map_desc){test_path(FILES[i][0])}, &error));
        assert_contains(error.message, test_path(FILES[i][0]));
        assert_int_equal(hash_of(FILES[i][1]), dio_hash_string(FILES[i][2]));
    }
    assert_false(dio_file_exists(test_path("notes/.dio-partial")));
}

TEST(a_new_run_replaces_an_old_one_and_keeps_files_beside_it) {
    assert_true(probe_generate((dio_map_desc){test_path("deep/er/run/"), .seed = 1}, NULL));
    test_write_text("deep/er/run/notes.txt", "mine");
    assert_true(probe_generate((dio_map_desc){test_path("deep/er/run"), .seed = 2}, NULL));
    assert_valid("deep/er/run/manifest.json");
    assert_false(dio_file_exists(test_path("deep/er/run/valenar/world-1.json")));
    assert_true(dio_file_exists(test_path("deep/er/run/valenar/world-2.json")));
    assert_true(dio_file_exists(test_path("deep/er/run/notes.txt")));
}

static bool cancel_at_routes(void *user, const dio_map_progress *progress) {
    ++*(int *)user;
    assert_false(dio_file_exists(test_path("new/manifest.json")));
    return strcmp(progress->stage, "routes") != 0;
}

TEST(a_cancelled_run_leaves_nothing_new) {
    int reports = 0;
    dio_error error;
    assert_false(probe_generate(
        (dio_map_desc){test_path("new"), .progress = cancel_at_routes, .user = &reports}, &error));
    assert_contains(error.message, "cancelled");
    assert_int_equal(reports, 2 * 7 + 1);
    assert_false(dio_file_exists(test_path("new")));

    assert_true(probe_generate((dio_map_desc){test_path("old"), .seed = 1}, NULL));
    assert_false(probe_generate(
        (dio_map_desc){test_path("old"), .progress = cancel_at_routes, .user = &reports}, NULL));
    assert_valid("old");
}

TEST(a_full_disk_is_an_error_and_keeps_the_earlier_run) {
    assert_true(probe_generate((dio_map_desc){test_path("run"), .seed = 1}, NULL));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max});
    dio_error error;
    bool made = probe_generate((dio_map_desc){test_path("run"), .seed = 2}, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(made);
    assert_contains(error.message, "cannot write");
    assert_valid("run");
    assert_true(dio_file_exists(test_path("run/valenar/world-1.json")));
    assert_false(dio_file_exists(test_path("run/.dio-partial")));
}

static bool start_a_rival(void *user, const dio_map_progress *progress) {
    (void)progress;
    assert_false(probe_generate((dio_map_desc){test_path("run")}, user));
    return false;
}

TEST(two_runs_cannot_share_a_folder) {
    dio_error error = {DIO_OK, ""};
    probe_generate((dio_map_desc){test_path("run"), .progress = start_a_rival, .user = &error}, NULL);
    assert_contains(error.message, "another process");
}

static bool dam_the_rivers(map_world *world, map_workshop *shop) {
    bool built = dio_map_stage_heightfield.build(world, shop);
    memset(world->flow.direction, MAP_NO_DIRECTION, map_cells(world->grid) / 2);
    return built;
}

TEST(a_broken_rule_fails_the_run) {
    map_stage faulty = dio_map_stage_heightfield;
    faulty.build = dam_the_rivers;
    const map_stage *stages[] = {&dio_map_stage_continent, &dio_map_stage_geography, &faulty};
    dio_error error;
    assert_false(dio_map_run_stages(&(dio_map_desc){test_path("run"), "province-slice"}, stages, 3, &error));
    assert_int_equal(error.status, DIO_ERROR_INVALID);
    assert_contains(error.message, "stage heightfield: rule drains");
    assert_false(dio_file_exists(test_path("run")));
}

TEST(running_out_of_memory_is_an_error_that_leaves_nothing) {
    dio_map_desc desc = {test_path("run"), "province-slice", 3, 1};
    uint64_t before = dio_memory_get_stats().allocations;
    assert_true(dio_map_generate(&desc, NULL));
    long total = (long)(dio_memory_get_stats().allocations - before);
    desc.folder = test_path("failed");
    for (long allowed = 0; allowed < total;
         allowed += 1 + DIO_MIN(allowed / 2, total / test_count(24, 1200))) {
        dio_error error;
        test_fail_allocation(allowed);
        bool made = dio_map_generate(&desc, &error);
        assert_true(test_fail_allocation(-1));
        assert_false(made);
        assert_int_equal(error.status, DIO_ERROR_MEMORY);
        assert_false(dio_file_exists(desc.folder));
        assert_int_equal(dio_memory_get_stats().live_bytes, 0);
    }
}

RUN_TESTS(CASE(one_thread_and_several_write_the_same_bytes),
          CASE(threads_do_not_change_the_roads_of_a_larger_map),
          CASE(bad_arguments_are_refused_before_anything_is_made),
          CASE(a_folder_that_is_not_a_run_is_left_alone),
          CASE(a_new_run_replaces_an_old_one_and_keeps_files_beside_it),
          CASE(a_cancelled_run_leaves_nothing_new), CASE(a_full_disk_is_an_error_and_keeps_the_earlier_run),
          CASE(two_runs_cannot_share_a_folder), CASE(a_broken_rule_fails_the_run),
          CASE(running_out_of_memory_is_an_error_that_leaves_nothing))
