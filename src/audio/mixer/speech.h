/* A stream's queue: takes samples that arrive unevenly, and plays them evenly. */
#ifndef DIO_AUDIO_SPEECH_H
#define DIO_AUDIO_SPEECH_H

#include "audio/mixer/block.h"

enum {
    DIO_SPEECH_SAMPLES = 1 << 15
};

typedef struct dio_speech {
    uint32_t rate;
    uint32_t written, read; /* both count for ever, and wrap together */
    float fraction;         /* of the way from `read` to the next sample */
    float waited;           /* seconds for which queued samples have been held back */
    bool speaking;
    float level;      /* rises as it starts to speak */
    float last, echo; /* the last output, and what is left of the one at which speech broke off */
    int16_t samples[DIO_SPEECH_SAMPLES];
} dio_speech;

void dio_speech_start(dio_speech *speech, uint32_t rate);
void dio_speech_feed(dio_speech *speech, const int16_t *samples, uint32_t count);
void dio_speech_play(dio_speech *speech, float pitch, dio_block *out);

#endif
