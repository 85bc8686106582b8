#include "audio/mixer/speech.h"

#include <string.h>

#define GATHER_SECONDS 0.06f
#define MOST_BEHIND_SECONDS 0.5f
#define RISE_PER_FRAME (1 / (0.004f * DIO_AUDIO_RATE))
#define ECHO_KEPT_PER_FRAME 0.99f
#define INAUDIBLE 1e-6f

void dio_speech_start(dio_speech *speech, uint32_t rate) {
    memset(speech, 0, sizeof *speech);
    speech->rate = rate;
}

static float queued_seconds(const dio_speech *speech) {
    int32_t queued = (int32_t)(speech->written - speech->read); /* a high pitch can overshoot */
    return (float)queued / (float)speech->rate;
}

/* The wave stops in mid-swing, so its last value is let down gently. */
static void break_off(dio_speech *speech, uint32_t resume_at) {
    speech->read = resume_at;
    speech->speaking = false;
    speech->echo = speech->last;
    speech->level = speech->waited = speech->fraction = 0;
}

void dio_speech_feed(dio_speech *speech, const int16_t *samples, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        speech->samples[speech->written++ % DIO_SPEECH_SAMPLES] = samples[i];
    }
    if (queued_seconds(speech) > MOST_BEHIND_SECONDS) {
        break_off(speech, speech->written - (uint32_t)(GATHER_SECONDS * (float)speech->rate));
    }
}

static float next_value(dio_speech *speech, float step) {
    if (speech->speaking && (int32_t)(speech->written - speech->read) < 3) {
        break_off(speech, speech->written);
    }
    if (!speech->speaking) {
        return 0;
    }
    float around[4];
    for (uint32_t i = 0; i < 4; i++) {
        around[i] = speech->samples[(speech->read + i - 1) % DIO_SPEECH_SAMPLES];
    }
    float value = dio_interpolate(around, speech->fraction) / DIO_SAMPLE_UNIT;
    speech->fraction += step;
    speech->read += (uint32_t)speech->fraction;
    speech->fraction -= floorf(speech->fraction);
    speech->level = dio_minf(speech->level + RISE_PER_FRAME, 1);
    return value * speech->level;
}

void dio_speech_play(dio_speech *speech, float pitch, dio_block *out) {
    if (!speech->speaking && queued_seconds(speech) > 0) {
        speech->waited += DIO_BLOCK_SECONDS;
        speech->speaking = speech->waited >= GATHER_SECONDS;
    }
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float value = next_value(speech, pitch * (float)speech->rate / DIO_AUDIO_RATE);
        speech->echo = fabsf(speech->echo) > INAUDIBLE ? speech->echo * ECHO_KEPT_PER_FRAME : 0;
        out->left[i] = out->right[i] = speech->last = value + speech->echo;
    }
}
