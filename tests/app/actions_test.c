#include "support/hands.h"
#include "support/stage.h"

#include <diorama/actions.h>

static const dio_vec2 NOWHERE;
static int hud_clicks;

/* A careless HUD: one button over the whole screen. */
static void cover_everything(dio_app *app, float seconds) {
    (void)seconds;
    hud_clicks += dio_ui_sense(dio_app_ui(app), "HUD", (dio_area){0, 0, 600, 400}).clicked;
    dio_ui_set_opacity(dio_app_ui(app), 0);
}

static dio_app *open_app(void (*update)(dio_app *, float)) {
    dio_app *app = dio_app_create(
        &(dio_app_desc){.update = update, .width = 600, .height = 400, .headless = true}, NULL);
    assert_non_null(app);
    assert_true(dio_action_define(dio_app_actions(app),
                                  &(dio_action){"attack", "Hit", {DIO_KEY_F, DIO_MOUSE_LEFT, DIO_PAD_WEST}}));
    return app;
}

TEST(a_press_is_latched_until_it_is_consumed_from_any_device) {
    dio_app *app = open_app(NULL);
    dio_actions *actions = dio_app_actions(app);
    const dio_key keys[] = {DIO_KEY_F, DIO_MOUSE_LEFT, DIO_PAD_WEST};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        test_tap_key(app, keys[i]);
        test_steps(app, 5);
        assert_false(dio_action_held(actions, "attack"));
        assert_true(dio_action_consume(actions, "attack"));
        assert_false(dio_action_consume(actions, "attack"));
    }
    assert_false(dio_action_held(actions, "atack"));
    assert_contains(test_log(), "no action \"atack\"");
    dio_app_destroy(app);
}

TEST(diagonals_are_no_faster_and_disabling_releases_everything) {
    dio_app *app = open_app(NULL);
    dio_actions *actions = dio_app_actions(app);
    test_event(app, DIO_EVENT_KEY_DOWN, DIO_KEY_W, NOWHERE);
    test_event(app, DIO_EVENT_STICK, 0, (dio_vec2){1, 0});
    test_event(app, DIO_EVENT_STICK, 1, (dio_vec2){1, 0});
    test_event(app, DIO_EVENT_KEY_DOWN, DIO_KEY_SPACE, NOWHERE);
    assert_near(dio_actions_move(actions).x, sqrt(0.5), 1e-5);
    assert_near(dio_actions_move(actions).y, sqrt(0.5), 1e-5);
    assert_true(dio_actions_look(actions).x > 0);
    assert_near(dio_actions_look(actions).x, 0, 0);
    dio_actions_set_enabled(actions, false);
    test_tap_key(app, DIO_KEY_F);
    assert_true(dio_actions_move(actions).y == 0 && !dio_action_held(actions, "jump"));
    dio_actions_set_enabled(actions, true);
    assert_false(dio_action_consume(actions, "jump") || dio_action_consume(actions, "attack"));
    dio_app_destroy(app);
}

TEST(three_fingers_move_look_and_press_at_once) {
    dio_app *app = open_app(NULL);
    dio_actions *actions = dio_app_actions(app);
    assert_false(dio_actions_by_touch(actions));
    test_event(app, DIO_EVENT_TOUCH_DOWN, 7, (dio_vec2){200, 200});
    test_event(app, DIO_EVENT_TOUCH_MOVE, 7, (dio_vec2){200, 80});
    test_event(app, DIO_EVENT_TOUCH_DOWN, 8, (dio_vec2){400, 150});
    test_event(app, DIO_EVENT_TOUCH_MOVE, 8, (dio_vec2){450, 150});
    test_event(app, DIO_EVENT_TOUCH_DOWN, 9, test_widget(app, "Jump", 0.5f));
    assert_near(dio_actions_move(actions).y, 1, 1e-4);
    assert_true(dio_actions_look(actions).x > 0.2f && dio_action_held(actions, "jump"));
    assert_false(dio_action_consume(actions, "attack")); /* a finger on the stick is not the mouse's button */
    test_event(app, DIO_EVENT_TOUCH_MOVE, 7, (dio_vec2){200, 180}); /* its base has followed it */
    assert_near(dio_actions_move(actions).y, -1, 1e-4);
    test_event(app, DIO_EVENT_FOCUS_LOST, 0, NOWHERE);
    assert_true(dio_actions_move(actions).y == 0 && !dio_action_held(actions, "jump"));

    test_event(app, DIO_EVENT_TOUCH_DOWN, 1, (dio_vec2){100, 60});
    test_event(app, DIO_EVENT_TOUCH_MOVE, 1, (dio_vec2){200, 60});
    assert_true(dio_actions_move(actions).x == 0 && dio_app_input(app)->touch_count == 1);
    test_tap_key(app, DIO_KEY_W);
    assert_false(dio_actions_by_touch(actions));
    dio_app_destroy(app);
}

TEST(a_hud_can_neither_hide_the_buttons_nor_take_their_taps) {
    dio_app *app = open_app(cover_everything);
    dio_actions_set_touch(dio_app_actions(app), DIO_TOUCH_ALWAYS);
    dio_scene_environment(dio_app_scene(app))->background = DIO_BACKGROUND_TRANSPARENT;
    test_steps(app, 2);
    dio_vec2 button = test_widget(app, "Hit", 0.2f);
    test_click(app, button, true);
    assert_true(dio_action_consume(dio_app_actions(app), "attack") && hud_clicks == 0);
    dio_pixels picture;
    assert_true(dio_app_capture(app, DIO_CHANNEL_COLOR, &picture, NULL));
    assert_true(test_pixel(picture, (int)button.x, (int)button.y).a > 100);
    dio_free(picture.rgba);
    dio_app_destroy(app);
}

RUN_TESTS(CASE(a_press_is_latched_until_it_is_consumed_from_any_device),
          CASE(diagonals_are_no_faster_and_disabling_releases_everything),
          CASE(three_fingers_move_look_and_press_at_once),
          CASE(a_hud_can_neither_hide_the_buttons_nor_take_their_taps))
