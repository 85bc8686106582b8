/* The town in a real window, where it has a saved world. */
#include "town_visit.h"

#include "support/command.h"

#include <stdlib.h>

static dio_app *open_window(bool recording) {
    t = (town){0};
    dio_app_desc desc = town_app(&t);
    desc.width = 340;
    desc.height = 480;
    desc.quality = DIO_QUALITY_LOW;
    dio_app *app = dio_app_create(&desc, NULL);
    dio_replay_open(app, NULL, recording);
    while (!app->loaded) {
        assert_true(dio_app_step(app, TEST_FRAME_SECONDS));
    }
    return app;
}

static void be_welcomed(dio_app *app) {
    double start = t.hero.feet.z;
    test_steps(app, 3);
    test_event(app, DIO_EVENT_KEY_DOWN, DIO_KEY_W, (dio_vec2){0});
    test_steps(app, 10);
    test_event(app, DIO_EVENT_KEY_UP, DIO_KEY_W, (dio_vec2){0});
    assert_near(t.hero.feet.z, start, 0.001);
    test_click(app, test_widget(app, "Ponytail", 0.5f), false);
    test_click(app, test_widget(app, "Enter the town", 0.5f), false);
    test_steps(app, 10);
    assert_int_equal(dio_client_self(t.session.client)->profile.character, 2);
    assert_true(dio_preference_number(PROGRAM, "welcomed", 0) != 0);
}

/* Returns where the hero started. */
static double walk_in_a_window(bool recording, bool newcomer) {
    dio_app *app = open_window(recording);
    if (newcomer) {
        be_welcomed(app);
    }
    double start = t.hero.feet.z;
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_KEY_W});
    test_steps(app, 40);
    assert_true(t.hero.feet.z < start - 1);
    char *text = dio_replay_text(app);
    test_write_text("walk.json", text);
    dio_free(text);
    dio_app_destroy(app);
    return start;
}

TEST(a_newcomer_is_welcomed_once_and_a_recording_starts_from_nothing_saved_and_so_replays) {
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    double spawn = walk_in_a_window(false, true);
    setenv("XDG_CONFIG_HOME", test_path("another config"), 1); /* a recording welcomes nobody */
    assert_near(walk_in_a_window(true, false), spawn, 0.001);
    const char *program = WORLD "/town";
    const test_result *result = test_run(program, "--replay", "walk.json", "--frames", "100");
    assert_contains(result->err, "ticks match the recording");
    if (test_count(false, true)) {
        setenv("XDG_CONFIG_HOME", test_path("config"), 1);
        assert_true(walk_in_a_window(false, false) < spawn - 1); /* and the saved world is still there */
    }
}

RUN_TESTS(CASE(a_newcomer_is_welcomed_once_and_a_recording_starts_from_nothing_saved_and_so_replays))
