/* Cues as data. docs/audio.md gives the format. */
#include "asset/store.h"
#include "audio/audio.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/fetch.h"

#include <string.h>

enum {
    FORMAT_VERSION = 1,
    MAX_CUES = 4096,
};

static const char *const BUSES[] = {"effects", "music", "interface", "voice", NULL};
static const char *const WAVES[] = {"sine", "triangle", "saw", "square", "noise", NULL};
static const char *const FILTERS[] = {"none", "low", "band", "high", NULL};

static void read_numbers(const dio_json *at, const dio_number_rule *rules, void *object) {
    for (const dio_number_rule *rule = rules; rule->name; rule++) {
        float *number = (float *)((char *)object + rule->offset);
        *number = dio_json_float(at, rule->name, *number);
    }
}

static void read_layer(const dio_json *at, dio_synth_layer *layer) {
    if (dio_json_expect_object(at)) {
        layer->wave = (dio_wave)dio_json_choice(at, "wave", WAVES, DIO_WAVE_SINE);
        layer->filter = (dio_synth_filter)dio_json_choice(at, "filter", FILTERS, DIO_SYNTH_UNFILTERED);
        layer->notes = dio_json_string(at, "notes", NULL);
        layer->improvise = dio_json_bool(at, "improvise", false);
        read_numbers(at, DIO_LAYER_NUMBERS, layer);
    }
}

/* The path beside the file that names it. Like a model, that file may not name a URL or an absolute path. */
static const char *read_path(const dio_json *at, dio_arena *arena) {
    const char *path = dio_json_string(at, "path", NULL);
    if (!path) {
        return NULL;
    }
    if (!dio_is_relative_reference(path)) {
        dio_json_invalid(at, "path", "must be a relative path");
    }
    dio_buffer resolved = {0};
    dio_path_resolve(dio_report_file(at->report), path, &resolved);
    arena->failed |= resolved.failed;
    const char *joined = dio_arena_string(arena, dio_buffer_text(&resolved));
    dio_buffer_free(&resolved);
    return joined;
}

static void read_cue(const dio_json *at, dio_arena *arena, dio_cue_desc *desc) {
    size_t errors = dio_report_total(at->report, DIO_ERROR);
    if (!dio_json_expect_object(at)) {
        return;
    }
    *desc = dio_cue_defaults(at->key);
    desc->path = read_path(at, arena);
    desc->bus = (dio_bus)dio_json_choice(at, "bus", BUSES, DIO_BUS_EFFECTS);
    desc->loop = dio_json_bool(at, "loop", false);
    read_numbers(at, DIO_CUE_NUMBERS, desc);
    dio_json list = dio_json_array(at, "layers");
    dio_synth_layer *layers =
        list.value ? dio_arena_new(arena, dio_synth_layer, dio_json_length(&list)) : NULL;
    if (layers) {
        desc->layers = layers;
        dio_json_each (layer, &list) {
            read_layer(&layer, &layers[desc->layer_count++]);
        }
    }
    dio_patch patch;
    dio_error error;
    if (!arena->failed && dio_report_total(at->report, DIO_ERROR) == errors &&
        !dio_cue_check(desc, &patch, &error)) {
        dio_json_invalid(at, NULL, "%s", error.message);
    }
}

static dio_cue_desc *read_cues(const dio_json *root, dio_arena *arena, uint32_t *count) {
    if (!root->value || !dio_json_check_version(root, FORMAT_VERSION)) {
        return NULL;
    }
    dio_json_require(root, "cues");
    dio_json cues = dio_json_object(root, "cues");
    if (dio_json_length(&cues) > MAX_CUES) {
        dio_json_problem(&cues, DIO_ERROR, DIO_ERROR_LIMIT, "there are more than %d cues", MAX_CUES);
        return NULL;
    }
    dio_cue_desc *descs = dio_arena_new(arena, dio_cue_desc, dio_json_length(&cues));
    if (descs) {
        dio_json_each (cue, &cues) {
            read_cue(&cue, arena, &descs[(*count)++]);
        }
    }
    return descs;
}

bool dio_audio_define_json(dio_audio *audio, const dio_json *root) {
    if (!root) {
        return dio_store_fail(audio->assets, DIO_ERROR_ARGUMENT, "there is no document of cues");
    }
    dio_arena arena = {0};
    uint32_t count = 0;
    const dio_cue_desc *descs = read_cues(root, &arena, &count);
    if (arena.failed) {
        dio_report_add(root->report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
    dio_report_log(root->report);
    bool ok = dio_report_passed(root->report, &audio->assets->error);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = dio_audio_define(audio, &descs[i]);
    }
    dio_arena_free(&arena);
    return ok;
}
