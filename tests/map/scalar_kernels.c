#include "scalar_kernels.h"

static const uint32_t MIX_X = 0x9E3779B1u;
static const uint32_t MIX_Y = 0x85EBCA77u;
static const uint32_t MIX_BITS = 0x2C1B3C6Du;

static inline uint32_t scramble(uint32_t bits) {
    return (bits ^ bits >> 15) * MIX_BITS;
}

static inline float corner_slope(uint32_t corner, float dx, float dy) {
    uint32_t bits = scramble(corner);
    return (float)(int32_t)bits * dx + (float)(int32_t)(bits << 12) * dy;
}

static inline float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

static inline float gradient_noise(float x, float y, uint32_t seed) {
    int column = (int)x - ((float)(int)x > x);
    int row = (int)y - ((float)(int)y > y);
    float dx = x - (float)column;
    float dy = y - (float)row;
    uint32_t west = (uint32_t)column * MIX_X + seed;
    uint32_t north = (uint32_t)row * MIX_Y;
    float upper = dio_lerp(corner_slope(west ^ north, dx, dy),
                           corner_slope((west + MIX_X) ^ north, dx - 1, dy), fade(dx));
    float lower = dio_lerp(corner_slope(west ^ (north + MIX_Y), dx, dy - 1),
                           corner_slope((west + MIX_X) ^ (north + MIX_Y), dx - 1, dy - 1), fade(dx));
    return dio_lerp(upper, lower, fade(dy)) * 0x1p-30f;
}

void scalar_noise_row(const map_noise *noise, int first, float step_km, float y_km, float *out, int count) {
    dio_vec2 axis = {0.5f / noise->wavelength_km, 0};
    float strength = 1;
    float power = 0;
    memset(out, 0, (size_t)count * sizeof *out);
    for (int octave = 0; octave < noise->octaves; octave++) {
        axis = (dio_vec2){1.6f * axis.x - 1.2f * axis.y, 1.2f * axis.x + 1.6f * axis.y};
        uint32_t seed = noise->seed + (uint32_t)octave * MIX_BITS;
        for (int i = 0; i < count; i++) {
            float x_km = (float)(first + i) * step_km;
            float value = gradient_noise(x_km * axis.x - y_km * axis.y, x_km * axis.y + y_km * axis.x, seed);
            out[i] += (noise->ridged ? 0.5f - fabsf(value) * 1.7f : value) * strength;
        }
        power += strength * strength;
        strength *= noise->gain;
    }
    float scale = 1 / sqrtf(power);
    for (int i = 0; i < count; i++) {
        out[i] *= scale;
    }
}

typedef union float_bits {
    float value;
    int32_t bits;
} float_bits;

void scalar_descend_row(map_grid grid, map_rows heights, uint32_t salt, uint8_t *directions) {
    static const int HASH_SHIFTS[MAP_DIRECTIONS] = {0, 3, 6, 9, 12, 15, 18, 20};
    const float *rows[] = {heights.north, heights.middle, heights.south};
    const float *neighbors[MAP_DIRECTIONS];
    float_bits per_km[MAP_DIRECTIONS];
    for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
        neighbors[direction] = rows[1 + MAP_STEP_Y[direction]] + MAP_STEP_X[direction];
        per_km[direction].value = 1 / map_step_km(grid, direction);
    }
    for (int x = 0; x < grid.width; x++) {
        uint32_t bits = scramble((uint32_t)x * MIX_X + salt);
        bits ^= bits >> 16;
        int32_t steepest = 0;
#pragma GCC unroll 8
        for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
            float_bits weight = {.bits = per_km[direction].bits +
                                         (int32_t)(bits << HASH_SHIFTS[direction] & 0xFu << 20)};
            float_bits slope = {(heights.middle[x] - neighbors[direction][x]) * weight.value};
            int32_t tagged = (slope.bits & -MAP_DIRECTIONS) | direction;
            steepest = DIO_MAX(tagged, steepest);
        }
        directions[x] = steepest >= MAP_DIRECTIONS ? steepest % MAP_DIRECTIONS : directions[x];
    }
}

void scalar_normal_row(map_rows heights, dio_vec2 spacing_km, float *east, float *south, int count) {
    float per_x = 1 / (2 * MAP_METRES_PER_KM * spacing_km.x);
    float per_y = 1 / (2 * MAP_METRES_PER_KM * spacing_km.y);
    for (int i = 0; i < count; i++) {
        float x = (heights.middle[i - 1] - heights.middle[i + 1]) * per_x;
        float y = (heights.north[i] - heights.south[i]) * per_y;
        float up = 1 / sqrtf(x * x + y * y + 1);
        east[i] = x * up;
        south[i] = y * up;
    }
}

void scalar_jump_row(map_seeds best, map_seeds offered, int first, int y, int count) {
    for (int i = 0; i < count; i++) {
        dio_vec2 own = {best.x[i] - (float)(first + i), best.y[i] - (float)y};
        dio_vec2 other = {offered.x[i] - (float)(first + i), offered.y[i] - (float)y};
        if (other.x * other.x + other.y * other.y < own.x * own.x + own.y * own.y) {
            best.x[i] = offered.x[i];
            best.y[i] = offered.y[i];
        }
    }
}
