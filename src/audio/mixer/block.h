/* The unit of mixing. Controls change once a block, and gains are interpolated across it. */
#ifndef DIO_AUDIO_BLOCK_H
#define DIO_AUDIO_BLOCK_H

#include "audio/mixer/message.h"

enum {
    DIO_BLOCK_FRAMES = 64
};

#define DIO_BLOCK_SECONDS ((float)DIO_BLOCK_FRAMES / DIO_AUDIO_RATE)
#define DIO_SAMPLE_UNIT 32768.0f /* of 16-bit samples */

typedef struct dio_block {
    float left[DIO_BLOCK_FRAMES], right[DIO_BLOCK_FRAMES];
} dio_block;

/* How far through a block one is once `frame` is over. */
static inline float dio_block_share(int frame) {
    return (float)(frame + 1) / DIO_BLOCK_FRAMES;
}

static inline int16_t dio_sample_from_float(float value) {
    return isnan(value) ? 0 : (int16_t)dio_clamp(value * DIO_SAMPLE_UNIT, INT16_MIN, INT16_MAX);
}

/* A value on its way to a target, in a straight line. */
typedef struct dio_ramp {
    float value, target, seconds;
} dio_ramp;

static inline dio_ramp dio_ramp_at(float value) {
    return (dio_ramp){value, value, 0};
}

static inline void dio_ramp_aim(dio_ramp *ramp, float target, float seconds) {
    ramp->target = target;
    ramp->seconds = seconds;
}

static inline float dio_ramp_step(dio_ramp *ramp, float seconds) {
    ramp->value = seconds >= ramp->seconds ? ramp->target
                                           : dio_lerp(ramp->value, ramp->target, seconds / ramp->seconds);
    ramp->seconds = dio_maxf(ramp->seconds - seconds, 0);
    return ramp->value;
}

/* The Catmull-Rom curve through four samples, at `t` between the middle two. */
static inline float dio_interpolate(const float s[4], float t) {
    float cubic = 3 * (s[1] - s[2]) + s[3] - s[0];
    float square = 2 * s[0] - 5 * s[1] + 4 * s[2] - s[3];
    return s[1] + 0.5f * t * (s[2] - s[0] + t * (square + t * cubic));
}

#endif
