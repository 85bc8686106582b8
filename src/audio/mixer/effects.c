#include "audio/mixer/effects.h"

#define REVERB_FEEDBACK 0.84f   /* a pass: the tail falls by 60 dB in about two seconds */
#define REVERB_BRIGHTNESS 0.42f /* the share of each new sample that a line's low-pass filter takes */
#define REVERB_LEVEL 0.2f
#define REVERB_ASLEEP_SECONDS 5.0f
#define CEILING 0.95f
#define RECOVERY_SECONDS 0.2f
#define NEGLIGIBLE 1e-12f /* flushed to zero, since denormal numbers are slow */

/* The Walsh-Hadamard transform, which mixes every line into every other and multiplies their power by 8. */
static void scatter(float values[DIO_REVERB_LINES]) {
    for (int span = 1; span < DIO_REVERB_LINES; span *= 2) {
        for (int i = 0; i < DIO_REVERB_LINES; i++) {
            if (!(i & span)) {
                float sum = values[i] + values[i + span];
                values[i + span] = values[i] - values[i + span];
                values[i] = sum;
            }
        }
    }
}

static float flush(float value) {
    return fabsf(value) > NEGLIGIBLE ? value : 0;
}

static float peak_of(const float samples[DIO_BLOCK_FRAMES]) {
    float peak = 0;
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        peak = dio_maxf(peak, fabsf(samples[i]));
    }
    return peak;
}

/* A feedback delay network (Jot and Chaigne, 1991). Prime lengths keep the echoes from coinciding. */
void dio_reverb_add(dio_reverb *reverb, const float input[DIO_BLOCK_FRAMES], dio_block *out) {
    static const uint32_t LENGTHS[DIO_REVERB_LINES] = {1009, 1361, 1733, 2129, 2543, 2971, 3413, 3889};
    reverb->quiet_seconds = peak_of(input) > 0 ? 0 : reverb->quiet_seconds + DIO_BLOCK_SECONDS;
    if (reverb->quiet_seconds > REVERB_ASLEEP_SECONDS) {
        return;
    }
    float feedback = REVERB_FEEDBACK / sqrtf(DIO_REVERB_LINES);
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++, reverb->cursor++) {
        float values[DIO_REVERB_LINES];
        for (int line = 0; line < DIO_REVERB_LINES; line++) {
            float echo = reverb->lines[(reverb->cursor - LENGTHS[line]) % DIO_REVERB_FRAMES][line];
            values[line] = reverb->dulled[line] =
                flush(dio_lerp(reverb->dulled[line], echo, REVERB_BRIGHTNESS));
        }
        scatter(values);
        out->left[i] += values[3] * REVERB_LEVEL; /* two unrelated mixes of all the lines */
        out->right[i] += values[5] * REVERB_LEVEL;
        for (int line = 0; line < DIO_REVERB_LINES; line++) {
            reverb->lines[reverb->cursor % DIO_REVERB_FRAMES][line] = values[line] * feedback + input[i];
        }
    }
}

/* The gain at each join of two blocks suits them both, so the straight line between joins does too. */
void dio_limit(dio_limiter *limiter, dio_block *block) {
    dio_block next = *block;
    float peak = dio_maxf(peak_of(next.left), peak_of(next.right));
    float needed = 1 - CEILING / dio_maxf(dio_maxf(peak, limiter->held_peak), CEILING);
    float cut = dio_maxf(needed, flush(limiter->cut * (1 - DIO_BLOCK_SECONDS / RECOVERY_SECONDS)));
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float gain = 1 - dio_lerp(limiter->cut, cut, dio_block_share(i));
        block->left[i] = limiter->held.left[i] * gain;
        block->right[i] = limiter->held.right[i] * gain;
    }
    *limiter = (dio_limiter){next, peak, cut};
}
