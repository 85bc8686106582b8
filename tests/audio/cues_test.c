#include "audio/cue.h"
#include "audio/ear.h"
#include "platform/file.h"

/* Half a second at 22,050 Hz: 440 Hz at 0.5 on the left, and 660 Hz at 0.25 on the right. */
#define TONES_OGG TEST_AUDIO "/tones.ogg"

enum {
    WAV_RATE = 8000,
    WAV_FRAMES = 800,
    PCM = 1,
    FLOATS = 3,
};

/* A tenth of a second of 400 Hz at 0.5, with an odd-sized chunk before the samples as editors leave. */
static dio_buffer make_wav(uint32_t encoding, uint32_t bytes, uint32_t channels) {
    dio_buffer wav = {0};
    uint32_t size = WAV_FRAMES * bytes * channels;
    const uint32_t format[] = {16, encoding | channels << 16, WAV_RATE, WAV_RATE * bytes * channels,
                               bytes * channels | bytes * 8 << 16};
    dio_buffer_append_text(&wav, "RIFF");
    dio_buffer_append_u32(&wav, 48 + size);
    dio_buffer_append_text(&wav, "WAVEfmt ");
    dio_buffer_append(&wav, format, sizeof format);
    dio_buffer_append(&wav, "note\3\0\0\0abc\0data", 16);
    dio_buffer_append_u32(&wav, size);
    for (uint32_t i = 0; i < WAV_FRAMES * channels; i++) {
        uint32_t frame = i / channels;
        float value = 0.5f * sinf(2 * DIO_PI * 400 * (float)frame / WAV_RATE);
        uint32_t whole = (uint32_t)(int32_t)(value * 0x1p31f) ^ (bytes == 1 ? 1u << 31 : 0);
        dio_buffer_append(&wav, encoding == FLOATS ? (const char *)&value : (const char *)&whole + 4 - bytes,
                          bytes);
    }
    return wav;
}

static void define_file(test_ear *ear, const char *name, const char *path) {
    dio_cue_desc cue = dio_cue_defaults(name);
    cue.path = path;
    assert_true(dio_audio_define(ear->audio, &cue));
}

TEST(wav_files_of_every_depth_loop_without_a_seam) {
    const uint32_t formats[][3] = {{PCM, 1, 1}, {PCM, 2, 2}, {PCM, 3, 1}, {PCM, 4, 1}, {FLOATS, 4, 2}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        test_ear ear = test_open_ear((dio_audio_desc){0});
        dio_buffer wav = make_wav(formats[i][0], formats[i][1], formats[i][2]);
        define_file(&ear, "hum", test_write("HUM.WAV", wav.data, wav.size));
        dio_buffer_free(&wav);
        dio_assets_wait(ear.assets);
        dio_audio_play_music(ear.audio, "hum", 0);
        test_listen(&ear, 0.35f);
        test_listen(&ear, 0.1f);
        assert_near(test_level(&ear, RIGHT, 400), 0.5, 0.01);
        assert_true(ear.steepest < 0.03f);
        test_close_ear(&ear);
    }
}

TEST(an_ogg_counts_as_a_load_and_plays_when_it_arrives) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    define_file(&ear, "tones", TONES_OGG);
    dio_sound sound = dio_sound_open(ear.assets, &(dio_sound_desc){TONES_OGG});
    dio_voice voice = dio_audio_play(ear.audio, "tones");
    test_listen(&ear, 1);
    assert_int_equal(dio_sound_state(ear.assets, sound), DIO_LOAD_PENDING);
    assert_true(dio_assets_get_stats(ear.assets).requested == 1 &&
                dio_assets_get_stats(ear.assets).settled == 0);
    dio_assets_wait(ear.assets);
    assert_int_equal(dio_assets_get_stats(ear.assets).settled, 1);
    assert_near(dio_sound_seconds(ear.assets, sound), 0.5, 1e-6);
    dio_release(ear.assets, sound);
    test_settle(&ear);
    assert_near(test_level(&ear, LEFT, 440), 0.5, 0.02);
    assert_near(test_level(&ear, RIGHT, 660), 0.25, 0.02);
    test_listen(&ear, 0.35f);
    assert_false(dio_voice_playing(ear.audio, voice));

    /* A cue that is replaced in mid-play gives its sound back, and the mixer stops reading it. */
    dio_audio_play_music(ear.audio, "tones", 0);
    test_define_tone(&ear, "tones", 300, 1, DIO_BUS_EFFECTS);
    test_listen(&ear, 0.3f);
    assert_int_equal(dio_sound_state(ear.assets, sound), DIO_LOAD_NONE);
    test_settle(&ear);
    assert_near(test_peak(&ear), 0, 0);
    test_close_ear(&ear);
}

static void assert_refused(dio_assets *assets, const void *bytes, size_t size, const char *cause) {
    dio_sound sound = dio_sound_open(assets, &(dio_sound_desc){"bad", bytes, size});
    dio_assets_wait(assets);
    assert_int_equal(dio_sound_state(assets, sound), DIO_LOAD_FAILED);
    assert_contains(dio_assets_error(assets)->message, cause);
    dio_release(assets, sound);
}

TEST(damaged_files_are_clear_errors) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_buffer wav = make_wav(PCM, 2, 1);
    dio_buffer ogg = {0};
    assert_true(dio_file_read(TONES_OGG, 1 << 20, &ogg, NULL));
    size_t stride = (size_t)test_count(37, 1);
    for (size_t size = 12; size < wav.size; size += stride) {
        assert_refused(ear.assets, wav.data, size, "the WAV file is cut short");
    }
    for (size_t at = 4; at < ogg.size; at += stride) {
        assert_refused(ear.assets, ogg.data, at, "the Ogg file is cut short");
        ogg.data[at] ^= 0x10;
        assert_refused(ear.assets, ogg.data, ogg.size, "the Ogg file is");
        ogg.data[at] ^= 0x10;
    }
    assert_refused(ear.assets, "", 0, "bad: byte 0: the file is empty");
    assert_refused(ear.assets, "ID3 and so on", 13, "not a WAV or Ogg Vorbis file");
    wav.data[22] = 0;
    assert_refused(ear.assets, wav.data, wav.size, "0 channels");
    wav.data[20] = 2;
    assert_refused(ear.assets, wav.data, wav.size, "compressed");

    define_file(&ear, "gone", test_path("gone.ogg"));
    dio_voice waiting = dio_audio_play(ear.audio, "gone");
    dio_assets_wait(ear.assets);
    test_listen(&ear, 0.01f);
    assert_contains(dio_assets_error(ear.assets)->message, "gone.ogg: file not found");
    assert_false(dio_voice_playing(ear.audio, waiting));
    dio_sound unwanted = dio_sound_open(ear.assets, &(dio_sound_desc){TONES_OGG});
    dio_assets_update(ear.assets);
    dio_release(ear.assets, unwanted);
    dio_buffer_free(&wav);
    dio_buffer_free(&ogg);
    test_close_ear(&ear);
}

static dio_document *define_json(test_ear *ear, const char *text, bool expected) {
    dio_document *cues = dio_document_parse(TEST_AUDIO "/cues.json", dio_text_bytes(text));
    assert_int_equal(dio_audio_define_json(ear->audio, dio_document_root(cues)), expected);
    return cues;
}

TEST(cues_come_from_json_with_a_volume_and_a_throttle) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_document_destroy(
        define_json(&ear,
                    "\xEF\xBB\xBF{\"version\": 1, \"cues\": {"
                    "\"hit\": {\"path\": \".\\\\tones.ogg\", \"volume\": 0.5, \"throttle\": 0.2},"
                    "\"bed\": {\"bus\": \"music\", \"layers\": [{\"volume\": 0.2, \"hz\": 500, \"notes\": "
                    "\"12\", \"intensity_volume\": 1}]}}}",
                    true));
    dio_assets_wait(ear.assets);
    dio_voice bed = dio_audio_play(ear.audio, "bed");
    dio_voice_set_intensity(ear.audio, bed, 0.5f, 0);
    dio_audio_play(ear.audio, "hit");
    test_settle(&ear);
    assert_near(test_level(&ear, LEFT, 440), 0.25, 0.01);
    assert_near(test_level(&ear, LEFT, 1000), 0.1, 0.002);
    assert_true(dio_is_null(dio_audio_play(ear.audio, "hit")));
    test_listen(&ear, 0.05f);
    assert_false(dio_is_null(dio_audio_play(ear.audio, "hit")));
    test_close_ear(&ear);
}

TEST(every_mistake_in_cues_is_listed_and_none_is_defined) {
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_document *cues =
        define_json(&ear,
                    "{\"version\": 1, \"cues\": {\"good\": {\"path\": \"tones.ogg\"},"
                    "\"a\": {\"layers\": [{\"wave\": \"sin\"}]}, \"b\": {\"path\": \"/b.ogg\"}, \"c\": {},"
                    "\"d\": {\"layers\": [{\"volume\": 1, \"hz\": 90000}]},"
                    "\"e\": {\"layers\": [{\"volume\": 1, \"hz\": 90, \"notes\": \"0 C#\"}]}}}",
                    false);
    const char *const expected[][2] = {{"/cues/a/layers/0/wave", "triangle"},
                                       {"/cues/b/path", "relative"},
                                       {"/cues/c", "exactly one"},
                                       {"/cues/d", "layer 0: hz must be from 0 to 20000"},
                                       {"/cues/e", "not \"C#\""}};
    size_t count;
    const dio_problem *problems = dio_report_problems(dio_document_root(cues)->report, &count);
    assert_int_equal(count, 5);
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(problems[i].place, expected[i][0]);
        assert_contains(problems[i].cause, expected[i][1]);
    }
    assert_true(dio_is_null(dio_audio_play(ear.audio, "good")));
    assert_contains(dio_assets_error(ear.assets)->message,
                    "no cue \"good\"; there are low, high, jump, land");
    assert_false(dio_audio_define_json(ear.audio, NULL));
    dio_document_destroy(cues);
    test_close_ear(&ear);
}

TEST(built_in_cues_are_audible_need_no_limiting_and_end_unless_they_loop) {
    for (const dio_cue_desc *cue = DIO_BUILT_IN_CUES; cue->name; cue++) {
        test_ear ear = test_open_ear((dio_audio_desc){0});
        dio_voice voice = dio_audio_play(ear.audio, cue->name);
        float peak = 0;
        for (int second = 0; second < 10 && dio_voice_playing(ear.audio, voice); second++) {
            test_listen(&ear, 1);
            peak = fmaxf(peak, test_peak(&ear));
        }
        assert_in_range(100 * peak, 2, 90);
        assert_int_equal(dio_voice_playing(ear.audio, voice), cue->loop);
        test_close_ear(&ear);
    }
}

TEST(the_same_calls_give_the_same_samples_however_they_are_taken) {
    test_ear ears[2];
    for (int i = 0; i < 2; i++) {
        ears[i] = test_open_ear((dio_audio_desc){0});
        dio_audio_play(ears[i].audio, "rain");
        for (int piece = 0; piece < (i ? 100 : 1); piece++) {
            test_listen(&ears[i], i ? 0.001f : 0.1f);
        }
        test_listen(&ears[i], 0.1f);
    }
    assert_true(test_peak(&ears[0]) > 0);
    assert_memory_equal(ears[0].samples, ears[1].samples, 2 * sizeof(float) * ears[0].frames);
    test_close_ear(&ears[0]);
    test_close_ear(&ears[1]);
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    bool failed = true;
    for (long count = 0; failed; count++) {
        dio_assets *assets = dio_assets_create();
        test_fail_allocation(count);
        dio_audio *audio = dio_audio_create(assets, &(dio_audio_desc){DIO_AUDIO_BUFFER, "Game"});
        if (audio) {
            dio_audio_define(audio, &(dio_cue_desc){"tones", TONES_OGG, .volume = 1});
            dio_assets_wait(assets);
            dio_audio_play(audio, "tones");
            dio_audio_play(audio, "jump");
        }
        failed = test_fail_allocation(-1);
        assert_true(failed || dio_audio_get_stats(audio).voices == 2);
        dio_audio_destroy(audio);
        dio_assets_destroy(assets);
    }
}

RUN_TESTS(CASE(wav_files_of_every_depth_loop_without_a_seam),
          CASE(an_ogg_counts_as_a_load_and_plays_when_it_arrives), CASE(damaged_files_are_clear_errors),
          CASE(cues_come_from_json_with_a_volume_and_a_throttle),
          CASE(every_mistake_in_cues_is_listed_and_none_is_defined),
          CASE(built_in_cues_are_audible_need_no_limiting_and_end_unless_they_loop),
          CASE(the_same_calls_give_the_same_samples_however_they_are_taken),
          CASE(running_out_of_memory_anywhere_leaks_nothing))
