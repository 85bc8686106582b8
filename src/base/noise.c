/* Gradient noise with a quintic fade, after Perlin, "Improving Noise" (2002). */
#include "base/noise.h"

#include <diorama/math.h>

static inline float corner_slope(int32_t x, int32_t y, uint32_t seed, float dx, float dy) {
    uint64_t bits = dio_hash_mix(((uint64_t)(uint32_t)x << 32 | (uint32_t)y) + seed * 0x9E3779B97F4A7C15u);
    float gradient_x = (float)(bits & 0xFFFF) / 0x8000 - 1;
    float gradient_y = (float)(bits >> 48) / 0x8000 - 1;
    return gradient_x * dx + gradient_y * dy;
}

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float dio_noise(float x, float y, uint32_t seed) {
    int32_t column = (int32_t)floorf(x);
    int32_t row = (int32_t)floorf(y);
    float dx = x - (float)column;
    float dy = y - (float)row;
    float below = dio_lerp(corner_slope(column, row, seed, dx, dy),
                           corner_slope(column + 1, row, seed, dx - 1, dy), fade(dx));
    float above = dio_lerp(corner_slope(column, row + 1, seed, dx, dy - 1),
                           corner_slope(column + 1, row + 1, seed, dx - 1, dy - 1), fade(dx));
    return dio_lerp(below, above, fade(dy));
}

float dio_noise_fractal(float x, float y, uint32_t seed, int octaves) {
    float sum = 0;
    float strength = 0.5f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * dio_noise(x, y, seed + (uint32_t)octave);
        strength /= 2;
        /* Doubling with a turn (a 3-4-5 triangle) keeps the layers' grids from lining up. */
        float turned_x = 1.6f * x - 1.2f * y;
        y = 1.2f * x + 1.6f * y;
        x = turned_x;
    }
    return sum;
}
