/* Turns messages into sound. It never allocates, locks or waits, and uses nothing outside this folder but
 * headers, so it also builds alone as mixer.wasm. */
#ifndef DIO_AUDIO_MIXER_H
#define DIO_AUDIO_MIXER_H

#include "audio/mixer/effects.h"
#include "audio/mixer/speech.h"
#include "audio/mixer/synth.h"

enum {
    DIO_MIXER_TAILS = 16 /* voices that have lost their slot, and are fading out */
};

typedef struct dio_sampler_state {
    dio_recording recording;
    double position; /* in frames */
    bool loop;
} dio_sampler_state;

typedef struct dio_mixer_voice {
    bool active, positional;
    dio_source source;
    dio_bus bus;
    dio_ramp controls[DIO_CONTROLS];
    dio_ramp ears[2];
    float gains[2]; /* where the last block ended */
    float reverb;
    union {
        dio_sampler_state sampler;
        dio_synth synth;
        uint32_t stream;
    };
} dio_mixer_voice;

/* A zeroed mixer is ready, with every bus at zero. */
typedef struct dio_mixer {
    dio_mixer_voice voices[DIO_MAX_VOICES + DIO_MIXER_TAILS];
    dio_speech streams[DIO_MAX_STREAMS];
    dio_ramp buses[DIO_BUS_COUNT];
    dio_reverb reverb;
    dio_limiter limiter;
    dio_block mixed;
    uint32_t unread; /* frames at the end of `mixed` */
} dio_mixer;

void dio_mixer_receive(dio_mixer *mixer, const dio_message *message);

/* Writes left and right pairs. How the frames are divided between calls makes no difference. */
void dio_mixer_render(dio_mixer *mixer, float *samples, uint32_t frames);

#endif
