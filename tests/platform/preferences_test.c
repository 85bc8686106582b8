#include "base/memory.h"
#include "platform/file.h"
#include "platform/settings.h"
#include "support/test.h"

#define GAME_FILE "settings/diorama/Game.json"

static void assert_file(const char *name, const char *expected) {
    dio_buffer text = {0};
    assert_true(dio_file_read(test_path(name), 1 << 20, &text, NULL));
    assert_string_equal(dio_buffer_text(&text), expected);
    dio_buffer_free(&text);
}

TEST(values_last_and_each_program_has_its_own) {
    test_use_decimal_comma();
    assert_near(dio_preference_number("Game", "zoom", 7), 7, 0);
    assert_true(dio_preference_set_number("Game", "zoom", 3, NULL));
    assert_true(dio_preference_set_text("Game", "name", "Zoë \"Z\"", NULL));
    assert_true(dio_preference_set_number("Game", "zoom", 0.25, NULL));
    assert_near(dio_preference_number("Game", "zoom", 7), 0.25, 0);
    assert_near(dio_preference_number("Game", "name", 7), 7, 0);
    assert_near(dio_preference_number("Other", "zoom", 7), 7, 0);
    char *name = dio_preference_text("Game", "name", NULL);
    assert_string_equal(name, "Zoë \"Z\"");
    dio_free(name);

    assert_true(dio_preference_set_text("Game", "name", NULL, NULL));
    dio_error error;
    assert_null(dio_preference_text("Game", "name", &error));
    assert_int_equal(error.status, DIO_ERROR_NOT_FOUND);
    assert_null(dio_preference_text("Game", "zoom", &error));
    assert_contains(error.message, "Game.json: /values/zoom: ");
    assert_file(GAME_FILE, "{\"version\":1,\"values\":{\"zoom\":0.25}}\n");
}

TEST(without_a_program_nothing_is_kept) {
    assert_true(dio_preference_set_number(NULL, "zoom", 3, NULL));
    assert_near(dio_preference_number(NULL, "zoom", 7), 7, 0);
    assert_false(dio_file_exists(test_path("settings")));
}

TEST(a_name_cannot_leave_the_folder) {
    assert_true(dio_preference_set_number("../a/b", "zoom", 3, NULL));
    assert_true(dio_file_exists(test_path("settings/diorama/%2E%2E%2Fa%2Fb.json")));
}

TEST(a_damaged_file_is_set_aside_and_a_later_version_is_left_alone) {
    test_write_text(GAME_FILE, "{\"version\":1,\"val");
    assert_near(dio_preference_number("Game", "zoom", 7), 7, 0);
    assert_true(dio_preference_set_number("Game", "zoom", 3, NULL));
    assert_near(dio_preference_number("Game", "zoom", 7), 3, 0);
    assert_file(GAME_FILE ".damaged", "{\"version\":1,\"val");
    assert_contains(test_log(), "kept as Game.json.damaged");

    dio_error error;
    test_write_text(GAME_FILE, "{\"version\":2}");
    assert_false(dio_preference_set_number("Game", "zoom", 3, &error));
    assert_int_equal(error.status, DIO_ERROR_UNSUPPORTED);
    assert_file(GAME_FILE, "{\"version\":2}");
}

TEST(a_value_past_the_limit_is_refused_and_the_others_stay) {
    assert_true(dio_preference_set_number("Game", "kept", 5, NULL));
    char *large = dio_alloc(DIO_MAX_SETTINGS_BYTES + 1, 1);
    assert_non_null(large);
    dio_error error;
    assert_false(
        dio_preference_set_text("Game", "large", memset(large, 'a', DIO_MAX_SETTINGS_BYTES), &error));
    assert_contains(error.message, "64 MiB");
    assert_near(dio_preference_number("Game", "kept", 0), 5, 0);
    dio_free(large);
}

TEST(running_out_of_memory_loses_no_value) {
    assert_true(dio_preference_set_number("Game", "kept", 5, NULL));
    for (long count = 0;; count++) {
        test_fail_allocation(count);
        dio_preference_set_number("Game", "zoom", 3, NULL);
        bool failed = test_fail_allocation(-1);
        assert_near(dio_preference_number("Game", "kept", 0), 5, 0);
        if (!failed) {
            break;
        }
    }
}

RUN_TESTS(CASE(values_last_and_each_program_has_its_own), CASE(without_a_program_nothing_is_kept),
          CASE(a_name_cannot_leave_the_folder),
          CASE(a_damaged_file_is_set_aside_and_a_later_version_is_left_alone),
          CASE(a_value_past_the_limit_is_refused_and_the_others_stay),
          CASE(running_out_of_memory_loses_no_value))
