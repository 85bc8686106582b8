#include "support/command.h"
#include "support/hands.h"
#include "support/level.h"

#include <stdlib.h>

#define WALL(z)                                                                                              \
    TEST_FOLLOW ", 'entities': [" TEST_GROUND ", " TEST_HERO ", {'id': 'wall', 'transform': {'position': "   \
                "{'x': 0, 'y': 1, 'z': " z "}}, 'primitive': {'kind': 'box'}, 'collider': {'shape': "        \
                "{'kind': 'box', 'halfExtents': {'x': 9, 'y': 1, 'z': 0.2}}}}]"

/* Two seconds of walking at the wall, in frames of uneven length, with a jump at the end. */
static const char *record_a_walk(const char *level) {
    test_game *g = test_play(level, (dio_game_desc){0});
    dio_replay_open(g->app, NULL, true);
    dio_app_step(g->app, 0); /* input before loading ends is dropped */
    dio_app_feed(g->app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_KEY_W});
    for (int frame = 0; frame < 100; frame++) {
        dio_app_step(g->app, 0.01f + 0.005f * (float)(frame % 5));
    }
    test_tap_key(g->app, DIO_KEY_SPACE);
    test_steps(g->app, 3);
    assert_true(test_place_of(g, "hero").z < -2 && test_place_of(g, "hero").y > 0.05);
    char *text = dio_replay_text(g->app);
    const char *path = test_write_text("walk.json", text);
    dio_free(text);
    test_stop(g);
    return path;
}

TEST(a_replay_matches_until_the_level_makes_a_difference) {
    const char *level = test_write_level(WALL("-3"), "");
    const char *walk = record_a_walk(level);
    const test_result *result = test_run(TEST_DIO, "view", level, "--replay", walk);
    assert_contains(result->err, "ticks match the recording");
    assert_int_equal(result->status, 0);

    test_write_level(WALL("-2"), "");
    result = test_run(TEST_DIO, "view", level, "--replay", walk);
    assert_contains(result->err, "first differs from the recording at tick ");
    long tick = strtol(strstr(result->err, "at tick ") + strlen("at tick "), NULL, 10);
    assert_in_range(tick, 18, 30); /* 1.4 m at 3.8 m/s, in frames of 20 ms */
    assert_int_equal(result->status, 1);
}

TEST(any_program_records_and_replays_its_entities) {
    assert_int_equal(test_run(TEST_DIO, "view", "--frames", "20", "--record", "orrery.json")->status, 0);
    assert_contains(test_run(TEST_DIO, "view", "--replay", "orrery.json")->err, "all 20 ticks match");
    assert_int_equal(test_run(TEST_DIO, "view", "--replay", "orrery.json", "--record", "b.json")->status, 2);
}

TEST(an_output_replaces_its_own_kind_of_file_but_never_a_level) {
    static const char *const FLAGS[] = {"--record", "--state"};
    const char *level = test_write_json("level.json", "{'schemaVersion': 1, 'entities': []}");
    for (size_t i = 0; i < DIO_COUNT(FLAGS); i++) {
        assert_contains(test_run(TEST_DIO, "view", "--frames", "3", FLAGS[i], level)->err, "left alone");
        for (int again = 0; again < 2; again++) {
            assert_int_equal(
                test_run(TEST_DIO, "view", "--frames", "3", FLAGS[i], i ? "b.json" : "a.json")->status, 0);
        }
    }
    assert_contains(test_run("cat", level)->out, "schemaVersion");
    assert_contains(test_run(TEST_DIO, "view", "--replay", "a.json", "--frames", "2")->err, "only 2 of");
}

TEST(a_damaged_recording_is_refused_before_it_plays) {
#define TICK "'seconds': 0.01, 'hash': '0123456789abcdef', 'width': 8, 'height': 8, 'pixel_ratio': 1"
    static const char *const CASES[][2] = {
        {"{'version': 1, 'ticks': [{" TICK "}, {'sec", "bad.json"},
        {"{'version': 2, 'ticks': [{" TICK "}]}", "version"},
        {"{'version': 1, 'ticks': []}", "none to replay"},
        {"{'version': 1, 'ticks': [{" TICK "}, {'seconds': 1e9, 'hash': ''}]}", "a tick lasts from"},
        {"{'version': 1, 'ticks': [{" TICK ", 'events': [{'type': 'sneeze'}]}]}", "not a kind of input"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        const test_result *result =
            test_run(TEST_DIO, "view", "--replay", test_write_json("bad.json", CASES[i][0]));
        assert_contains(result->err, CASES[i][1]);
        assert_null(strstr(result->err, "differs"));
        assert_int_equal(result->status, 1);
    }
}

TEST(a_video_has_every_frame_whatever_its_name_and_size) {
    static const char *const NAMES[] = {"-a:b c.webm", "clip.MP4"};
    for (size_t i = 0; i < DIO_COUNT(NAMES); i++) {
        const char *path = test_path(NAMES[i]);
        assert_int_equal(test_run(TEST_DIO, "view", "--size", "65x47", "--quality", "low", "--frames", "6",
                                  "--video", path)
                             ->status,
                         0);
        const test_result *probe = test_run("ffprobe", "-v", "error", "-count_frames", "-show_entries",
                                            "stream=width,height,nb_read_frames", "-of", "csv=p=0", path);
        assert_contains(probe->out, "66,48,6");
    }
}

TEST(a_missing_or_failing_encoder_keeps_the_earlier_video) {
    static const char *const CASES[][2] = {{"DIO_FFMPEG=no-such-program", "cannot run ffmpeg"},
                                           {"DIO_FFMPEG=false", "ffmpeg failed"}};
    test_write_text("old.webm", "old");
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        const test_result *result = test_run("env", CASES[i][0], TEST_DIO, "view", "--size", "32x32",
                                             "--frames", "2", "--video", "old.webm");
        assert_contains(result->err, CASES[i][1]);
        assert_int_equal(result->status, 1);
        assert_string_equal(test_run("cat", "old.webm")->out, "old");
    }
    assert_int_equal(test_count_files(), 1);
}

RUN_TESTS(CASE(a_replay_matches_until_the_level_makes_a_difference),
          CASE(any_program_records_and_replays_its_entities),
          CASE(an_output_replaces_its_own_kind_of_file_but_never_a_level),
          CASE(a_damaged_recording_is_refused_before_it_plays),
          CASE(a_video_has_every_frame_whatever_its_name_and_size),
          CASE(a_missing_or_failing_encoder_keeps_the_earlier_video))
