/* Textures that tile, each a function of a place from 0 to 1. */
#include "nature/nature.h"

#include "asset/texture.h"
#include "base/hash.h"

#define SLOPE_SCALE 2.0f /* from a difference in height across two texels to a stored slope */
#define GOLDEN_ANGLE 2.399963f
#define LEAF_REACH 0.16f /* from its middle, as a share of the picture */

enum {
    SIDE = 256,
    ROWS = 8, /* of stones, shingles or boards */
    SPRIG_LEAVES = 13
};

/* Tone, a number of its own, and height; or for a picture, its four channels. */
typedef dio_vec4 painter(float u, float v);

/* From one period below zero up to two above. */
static uint64_t wrapped(int value, int period) {
    return (uint64_t)(value < 0 ? value + period : value < period ? value : value - period);
}

static float random_at(int x, int y, int period, uint32_t stream) {
    uint64_t cell = wrapped(x, period) << 16 | wrapped(y, period);
    return (float)(dio_hash_mix(cell | (uint64_t)(stream + 1) << 32) >> 40) * 0x1p-24f;
}

static float value_noise(float u, float v, int period, uint32_t stream) {
    int x = (int)(u * (float)period);
    int y = (int)(v * (float)period);
    float across = dio_smoothstep(0, 1, u * (float)period - (float)x);
    return dio_lerp(
        dio_lerp(random_at(x, y, period, stream), random_at(x + 1, y, period, stream), across),
        dio_lerp(random_at(x, y + 1, period, stream), random_at(x + 1, y + 1, period, stream), across),
        dio_smoothstep(0, 1, v * (float)period - (float)y));
}

static float fractal(float u, float v, int period, uint32_t stream) {
    float sum = 0;
    for (int octave = 0; octave < 4; octave++) {
        sum += (value_noise(u, v, period << octave, stream + (uint32_t)octave) - 0.5f) / (float)(2 << octave);
    }
    return 0.5f + 1.5f * sum;
}

/* The distances, in cells, to the nearest two of some scattered points, and the nearest one's number. */
static dio_vec3 cells(float u, float v, int period, float jitter, uint32_t stream) {
    dio_vec2 squares = {INFINITY, INFINITY};
    dio_vec2 at = {u * (float)period, v * (float)period};
    int nearest_x = 0;
    int nearest_y = 0;
    for (int y = (int)at.y - 1; y <= (int)at.y + 1; y++) {
        for (int x = (int)at.x - 1; x <= (int)at.x + 1; x++) {
            float dx = (float)x + 0.5f + jitter * (random_at(x, y, period, stream) - 0.5f) - at.x;
            if (dx * dx >= squares.y) {
                continue;
            }
            float dy = (float)y + 0.5f + jitter * (random_at(x, y, period, stream + 1) - 0.5f) - at.y;
            float square = dx * dx + dy * dy;
            nearest_x = square < squares.x ? x : nearest_x;
            nearest_y = square < squares.x ? y : nearest_y;
            squares = (dio_vec2){dio_minf(squares.x, square), dio_clamp(square, squares.x, squares.y)};
        }
    }
    return (dio_vec3){sqrtf(squares.x), sqrtf(squares.y),
                      random_at(nearest_x, nearest_y, period, stream + 2)};
}

/* A pillowed stone, `inside` from its edge as a share of a row. */
static dio_vec4 stone(float inside, float own, float u, float v) {
    float grain = value_noise(u, v, 32, 40) - 0.5f;
    float face = dio_smoothstep(0.01f, 0.07f, inside + 0.035f * grain);
    return (dio_vec4){
        dio_lerp(0.2f, 0.42f + 0.26f * own + 0.07f * grain + 0.04f * dio_smoothstep(0.3f, 0.05f, inside),
                 face),
        own, 0.5f * dio_smoothstep(0, 0.2f, inside + 0.035f * grain) + 0.08f * grain};
}

static dio_vec4 courses(float u, float v) {
    const int stones = 5;
    int row = (int)(v * ROWS);
    float along = u * (float)stones + 0.5f * (float)(row % 2) + 0.3f * random_at(0, row, ROWS, 1);
    float joints[4];
    for (int i = 0; i < 4; i++) {
        int joint = (int)along + i - 1;
        joints[i] = (float)joint + 0.5f * (random_at(joint, row, stones, 2 + (uint32_t)row) - 0.5f);
    }
    int which = (along >= joints[1]) + (along >= joints[2]);
    dio_vec2 edge = {dio_minf(along - joints[which], joints[which + 1] - along) * ROWS / (float)stones,
                     0.5f - fabsf(v * ROWS - (float)row - 0.5f)};
    const float corner = 0.2f;
    float inside = dio_minf(edge.x, edge.y) < corner
                       ? corner - hypotf(dio_maxf(corner - edge.x, 0), dio_maxf(corner - edge.y, 0))
                       : dio_minf(edge.x, edge.y);
    return stone(inside, random_at((int)along + which - 1, 0, stones, 20 + (uint32_t)row), u, v);
}

static dio_vec4 cobbles(float u, float v) {
    dio_vec3 found = cells(u, v, ROWS, 0.7f, 3);
    return stone(dio_minf(0.55f * (found.y - found.x), 0.5f * (0.78f - found.x)), found.z, u, v);
}

/* V runs up the roof. Each row's round ends lie over the row below. */
static dio_vec4 shingles(float u, float v) {
    int row = (int)(v * ROWS);
    float shade = 1;
    for (;; row--) {
        float along = u * ROWS + 0.5f * (float)(row & 1);
        float across = 2 * (along - floorf(along)) - 1;
        float own = random_at((int)along, row, ROWS, 5);
        float up = v * ROWS - (float)row - 0.5f * (1 - sqrtf(1 - 0.92f * across * across)) - 0.1f * own;
        if (up >= 0) {
            float gap = dio_smoothstep(1, 0.88f, fabsf(across));
            float tone = (0.47f + 0.2f * own) * dio_lerp(1.12f, 0.8f, up) * dio_lerp(0.65f, 1, gap) * shade;
            return (dio_vec4){
                tone, own, 0.45f * (1.2f - up) * dio_smoothstep(0, 0.1f, up) + 0.12f * (1 - across * across)};
        }
        shade = dio_lerp(0.55f, 1, dio_smoothstep(0, 0.25f, -up));
    }
}

static dio_vec4 planks(float u, float v) {
    int board = (int)(u * ROWS);
    float own = random_at(board, 0, ROWS, 6);
    float face = dio_smoothstep(0.02f, 0.1f, 0.5f - fabsf(u * ROWS - (float)board - 0.5f));
    float grain = value_noise(fmodf(u * 16, 1), fmodf(v + own, 1), 5, 7 + (uint32_t)board) - 0.5f;
    return (dio_vec4){dio_lerp(0.22f, 0.45f + 0.16f * own + 0.12f * grain, face), own,
                      0.3f * face + 0.03f * grain};
}

static dio_vec4 mottle(float u, float v) {
    float tone = fractal(u, v, 8, 8);
    return (dio_vec4){tone, fractal(u, v, 4, 12), 1.5f * tone + 1.2f * cells(u, v, 8, 1, 16).x};
}

static dio_vec4 sprig(float u, float v) {
    dio_vec4 texel = {0.85f, 0.85f, 0.85f, 0};
    const dio_vec2 step = {cosf(GOLDEN_ANGLE), sinf(GOLDEN_ANGLE)};
    dio_vec2 outward = {1, 0};
    for (int i = 0; i < SPRIG_LEAVES; i++) {
        float reach = 0.34f * sqrtf(1 - (float)i / SPRIG_LEAVES);
        dio_vec2 from = {u - 0.5f - reach * outward.x, v - 0.5f - reach * outward.y};
        outward =
            (dio_vec2){outward.x * step.x - outward.y * step.y, outward.x * step.y + outward.y * step.x};
        if (from.x * from.x + from.y * from.y > LEAF_REACH * LEAF_REACH) {
            continue;
        }
        float turn = GOLDEN_ANGLE * (float)i + random_at(i, 0, SPRIG_LEAVES, 30) - 0.5f;
        float along = (from.x * cosf(turn) + from.y * sinf(turn)) / 0.15f;
        float across = (from.y * cosf(turn) - from.x * sinf(turn)) / 0.085f;
        float cover = dio_clamp(8 * (1 - along * along - fabsf(across)) + 0.5f, 0, 1);
        float tone =
            dio_lerp(texel.x, 0.76f + 0.16f * random_at(i, 1, SPRIG_LEAVES, 30) + 0.08f * along, cover);
        texel = (dio_vec4){tone, tone, tone, dio_maxf(texel.w, cover)};
    }
    return texel;
}

static dio_vec4 clouds(float u, float v) {
    float heaps = 1 - cells(u, v, 7, 1, 50).x;
    float billows = 1 - 0.7f * cells(u, v, 12, 1, 53).x - 0.3f * cells(u, v, 28, 1, 56).x;
    return (dio_vec4){0.62f * fractal(u, v, 5, 60) + 0.38f * heaps, billows, fractal(u, v, 12, 64), 1};
}

static dio_texture paint(dio_assets *assets, dio_pattern pattern) {
    static painter *const PAINTERS[DIO_PATTERNS] = {courses, cobbles, shingles, planks,
                                                    mottle,  sprig,   clouds};
    struct {
        dio_vec4 painted[SIDE][SIDE];
        uint8_t rgba[SIDE][SIDE][4];
    } *work = dio_alloc_raw(1, sizeof *work);
    if (!work) {
        return (dio_texture){0};
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            work->painted[y][x] = PAINTERS[pattern](((float)x + 0.5f) / SIDE, ((float)y + 0.5f) / SIDE);
        }
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            dio_vec4 texel = work->painted[y][x];
            if (pattern <= DIO_PATTERN_MOTTLE) {
                texel.z = 0.5f + SLOPE_SCALE * (work->painted[y][(x + 1) % SIDE].z -
                                                work->painted[y][(x + SIDE - 1) % SIDE].z);
                texel.w = 0.5f + SLOPE_SCALE * (work->painted[(y + 1) % SIDE][x].z -
                                                work->painted[(y + SIDE - 1) % SIDE][x].z);
            }
            memcpy(work->rgba[y][x],
                   (uint8_t[]){dio_unit_byte(texel.x), dio_unit_byte(texel.y), dio_unit_byte(texel.z),
                               dio_unit_byte(texel.w)},
                   4);
        }
    }
    dio_texture texture = dio_texture_create(
        assets, &(dio_texture_desc){SIDE, SIDE, work->rgba[0][0], pattern != DIO_PATTERN_SPRIG});
    dio_free(work);
    return texture;
}

dio_texture dio_pattern_texture(dio_assets *assets, dio_pattern pattern) {
    uint64_t key = dio_share_key(DIO_ASSET_TEXTURE, "pattern", sizeof "pattern", pattern);
    dio_texture_data *data = dio_store_share(assets, key);
    if (!data && (data = dio_texture_data_of(assets, paint(assets, pattern)))) {
        dio_store_offer(assets, &data->asset, key);
    }
    return DIO_HANDLE_OF(dio_texture, data);
}
