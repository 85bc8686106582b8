#include "audio/mixer/synth.h"

#define HIGHEST_CYCLES 0.45f /* a sample: just under the Nyquist frequency */
#define DECAY_STEEPNESS 3.5f
#define SOFTEST_CHANCE_NOTE 0.55f

/* What a layer's notes share for one block. */
typedef struct layer_drive {
    float volume, bend;
} layer_drive;

/* sin(2 pi cycles), to 4 parts in a million: the Taylor series of a quarter wave, folded. */
static float sine(float cycles) {
    float x = cycles - floorf(cycles + 0.5f);
    x = 2 * DIO_PI * copysignf(0.25f - fabsf(0.25f - fabsf(x)), x);
    float square = x * x;
    return x * (1 + square * (-1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square / 362880))));
}

/* Rounds off a jump at phase zero, which would alias (PolyBLEP: Valimaki and Huovilainen, 2007). */
static float soften(float phase, float step) {
    if (phase < step) {
        float t = phase / step;
        return t * (2 - t) - 1;
    }
    float t = (phase - 1) / step;
    return t > -1 ? t * (2 + t) + 1 : 0;
}

static float saw(float phase, float step) {
    phase -= floorf(phase);
    return 2 * phase - 1 - soften(phase, step);
}

static float oscillate(dio_wave wave, float phase, float step, dio_splitmix *random) {
    switch (wave) {
    case DIO_WAVE_SINE:
        return sine(phase);
    case DIO_WAVE_TRIANGLE:
        return 1 - 4 * fabsf(phase + 0.25f - floorf(phase + 0.25f) - 0.5f);
    case DIO_WAVE_SAW:
        return saw(phase, step);
    case DIO_WAVE_SQUARE:
        return saw(phase, step) - saw(phase + 0.5f, step);
    default:
        return dio_splitmix_range(random, -1, 1);
    }
}

/* A state-variable filter with trapezoidal integrators, which stays stable while its cutoff sweeps
 * (Zavalishin, The Art of VA Filter Design, chapter 4). */
static void filter(const dio_synth_layer *layer, float cycles, dio_synth_note *note, float *samples) {
    float gain = sine(cycles / 2) / sine(cycles / 2 + 0.25f);
    float damping = 1 / layer->resonance;
    float scale = 1 / (1 + gain * (gain + damping));
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float high = (samples[i] - (damping + gain) * note->band - note->low) * scale;
        float band = gain * high + note->band;
        float low = gain * band + note->low;
        note->band = gain * high + band;
        note->low = gain * band + low;
        samples[i] = layer->filter == DIO_SYNTH_LOW_PASS    ? low
                     : layer->filter == DIO_SYNTH_BAND_PASS ? band * damping
                                                            : high;
    }
}

/* An exponential decay, bent so that it reaches zero on time. */
static float envelope(const dio_synth_layer *layer, float age) {
    if (age < layer->attack) {
        return dio_smoothstep(0, layer->attack, age);
    }
    float t = layer->decay > 0 ? dio_minf((age - layer->attack) / layer->decay, 1) : 0;
    return expf(-DECAY_STEEPNESS * t) * (1 - t);
}

/* From one frequency to another, evenly in pitch, in cycles a sample. */
static float glide(float from, float to, float progress, float scale) {
    float hz = from == to ? from : from * powf(to / from, progress);
    return dio_minf(hz * scale / DIO_AUDIO_RATE, HIGHEST_CYCLES);
}

/* Returns false when the note is over. */
static bool play_note(dio_synth *synth, dio_synth_note *note, layer_drive drive, float pitch,
                      dio_block *out) {
    const dio_synth_layer *layer = &synth->patch.layers[note->layer].settings;
    float length = layer->attack + layer->decay;
    float before = envelope(layer, note->age);
    note->age += DIO_BLOCK_SECONDS * pitch;
    float after = envelope(layer, note->age);
    float progress = dio_minf(note->age / length, 1);
    float step =
        glide(layer->hz, layer->end_hz, progress, pitch * note->transpose * (layer->filter ? 1 : drive.bend));

    float samples[DIO_BLOCK_FRAMES];
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float depth = layer->fm_depth * dio_lerp(before, after, dio_block_share(i)) / (2 * DIO_PI);
        float bent = note->phase + (depth > 0 ? depth * sine(note->fm_phase) : 0);
        samples[i] = oscillate(layer->wave, bent, step, &synth->random);
        note->phase += step;
        note->fm_phase += step * layer->fm_ratio;
    }
    note->phase -= floorf(note->phase);
    note->fm_phase -= floorf(note->fm_phase);
    if (layer->filter) {
        float follow = layer->wave == DIO_WAVE_NOISE ? note->transpose : 1; /* noise has no other pitch */
        filter(layer, glide(layer->cutoff, layer->end_cutoff, progress, pitch * follow * drive.bend), note,
               samples);
    }

    float level = after * note->strength * drive.volume;
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float value = samples[i] * dio_lerp(note->level, level, dio_block_share(i));
        out->left[i] += value * (1 - note->side);
        out->right[i] += value * (1 + note->side);
    }
    note->level = level;
    return layer->decay == 0 || note->age < length;
}

/* A step or two up or down the list, turning back at its ends. */
static uint32_t stroll(dio_splitmix *random, uint32_t place, uint32_t count) {
    static const int STEPS[] = {-2, -1, -1, 1, 1, 2};
    int step = STEPS[dio_splitmix_below(random, sizeof STEPS / sizeof *STEPS)];
    int next = (int)place + step;
    next = next >= 0 && next < (int)count ? next : (int)place - step;
    return next >= 0 && next < (int)count ? (uint32_t)next : place;
}

static void strike(dio_synth *synth, uint32_t index) {
    const dio_patch_layer *layer = &synth->patch.layers[index];
    const dio_synth_layer *settings = &layer->settings;
    dio_synth_player *player = &synth->players[index];
    dio_splitmix *random = &synth->random;
    bool skipped = dio_splitmix_range(random, 0, 1) < settings->skip;
    if (!settings->improvise) {
        player->place = player->struck % layer->note_count;
    } else if (!skipped) {
        player->place = stroll(random, player->place, layer->note_count);
    }
    player->struck++;
    if (skipped || layer->notes[player->place] == DIO_NOTE_REST || synth->note_count == DIO_SYNTH_NOTES) {
        return;
    }
    dio_synth_note *note = &synth->notes[synth->note_count++];
    *note = (dio_synth_note){.layer = index};
    float semitones =
        (float)layer->notes[player->place] + dio_splitmix_range(random, -1, 1) * settings->scatter;
    note->transpose = exp2f(semitones / 12);
    note->strength = settings->skip > 0 ? dio_splitmix_range(random, SOFTEST_CHANCE_NOTE, 1) : 1;
    note->side = dio_splitmix_range(random, -1, 1) * settings->spread;
}

/* Strikes the layer's notes as they fall due. Returns false when it has no more. */
static bool conduct(dio_synth *synth, uint32_t index, float seconds) {
    const dio_patch_layer *layer = &synth->patch.layers[index];
    dio_synth_player *player = &synth->players[index];
    if (player->struck >= layer->note_count && (!synth->loop || layer->settings.decay == 0)) {
        return false;
    }
    if (player->wait <= 0) {
        strike(synth, index);
        player->wait += layer->settings.step > 0 ? layer->settings.step : synth->patch.seconds;
    }
    player->wait -= seconds;
    return true;
}

static layer_drive drive_layer(dio_synth *synth, uint32_t index, float intensity) {
    const dio_synth_layer *layer = &synth->patch.layers[index].settings;
    dio_synth_player *player = &synth->players[index];
    player->wander_phase += layer->wander_hz * DIO_BLOCK_SECONDS;
    if (player->wander_phase >= 1) {
        player->wander_phase -= 1;
        player->wander_from = player->wander_to;
        player->wander_to = dio_splitmix_range(&synth->random, 0, 1);
    }
    float lull = dio_lerp(player->wander_from, player->wander_to, dio_smoothstep(0, 1, player->wander_phase));
    float calm = 1 - intensity;
    return (layer_drive){
        .volume = layer->volume * (1 - lull * layer->wander_volume) * (1 - calm * layer->intensity_volume),
        .bend = exp2f((0.5f - lull) * 2 * layer->wander_octaves - calm * layer->intensity_octaves),
    };
}

void dio_synth_start(dio_synth *synth, const dio_voice_setup *setup) {
    *synth = (dio_synth){.patch = setup->patch, .loop = setup->loop, .random = {dio_hash_mix(setup->seed)}};
    for (uint32_t i = 0; i < synth->patch.layer_count; i++) {
        synth->players[i] = (dio_synth_player){
            .wait = synth->patch.layers[i].settings.delay,
            .place = synth->patch.layers[i].note_count / 2,
            .wander_from = 0.5f,
            .wander_to = dio_splitmix_range(&synth->random, 0, 1),
        };
    }
}

bool dio_synth_play(dio_synth *synth, float pitch, float intensity, dio_block *out) {
    layer_drive drives[DIO_MAX_SYNTH_LAYERS] = {0};
    bool more = false;
    for (uint32_t i = 0; i < synth->patch.layer_count; i++) {
        more |= conduct(synth, i, DIO_BLOCK_SECONDS * pitch);
        drives[i] = drive_layer(synth, i, intensity);
    }
    for (uint32_t i = 0; i < synth->note_count;) {
        dio_synth_note *note = &synth->notes[i];
        if (play_note(synth, note, drives[note->layer], pitch, out)) {
            i++;
        } else {
            *note = synth->notes[--synth->note_count];
        }
    }
    return more || synth->note_count > 0;
}
