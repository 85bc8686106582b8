#include "support/hands.h"
#include "support/stage.h"

#include "base/hash.h"

#include <diorama/dialogue.h>

#include <stdio.h>

static dio_dialogue *dialogue;
static char heard[128];

static void update(dio_app *app, float seconds) {
    (void)app;
    dio_dialogue_update(dialogue, seconds);
}

static void hear(void *user, dio_dialogue *from, const dio_dialogue_line *line, uint32_t choice) {
    (void)user;
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s=%u ", line->text, choice);
    if (line->tag == 1) {
        dio_dialogue_clear(from);
        dio_dialogue_say(from, &(dio_dialogue_line){.text = "reply"});
    }
}

static dio_app *open_talk(dio_dialogue_render_fn *renderer) {
    dio_app *app = dio_app_create(
        &(dio_app_desc){.update = update, .width = 400, .height = 240, .headless = true}, NULL);
    assert_non_null(app);
    dialogue =
        dio_dialogue_create(app, &(dio_dialogue_desc){renderer, hear, .actions = dio_app_actions(app)}, NULL);
    *heard = 0;
    return app;
}

static void close_talk(dio_app *app) {
    dio_dialogue_destroy(dialogue);
    dio_app_destroy(app);
}

static void ask(dio_app *app, const char *text) {
    assert_true(dio_dialogue_say(dialogue, &(dio_dialogue_line){"Smith", text, {"Yes", "No", "No"}}));
    test_steps(app, 2);
}

static int choose_last_after_a_while(void *user, dio_app *app, dio_dialogue_turn *turn) {
    (void)user;
    (void)app;
    return turn->seconds < 0.1f ? DIO_MAX_CHOICES : (int)DIO_MAX(turn->choice_count, 1) - 1;
}

TEST(a_games_own_renderer_is_given_copies_of_the_lines_in_order) {
    dio_app *app = open_talk(choose_last_after_a_while);
    dio_error error;
    assert_null(dio_dialogue_create(app, &(dio_dialogue_desc){0}, &error));
    assert_contains(error.message, "dio_dialogue_box");
    char text[] = "first";
    dio_dialogue_say(dialogue, &(dio_dialogue_line){.text = text});
    *text = 'x';
    dio_dialogue_say(dialogue, &(dio_dialogue_line){NULL, "second", {"a", "b"}, .tag = 1});
    dio_dialogue_say(dialogue, &(dio_dialogue_line){.text = "cleared"});
    test_steps(app, 3);
    assert_string_equal(heard, ""); /* a choice that the line does not have is no answer */
    test_steps(app, 30);
    assert_string_equal(heard, "first=0 second=1 reply=0 ");
    assert_false(dio_dialogue_active(dialogue));
    close_talk(app);
}

TEST(the_box_answers_to_mouse_finger_keys_and_pad) {
    dio_app *app = open_talk(dio_dialogue_box);
    ask(app, "mouse");
    test_click(app, test_widget(app, "Choice 3", 0.5f), false);
    ask(app, "finger");
    test_click(app, test_widget(app, "Choice 2", 0.5f), true);
    ask(app, "digit");
    test_tap_key(app, DIO_KEY_4);
    test_tap_key(app, DIO_KEY_2);
    ask(app, "arrows");
    test_tap_key(app, DIO_KEY_UP);
    test_tap_key(app, DIO_KEY_ENTER);
    ask(app, "pad");
    test_tap_key(app, DIO_PAD_DOWN);
    test_tap_key(app, DIO_PAD_SOUTH);
    assert_string_equal(heard, "mouse=2 finger=1 digit=1 arrows=2 pad=1 ");
    close_talk(app);
}

TEST(a_key_belongs_to_the_game_or_to_the_dialogue_and_never_both) {
    dio_app *app = open_talk(dio_dialogue_box);
    dio_actions *actions = dio_app_actions(app);
    test_event(app, DIO_EVENT_KEY_DOWN, DIO_KEY_SPACE, (dio_vec2){0});
    ask(app, "q");
    assert_false(dio_action_held(actions, "jump"));
    test_event(app, DIO_EVENT_KEY_UP, DIO_KEY_SPACE, (dio_vec2){0});
    assert_string_equal(heard, "");
    test_tap_key(app, DIO_KEY_SPACE);
    assert_string_equal(heard, "q=0 ");
    assert_false(dio_action_consume(actions, "jump") || dio_action_held(actions, "jump"));
    test_tap_key(app, DIO_KEY_SPACE);
    assert_true(dio_action_consume(actions, "jump"));
    close_talk(app);
}

static uint64_t picture_of(dio_app *app, dio_dialogue_line line) {
    dio_dialogue_clear(dialogue);
    dio_dialogue_say(dialogue, &line);
    test_steps(app, 2);
    dio_pixels pixels;
    assert_true(dio_app_capture(app, DIO_CHANNEL_COLOR, &pixels, NULL));
    uint64_t hash = dio_hash(pixels.rgba, (size_t)pixels.width * pixels.height * 4, 0);
    dio_free(pixels.rgba);
    return hash;
}

TEST(what_a_label_or_a_format_would_swallow_is_drawn) {
    dio_app *app = open_talk(dio_dialogue_box);
    uint64_t plain = picture_of(app, (dio_dialogue_line){"a", "%", {"c"}});
    assert_int_equal(picture_of(app, (dio_dialogue_line){"a", "%", {"c"}}), plain);
    assert_int_not_equal(picture_of(app, (dio_dialogue_line){"a##b", "%", {"c"}}), plain);
    assert_int_not_equal(picture_of(app, (dio_dialogue_line){"a", "%%", {"c"}}), plain);
    assert_int_not_equal(picture_of(app, (dio_dialogue_line){"a", "%", {"c##d"}}), plain);
    close_talk(app);
}

TEST(a_line_that_memory_cannot_hold_is_refused_whole) {
    dio_app *app = open_talk(dio_dialogue_box);
    for (long count = 0, failed = true; failed; count++) {
        test_fail_allocation(count);
        bool said = dio_dialogue_say(dialogue, &(dio_dialogue_line){"a", "b", {"c"}});
        failed = test_fail_allocation(-1);
        assert_true(said == !failed && dio_dialogue_active(dialogue) == said);
    }
    close_talk(app);
}

RUN_TESTS(CASE(a_games_own_renderer_is_given_copies_of_the_lines_in_order),
          CASE(the_box_answers_to_mouse_finger_keys_and_pad),
          CASE(a_key_belongs_to_the_game_or_to_the_dialogue_and_never_both),
          CASE(what_a_label_or_a_format_would_swallow_is_drawn),
          CASE(a_line_that_memory_cannot_hold_is_refused_whole))
