/* Everything that the library saves. */
#include "faults/sweep.h"

#include "map/probe.h"
#include "net/party.h"
#include "store/records.h"

#include <diorama/pack.h>
#include <diorama/platform.h>

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#define OLD_FILE SWEEP_FOLDER "old"
#define DATABASE SWEEP_FOLDER "saves.sqlite"

static void write_old_file(void) {
    test_write_text(OLD_FILE, "what was there");
}

static bool write_picture(dio_error *error) {
    return dio_png_write(test_path(OLD_FILE), &(dio_pixels){2, 1, (uint8_t[8]){1, 2, 3, 4}}, error);
}

TEST(a_picture_is_written_whole_or_not_at_all) {
    sweep_faults((sweep){NULL, write_picture});
    sweep_faults((sweep){write_old_file, write_picture});
}

static bool write_pack(dio_error *error) {
    return dio_pack_write(test_path(OLD_FILE), (dio_pack_entry[]){{"a", "glTF", 4}, {"b", "glTF", 4}}, 2,
                          error);
}

TEST(so_is_a_pack) {
    sweep_faults((sweep){write_old_file, write_pack});
}

static void set_first_preference(void) {
    assert_true(dio_preference_set_text("game", "name", "Ann", NULL));
}

static void damage_preferences(void) {
    test_write_text(SWEEP_FOLDER "diorama/game.json", "{\"version\": 1,, }");
}

static bool set_second_preference(dio_error *error) {
    return dio_preference_set_number("game", "volume", 0.5, error);
}

TEST(setting_a_preference_never_loses_the_others_or_a_damaged_file) {
    setenv("XDG_CONFIG_HOME", test_path(SWEEP_FOLDER), true);
    sweep_faults((sweep){set_first_preference, set_second_preference});
    sweep_faults((sweep){damage_preferences, set_second_preference});
}

/* ---- SQLite ---- */

static int add_row(void *contents, int count, char **values, char **names) {
    (void)count, (void)names;
    dio_buffer_format(contents, "%s %s\n", values[0], values[1]);
    return 0;
}

static void describe_rows(dio_buffer *contents, const char *query) {
    sqlite3 *db;
    assert_int_equal(sqlite3_open(test_path(DATABASE), &db), SQLITE_OK);
    assert_int_equal(
        sqlite3_exec(db, "SELECT 'integrity', * FROM pragma_integrity_check", add_row, contents, NULL),
        SQLITE_OK);
    sqlite3_exec(db, query, add_row, contents, NULL); /* a new file has no table yet */
    sqlite3_close(db);
}

static bool put_record(const char *key, const char *value, dio_error *error) {
    dio_records *records = dio_records_open_sqlite(test_path(DATABASE), error);
    bool ok = records &&
              dio_records_put(records, (dio_record){"saves", key}, dio_text_bytes(value),
                              (dio_quota){.keys = 9}, &(uint64_t){DIO_ANY_VERSION}, error) == DIO_PUT_DONE;
    dio_records_close(records);
    return ok;
}

static void put_old_records(void) {
    assert_true(put_record("level", "1", NULL) && put_record("name", "Ann", NULL));
}

static bool put_new_record(dio_error *error) {
    return put_record("level", "2", error);
}

static void describe_records(dio_buffer *contents) {
    describe_rows(contents, "SELECT key, value FROM records");
}

TEST(a_saved_game_is_the_old_one_or_the_new) {
    sweep_faults((sweep){NULL, put_new_record, describe_records});
    sweep_faults((sweep){put_old_records, put_new_record, describe_records});
}

static party p;

static void keep_message(void *error, dio_severity severity, const char *message) {
    (void)severity;
    dio_fail(error, DIO_ERROR_IO, "%s", message);
}

/* True if the realm has announced the edit, and so promised that it is saved. */
static bool paint(int x, dio_error *error) {
    char frame[128];
    int size = snprintf(frame, sizeof frame,
                        "{\"t\":\"terraform\",\"mode\":\"paint\",\"x\":%d,\"y\":9,\"surface\":3}", x);
    dio_vault *vault = dio_vault_open_sqlite(test_path(DATABASE), "test", error);
    dio_realm *realm =
        vault ? dio_realm_create(&(dio_realm_desc){p.plan, .vault = vault, .spawn = FIELD}, error) : NULL;
    if (!realm) {
        return false;
    }
    dio_fail_memory(
        error); /* which a seat meets by dropping a frame or closing, unless the log has another cause */
    dio_set_log(keep_message, error);
    dio_seat *seat = dio_realm_join(realm, 1, false);
    if (seat) {
        dio_realm_tick(realm);
        dio_seat_receive(seat, (dio_message){{(const uint8_t *)frame, (size_t)size}});
        dio_realm_tick(realm);
        dio_realm_flush(realm);
        dio_seat_leave(seat);
    }
    bool announced = dio_realm_get_stats(realm).edits == 1;
    dio_realm_destroy(realm);
    dio_set_log(NULL, NULL);
    return announced;
}

static void paint_first(void) {
    assert_true(paint(8, &(dio_error){0}));
}

static bool paint_second(dio_error *error) {
    return paint(9, error);
}

static void describe_chunks(dio_buffer *contents) {
    describe_rows(contents, "SELECT key, value FROM dio_entries WHERE key NOT LIKE 'player:%'");
}

TEST(a_realm_has_saved_each_edit_that_it_announced) {
    party_read_plan(&p, false);
    sweep_faults((sweep){paint_first, paint_second, describe_chunks, .effort = {25}});
    party_end(&p);
}

/* ---- Maps ---- */

/* Every stage writes through the same code, so the first two show how one run replaces another. */
static bool generate(uint64_t seed, dio_error *error) {
    return dio_map_run_stages(&(dio_map_desc){test_path(SWEEP_FOLDER), "province-slice", seed, 1},
                              dio_map_stages, 2, error);
}

static void generate_old_run(void) {
    assert_true(generate(1, NULL));
}

static bool generate_new_run(dio_error *error) {
    return generate(2, error);
}

TEST(a_map_run_replaces_the_earlier_one_or_leaves_it) {
    sweep_faults((sweep){NULL, generate_new_run, .effort = {30}});
    sweep_faults((sweep){generate_old_run, generate_new_run, .effort = {30}});
}

static bool generate_whole_run(dio_error *error) {
    return dio_map_generate(&(dio_map_desc){test_path(SWEEP_FOLDER), "province-slice", 3, 1}, error);
}

TEST(no_stage_leaves_a_part_of_a_run) {
    if (!test_count(false, true)) {
        skip();
    }
    sweep_faults((sweep){NULL, generate_whole_run, .effort = {.by_stack = true, .forks = true}});
}

static bool export_run(dio_error *error) {
    return dio_map_export(
        &(dio_map_export_desc){test_path("run"), test_path(OLD_FILE), test_path(SWEEP_FOLDER "a.png")},
        error);
}

TEST(a_map_is_exported_whole) {
    assert_true(probe_generate((dio_map_desc){test_path("run"), .seed = 3}, NULL));
    sweep_faults((sweep){write_old_file, export_run, .effort = {10}});
}

RUN_TESTS(CASE(a_picture_is_written_whole_or_not_at_all), CASE(so_is_a_pack),
          CASE(setting_a_preference_never_loses_the_others_or_a_damaged_file),
          CASE(a_saved_game_is_the_old_one_or_the_new), CASE(a_realm_has_saved_each_edit_that_it_announced),
          CASE(a_map_run_replaces_the_earlier_one_or_leaves_it), CASE(no_stage_leaves_a_part_of_a_run),
          CASE(a_map_is_exported_whole))
