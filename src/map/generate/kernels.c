#include "map/generate/kernels.h"

#include "base/simd.h"

typedef uint32_t lanes_u32 __attribute__((vector_size(16)));
typedef uint8_t lanes_u8 __attribute__((vector_size(4)));

static const dio_i4 LANE_INDEX = {0, 1, 2, 3};

/* Odd constants whose bits are well mixed. */
static const uint32_t MIX_X = 0x9E3779B1u;
static const uint32_t MIX_Y = 0x85EBCA77u;
static const uint32_t MIX_BITS = 0x2C1B3C6Du;

static inline dio_f4 to_float(dio_i4 v) {
    return __builtin_convertvector(v, dio_f4);
}

static inline dio_i4 floor_to_int(dio_f4 v) {
    dio_i4 whole = __builtin_convertvector(v, dio_i4);
    return whole + (to_float(whole) > v);
}

/* Written lane by lane, because compilers turn this form into one instruction. */
static inline dio_f4 larger(dio_f4 a, dio_f4 b) {
    for (int lane = 0; lane < MAP_LANES; lane++) {
        a[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    }
    return a;
}

static inline lanes_u32 scramble(lanes_u32 bits) {
    return (bits ^ bits >> 15) * MIX_BITS;
}

/* The two halves of the hash are the corner's gradient, in units of 2^-31. */
static inline dio_f4 corner_slope(lanes_u32 corner, dio_f4 dx, dio_f4 dy) {
    lanes_u32 bits = scramble(corner);
    return to_float((dio_i4)bits) * dx + to_float((dio_i4)(bits << 12)) * dy;
}

static inline dio_f4 fade(dio_f4 t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

MAP_ALWAYS_INLINE dio_f4 gradient_noise(dio_f4 x, dio_f4 y, lanes_u32 seed) {
    dio_i4 column = floor_to_int(x);
    dio_i4 row = floor_to_int(y);
    dio_f4 dx = x - to_float(column);
    dio_f4 dy = y - to_float(row);
    lanes_u32 west = (lanes_u32)column * MIX_X + seed;
    lanes_u32 north = (lanes_u32)row * MIX_Y;
    dio_f4 north_west = corner_slope(west ^ north, dx, dy);
    dio_f4 north_east = corner_slope((west + MIX_X) ^ north, dx - 1, dy);
    dio_f4 south_west = corner_slope(west ^ (north + MIX_Y), dx, dy - 1);
    dio_f4 south_east = corner_slope((west + MIX_X) ^ (north + MIX_Y), dx - 1, dy - 1);
    dio_f4 across = fade(dx);
    dio_f4 upper = north_west + (north_east - north_west) * across;
    dio_f4 lower = south_west + (south_east - south_west) * across;
    return (upper + (lower - upper) * fade(dy)) * 0x1p-30f;
}

/* A fold has its mean at the crest's height, and a little over half the spread. */
static inline dio_f4 shape(const map_noise *noise, dio_f4 value) {
    const float CREST = 0.5f;
    const float FOLD = 1.7f;
    return noise->ridged ? CREST - dio_f4_abs(value) * FOLD : value;
}

/* Doubling with a turn (a 3-4-5 triangle) keeps each layer's lattice off the raster's axes. */
static inline dio_vec2 next_axis(dio_vec2 axis) {
    return (dio_vec2){1.6f * axis.x - 1.2f * axis.y, 1.2f * axis.x + 1.6f * axis.y};
}

MAP_ALWAYS_INLINE void noise_row(const map_noise *noise, int first, float step_km, float y_km, float *out,
                                 int count) {
    dio_vec2 axis = {0.5f / noise->wavelength_km, 0};
    float strength = 1;
    float power = 0;
    memset(out, 0, (size_t)count * sizeof *out);
    for (int octave = 0; octave < noise->octaves; octave++) {
        axis = next_axis(axis);
        lanes_u32 seed = (lanes_u32){0} + (noise->seed + (uint32_t)octave * MIX_BITS);
        for (int i = 0; i < count; i += MAP_LANES) {
            dio_f4 x_km = to_float(LANE_INDEX + first + i) * step_km;
            dio_f4 value = gradient_noise(x_km * axis.x - y_km * axis.y, x_km * axis.y + y_km * axis.x, seed);
            dio_f4_store(out + i, dio_f4_load(out + i) + shape(noise, value) * strength);
        }
        power += strength * strength;
        strength *= noise->gain;
    }
    float scale = 1 / sqrtf(power);
    for (int i = 0; i < count; i += MAP_LANES) {
        dio_f4_store(out + i, dio_f4_load(out + i) * scale);
    }
}

#ifdef __x86_64__
/* The hash is mostly multiplies of whole lanes, which SSE2 lacks. Nothing is fused, so the bits are the same.
 */
__attribute__((target("avx2"))) static void noise_row_avx2(const map_noise *noise, int first, float step_km,
                                                           float y_km, float *out, int count) {
    noise_row(noise, first, step_km, y_km, out, count);
}
#endif

void dio_map_noise_row(const map_noise *noise, int first, float step_km, float y_km, float *out, int count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        noise_row_avx2(noise, first, step_km, y_km, out, count);
        return;
    }
#endif
    noise_row(noise, first, step_km, y_km, out, count);
}

float dio_map_noise_at(const map_noise *noise, dio_vec2 km) {
    dio_vec2 axis = {0.5f / noise->wavelength_km, 0};
    dio_f4 x = {0};
    dio_f4 y = {0};
    for (int octave = 0; octave < MAP_LANES; octave++) {
        axis = next_axis(axis);
        x[octave] = km.x * axis.x - km.y * axis.y;
        y[octave] = km.x * axis.y + km.y * axis.x;
    }
    dio_f4 values = shape(noise, gradient_noise(x, y, (lanes_u32)LANE_INDEX * MIX_BITS + noise->seed));
    float sum = 0;
    float strength = 1;
    float power = 0;
    for (int octave = 0; octave < noise->octaves; octave++) {
        sum += values[octave] * strength;
        power += strength * strength;
        strength *= noise->gain;
    }
    return sum * (1 / sqrtf(power));
}

void dio_map_descend_row(map_grid grid, map_rows heights, uint32_t salt, uint8_t *directions) {
    /* Adding these bits to a float scales it by one of sixteen factors from 1 to 3.75. */
    const uint32_t WEIGHT_BITS = 0xFu << 20;
    static const int HASH_SHIFTS[MAP_DIRECTIONS] = {0, 3, 6, 9, 12, 15, 18, 20};
    const float *rows[] = {heights.north, heights.middle, heights.south};
    const float *neighbors[MAP_DIRECTIONS];
    dio_f4 per_km[MAP_DIRECTIONS];
    for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
        neighbors[direction] = rows[1 + MAP_STEP_Y[direction]] + MAP_STEP_X[direction];
        per_km[direction] = dio_f4_splat(1 / map_step_km(grid, direction));
    }
    lanes_u32 columns = (lanes_u32)LANE_INDEX * MIX_X + salt;
    for (int x = 0; x < grid.width; x += MAP_LANES, columns += MAP_LANES * MIX_X) {
        lanes_u32 bits = scramble(columns);
        bits ^= bits >> 16;
        dio_f4 here = dio_f4_load(heights.middle + x);
        /* A slope's last three bits give way to its direction, so that one maximum finds both. */
        dio_f4 steepest = {0};
#pragma GCC unroll 8
        for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
            dio_f4 weight =
                (dio_f4)((lanes_u32)per_km[direction] + (bits << HASH_SHIFTS[direction] & WEIGHT_BITS));
            dio_f4 slope = (here - dio_f4_load(neighbors[direction] + x)) * weight;
            steepest = larger((dio_f4)(((dio_i4)slope & -MAP_DIRECTIONS) | direction), steepest);
        }
        lanes_u8 kept;
        memcpy(&kept, directions + x, sizeof kept);
        lanes_u8 falls = __builtin_convertvector((dio_i4)steepest >= MAP_DIRECTIONS, lanes_u8);
        lanes_u8 chosen = __builtin_convertvector((dio_i4)steepest & (MAP_DIRECTIONS - 1), lanes_u8);
        chosen = (chosen & falls) | (kept & ~falls);
        memcpy(directions + x, &chosen, sizeof chosen);
    }
}

void dio_map_normal_row(map_rows heights, dio_vec2 spacing_km, float *east, float *south, int count) {
    float per_x = 1 / (2 * MAP_METRES_PER_KM * spacing_km.x);
    float per_y = 1 / (2 * MAP_METRES_PER_KM * spacing_km.y);
    for (int i = 0; i < count; i += MAP_LANES) {
        dio_f4 x = (dio_f4_load(heights.middle + i - 1) - dio_f4_load(heights.middle + i + 1)) * per_x;
        dio_f4 y = (dio_f4_load(heights.north + i) - dio_f4_load(heights.south + i)) * per_y;
        dio_f4 up = 1 / dio_f4_sqrt(x * x + y * y + 1);
        dio_f4_store(east + i, x * up);
        dio_f4_store(south + i, y * up);
    }
}

void dio_map_jump_row(map_seeds best, map_seeds offered, int first, int y, int count) {
    for (int i = 0; i < count; i += MAP_LANES) {
        dio_f4 x = to_float(LANE_INDEX + first + i);
        dio_f4 own_x = dio_f4_load(best.x + i);
        dio_f4 own_y = dio_f4_load(best.y + i);
        dio_f4 new_x = dio_f4_load(offered.x + i);
        dio_f4 new_y = dio_f4_load(offered.y + i);
        dio_f4 own = (own_x - x) * (own_x - x) + (own_y - (float)y) * (own_y - (float)y);
        dio_f4 other = (new_x - x) * (new_x - x) + (new_y - (float)y) * (new_y - (float)y);
        dio_f4_store(best.x + i, dio_f4_select(other < own, new_x, own_x));
        dio_f4_store(best.y + i, dio_f4_select(other < own, new_y, own_y));
    }
}
