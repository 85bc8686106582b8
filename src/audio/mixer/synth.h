/* Plays a patch: strikes each layer's notes, and runs them through its oscillator, filter and envelope. */
#ifndef DIO_AUDIO_SYNTH_H
#define DIO_AUDIO_SYNTH_H

#include "audio/mixer/block.h"
#include "base/noise.h"

enum {
    DIO_SYNTH_NOTES = 32 /* sounding at once */
};

typedef struct dio_synth_note {
    uint32_t layer;
    float age, transpose, strength, side;
    float level; /* where the last block ended */
    float phase, fm_phase;
    float band, low; /* the filter's memory */
} dio_synth_note;

typedef struct dio_synth_player {
    float wait; /* until the layer's next note */
    uint32_t struck, place;
    float wander_phase, wander_from, wander_to;
} dio_synth_player;

typedef struct dio_synth {
    dio_patch patch;
    bool loop;
    dio_splitmix random;
    dio_synth_player players[DIO_MAX_SYNTH_LAYERS];
    dio_synth_note notes[DIO_SYNTH_NOTES];
    uint32_t note_count;
} dio_synth;

void dio_synth_start(dio_synth *synth, const dio_voice_setup *setup);

/* Adds one block to `out`. False once it has ended. */
bool dio_synth_play(dio_synth *synth, float pitch, float intensity, dio_block *out);

#endif
