/* Seeded random numbers and gradient noise, the same on every platform. */
#ifndef DIO_BASE_NOISE_H
#define DIO_BASE_NOISE_H

#include "base/hash.h"

/* SplitMix64, for the engine's own use: unlike dio_random, it takes any 64-bit hash as a seed. */
typedef struct dio_splitmix {
    uint64_t state;
} dio_splitmix;

static inline uint64_t dio_splitmix_bits(dio_splitmix *random) {
    random->state += 0x9E3779B97F4A7C15u;
    return dio_hash_mix(random->state);
}

/* Uniform in [0, count). */
static inline uint32_t dio_splitmix_below(dio_splitmix *random, uint32_t count) {
    return (uint32_t)((dio_splitmix_bits(random) >> 32) * count >> 32);
}

/* Uniform between `low` and `high`. */
static inline float dio_splitmix_range(dio_splitmix *random, float low, float high) {
    return low + (high - low) * (float)(dio_splitmix_bits(random) >> 40) * 0x1p-24f;
}

/* Smooth noise within [-1, 1], with features about one unit across. */
float dio_noise(float x, float y, uint32_t seed);

/* `octaves` layers of noise, each twice as fine and half as strong, within [-1, 1]. */
float dio_noise_fractal(float x, float y, uint32_t seed, int octaves);

#endif
