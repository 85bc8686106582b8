/* The town in a real window, where it has a saved world. */
#include "town_visit.h"

#include "support/command.h"

#include <stdlib.h>

/* Returns where the hero started. */
static double walk_in_a_window(bool recording) {
    t = (town){0};
    dio_app_desc desc = town_app(&t);
    desc.width = desc.height = 64;
    desc.quality = DIO_QUALITY_LOW;
    dio_app *app = dio_app_create(&desc, NULL);
    dio_replay_open(app, NULL, recording);
    while (!app->loaded) {
        assert_true(dio_app_step(app, TEST_FRAME_SECONDS));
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

TEST(a_recording_starts_from_no_saved_world_and_so_replays) {
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    double spawn = walk_in_a_window(false);
    assert_near(walk_in_a_window(true), spawn, 0.001);
    const char *program = WORLD "/town";
    const test_result *result = test_run(program, "--replay", "walk.json", "--frames", "100");
    assert_contains(result->err, "ticks match the recording");
    if (test_count(false, true)) {
        assert_true(walk_in_a_window(false) < spawn - 1); /* and the saved world is still there */
    }
}

RUN_TESTS(CASE(a_recording_starts_from_no_saved_world_and_so_replays))
