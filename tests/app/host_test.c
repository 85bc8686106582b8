/* The host's calls, standalone. tests/web/host.test.js has them under a host. */
#include "support/stage.h"

#include <diorama/host.h>

#include <stdio.h>
#include <stdlib.h>

static dio_app *app;
static dio_host *host;

static void open_app(const char *file) {
    app = dio_app_create(&(dio_app_desc){.width = 8, .height = 8, .headless = true}, NULL);
    assert_non_null(app);
    host = dio_app_host_with(app, &(dio_host_desc){.file = file});
}

static const dio_reply *await(dio_call call) {
    assert_null(dio_host_reply(host, call));
    dio_app_step(app, TEST_FRAME_SECONDS);
    const dio_reply *reply = dio_host_reply(host, call);
    assert_non_null(reply);
    return reply;
}

static void assert_result(dio_call call, const char *json) {
    const dio_reply *reply = await(call);
    assert_string_equal(reply->message, "");
    assert_null(reply->code);
    assert_string_equal(reply->json, json);
    dio_host_release(host, call);
    assert_null(dio_host_reply(host, call));
}

static void assert_failure(dio_call call, const char *code, const char *cause) {
    const dio_reply *reply = await(call);
    assert_non_null(reply->code);
    assert_string_equal(reply->code, code);
    assert_contains(reply->message, cause);
    assert_int_equal(dio_json_uint(reply->value, "coins", 99, 7), 7);
}

TEST(saves_and_game_data_have_versions_and_keep_apart) {
    open_app(NULL);
    assert_result(dio_host_get(host, DIO_SHELF_SAVES, "a"), "{\"value\":null,\"version\":null}");
    assert_result(dio_host_set(host, DIO_SHELF_SAVES, "a", "[1]"), "{\"version\":1}");
    assert_result(dio_host_set_if(host, DIO_SHELF_SAVES, "a", "\"x\\u0000y\"", 1), "{\"version\":2}");
    assert_failure(dio_host_set_if(host, DIO_SHELF_SAVES, "a", "3", 1), "VERSION_MISMATCH", "version 2");
    assert_result(dio_host_get(host, DIO_SHELF_SAVES, "a"), "{\"value\":\"x\\u0000y\",\"version\":2}");
    assert_result(dio_host_list(host, DIO_SHELF_GAME_DATA), "{\"keys\":[]}");
    assert_result(dio_host_list(host, DIO_SHELF_SAVES), "{\"keys\":[\"a\"]}");
    assert_result(dio_host_delete(host, DIO_SHELF_SAVES, "a"), "{\"deleted\":true}");
    const char *params = "{\"key\": \"n\", \"value\": [0.30000000000000004, 0.1]}";
    assert_result(dio_host_call(host, &(dio_call_desc){"gameData.set", params}), "{\"version\":1}");
    assert_result(dio_host_get(host, DIO_SHELF_GAME_DATA, "n"),
                  "{\"value\":[0.30000000000000004,0.1],\"version\":1}");
    dio_app_destroy(app);
}

TEST(what_cannot_be_saved_is_refused_and_the_old_value_stays) {
    static char large[(100 << 10) + 2];
    memset(large, '1', sizeof large - 1);
    large[0] = large[sizeof large - 2] = '"';
    open_app(NULL);
    assert_result(dio_host_set(host, DIO_SHELF_SAVES, "a", "1"), "{\"version\":1}");
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, "a", large), "QUOTA_EXCEEDED",
                   "102401 bytes in one value");
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, "a", "{\"b\":"), "INVALID_ARGUMENT", "the value");
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, "a", "2, \"ifVersion\": 1"), "INVALID_ARGUMENT",
                   "the value");
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, "a", NULL), "INVALID_ARGUMENT", "no value");
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, NULL, "2"), "INVALID_ARGUMENT", "a key");
    assert_result(dio_host_get(host, DIO_SHELF_SAVES, "a"), "{\"value\":1,\"version\":1}");
    for (int i = 0; i < 64; i++) {
        assert_string_equal(test_log(), "");
        char key[16];
        snprintf(key, sizeof key, "key %d", i);
        dio_host_release(host, dio_host_set(host, DIO_SHELF_SAVES, key, "0"));
    }
    assert_contains(test_log(), "saves.set: QUOTA_EXCEEDED: \"key 63\" would make 65 keys");
    dio_app_destroy(app);
}

TEST(calls_that_need_a_host_say_so) {
    open_app(NULL);
    const dio_identity *identity = dio_host_identity(host);
    assert_true(identity && !identity->hosted && !identity->user_id && !dio_host_can(host, "realtime"));
    assert_string_equal(identity->game_id, "standalone");
    assert_failure(dio_host_complete(host, "Hello", 0), "UNAVAILABLE", "needs a host");
    assert_failure(dio_host_realtime_token(host, NULL), "REALTIME_UNAVAILABLE", "needs a host");
    assert_failure(dio_host_call(host, &(dio_call_desc){"ai.act"}), "UNAVAILABLE", "needs a host");
    assert_failure(dio_host_call(host, &(dio_call_desc){0}), "INVALID_ARGUMENT", "needs a method");
    dio_app_destroy(app);
}

static dio_call loading;
static uint64_t runs;

static void ask_for_runs(dio_app *running) {
    loading = dio_host_get(dio_app_host(running), DIO_SHELF_SAVES, "runs");
}

static void count_run(dio_app *running) {
    host = dio_app_host(running);
    const dio_reply *reply = dio_host_reply(host, loading);
    assert_non_null(reply);
    runs = dio_json_uint(reply->value, NULL, 99, 0) + 1;
    char text[24];
    snprintf(text, sizeof text, "%d", (int)runs);
    dio_host_release(host, dio_host_set(host, DIO_SHELF_SAVES, "runs", text));
}

static uint64_t run_counting(const char *file) {
    char *argv[] = {"game", "--frames=1", "--size=8x8", "--saves", (char *)file};
    dio_app_desc desc = {"Counter", file ? 5 : 3, argv, .start = ask_for_runs, .loaded = count_run};
    assert_int_equal(dio_run(&desc), 0);
    return runs;
}

TEST(a_headless_run_forgets_unless_it_is_given_a_file) {
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    assert_int_equal(run_counting(NULL), 1);
    assert_int_equal(run_counting(NULL), 1);
    assert_int_equal(run_counting(test_path("saves.sqlite")), 1);
    assert_int_equal(run_counting(test_path("saves.sqlite")), 2);
    assert_int_equal(dio_file_stamp(test_path("data")), 0);
}

TEST(a_file_that_cannot_be_used_fails_each_call_by_name) {
    open_app(test_write_text("notes.txt", "These are someone's notes, and no database."));
    assert_failure(dio_host_set(host, DIO_SHELF_SAVES, "a", "1"), "STORAGE_ERROR", "notes.txt");
    dio_app_destroy(app);
}

TEST(running_out_of_memory_fails_a_call_and_never_empties_a_save) {
    open_app(NULL);
    assert_result(dio_host_set(host, DIO_SHELF_SAVES, "a", "5"), "{\"version\":1}");
    for (long count = 0, failed = true; failed; count++) {
        test_fail_allocation(count);
        dio_host_release(host, dio_host_set(host, DIO_SHELF_SAVES, "a", "5"));
        dio_call call = dio_host_get(host, DIO_SHELF_SAVES, "a");
        failed = test_fail_allocation(-1);
        const dio_reply *reply = dio_is_null(call) ? NULL : await(call);
        assert_true(!reply || reply->code ? failed : dio_json_number(reply->value, NULL, 0) == 5);
        dio_host_release(host, call);
    }
    dio_app_destroy(app);
}

RUN_TESTS(CASE(saves_and_game_data_have_versions_and_keep_apart),
          CASE(what_cannot_be_saved_is_refused_and_the_old_value_stays), CASE(calls_that_need_a_host_say_so),
          CASE(a_headless_run_forgets_unless_it_is_given_a_file),
          CASE(a_file_that_cannot_be_used_fails_each_call_by_name),
          CASE(running_out_of_memory_fails_a_call_and_never_empties_a_save))
