/* Checks a cue's desc, and turns its layers into a patch. */
#include "audio/cue.h"
#include "base/text.h"

#include <string.h>

#define QUICKEST_ATTACK_SECONDS 0.002f
#define QUICKEST_STEP_SECONDS 0.01f
#define FLAT_RESONANCE 0.7f
#define HIGHEST_HZ 20000
#define LONGEST_SECONDS 600
#define WIDEST_SEMITONES 96

#define CUE(field) #field, offsetof(dio_cue_desc, field)
#define LAYER(field) #field, offsetof(dio_synth_layer, field)

const dio_number_rule DIO_CUE_NUMBERS[] = {
    {CUE(volume), 0, 16},
    {CUE(throttle), 0, LONGEST_SECONDS},
    {CUE(variation), 0, 24},
    {CUE(reverb), 0, 1},
    {0},
};

const dio_number_rule DIO_LAYER_NUMBERS[] = {
    {LAYER(volume), 0, 16},
    {LAYER(hz), 0, HIGHEST_HZ},
    {LAYER(end_hz), 0, HIGHEST_HZ},
    {LAYER(delay), 0, LONGEST_SECONDS},
    {LAYER(attack), 0, LONGEST_SECONDS},
    {LAYER(decay), 0, LONGEST_SECONDS},
    {LAYER(cutoff), 0, HIGHEST_HZ},
    {LAYER(end_cutoff), 0, HIGHEST_HZ},
    {LAYER(resonance), 0, 40},
    {LAYER(fm_ratio), 0, 32},
    {LAYER(fm_depth), 0, 32},
    {LAYER(step), 0, LONGEST_SECONDS},
    {LAYER(skip), 0, 1},
    {LAYER(scatter), 0, 48},
    {LAYER(spread), 0, 1},
    {LAYER(wander_hz), 0, 200},
    {LAYER(wander_volume), 0, 1},
    {LAYER(wander_octaves), -8, 8},
    {LAYER(intensity_volume), 0, 1},
    {LAYER(intensity_octaves), -8, 8},
    {0},
};

static bool check_numbers(const void *object, const dio_number_rule *rules, dio_error *error) {
    for (const dio_number_rule *rule = rules; rule->name; rule++) {
        float value;
        memcpy(&value, (const char *)object + rule->offset, sizeof value);
        if (!(value >= rule->low && value <= rule->high)) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s must be from %d to %d", rule->name, (int)rule->low,
                            (int)rule->high);
        }
    }
    return true;
}

static bool read_notes(const char *text, dio_patch_layer *layer, dio_error *error) {
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        double semitones = 0;
        bool rest = *text == '.';
        const char *end = rest ? text + 1 : dio_parse_number(text, &semitones);
        if (!end || (*end && *end != ' ') || fabs(semitones) > WIDEST_SEMITONES ||
            semitones != floor(semitones)) {
            return dio_fail(error, DIO_ERROR_ARGUMENT,
                            "notes must be whole numbers from -%d to %d, or \".\", not \"%.20s\"",
                            WIDEST_SEMITONES, WIDEST_SEMITONES, text);
        }
        if (layer->note_count == DIO_MAX_NOTES) {
            return dio_fail(error, DIO_ERROR_LIMIT, "there are more than %d notes", DIO_MAX_NOTES);
        }
        layer->notes[layer->note_count++] = (int8_t)(rest ? DIO_NOTE_REST : semitones);
        text = end;
    }
    return layer->note_count > 0 || dio_fail(error, DIO_ERROR_ARGUMENT, "notes is empty");
}

/* What is wrong with a layer whose numbers are each in range, or NULL. */
static const char *find_flaw(const dio_synth_layer *layer, uint32_t note_count) {
    if ((unsigned)layer->wave > DIO_WAVE_NOISE || (unsigned)layer->filter > DIO_SYNTH_HIGH_PASS) {
        return "there is no such wave or filter";
    }
    if (layer->volume == 0) {
        return "it needs a volume";
    }
    if (layer->wave != DIO_WAVE_NOISE && layer->hz < 1) {
        return "a wave other than noise needs an hz of 1 or more";
    }
    if (layer->filter && layer->cutoff < 1) {
        return "a filter needs a cutoff of 1 or more";
    }
    if ((note_count > 1 || layer->step > 0) && layer->step < QUICKEST_STEP_SECONDS) {
        return "a run of notes needs a step of 0.01 or more";
    }
    return NULL;
}

static bool make_layer(const dio_synth_layer *desc, dio_patch_layer *layer, dio_error *error) {
    if (!check_numbers(desc, DIO_LAYER_NUMBERS, error) ||
        !read_notes(desc->notes ? desc->notes : "0", layer, error)) {
        return false;
    }
    const char *flaw = find_flaw(desc, layer->note_count);
    if (flaw) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "%s", flaw);
    }
    dio_synth_layer *settings = &layer->settings;
    *settings = *desc;
    settings->notes = NULL;
    settings->hz = dio_maxf(desc->hz, 1);
    settings->end_hz = desc->end_hz > 0 ? dio_maxf(desc->end_hz, 1) : settings->hz;
    settings->end_cutoff = desc->end_cutoff > 0 ? dio_maxf(desc->end_cutoff, 1) : desc->cutoff;
    settings->attack = dio_maxf(desc->attack, QUICKEST_ATTACK_SECONDS);
    settings->resonance = desc->resonance > 0 ? dio_maxf(desc->resonance, 0.1f) : FLAT_RESONANCE;
    return true;
}

static bool make_patch(const dio_cue_desc *desc, dio_patch *patch, dio_error *error) {
    if (desc->layer_count < 1 || desc->layer_count > DIO_MAX_SYNTH_LAYERS) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "it has %u layers; a cue takes 1 to %d", desc->layer_count,
                        DIO_MAX_SYNTH_LAYERS);
    }
    *patch = (dio_patch){.layer_count = desc->layer_count};
    for (uint32_t i = 0; i < desc->layer_count; i++) {
        dio_error cause;
        if (!make_layer(&desc->layers[i], &patch->layers[i], &cause)) {
            return dio_fail(error, cause.status, "layer %u: %s", i, cause.message);
        }
        const dio_synth_layer *layer = &patch->layers[i].settings;
        float last_note = layer->delay + layer->step * (float)(patch->layers[i].note_count - 1);
        patch->seconds = dio_maxf(patch->seconds, last_note + layer->attack + layer->decay);
        patch->held |= layer->decay == 0;
    }
    return true;
}

bool dio_cue_check(const dio_cue_desc *desc, dio_patch *patch, dio_error *error) {
    if (!desc->name || !*desc->name) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "it needs a name");
    }
    if ((desc->path && *desc->path) + !dio_is_null(desc->sound) + (desc->layers != NULL) != 1) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "it needs exactly one of a path, a sound and layers");
    }
    if ((unsigned)desc->bus >= DIO_BUS_MASTER) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "its bus must be effects, music, interface or voice");
    }
    return check_numbers(desc, DIO_CUE_NUMBERS, error) && (!desc->layers || make_patch(desc, patch, error));
}
