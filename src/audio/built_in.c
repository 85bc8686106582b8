/* The cues that every program has. Whatever has a pitch is in C major, so that it sits well with the music.
 */
#include "audio/cue.h"
#include "base/memory.h"

#define C2 65.41f
#define C3 130.81f
#define C4 261.63f
#define C5 523.25f

/* clang-format off */

/* A rising "hup", and cloth. */
static const dio_synth_layer JUMP[] = {
    {DIO_WAVE_TRIANGLE, 0.34f, 210, 640, .attack = 0.012f, .decay = 0.22f, .filter = DIO_SYNTH_LOW_PASS,
     .cutoff = 1500},
    {DIO_WAVE_SINE, 0.07f, 420, 1280, .attack = 0.02f, .decay = 0.18f},
    {DIO_WAVE_NOISE, 0.3f, .attack = 0.025f, .decay = 0.16f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 700,
     .end_cutoff = 2200, .resonance = 1.4f},
};

/* A thump, the ground giving, and grit. */
static const dio_synth_layer LAND[] = {
    {DIO_WAVE_SINE, 0.42f, 150, 42, .attack = 0.003f, .decay = 0.2f, .fm_ratio = 1, .fm_depth = 0.7f},
    {DIO_WAVE_NOISE, 1.1f, .attack = 0.003f, .decay = 0.17f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 900,
     .end_cutoff = 160},
    {DIO_WAVE_NOISE, 0.13f, .delay = 0.018f, .attack = 0.008f, .decay = 0.15f, .filter = DIO_SYNTH_BAND_PASS,
     .cutoff = 2600, .end_cutoff = 1400, .wander_hz = 150, .wander_volume = 0.8f},
};

/* Heel, then toe. */
static const dio_synth_layer FOOTSTEP[] = {
    {DIO_WAVE_SINE, 0.17f, 165, 70, .attack = 0.003f, .decay = 0.075f},
    {DIO_WAVE_NOISE, 0.55f, .decay = 0.075f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 620, .end_cutoff = 300,
     .resonance = 1.2f, .scatter = 3},
    {DIO_WAVE_NOISE, 0.075f, .delay = 0.032f, .attack = 0.008f, .decay = 0.08f, .filter = DIO_SYNTH_BAND_PASS,
     .cutoff = 2300, .end_cutoff = 1500, .scatter = 4, .wander_hz = 160, .wander_volume = 0.8f},
};

/* Air that rises as the blade comes and falls as it passes. */
static const dio_synth_layer SWING[] = {
    {DIO_WAVE_NOISE, 1.3f, .attack = 0.085f, .decay = 0.12f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 380,
     .end_cutoff = 3600, .resonance = 2.6f},
    {DIO_WAVE_NOISE, 0.9f, .delay = 0.06f, .attack = 0.05f, .decay = 0.24f, .filter = DIO_SYNTH_BAND_PASS,
     .cutoff = 2100, .end_cutoff = 420, .resonance = 3.2f},
    {DIO_WAVE_NOISE, 0.9f, .attack = 0.09f, .decay = 0.2f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 260},
};

/* A crack, a body, and the blade ringing. */
static const dio_synth_layer HIT[] = {
    {DIO_WAVE_NOISE, 0.55f, .decay = 0.06f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 3400, .end_cutoff = 1200},
    {DIO_WAVE_SINE, 0.42f, 240, 48, .decay = 0.2f, .fm_ratio = 1.5f, .fm_depth = 1.6f},
    {DIO_WAVE_NOISE, 0.7f, .decay = 0.19f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 1500, .end_cutoff = 220,
     .resonance = 1.3f},
    {DIO_WAVE_SINE, 0.06f, 1480, .decay = 0.32f, .fm_ratio = 1.41f, .fm_depth = 1.8f},
};

/* An "ow": a falling buzz through two closing formants, over a blow. */
static const dio_synth_layer HURT[] = {
    {DIO_WAVE_SAW, 0.75f, 340, 130, .attack = 0.025f, .decay = 0.4f, .filter = DIO_SYNTH_BAND_PASS,
     .cutoff = 850, .end_cutoff = 330, .resonance = 3.5f},
    {DIO_WAVE_SAW, 0.45f, 340, 130, .attack = 0.025f, .decay = 0.4f, .filter = DIO_SYNTH_BAND_PASS,
     .cutoff = 1400, .end_cutoff = 700, .resonance = 5},
    {DIO_WAVE_SINE, 0.34f, 180, 50, .decay = 0.17f},
    {DIO_WAVE_NOISE, 0.4f, .decay = 0.09f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 1800, .end_cutoff = 400},
};

/* Three small bells, going up. */
static const dio_synth_layer PICKUP[] = {
    {DIO_WAVE_SINE, 0.16f, C5, .decay = 0.42f, .fm_ratio = 2, .fm_depth = 1.1f, .notes = "7 12 19",
     .step = 0.06f},
    {DIO_WAVE_SINE, 0.035f, 4 * C5, .decay = 0.2f, .notes = "7 12 19", .step = 0.06f, .spread = 0.5f},
};

static const dio_synth_layer SPLASH[] = {
    {DIO_WAVE_SINE, 0.25f, 190, 70, .attack = 0.005f, .decay = 0.16f},
    {DIO_WAVE_NOISE, 0.75f, .attack = 0.015f, .decay = 0.6f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 1100,
     .end_cutoff = 4200, .wander_hz = 70, .wander_volume = 0.7f},
    {DIO_WAVE_SINE, 0.075f, 620, 1300, .delay = 0.07f, .attack = 0.004f, .decay = 0.06f,
     .notes = "0 2 0 4 2 7 5 9 7 12", .step = 0.047f, .skip = 0.25f, .scatter = 5, .spread = 0.6f},
};

static const dio_synth_layer THUNDER[] = {
    {DIO_WAVE_NOISE, 0.8f, .attack = 0.015f, .decay = 1.3f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 2400,
     .end_cutoff = 180, .wander_hz = 45, .wander_volume = 0.85f},
    {DIO_WAVE_NOISE, 3.6f, .attack = 0.3f, .decay = 6, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 240,
     .end_cutoff = 60, .wander_hz = 7, .wander_volume = 0.75f, .wander_octaves = 0.4f},
    {DIO_WAVE_NOISE, 2.2f, .delay = 0.7f, .attack = 0.35f, .decay = 2.6f, .filter = DIO_SYNTH_LOW_PASS,
     .cutoff = 170, .end_cutoff = 70, .notes = "0 -2 -4", .step = 0.9f, .spread = 0.6f},
};

/* A run up to a held chord, doubled by bells. */
static const dio_synth_layer WIN[] = {
    {DIO_WAVE_SAW, 0.17f, C4, .attack = 0.012f, .decay = 0.3f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 3000,
     .end_cutoff = 900, .notes = "7 12 16 19 . 16", .step = 0.115f},
    {DIO_WAVE_SINE, 0.1f, C5, .decay = 0.6f, .fm_ratio = 2, .fm_depth = 1, .notes = "7 12 16 19 . 16",
     .step = 0.115f, .spread = 0.3f},
    {DIO_WAVE_SAW, 0.09f, C4, .delay = 0.69f, .attack = 0.03f, .decay = 2.4f, .filter = DIO_SYNTH_LOW_PASS,
     .cutoff = 3200, .end_cutoff = 600, .notes = "4 7 12 19 24", .step = 0.012f, .scatter = 0.06f,
     .spread = 0.5f},
    {DIO_WAVE_TRIANGLE, 0.18f, C3, .attack = 0.01f, .decay = 1.6f, .notes = "-5 0", .step = 0.69f},
    {DIO_WAVE_SINE, 0.05f, 2 * C5, .delay = 0.8f, .decay = 0.8f, .notes = "0 4 7 12 16 19",
     .step = 0.07f, .spread = 0.7f},
};

static const dio_synth_layer LOSE[] = {
    {DIO_WAVE_SAW, 0.2f, C4, .attack = 0.025f, .decay = 0.65f, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 1300,
     .end_cutoff = 400, .notes = "4 2 -1", .step = 0.26f},
    {DIO_WAVE_SAW, 0.11f, C3, .delay = 0.78f, .attack = 0.05f, .decay = 2.2f, .filter = DIO_SYNTH_LOW_PASS,
     .cutoff = 1000, .end_cutoff = 220, .notes = "-3 4 9 12", .step = 0.02f, .spread = 0.4f},
};

/* A tap on wood. */
static const dio_synth_layer CLICK[] = {
    {DIO_WAVE_SINE, 0.2f, 1050, 700, .decay = 0.05f, .fm_ratio = 2.4f, .fm_depth = 0.7f},
    {DIO_WAVE_NOISE, 0.12f, .decay = 0.012f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 3800},
};

/* A rumble, gusts to either side, a whistle, and leaves. */
static const dio_synth_layer WIND[] = {
    {DIO_WAVE_NOISE, 0.55f, .attack = 1, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 220, .wander_hz = 0.23f,
     .wander_volume = 0.5f, .wander_octaves = 0.4f, .intensity_volume = 0.7f, .intensity_octaves = 0.5f},
    {DIO_WAVE_NOISE, 0.5f, .attack = 1, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 520, .resonance = 2,
     .spread = 0.9f, .wander_hz = 0.37f, .wander_volume = 0.85f, .wander_octaves = 0.6f,
     .intensity_volume = 0.85f, .intensity_octaves = 0.8f},
    {DIO_WAVE_NOISE, 0.4f, .attack = 2.2f, .decay = 7, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 760,
     .end_cutoff = 380, .resonance = 2.5f, .step = 2.7f, .skip = 0.3f, .scatter = 4, .spread = 0.9f,
     .intensity_volume = 0.8f, .intensity_octaves = 0.7f},
    {DIO_WAVE_NOISE, 0.4f, .attack = 2, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 1050, .resonance = 16,
     .wander_hz = 0.29f, .wander_volume = 1, .wander_octaves = 0.4f, .intensity_volume = 1,
     .intensity_octaves = 0.6f},
    {DIO_WAVE_NOISE, 0.02f, .attack = 2, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 4200, .wander_hz = 0.5f,
     .wander_volume = 0.9f, .intensity_volume = 0.8f},
};

/* A hiss and a roar, with drops close by. */
static const dio_synth_layer RAIN[] = {
    {DIO_WAVE_NOISE, 0.05f, .attack = 1, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 3600, .resonance = 0.5f,
     .notes = "-3 0 3", .step = 0.01f, .spread = 0.9f, .wander_hz = 0.3f, .wander_volume = 0.25f,
     .intensity_volume = 0.9f, .intensity_octaves = -0.4f},
    {DIO_WAVE_NOISE, 0.17f, .attack = 1, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 600, .wander_hz = 0.2f,
     .wander_volume = 0.4f, .intensity_volume = 1},
    {DIO_WAVE_NOISE, 0.3f, .decay = 0.025f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 3000, .resonance = 4,
     .step = 0.011f, .skip = 0.6f, .scatter = 12, .spread = 1, .intensity_volume = 0.6f},
    {DIO_WAVE_SINE, 0.014f, 1500, 2600, .decay = 0.035f, .step = 0.043f, .skip = 0.85f, .scatter = 8,
     .spread = 1, .intensity_volume = 0.4f},
};

/* A brook or a fountain. Each bubble is a short note that rises. */
static const dio_synth_layer WATER[] = {
    {DIO_WAVE_NOISE, 0.2f, .attack = 0.5f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 900, .resonance = 1.5f,
     .wander_hz = 17, .wander_volume = 0.5f, .wander_octaves = 0.5f, .intensity_volume = 0.9f},
    {DIO_WAVE_NOISE, 0.04f, .attack = 0.5f, .filter = DIO_SYNTH_BAND_PASS, .cutoff = 3800, .wander_hz = 31,
     .wander_volume = 0.6f, .intensity_volume = 1},
    {DIO_WAVE_SINE, 0.04f, 520, 900, .attack = 0.005f, .decay = 0.06f, .step = 0.023f, .skip = 0.6f,
     .scatter = 8, .spread = 0.7f, .intensity_volume = 0.5f},
    {DIO_WAVE_SINE, 0.022f, 1300, 2100, .attack = 0.003f, .decay = 0.035f, .step = 0.013f, .skip = 0.65f,
     .scatter = 8, .spread = 0.8f, .intensity_volume = 0.7f},
};

/* Three birds, whose phrases have lengths that seldom line up. */
static const dio_synth_layer BIRDS[] = {
    {DIO_WAVE_SINE, 0.045f, 2700, 4300, .delay = 0.4f, .attack = 0.018f, .decay = 0.075f,
     .notes = "0 1 2 2 . . . . . . . . . . . . . . . . . . . . . . . . . . .", .step = 0.131f,
     .skip = 0.25f, .scatter = 0.7f, .spread = 0.3f, .intensity_volume = 1},
    {DIO_WAVE_SINE, 0.035f, 3500, 2700, .delay = 1.9f, .attack = 0.05f, .decay = 0.26f,
     .notes = "0 -3 . . . . . . . . . . . . . . . . . . . . .", .step = 0.29f, .skip = 0.15f,
     .scatter = 0.4f, .spread = 0.6f, .wander_hz = 50, .wander_octaves = 0.03f, .intensity_volume = 1},
    {DIO_WAVE_SINE, 0.02f, 5200, 3400, .delay = 3, .attack = 0.01f, .decay = 0.06f, .step = 0.173f,
     .skip = 0.88f, .scatter = 3, .spread = 1, .intensity_volume = 1},
};

static const dio_synth_layer CRICKETS[] = {
    {DIO_WAVE_SINE, 0.055f, 4350, .attack = 0.008f, .decay = 0.03f,
     .notes = "0 0 0 0 . . . . . . . . . . . . .", .step = 0.034f, .wander_hz = 0.3f,
     .wander_volume = 0.7f, .intensity_volume = 1},
    {DIO_WAVE_SINE, 0.035f, 3900, .delay = 0.2f, .attack = 0.008f, .decay = 0.03f,
     .notes = "0 0 0 . . . . . . . . . . . . . . . .", .step = 0.039f, .spread = 0.4f, .wander_hz = 0.2f,
     .wander_volume = 0.9f, .intensity_volume = 1},
};

/* Eight bars of 3.2 s: C, Am, F, G, C, Am, F, Gsus. A bass, a pad in three parts and a harp keep to the
 * chords, while a music box improvises on the pentatonic scale, which suits them all. */
#define BAR 3.2f
#define PAD .attack = 1.3f, .decay = 6, .filter = DIO_SYNTH_LOW_PASS, .cutoff = 900, .end_cutoff = 500, \
     .step = BAR, .scatter = 0.04f, .spread = 0.6f
static const dio_synth_layer MUSIC[] = {
    {DIO_WAVE_SINE, 0.11f, C2, .attack = 0.03f, .decay = 4.2f, .fm_ratio = 1, .fm_depth = 0.9f,
     .notes = "12 9 5 7 12 9 5 7", .step = BAR},
    {DIO_WAVE_SAW, 0.022f, C3, PAD, .notes = "7 9 9 7 7 9 9 7"},
    {DIO_WAVE_SAW, 0.022f, C3, PAD, .notes = "12 12 12 11 12 12 12 12"},
    {DIO_WAVE_SAW, 0.022f, C3, PAD, .notes = "16 16 17 14 16 16 17 14"},
    {DIO_WAVE_SINE, 0.075f, C3, .attack = 0.005f, .decay = 1.7f, .fm_ratio = 1, .fm_depth = 1.3f,
     .notes = "0 7 12 16 19 16 12 7 -3 4 9 12 16 12 9 4 -7 0 5 9 12 17 12 9 -5 2 7 12 14 19 14 7",
     .step = BAR / 8, .skip = 0.08f, .spread = 0.4f, .intensity_volume = 0.5f},
    {DIO_WAVE_SINE, 0.085f, C5, .delay = BAR, .attack = 0.004f, .decay = 2.2f, .fm_ratio = 4,
     .fm_depth = 0.45f,
     .notes = "-5 -3 0 2 4 7 9 12", .step = BAR / 8, .skip = 0.52f, .improvise = true, .spread = 0.3f,
     .wander_hz = 0.12f, .wander_volume = 0.45f, .intensity_volume = 1},
};

#define LAYERS(list) .layers = (list), .layer_count = DIO_COUNT(list)

const dio_cue_desc DIO_BUILT_IN_CUES[] = {
    {"jump", LAYERS(JUMP), .volume = 1, .throttle = 0.05f, .variation = 0.8f, .reverb = 0.05f},
    {"land", LAYERS(LAND), .volume = 1, .throttle = 0.05f, .variation = 1.5f, .reverb = 0.05f},
    {"footstep", LAYERS(FOOTSTEP), .volume = 1, .variation = 2, .reverb = 0.04f},
    {"swing", LAYERS(SWING), .volume = 1, .throttle = 0.04f, .variation = 1.5f, .reverb = 0.06f},
    {"hit", LAYERS(HIT), .volume = 0.85f, .throttle = 0.03f, .variation = 1.5f, .reverb = 0.12f},
    {"hurt", LAYERS(HURT), .volume = 1, .throttle = 0.1f, .variation = 1, .reverb = 0.08f},
    {"pickup", LAYERS(PICKUP), .volume = 1, .throttle = 0.04f, .reverb = 0.3f},
    {"splash", LAYERS(SPLASH), .volume = 1, .throttle = 0.08f, .variation = 2, .reverb = 0.12f},
    {"thunder", LAYERS(THUNDER), .volume = 0.9f, .throttle = 0.5f, .variation = 3, .reverb = 0.4f},
    {"win", LAYERS(WIN), .volume = 1, .throttle = 1, .reverb = 0.35f},
    {"lose", LAYERS(LOSE), .volume = 1, .throttle = 1, .reverb = 0.35f},
    {"click", LAYERS(CLICK), .volume = 1, .bus = DIO_BUS_INTERFACE, .throttle = 0.02f},
    {"wind", LAYERS(WIND), .volume = 1, .loop = true},
    {"rain", LAYERS(RAIN), .volume = 1, .loop = true, .reverb = 0.15f},
    {"water", LAYERS(WATER), .volume = 1, .loop = true, .reverb = 0.15f},
    {"birds", LAYERS(BIRDS), .volume = 1, .loop = true, .reverb = 0.4f},
    {"crickets", LAYERS(CRICKETS), .volume = 1, .loop = true, .reverb = 0.3f},
    {"music", LAYERS(MUSIC), .volume = 0.55f, .bus = DIO_BUS_MUSIC, .loop = true, .reverb = 0.5f},
    {0},
};
/* clang-format on */
