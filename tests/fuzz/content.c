/* The smaller formats of a game's content: rules, cues, sounds, pictures, and the plan of a land. */
#include "fuzz/target.h"

#include "asset/texture.h"
#include "audio/decode.h"
#include "support/models.h"

#include <diorama/audio.h>
#include <diorama/land.h>
#include <diorama/variants.h>

#include <stb_image_write.h>

/* ---- Rules ---- */

static const char RULES[] = "{'version': 1, 'show': {'IF_CRIB': 'age < 3.5',\n"
                            " 'IF_TOYS': 'age <= 13 or children != 0 and age > -50'}}\n";

static bool read_rules(fuzz_trial *trial, const dio_json *root) {
    dio_rules *rules = dio_rules_create(root, (const char *const[]){"age", "children", NULL}, &trial->error);
    const char *name;
    for (uint32_t i = 0; rules && (name = dio_rules_name(rules, i)); i++) {
        fuzz_note_text(trial, dio_rules_hold(rules, name, (double[]){3.25, 1}) ? name : "");
    }
    dio_rules_destroy(rules);
    return rules != NULL;
}

static bool load_rules(fuzz_trial *trial) {
    return fuzz_with_document(trial, read_rules);
}

/* ---- Sound ---- */

enum {
    WAV_FRAMES = 24,
    HEARD_FRAMES = 256
};

static const char CUES[] =
    "{'version': 1, 'cues': {'tap': {'path': '" FUZZ_FOLDER "tap.wav', 'volume': 0.5, 'bus': 'interface'},\n"
    " 'tune': {'variation': 2, 'reverb': 0.25, 'throttle': 0.5, 'layers': [\n"
    "  {'wave': 'saw', 'volume': 0.25, 'hz': 150, 'end_hz': 520, 'attack': 0.001, 'decay': 0.25, 'fm_ratio': "
    "2,\n"
    "   'fm_depth': 3, 'notes': '0 . -7', 'step': 0.125, 'improvise': true},\n"
    "  {'wave': 'noise', 'volume': 0.5, 'delay': 0.001, 'filter': 'band', 'cutoff': 1800, 'end_cutoff': "
    "300,\n"
    "   'resonance': 3}]}}}\n";

dio_buffer fuzz_wav(void) {
    const uint32_t format[] = {16, 1 | 1 << 16, 8000, 16000, 2 | 16 << 16}; /* one channel of 16-bit PCM */
    dio_buffer wav = {0};
    dio_buffer_append_text(&wav, "RIFF");
    dio_buffer_append_u32(&wav, 36 + 2 * WAV_FRAMES);
    dio_buffer_append_text(&wav, "WAVEfmt ");
    dio_buffer_append(&wav, format, sizeof format);
    dio_buffer_append_text(&wav, "data");
    dio_buffer_append_u32(&wav, 2 * WAV_FRAMES);
    for (int i = 0; i < WAV_FRAMES; i++) {
        dio_buffer_append(&wav, &(int16_t){(int16_t)(1000 * i)}, sizeof(int16_t));
    }
    return wav;
}

static bool define_and_hear(fuzz_trial *trial, dio_assets *assets, dio_audio *audio) {
    dio_document *cues = dio_document_parse(test_path(trial->sample->name), trial->bytes);
    bool defined = cues && dio_audio_define_json(audio, dio_document_root(cues));
    dio_document_destroy(cues);
    dio_assets_wait(assets);
    if (!defined) {
        return cues ? fuzz_is_ready(trial, assets, DIO_LOAD_FAILED) : dio_fail_memory(&trial->error);
    }
    dio_audio_play(audio, "tap");
    dio_audio_play(audio, "tune");
    dio_audio_update(audio, 0);
    float samples[2 * HEARD_FRAMES];
    dio_audio_render(audio, samples, HEARD_FRAMES);
    for (size_t i = 0; i < DIO_COUNT(samples); i++) {
        assert_true(fabsf(samples[i]) <= 1);
    }
    fuzz_note_value(trial, samples);
    trial->error = *dio_assets_error(assets);
    return trial->error.status == DIO_OK;
}

static bool load_cues(fuzz_trial *trial) {
    dio_assets *assets = dio_assets_create();
    dio_audio *audio = assets ? dio_audio_create(assets, &(dio_audio_desc){DIO_AUDIO_BUFFER}) : NULL;
    bool ok = audio ? define_and_hear(trial, assets, audio) : dio_fail_memory(&trial->error);
    dio_audio_destroy(audio);
    dio_assets_destroy(assets);
    return ok;
}

static bool load_sound(fuzz_trial *trial) {
    dio_assets *assets = dio_assets_create();
    if (!assets) {
        return dio_fail_memory(&trial->error);
    }
    dio_sound sound = dio_sound_open(assets, &(dio_sound_desc){trial->path});
    dio_assets_wait(assets);
    float seconds = dio_sound_seconds(assets, sound);
    fuzz_note_value(trial, seconds);
    bool ok = fuzz_is_ready(trial, assets, dio_sound_state(assets, sound));
    dio_assets_destroy(assets);
    return ok;
}

/* ---- Pictures ---- */

static const char SVG[] = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'>\n"
                          "<rect x='0.5' width='2.5' height='3' fill='#c33'/>\n</svg>";

static bool load_picture(fuzz_trial *trial) {
    dio_assets *assets = dio_assets_create();
    if (!assets) {
        return dio_fail_memory(&trial->error);
    }
    dio_texture texture = trial->sample->traits & FUZZ_EDITED
                              ? dio_texture_compose(assets, &(dio_compose_desc){8, 8, {trial->path}})
                              : dio_texture_open(assets, trial->path, false);
    dio_assets_wait(assets);
    bool ok = fuzz_is_ready(trial, assets, dio_texture_state(assets, texture));
    if (ok) {
        dio_pixels pixels = dio_texture_data_of(assets, texture)->image.pixels;
        fuzz_note(trial, pixels.rgba, (size_t)pixels.width * pixels.height * 4);
    }
    dio_assets_destroy(assets);
    return ok;
}

static void append_encoded(void *buffer, void *bytes, int size) {
    dio_buffer_append(buffer, bytes, (size_t)size);
}

static dio_buffer make_jpeg(void) {
    dio_buffer jpeg = {0};
    stbi_write_jpg_to_func(append_encoded, &jpeg, 2, 2, 4, TEST_QUARTERS, 50);
    return jpeg;
}

/* ---- A land's plan ---- */

static const char KINDS[] =
    "{'version': 1, 'kinds': {\n"
    " 'oak': {'solids': [{'cylinder': [0.25, 3]}], 'wild': {'meadow': 1}, 'variety': 0.25},\n"
    " 'stairs': {'snap': 'cell', 'role': 'stairs', 'size': [2, 2, 2], 'solids': [\n"
    "  {'box': [2, 0.25, 0.5], 'on': [0, 0, -1], 'repeat': 4, 'step': [0, 0, 0.5], 'step_turn': 5, 'grow': "
    "0.25}]}}}\n";

static const char LAYOUT[] =
    "{'version': 1, 'seed': 7, 'center': [72, 72], 'level': 68, 'areas': [\n"
    " {'from': [2, 2], 'to': [12, 12], 'ring': 2, 'height': -2.5, 'ground': 'water', 'water': -1, "
    "'protected': true},\n"
    " {'from': [1, 9], 'to': [20, 3], 'width': 2.5, 'ground': 'path'}],\n"
    " 'props': [{'id': 'town:1', 'kind': 'stairs', 'at': [6.5, 0, 7], 'turn': 40, 'scale': 1.5}]}\n";

static bool read_plan(fuzz_trial *trial, const dio_json *root) {
    const dio_buffer *text = &fuzz_sample_at(fuzz_sample_count() - 1 - trial->sample->detail)->bytes;
    dio_document *document = dio_document_parse("the other", dio_buffer_bytes(text));
    if (!document) {
        return dio_fail_memory(&trial->error);
    }
    const dio_json *other = dio_document_root(document);
    dio_land_plan *plan =
        trial->sample->detail ? dio_land_plan_create(other, root) : dio_land_plan_create(root, other);
    dio_land_chunk *chunk = plan ? dio_land_plan_chunk(plan, 0, 0) : NULL;
    if (chunk) {
        fuzz_note_value(trial, chunk->heights);
        fuzz_note_value(trial, chunk->grounds);
        fuzz_note_value(trial, chunk->prop_count);
    } else if (dio_report_passed(root->report, &trial->error) &&
               dio_report_passed(other->report, &trial->error)) {
        dio_fail_memory(&trial->error);
    }
    dio_land *land = chunk && trial->play ? dio_land_create(plan) : NULL;
    if (land) {
        dio_land_put(land, chunk, NULL);
    }
    dio_land_destroy(land);
    dio_free(chunk);
    dio_land_plan_destroy(plan);
    dio_document_destroy(document);
    return chunk != NULL;
}

static bool load_plan(fuzz_trial *trial) {
    return fuzz_with_document(trial, read_plan);
}

static void open_content(void) {
    fuzz_add((fuzz_sample){"rules.json", load_rules, FUZZ_DOCUMENT, .bytes = test_quoted(RULES)});
    fuzz_add((fuzz_sample){"sounds.json", load_cues, FUZZ_JSON | FUZZ_EDITED, .bytes = test_quoted(CUES)});
    fuzz_add((fuzz_sample){FUZZ_FOLDER "tap.wav", load_sound, FUZZ_FILE, .bytes = fuzz_wav()});
    fuzz_add((fuzz_sample){"tones.ogg", load_sound, FUZZ_FILE, .bytes = test_read_file(TEST_TONES)});
    fuzz_add(
        (fuzz_sample){"a.png", load_picture, FUZZ_FILE | FUZZ_OPEN_ENDED, .bytes = test_png(TEST_QUARTERS)});
    fuzz_add((fuzz_sample){"a.jpg", load_picture, FUZZ_FILE | FUZZ_OPEN_ENDED, .bytes = make_jpeg()});
    fuzz_add((fuzz_sample){"a.svg", load_picture, FUZZ_FILE | FUZZ_EDITED, .bytes = test_quoted(SVG)});
    /* These two come last, where read_plan looks for them. */
    fuzz_add((fuzz_sample){"kinds.json", load_plan, FUZZ_DOCUMENT, false, test_quoted(KINDS)});
    fuzz_add((fuzz_sample){"town.json", load_plan, FUZZ_DOCUMENT, true, test_quoted(LAYOUT)});
}

const fuzz_target FUZZ_CONTENT = {"content", open_content};
