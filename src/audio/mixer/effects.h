/* What the whole mix passes through. Zeroed, both are ready. */
#ifndef DIO_AUDIO_EFFECTS_H
#define DIO_AUDIO_EFFECTS_H

#include "audio/mixer/block.h"

enum {
    DIO_REVERB_LINES = 8,
    DIO_REVERB_FRAMES = 4096,
};

typedef struct dio_reverb {
    float lines[DIO_REVERB_FRAMES][DIO_REVERB_LINES];
    float dulled[DIO_REVERB_LINES];
    uint32_t cursor;
    float quiet_seconds; /* since it last had any input */
} dio_reverb;

typedef struct dio_limiter {
    dio_block held;
    float held_peak;
    float cut; /* 1 - gain, where the last block ended */
} dio_limiter;

/* Adds the reverberation of the mono `input` to `out`. */
void dio_reverb_add(dio_reverb *reverb, const float input[DIO_BLOCK_FRAMES], dio_block *out);

/* Swaps `block` for the one before it, turned down enough that no sample passes the ceiling. */
void dio_limit(dio_limiter *limiter, dio_block *block);

#endif
