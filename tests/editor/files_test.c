/* Saving, other programs' changes, and closing. */
#include "support/command.h"
#include "support/editor.h"

#include <stdio.h>
#include <sys/stat.h>

#define THEIRS "{'entities': [{'id': 'theirs', 'primitive': {'kind': 'box'}}]}"

static test_desk *open_nudged_yard(void) {
    test_desk *desk = test_edit(test_write_scene(TEST_YARD));
    test_select(desk, "table");
    test_tap_key(desk->app, DIO_KEY_RIGHT);
    return desk;
}

static void save(test_desk *desk) {
    test_shortcut(desk, DIO_KEY_LEFT_CONTROL, DIO_KEY_S);
    test_steps(desk->app, 2);
}

static void assert_on_disk(const char *part) {
    dio_buffer file = test_read_file(test_path(TEST_SCENE_FILE));
    assert_contains(dio_buffer_text(&file), part);
    dio_buffer_free(&file);
}

typedef struct form {
    const char *mark, *newline, *indent;
    int utf16; /* 1 for little-endian, and 2 for big-endian */
} form;

/* Apart from the editor's own encoder. The yard's letters past ASCII are one é and one emoji. */
static dio_buffer in_form(const char *text, form f) {
    dio_buffer plain = {0};
    for (bool margin = false; *text; text++) {
        bool indents = margin && *text == ' ';
        dio_buffer_append_text(&plain, *text == '\n' ? f.newline : indents ? f.indent : (char[]){*text, 0});
        margin = *text == '\n' || indents;
    }
    dio_buffer file = {0};
    dio_buffer_append_text(&file, f.mark);
    for (const uint8_t *c = plain.data; c && *c; c++) {
        const uint16_t units[] = {*c == 0xC3 ? 0xE9 : *c == 0xF0 ? 0xD83D : *c, 0xDE42};
        for (int i = 0; f.utf16 && (*c & 0xC0) != 0x80 && i <= (*c == 0xF0); i++) {
            dio_buffer_append(
                &file, (uint8_t[]){units[i] >> (f.utf16 == 2 ? 8 : 0), units[i] >> (f.utf16 == 2 ? 0 : 8)},
                2);
        }
        dio_buffer_append(&file, c, !f.utf16);
    }
    dio_buffer_free(&plain);
    return file;
}

static void edit_and_save(test_desk *desk) {
    test_select(desk, "crate");
    test_tap_key(desk->app, DIO_KEY_RIGHT);
    test_press(desk, "Visible");
    test_shortcut(desk, DIO_KEY_LEFT_CONTROL, DIO_KEY_D);
    dio_editor_place(desk->editor, 0, (dio_dvec3){1, 2, 3}, 0);
    save(desk);
}

TEST(a_file_keeps_its_mark_its_line_ends_its_tabs_and_its_encoding) {
    static const form FORMS[] = {{"\xEF\xBB\xBF", "\r\n", " "},
                                 {"", "\n", "\t"},
                                 {"\xFF\xFE", "\r\n", "\t", 1},
                                 {"\xFE\xFF", "\n", " ", 2},
                                 {"", "\n", " ", 1}};
    test_desk *desk = test_edit(test_write_scene(TEST_YARD));
    edit_and_save(desk);
    test_close_desk(desk);
    dio_buffer clean = test_quoted(TEST_YARD);
    dio_buffer edited = test_read_file(test_path(TEST_SCENE_FILE));
    assert_contains(dio_buffer_text(&edited), "\n      \"visible\": false\n");
    for (size_t i = 0; i < DIO_COUNT(FORMS); i++) {
        dio_buffer before = in_form(dio_buffer_text(&clean), FORMS[i]);
        dio_buffer expected = in_form(dio_buffer_text(&edited), FORMS[i]);
        desk = test_edit(test_write(TEST_SCENE_FILE, before.data, before.size));
        edit_and_save(desk);
        test_close_desk(desk);
        dio_buffer after = test_read_file(test_path(TEST_SCENE_FILE));
        assert_int_equal(after.size, expected.size);
        assert_memory_equal(after.data, expected.data, after.size);
        dio_buffer_free(&before);
        dio_buffer_free(&expected);
        dio_buffer_free(&after);
    }
    dio_buffer_free(&clean);
    dio_buffer_free(&edited);
}

TEST(a_save_replaces_the_file_whole_and_keeps_its_mode) {
    test_desk *desk = open_nudged_yard();
    const char *path = test_path(TEST_SCENE_FILE);
    assert_int_equal(chmod(path, 0640), 0);
    test_steps(desk->app, 40); /* long enough to see that its text is the same */
    struct stat before;
    struct stat after;
    assert_int_equal(stat(path, &before), 0);
    save(desk);
    assert_int_equal(stat(path, &after), 0);
    assert_int_not_equal(after.st_ino, before.st_ino);
    assert_int_equal(after.st_mode, before.st_mode);
    assert_on_disk("[3.25, 0.5, -2]");
    assert_false(desk->editor->unsaved);
    test_close_desk(desk);
}

TEST(a_save_that_fails_says_why_and_keeps_the_work) {
    test_desk *desk = open_nudged_yard();
    assert_int_equal(rename(test_path("scenes3d"), test_path("moved")), 0);
    save(desk);
    assert_contains(desk->editor->notice.message, "Not saved");
    assert_contains(desk->editor->notice.message, "No such file");
    assert_true(desk->editor->unsaved);
    test_close_desk(desk);
}

TEST(saving_over_another_programs_change_asks_first) {
    test_desk *desk = open_nudged_yard();
    test_write_json(TEST_SCENE_FILE, THEIRS);
    test_steps(desk->app, 40);
    assert_edited(desk, TEST_YARD, "[3, 0.5", "[3.25, 0.5");
    save(desk);
    test_press(desk, "Cancel");
    assert_on_disk("theirs");
    save(desk);
    test_press(desk, "Load it");
    assert_untouched(desk, THEIRS);
    assert_false(desk->editor->unsaved);
    test_press(desk, "Undo");
    test_write_json(TEST_SCENE_FILE, THEIRS " ");
    save(desk);
    test_press(desk, "Overwrite it");
    assert_on_disk("[3.25, 0.5, -2]");
    test_close_desk(desk);
}

TEST(without_unsaved_work_a_sound_change_on_disk_is_loaded) {
    test_desk *desk = test_edit(test_write_scene(TEST_YARD));
    test_write_json(TEST_SCENE_FILE, "{'entities': [");
    test_steps(desk->app, 40);
    assert_contains(desk->editor->notice.message, "truncated");
    assert_untouched(desk, TEST_YARD);
    test_write_json(TEST_SCENE_FILE, THEIRS);
    test_steps(desk->app, 40);
    assert_false(dio_is_null(dio_scene_find(desk->scene, "theirs")));
    test_close_desk(desk);
}

static bool close_window(test_desk *desk) {
    test_event(desk->app, DIO_EVENT_QUIT, 0, (dio_vec2){0});
    test_steps(desk->app, 2);
    return desk->app->quit;
}

TEST(closing_with_unsaved_work_asks_first) {
    test_desk *desk = open_nudged_yard();
    assert_false(close_window(desk));
    test_tap_key(desk->app, DIO_KEY_DELETE); /* the question has the keyboard */
    test_tap_key(desk->app, DIO_KEY_ESCAPE);
    assert_false(close_window(desk));
    test_press(desk, "Discard");
    assert_true(desk->app->quit);
    assert_on_disk("[3, 0.5, -2]");
    test_close_desk(desk);

    desk = open_nudged_yard();
    test_press(desk, "Undo");
    assert_true(close_window(desk));
    test_close_desk(desk);

    desk = test_edit(test_write_scene(TEST_YARD));
    test_select(desk, "table");
    test_press(desk, "Position.x");
    test_type(desk->app, "8"); /* and no Enter */
    assert_false(close_window(desk));
    test_press(desk, "Save and close");
    assert_true(desk->app->quit);
    assert_on_disk("[8, 0.5, -2]");
    test_close_desk(desk);
}

TEST(a_file_that_cannot_be_edited_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"{'entities': [}", "invalid JSON"},
        {"{'entities': [{'id': 'a'}]}", "draws nothing"},
        {"{'asset': {}}", "neither a scene3d scene"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        const test_result *result =
            test_run(TEST_DIO, "edit", test_write_scene(CASES[i][0]), "--frames", "1", "--size", "64x64");
        assert_int_equal(result->status, 1);
        assert_contains(result->err, CASES[i][1]);
    }
    dio_buffer text = {0};
    dio_error error;
    assert_false(dio_encoding_read((dio_bytes){(const uint8_t *)"\"\0\x3D\xD8\"\0", 6}, &(dio_encoding){0},
                                   &text, &error));
    assert_contains(error.message, "UTF-16 is damaged");
    dio_buffer_free(&text);
}

RUN_TESTS(CASE(a_file_keeps_its_mark_its_line_ends_its_tabs_and_its_encoding),
          CASE(a_save_replaces_the_file_whole_and_keeps_its_mode),
          CASE(a_save_that_fails_says_why_and_keeps_the_work),
          CASE(saving_over_another_programs_change_asks_first),
          CASE(without_unsaved_work_a_sound_change_on_disk_is_loaded),
          CASE(closing_with_unsaved_work_asks_first),
          CASE(a_file_that_cannot_be_edited_is_refused_with_its_cause))
