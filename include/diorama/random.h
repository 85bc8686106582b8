/* Seeded streams of random numbers: mulberry32, the same to the last bit on every platform and in JavaScript.
 *
 * Give each purpose its own offset from one master seed. Drawing more from one stream then never changes
 * another. Not for secrets. */
#ifndef DIORAMA_RANDOM_H
#define DIORAMA_RANDOM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_random {
    uint32_t state;
} dio_random;

/* JavaScript's mulberry32(master_seed + offset). */
static inline dio_random dio_random_stream(uint32_t master_seed, int32_t offset) {
    return (dio_random){master_seed + (uint32_t)offset};
}

static inline uint32_t dio_random_bits(dio_random *random) {
    uint32_t t = random->state += 0x6D2B79F5u;
    t = (t ^ t >> 15) * (t | 1);
    t ^= t + (t ^ t >> 7) * (t | 61);
    return t ^ t >> 14;
}

/* From 0 up to, but not including, 1. */
static inline double dio_random_next(dio_random *random) {
    return dio_random_bits(random) * 0x1p-32;
}

/* From 0 to count - 1, as Math.floor(next() * count). */
static inline uint32_t dio_random_below(dio_random *random, uint32_t count) {
    return (uint32_t)(dio_random_next(random) * count);
}

static inline double dio_random_range(dio_random *random, double low, double high) {
    return low + (high - low) * dio_random_next(random);
}

#ifdef __cplusplus
}
#endif

#endif
