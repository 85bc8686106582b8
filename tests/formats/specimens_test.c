/* Files as the first version of each format has them, which every later Diorama must still read. A specimen
 * is never written again: a new version of a format adds one of its own. */
#include "fuzz/target.h"
#include "map/format/payload.h"
#include "net/party.h"
#include "store/records.h"
#include "support/command.h"
#include "worlds/factory/works.h"

#include <diorama/pack.h>
#include <diorama/platform.h>

#include <sqlite3.h>

#define SPECIMEN(name) TEST_SPECIMENS "/" name

/* For a file that its reader may write to. */
static const char *copy(const char *specimen, const char *name) {
    dio_buffer bytes = test_read_file(specimen);
    const char *path = test_write(name, bytes.data, bytes.size);
    dio_buffer_free(&bytes);
    return path;
}

static void assert_checks(const char *path) {
    const test_result *result = test_run(TEST_DIO, "check", path);
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
}

TEST(a_recipe_and_the_pack_that_was_baked_from_it) {
    assert_checks(SPECIMEN("art/crate.model.json"));
    test_stage stage = test_open_scene();
    dio_pack pack = dio_pack_open(stage.assets, SPECIMEN("art.pack"));
    dio_assets_wait(stage.assets);
    dio_model crate = dio_pack_model(stage.assets, pack, "crate");
    dio_assets_wait(stage.assets);
    assert_int_equal(dio_model_state(stage.assets, crate), DIO_LOAD_READY);
    dio_bounds bounds = dio_entity_bounds(stage.scene, test_show(&stage, crate));
    assert_near(bounds.max.y - bounds.min.y, 2, 1e-3);
    test_close(&stage);
}

TEST(a_scene3d_game_and_a_recording_of_a_walk_in_it) {
    assert_checks(SPECIMEN("scenes3d/manifest.json"));
    const test_result *result = test_run(TEST_DIO, "view", SPECIMEN("scenes3d/manifest.json"), "--replay",
                                         SPECIMEN("recording.json"));
    assert_contains(result->err, "ticks match the recording");
    assert_int_equal(result->status, 0);
}

/* A whole run is 8 MB. This is what the viewer reads for the coarsest tile, with each pack cut short. */
TEST(the_root_of_a_map_run) {
    dio_error error = {0};
    if (!fuzz_read_map_root(SPECIMEN("run"), &error)) {
        fail_msg("%s", error.message);
    }
    dio_buffer frame = test_read_file(SPECIMEN("run/tiles/mesh-tiles.pack"));
    dio_arena arena = {0};
    map_payload payload;
    assert_true(dio_map_decode(dio_buffer_bytes(&frame), &arena, &payload, NULL));
    const map_plane *heights = dio_map_find_plane(&payload, MAP_CHANNEL_HEIGHT);
    assert_non_null(heights);
    assert_near(map_height_metres(heights->values[0]), -150, 0);
    assert_near(map_height_metres(heights->values[heights->height / 2 * heights->width + heights->width / 2]),
                618.25, 0);
    dio_arena_free(&arena);
    dio_buffer_free(&frame);
}

TEST(preferences) {
    copy(SPECIMEN("preferences.json"), "settings/diorama/Game.json");
    char *name = dio_preference_text("Game", "name", NULL);
    assert_non_null(name);
    assert_string_equal(name, "Zo\xC3\xAB");
    assert_near(dio_preference_number("Game", "volume", 0), 0.5, 0);
    dio_free(name);
}

/* worlds.courtyard plays on from it. */
TEST(the_saves_of_a_game) {
    dio_records *records = dio_records_open_sqlite(copy(SPECIMEN("saves.sqlite"), "saves.sqlite"), NULL);
    assert_non_null(records);
    dio_buffer value = {0};
    uint64_t version;
    assert_true(dio_records_get(records, (dio_record){"saves", "progress"}, &value, &version, NULL));
    assert_contains(dio_buffer_text(&value), "\"sword\"");
    dio_buffer_free(&value);
    dio_records_close(records);
}

TEST(a_factory) {
    static codex book;
    dio_document *codex_file = works_codex(&book);
    dio_buffer text = test_read_file(SPECIMEN("factory.json"));
    dio_document *save = works_parse("factory.json", dio_buffer_text(&text));
    simulation *sim = simulation_load(&book, dio_document_root(save), NULL);
    assert_non_null(sim);
    assert_string_equal(test_log(), ""); /* where it would warn of a key that it no longer knows */
    assert_string_equal(book.machines[simulation_site_at(sim, 6, 1)->def].is.id, "demuxer");
    assert_int_equal(simulation_snapshot(sim)->cargo_count, 3);
    simulation_destroy(sim);
    dio_document_destroy(save);
    dio_document_destroy(codex_file);
    dio_buffer_free(&text);
}

static party p;

static dio_realm_desc stored_realm(void) {
    return (dio_realm_desc){p.plan, .vault = dio_vault_open_sqlite(test_path("realm.sqlite"), "town", NULL)};
}

TEST(a_realm) {
    copy(SPECIMEN("realm.sqlite"), "realm.sqlite");
    party_read_plan(&p, false);
    party_open(&p, stored_realm());
    assert_holds_specimen(&p);
    party_end(&p);
}

TEST(a_realm_with_any_entry_of_a_later_version_is_refused_and_left_alone) {
    static const char *const KEYS[] = {"realm", "chunk:%", "player:%"};
    party_read_plan(&p, false);
    for (size_t i = 0; i < DIO_COUNT(KEYS); i++) {
        const char *path = copy(SPECIMEN("realm.sqlite"), "realm.sqlite");
        char *sql = sqlite3_mprintf(
            "UPDATE dio_entries SET value = json_set(value, '$.version', 99) WHERE key LIKE %Q", KEYS[i]);
        sqlite3 *db;
        assert_true(sqlite3_open(path, &db) == SQLITE_OK &&
                    sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK);
        sqlite3_close(db);
        sqlite3_free(sql);
        dio_buffer before = test_read_file(path);
        dio_error error;
        dio_realm_desc desc = stored_realm();
        assert_null(dio_realm_create(&desc, &error));
        assert_contains(error.message, "this is version 99");
        dio_buffer after = test_read_file(path);
        assert_true(before.size == after.size && memcmp(before.data, after.data, after.size) == 0);
        dio_buffer_free(&before);
        dio_buffer_free(&after);
    }
    party_end(&p);
}

RUN_TESTS(CASE(a_recipe_and_the_pack_that_was_baked_from_it),
          CASE(a_scene3d_game_and_a_recording_of_a_walk_in_it), CASE(the_root_of_a_map_run),
          CASE(preferences), CASE(the_saves_of_a_game), CASE(a_factory), CASE(a_realm),
          CASE(a_realm_with_any_entry_of_a_later_version_is_refused_and_left_alone))
