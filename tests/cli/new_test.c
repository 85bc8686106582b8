/* tools.tutorial builds and plays what these write. */
#include "support/command.h"
#include "support/test.h"

TEST(a_new_game_is_valid_and_its_name_stays_text) {
    const test_result *result = test_run(TEST_DIO, "new", "Tom's \"big\" $game");
    assert_contains(result->out, "cd 'Tom'\\''s \"big\" $game'\n");
    assert_int_equal(result->status, 0);
    assert_contains(test_run("cat", "Tom's \"big\" $game/CMakeLists.txt")->out, "TITLE \"Tom s big game\"");
    result = test_run(TEST_DIO, "check", "Tom's \"big\" $game/scenes3d/manifest.json");
    assert_contains(result->out, "0 errors, 0 warnings");
    assert_int_equal(result->status, 0);
}

TEST(a_folder_with_work_in_it_is_left_alone) {
    test_write_text("mine/main.c", "mine");
    const test_result *result = test_run(TEST_DIO, "new", "mine");
    assert_contains(result->err, "not an empty folder");
    assert_int_equal(result->status, 1);
    assert_string_equal(test_run("sh", "-c", "cat mine/*")->out, "mine");
}

RUN_TESTS(CASE(a_new_game_is_valid_and_its_name_stays_text), CASE(a_folder_with_work_in_it_is_left_alone))
