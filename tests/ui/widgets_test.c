#include "support/hands.h"
#include "support/stage.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdio.h>

enum {
    ITEMS = 40
};

static struct form {
    int clicks, game_presses, entries;
    float game_drag, game_zoom;
    bool on;
    float value;
    uint32_t dropped, listed;
    char first[8], second[32];
    char names[ITEMS][12];
    const char *items[ITEMS];
} form;

static void update(dio_app *app, float seconds) {
    (void)seconds;
    dio_ui *ui = dio_app_ui(app);
    form.game_presses += dio_key_pressed(app, DIO_MOUSE_LEFT) + dio_key_pressed(app, DIO_KEY_W);
    form.game_drag += fabsf(dio_app_input(app)->drag.x);
    form.game_zoom += dio_app_input(app)->zoom;
    if (dio_ui_begin(ui, &(dio_panel){"Form", .titled = true})) {
        dio_ui_dropdown(ui, "Drop", &form.dropped, form.items + ITEMS / 2, ITEMS / 2);
        form.clicks += dio_ui_button(ui, "Go");
        dio_ui_toggle(ui, "On", &form.on);
        dio_ui_slider(ui, "Value", &form.value, 10, 20, 0.5f);
        form.entries +=
            (dio_ui_text_field(ui, "First", form.first, sizeof form.first) & DIO_FIELD_ENTERED) != 0;
        dio_ui_text_field(ui, "Second", form.second, sizeof form.second);
        dio_ui_list(ui, "##list", &form.listed, form.items, ITEMS / 2, 4);
        dio_ui_end(ui);
    }
}

static dio_app *open_form(uint32_t height) {
    form = (struct form){.value = 10};
    for (int i = 0; i < ITEMS; i++) {
        snprintf(form.names[i], sizeof form.names[i], "%d", i);
        form.items[i] = form.names[i];
    }
    dio_app *app = dio_app_create(
        &(dio_app_desc){.update = update, .width = 500, .height = height, .headless = true}, NULL);
    assert_non_null(app);
    test_steps(app, 1);
    return app;
}

static void click(dio_app *app, const char *label, bool finger) {
    test_click(app, test_widget(app, label, 0.9f), finger);
}

static bool shown(dio_app *app, const char *label) {
    dio_area area;
    return dio_ui_find(dio_app_ui(app), label, &area);
}

TEST(widgets_answer_to_mouse_and_finger_and_the_game_hears_nothing) {
    for (int finger = 0; finger < 2; finger++) {
        dio_app *app = open_form(480);
        click(app, "Go", finger);
        click(app, "On", finger);
        test_drag(app, test_widget(app, "Go", 0.5f), (dio_vec2){450, 100}, finger);
        assert_true(form.clicks == 1 && form.on);
        test_drag(app, test_widget(app, "Value", 0.1f), (dio_vec2){499, 400}, finger);
        assert_near(form.value, 20, 0);
        test_click(app, test_widget(app, "Value", 0.51f), finger);
        assert_near(form.value, 15, 0);
        assert_true(form.game_presses == 0 && form.game_drag == 0);

        test_drag(app, (dio_vec2){450, 100}, test_widget(app, "Go", 0.5f), finger);
        assert_true(form.game_presses == 1 && form.game_drag > 0.5f && form.clicks == 1);
        click(app, "Form", finger);
        assert_false(shown(app, "Go"));
        dio_app_destroy(app);
    }
}

TEST(a_dropdown_covers_what_is_below_and_closes_on_a_click_elsewhere) {
    for (int finger = 0; finger < 2; finger++) {
        dio_app *app = open_form(480);
        click(app, "Drop", finger);
        click(app, "22", finger);
        assert_true(form.dropped == 2 && !form.on && !shown(app, "22"));
        click(app, "Drop", finger);
        test_click(app, test_widget(app, "Go", 0.1f), finger);
        click(app, "Drop", finger);
        test_click(app, (dio_vec2){450, 400}, finger);
        assert_true(form.clicks == 0 && form.game_presses == 0 && !shown(app, "22"));
        dio_app_destroy(app);
    }
}

TEST(a_list_scrolls_by_wheel_by_finger_and_to_what_is_chosen) {
    dio_app *app = open_form(480);
    test_event(app, DIO_EVENT_POINTER_AT, 0, test_widget(app, "1", 0.5f));
    test_event(app, DIO_EVENT_WHEEL, 0, (dio_vec2){0, -2});
    test_steps(app, 1);
    assert_true(!shown(app, "1") && form.game_zoom == 0);
    click(app, "6", false);
    assert_int_equal(form.listed, 6);
    dio_vec2 from = test_widget(app, "7", 0.5f);
    test_drag(app, from, (dio_vec2){from.x, from.y - 70}, true);
    assert_true(shown(app, "9") && !shown(app, "5") && form.listed == 6);
    form.listed = 19;
    test_steps(app, 1);
    assert_true(shown(app, "19"));
    dio_app_destroy(app);
}

TEST(a_panel_taller_than_the_screen_scrolls) {
    dio_app *app = open_form(160);
    assert_false(shown(app, "Second"));
    dio_vec2 from = test_widget(app, "On", 0.2f);
    test_drag(app, from, (dio_vec2){from.x, from.y - 110}, true);
    assert_true(shown(app, "Second") && !form.on);
    dio_app_destroy(app);
}

static void chord(dio_app *app, dio_key modifier, dio_key key) {
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, modifier});
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, key});
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_UP, key});
    test_event(app, DIO_EVENT_KEY_UP, modifier, (dio_vec2){0});
}

TEST(a_field_edits_whole_letters_and_keeps_keys_from_the_game) {
    dio_app *app = open_form(480);
    click(app, "First", false);
    test_tap_key(app, DIO_KEY_W);
    test_type(app, "aé€€%s");
    assert_string_equal(form.first, "aé€%"); /* the second euro would have been cut in half */
    test_tap_key(app, DIO_KEY_LEFT);
    test_tap_key(app, DIO_KEY_BACKSPACE);
    chord(app, DIO_KEY_LEFT_SHIFT, DIO_KEY_HOME);
    chord(app, DIO_KEY_LEFT_CONTROL, DIO_KEY_X);
    assert_string_equal(form.first, "%");
    assert_string_equal(dio_buffer_text(&app->ui.copied), "aé");
    test_tap_key(app, DIO_KEY_TAB);
    test_type(app, "one two\nthree");
    chord(app, DIO_KEY_LEFT_CONTROL, DIO_KEY_BACKSPACE);
    assert_string_equal(form.second, "one ");
    click(app, "First", false);
    test_tap_key(app, DIO_KEY_ENTER);
    assert_true(form.entries == 1 && form.game_presses == 0 && !dio_ui_has_keyboard(dio_app_ui(app)));
    test_tap_key(app, DIO_KEY_W);
    assert_int_equal(form.game_presses, 1);
    dio_app_destroy(app);
}

TEST(random_input_leaves_values_in_range_and_text_valid) {
    static const dio_key KEYS[] = {DIO_MOUSE_LEFT,       DIO_MOUSE_LEFT, DIO_KEY_LEFT, DIO_KEY_RIGHT,
                                   DIO_KEY_BACKSPACE,    DIO_KEY_DELETE, DIO_KEY_TAB,  DIO_KEY_LEFT_SHIFT,
                                   DIO_KEY_LEFT_CONTROL, DIO_KEY_A,      DIO_KEY_X};
    dio_app *app = open_form(300);
    for (int i = 0; i < test_count(4000, 60000); i++) {
        uint64_t bits = dio_hash_mix((uint64_t)i + 1);
        dio_event_type type = bits % 10 < 8 ? (dio_event_type)(bits % 10) : DIO_EVENT_TEXT;
        int32_t code = type == DIO_EVENT_TEXT ? "a \n"[(bits >> 8) % 3] + (int32_t)((bits >> 12) % 2 * 0x2000)
                       : type <= DIO_EVENT_KEY_UP ? (int32_t)KEYS[(bits >> 8) % DIO_COUNT(KEYS)]
                                                  : (int32_t)(bits >> 8 & 1);
        dio_app_feed(app,
                     (dio_event){type, code, (float)((bits >> 16) % 320), (float)((bits >> 32) % 250) + 50});
        test_steps(app, (int)(bits >> 48 & 1));
        assert_true(form.value >= 10 && form.value <= 20 && form.listed < ITEMS / 2 &&
                    form.dropped < ITEMS / 2);
        for (const char *c = form.first; *c; c += dio_utf8_length(c)) {
            assert_true(dio_utf8_length(c) > 0);
        }
    }
    dio_app_destroy(app);
}

TEST(a_steady_frame_allocates_nothing_and_the_interface_is_one_draw) {
    dio_app *app = open_form(480);
    for (int round = 0; round < 2; round++) {
        uint64_t allocations = dio_memory_get_stats().allocations;
        test_steps(app, 2);
        assert_true(dio_app_draw(app, NULL));
        assert_true(round == 0 || dio_memory_get_stats().allocations == allocations);
    }
    assert_int_equal(dio_renderer_get_stats(dio_app_renderer(app)).passes[DIO_PASS_OVERLAY].draw_calls, 1);
    dio_app_destroy(app);
}

RUN_TESTS(CASE(widgets_answer_to_mouse_and_finger_and_the_game_hears_nothing),
          CASE(a_dropdown_covers_what_is_below_and_closes_on_a_click_elsewhere),
          CASE(a_list_scrolls_by_wheel_by_finger_and_to_what_is_chosen),
          CASE(a_panel_taller_than_the_screen_scrolls),
          CASE(a_field_edits_whole_letters_and_keeps_keys_from_the_game),
          CASE(random_input_leaves_values_in_range_and_text_valid),
          CASE(a_steady_frame_allocates_nothing_and_the_interface_is_one_draw))
