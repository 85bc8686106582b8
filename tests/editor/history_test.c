/* Seeded sequences of edits. */
#include "support/editor.h"

#include "base/hash.h"

#include <diorama/random.h>

enum {
    EDITS = 60,
    MOST_ITEMS = 200 /* since selecting all and duplicating doubles them each time */
};

static float between(dio_random *random, float low, float high) {
    return (float)dio_random_range(random, low, high);
}

static const dio_item *any_item(const dio_editor *editor, dio_random *random) {
    return &editor->sheet.items[dio_random_below(random, editor->sheet.count)];
}

static void move_at_random(dio_editor *editor, dio_random *random) {
    const dio_motion motions[] = {
        {{between(random, -3, 3), between(random, -1, 1), 0}},
        {.axis = dio_unit_axis((int)dio_random_below(random, 3)), between(random, -3, 3)},
        {.growth = {between(random, -0.5f, 1), 0, between(random, -0.5f, 1)}},
    };
    if (dio_editor_take_hold(editor)) {
        dio_editor_move_held(editor, (dio_dvec3){0}, &motions[dio_random_below(random, DIO_COUNT(motions))],
                             "Move");
    }
}

static void set_at_random(dio_editor *editor, dio_random *random) {
    static const char *const MEMBERS[][2] = {
        {"visible", "false"}, {"visible", NULL},
        {"collider", NULL},   {"collider.shape.kind", "\"convex\""},
        {"intensity", "3"},   {"data.a.b", "[{}, \"]\"]"},
        {"transform", NULL},  {"primitive", NULL},
    };
    const char *const *member = MEMBERS[dio_random_below(random, DIO_COUNT(MEMBERS))];
    dio_item_set(editor, any_item(editor, random), member[0], member[1]);
    dio_editor_commit(editor, "Edit");
}

/* The camera's hero cannot be deleted, so there is always an item. Some of these are refused. */
static void edit_at_random(dio_editor *editor, dio_random *random) {
    static void (*const COMMANDS[])(dio_editor *) = {dio_editor_duplicate, dio_editor_delete, dio_view_drop,
                                                     dio_editor_undo, dio_editor_redo};
    dio_editor_deselect(editor);
    for (uint32_t count = 1 + dio_random_below(random, 3); count > 0; count--) {
        dio_editor_select(editor, dio_sheet_place(&editor->sheet, any_item(editor, random)));
    }
    editor->history.open &= dio_random_below(random, 4) == 0;
    uint32_t choice = dio_random_below(random, DIO_COUNT(COMMANDS) + 7);
    if (choice < DIO_COUNT(COMMANDS)) {
        COMMANDS[choice](editor);
    } else if ((choice -= DIO_COUNT(COMMANDS)) == 0) {
        dio_editor_place(editor, dio_random_below(random, editor->desc.kind_count),
                         (dio_dvec3){between(random, -9, 9), 1, 2}, 1);
    } else if (choice == 1) {
        dio_editor_reparent(editor, dio_random_below(random, 4) ? any_item(editor, random) : NULL);
    } else if (choice == 2) {
        dio_editor_rename(editor, any_item(editor, random),
                          (char[]){'"', (char)('a' + dio_random_below(random, 9)), 0});
    } else {
        (choice == 3 ? set_at_random : move_at_random)(editor, random);
    }
}

static uint64_t text_hash(const dio_editor *editor) {
    return dio_hash(editor->sheet.text.data, editor->sheet.text.size, 0);
}

TEST(any_sequence_of_edits_all_undone_saves_the_original) {
    dio_buffer original = test_quoted(TEST_YARD);
    const char *path = test_write_scene(TEST_YARD);
    test_desk *desk = test_edit(path);
    dio_editor *editor = desk->editor;
    for (int seed = 0; seed < test_count(25, 200); seed++) {
        dio_random random = dio_random_stream((uint32_t)seed, 0);
        uint64_t hashes[EDITS + 1] = {text_hash(editor)};
        for (int i = 0; i < EDITS; i++) {
            edit_at_random(editor, &random);
            hashes[editor->history.done] = text_hash(editor);
            assert_null(strstr(editor->notice.message, "JSON")); /* no edit may spoil the syntax */
        }
        uint32_t done = editor->history.done;
        assert_true(done > EDITS / 6);
        dio_editor_save(editor);
        dio_level saved = test_open_level(dio_app_assets(desk->app), (dio_level_desc){path});
        assert_int_equal(dio_level_state(dio_app_assets(desk->app), saved), DIO_LOAD_READY);
        dio_release(dio_app_assets(desk->app), saved);
        for (uint32_t step = 0; step < 3 * done; step++) {
            (step / done == 1 ? dio_editor_redo : dio_editor_undo)(editor);
            assert_int_equal(text_hash(editor), hashes[editor->history.done]);
        }
        dio_editor_save(editor);
        dio_buffer file = test_read_file(path);
        assert_string_equal(dio_buffer_text(&file), dio_buffer_text(&original));
        dio_buffer_free(&file);
        dio_history_cut(&editor->history, 0);
    }
    dio_buffer_free(&original);
    test_close_desk(desk);
}

/* Slow frames take a press, a release and keys in any order, over any panel. */
TEST(any_input_at_all_can_be_undone) {
    static const dio_key KEYS[] = {DIO_KEY_W,
                                   DIO_KEY_E,
                                   DIO_KEY_R,
                                   DIO_KEY_X,
                                   DIO_KEY_C,
                                   DIO_KEY_A,
                                   DIO_KEY_D,
                                   DIO_KEY_Z,
                                   DIO_KEY_UP,
                                   DIO_KEY_EQUAL,
                                   DIO_KEY_DELETE,
                                   DIO_KEY_ESCAPE,
                                   DIO_KEY_ENTER,
                                   DIO_KEY_TAB,
                                   DIO_KEY_F2,
                                   DIO_KEY_END,
                                   DIO_KEY_LEFT_CONTROL,
                                   DIO_KEY_LEFT_SHIFT};
    test_desk *desk = test_edit(test_write_scene(TEST_YARD));
    dio_random random = dio_random_stream(7, 0);
    for (int i = 0; i < test_count(6000, 40000); i++) {
        uint32_t choice = dio_random_below(&random, 10);
        dio_event_type type = dio_random_below(&random, 2) ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP;
        dio_app_feed(desk->app,
                     choice < 3   ? (dio_event){DIO_EVENT_POINTER_AT, 0, between(&random, 0, 1000),
                                                between(&random, 70, 560)}
                     : choice < 7 ? (dio_event){type, DIO_MOUSE_LEFT}
                     : choice < 8 ? (dio_event){DIO_EVENT_TEXT, '0' + (int32_t)dio_random_below(&random, 10)}
                                  : (dio_event){type, KEYS[dio_random_below(&random, DIO_COUNT(KEYS))]});
        test_steps(desk->app, (int)dio_random_below(&random, 2));
        if (desk->editor->sheet.count > MOST_ITEMS) {
            dio_editor_undo(desk->editor);
        }
    }
    test_steps(desk->app, 10);
    assert_true(desk->editor->history.done > 10);
    for (uint32_t left = desk->editor->history.done; left > 0; left--) {
        dio_editor_undo(desk->editor);
    }
    assert_untouched(desk, TEST_YARD);
    test_close_desk(desk);
}

TEST(an_edit_that_runs_out_of_memory_is_made_whole_or_not_at_all) {
    test_desk *desk = test_edit(test_write_scene(TEST_YARD));
    dio_editor *editor = desk->editor;
    for (long count = 0, failed = true; failed; count++) {
        test_select(desk, "crate");
        test_fail_allocation(count);
        dio_editor_duplicate(editor);
        failed = test_fail_allocation(-1);
        if (editor->history.done > 0) {
            assert_ptr_equal(test_item(desk, "lid_2")->parent, test_item(desk, "crate_2"));
            dio_editor_undo(editor);
        }
        assert_untouched(desk, TEST_YARD);
        assert_true(dio_entity_alive(desk->scene, test_item(desk, "crate")->entity));
    }
    test_close_desk(desk);
}

RUN_TESTS(CASE(any_sequence_of_edits_all_undone_saves_the_original), CASE(any_input_at_all_can_be_undone),
          CASE(an_edit_that_runs_out_of_memory_is_made_whole_or_not_at_all))
