#include "audio/ear.h"
#include "platform/file.h"

#include <stdlib.h>

#define LOW_TONE_STEP (0.25f * 2 * DIO_PI * 200 / DIO_AUDIO_RATE) /* the steepest that "low" is by itself */

TEST(music_volume_leaves_effects_alone) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_audio_play(ear.audio, "high");
    dio_audio_play_music(ear.audio, "low", 0);
    dio_audio_set_volume(ear.audio, DIO_BUS_MUSIC, 0.2f);
    test_settle(&ear);
    assert_near(test_level(&ear, LEFT, 200), 0.05, 0.001);
    assert_near(test_level(&ear, LEFT, 1000), 0.25, 0.001);

    dio_audio_set_volume(ear.audio, DIO_BUS_MASTER, 0.5f);
    test_settle(&ear);
    assert_near(test_level(&ear, RIGHT, 200), 0.025, 0.001);
    assert_near(test_level(&ear, RIGHT, 1000), 0.125, 0.001);

    dio_audio_set_muted(ear.audio, true);
    test_settle(&ear);
    assert_near(test_peak(&ear), 0, 0);
    test_close_ear(&ear);
}

TEST(a_voice_is_heard_from_its_side_and_fades_with_distance) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_dvec3 here = {2400e3, 0, 0};
    dio_audio_set_listener(ear.audio, here, DIO_QUAT_IDENTITY);
    dio_voice voice = dio_audio_play_at(ear.audio, "low", dio_dvec3_offset(here, (dio_vec3){3, 0, 0}));
    test_settle(&ear);
    assert_true(test_level(&ear, RIGHT, 200) > 4 * test_level(&ear, LEFT, 200));
    assert_near(hypotf(test_level(&ear, LEFT, 200), test_level(&ear, RIGHT, 200)), 0.25 * M_SQRT2, 0.002);

    dio_audio_set_listener(ear.audio, here, dio_quat_axis_angle((dio_vec3){0, 1, 0}, DIO_PI));
    test_settle(&ear);
    assert_true(test_level(&ear, LEFT, 200) > 4 * test_level(&ear, RIGHT, 200));

    const float ahead[][2] = {{0, 0.25f}, {6, 0.25f}, {12, 0.125f}, {24, 0.0625f}, {60, 0}, {NAN, 0}};
    for (size_t i = 0; i < sizeof ahead / sizeof *ahead; i++) {
        dio_voice_set_position(ear.audio, voice, dio_dvec3_offset(here, (dio_vec3){0, 0, ahead[i][0]}));
        test_settle(&ear);
        assert_near(test_level(&ear, LEFT, 200), ahead[i][1], 0.001);
        assert_near(test_level(&ear, RIGHT, 200), ahead[i][1], 0.001);
    }
    assert_true(dio_is_null(dio_audio_play_at(ear.audio, "hit", (dio_dvec3){0})));
    test_close_ear(&ear);
}

TEST(the_limiter_turns_a_loud_mix_down_without_clipping_it) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_audio_play(ear.audio, "high");
    dio_voice_desc loud = dio_voice_defaults();
    loud.volume = 16;
    dio_voice voice = dio_voice_start(ear.audio, "low", &loud);
    test_listen(&ear, 0.2f);
    assert_in_range(1000 * test_peak(&ear), 900, 950);
    test_listen(&ear, 0.1f);
    assert_true(test_level(&ear, LEFT, 600) < 0.01f * test_level(&ear, LEFT, 200)); /* clipping adds this */

    dio_voice_stop(ear.audio, voice, 0);
    test_listen(&ear, 1.5f);
    test_listen(&ear, 0.1f);
    assert_near(test_level(&ear, LEFT, 1000), 0.25, 0.002);
    test_close_ear(&ear);
}

TEST(at_the_cap_the_least_missed_voice_makes_room) {
    test_ear ear = test_open_ear((dio_audio_desc){.max_voices = 3});
    test_define_tone(&ear, "ring", 500, 5, DIO_BUS_EFFECTS);
    dio_voice loop = dio_audio_play_at(ear.audio, "low", (dio_dvec3){0, 0, -50});
    dio_voice old = dio_audio_play(ear.audio, "ring");
    dio_voice distant = dio_audio_play_at(ear.audio, "ring", (dio_dvec3){0, 0, -20});
    test_listen(&ear, 0.5f);
    assert_true(dio_is_null(dio_audio_play_at(ear.audio, "ring", (dio_dvec3){0, 0, -40})));

    dio_voice fresh = dio_audio_play(ear.audio, "ring");
    assert_false(dio_voice_playing(ear.audio, distant));
    assert_true(dio_voice_playing(ear.audio, old));
    dio_audio_play(ear.audio, "high");
    assert_false(dio_voice_playing(ear.audio, old));
    assert_true(dio_voice_playing(ear.audio, fresh));

    dio_audio_play(ear.audio, "high");
    assert_true(dio_is_null(dio_audio_play(ear.audio, "high")));
    assert_true(dio_voice_playing(ear.audio, loop));
    test_settle(&ear);
    assert_near(test_level(&ear, LEFT, 500), 0, 1e-4);
    dio_audio_stats stats = dio_audio_get_stats(ear.audio);
    assert_true(stats.voices == 3 && stats.stolen == 3 && stats.dropped == 2);
    test_close_ear(&ear);
}

TEST(no_change_clicks) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    for (int change = 0; change < 7; change++) {
        dio_voice voice = dio_audio_play_at(ear.audio, "low", (dio_dvec3){0, 0, -1});
        test_listen(&ear, 0.1f);
        while (fabsf(ear.last[LEFT]) < 0.2f) {
            test_listen(&ear, 0.0001f);
        }
        switch (change) {
        case 0:
            dio_voice_set_volume(ear.audio, voice, 0, 0);
            break;
        case 1:
            dio_voice_set_pitch(ear.audio, voice, 0.5f, 0);
            break;
        case 2:
            dio_voice_set_position(ear.audio, voice, (dio_dvec3){100, 0, 0});
            break;
        case 3:
            dio_audio_set_volume(ear.audio, DIO_BUS_EFFECTS, 0);
            break;
        case 4:
            dio_audio_set_muted(ear.audio, true);
            break;
        case 5:
            test_define_tone(&ear, "low", 200, 0, DIO_BUS_EFFECTS);
            break;
        default:
            dio_voice_stop(ear.audio, voice, 0);
        }
        test_listen(&ear, 0.1f);
        dio_voice_stop(ear.audio, voice, 0);
        dio_audio_set_volume(ear.audio, DIO_BUS_EFFECTS, 1);
        dio_audio_set_muted(ear.audio, false);
        test_listen(&ear, 0.1f);
        assert_near(ear.steepest, LOW_TONE_STEP, 0.1 * LOW_TONE_STEP);
    }
    test_close_ear(&ear);
}

TEST(fades_and_pitch_take_the_time_asked_for) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_voice first = dio_audio_play_music(ear.audio, "low", 0);
    assert_true(dio_same(first, dio_audio_play_music(ear.audio, "low", 1)));
    dio_voice second = dio_audio_play_music(ear.audio, "high", 1);
    test_listen(&ear, 0.2f);
    test_listen(&ear, 0.1f);
    assert_near(test_level(&ear, LEFT, 200), 0.25 * 0.75, 0.003);
    assert_near(test_level(&ear, LEFT, 1000), 0.25 * 0.25, 0.003);
    dio_voice_set_pitch(ear.audio, second, 1.5f, 0.5f);
    test_listen(&ear, 0.75f);
    assert_false(dio_voice_playing(ear.audio, first));
    test_listen(&ear, 0.1f);
    assert_near(test_level(&ear, LEFT, 1500), 0.25, 0.003);
    assert_near(test_level(&ear, LEFT, 200), 0, 1e-4);
    test_close_ear(&ear);
}

static void speak(test_ear *ear, dio_voice stream, uint32_t *spoken, int packets) {
    float packet[320]; /* 20 ms at 16 kHz */
    for (int p = 0; p < packets; p++) {
        for (int i = 0; i < 320; i++) {
            packet[i] = 0.25f * cosf(2 * DIO_PI * (float)((*spoken)++ % 80) / 80);
        }
        dio_stream_feed(ear->audio, stream, packet, 320);
    }
}

TEST(a_stream_rides_out_uneven_arrival_and_breaks_off_gently) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_voice_desc desc = dio_voice_defaults();
    desc.positional = true;
    desc.position.x = -2;
    dio_voice stream = dio_stream_start(ear.audio, 16000, &desc);
    dio_audio_set_volume(ear.audio, DIO_BUS_VOICE, 0.5f);
    uint32_t spoken = 0;
    const int packets[] = {1, 1, 1, 1, 0, 0, 3, 1, 0, 2, 0, 0, 3};
    for (size_t i = 0; i < sizeof packets / sizeof *packets; i++) {
        speak(&ear, stream, &spoken, packets[i]);
        test_listen(&ear, 0.02f);
        if (i >= 4) {
            assert_near(test_level(&ear, LEFT, 200), 0.125 * sqrt(1.92), 0.003);
            assert_true(test_level(&ear, RIGHT, 200) < 0.05f);
        }
    }
    test_settle(&ear);
    test_settle(&ear);
    assert_near(test_peak(&ear), 0, 0);

    speak(&ear, stream, &spoken, 200); /* four seconds at once, as after a stall */
    test_settle(&ear);
    assert_true(test_peak(&ear) > 0.1f);
    test_listen(&ear, 0.5f);
    test_settle(&ear);
    assert_near(test_peak(&ear), 0, 0);
    assert_true(ear.steepest < LOW_TONE_STEP);
    assert_true(dio_is_null(dio_stream_start(ear.audio, 96000, NULL)));
    test_close_ear(&ear);
}

TEST(volumes_come_back_in_the_next_run) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_audio_set_volume(ear.audio, DIO_BUS_EFFECTS, 0.1f);
    test_close_ear(&ear);
    assert_false(dio_file_exists(test_path("settings")));

    ear = test_open_ear((dio_audio_desc){.program = "Game"});
    dio_audio_set_volume(ear.audio, DIO_BUS_EFFECTS, 0.5f);
    test_listen(&ear, 0.3f);
    assert_near(dio_preference_number("Game", "audio.effects", 1), 0.5, 0); /* without waiting for the end */
    dio_audio_set_volume(ear.audio, DIO_BUS_MUSIC, 0);
    test_close_ear(&ear);

    ear = test_open_ear((dio_audio_desc){.program = "Game"});
    assert_near(dio_audio_volume(ear.audio, DIO_BUS_MUSIC), 0, 0);
    dio_audio_play(ear.audio, "low");
    test_listen(&ear, 0.1f);
    assert_near(test_peak(&ear), 0.125, 0.001);
    test_close_ear(&ear);
}

TEST(voices_run_the_same_with_a_device_and_with_none) {
    const char *const drivers[] = {"dummy", "no such driver"};
    for (int i = 0; i < 2; i++) {
        setenv("SDL_AUDIODRIVER", drivers[i], true);
        dio_assets *assets = dio_assets_create();
        dio_audio *audio = dio_audio_create(assets, NULL);
        assert_int_equal(dio_audio_get_stats(audio).audible, i == 0);
        dio_voice voice = dio_audio_play(audio, "jump");
        dio_audio_update(audio, 0.1f);
        assert_true(dio_voice_playing(audio, voice));
        dio_audio_update(audio, 0.5f);
        assert_false(dio_voice_playing(audio, voice));
        assert_int_equal(dio_assets_error(assets)->status, DIO_OK);
        dio_audio_destroy(audio);
        dio_assets_destroy(assets);
    }
}

static bool has_sound(const char *path) {
    dio_buffer file = {0};
    bool heard = false;
    dio_file_read(path, 1 << 30, &file, NULL);
    for (size_t i = 0; i < file.size / sizeof(float); i++) {
        heard |= ((const float *)file.data)[i] > 0.02f;
    }
    dio_buffer_free(&file);
    return heard;
}

TEST(the_device_plays_from_its_own_thread) {
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIOFILE", test_path("speakers.raw"), true);
    dio_assets *assets = dio_assets_create();
    dio_audio *audio = dio_audio_create(assets, NULL);
    dio_audio_play(audio, "music");
    for (double until = dio_clock() + 30; !has_sound(test_path("speakers.raw"));) {
        assert_true(dio_clock() < until);
    }
    dio_audio_destroy(audio);
    dio_assets_destroy(assets);
}

RUN_TESTS(CASE(music_volume_leaves_effects_alone),
          CASE(a_voice_is_heard_from_its_side_and_fades_with_distance),
          CASE(the_limiter_turns_a_loud_mix_down_without_clipping_it),
          CASE(at_the_cap_the_least_missed_voice_makes_room), CASE(no_change_clicks),
          CASE(fades_and_pitch_take_the_time_asked_for),
          CASE(a_stream_rides_out_uneven_arrival_and_breaks_off_gently),
          CASE(volumes_come_back_in_the_next_run), CASE(voices_run_the_same_with_a_device_and_with_none),
          CASE(the_device_plays_from_its_own_thread))
