/* Each channel tiles, and has a mean near a half, so that it melts into its material from afar. */
#include "map/view/painter.h"

#include "base/hash.h"

enum {
    SIDE = 512,
    COARSEST_MOTTLE = 8, /* cells across the texture, as are the next */
    CROWNS = 64,
    MEADOWS = 24,
    OCTAVES = 6
};

static float random_at(int x, int y, int cells, int draw) {
    uint64_t cell = (uint64_t)((y + cells) % cells) * (uint64_t)cells + (uint64_t)((x + cells) % cells);
    return (float)(dio_hash_mix(cell << 20 | (uint64_t)cells << 4 | (uint64_t)draw) >> 48) / UINT16_MAX;
}

static float mottle(dio_vec2 at) {
    float sum = 0;
    float weight = 0.62f;
    for (int cells = COARSEST_MOTTLE; cells < COARSEST_MOTTLE << OCTAVES; cells *= 2, weight *= 0.66f) {
        int x = (int)(at.x * (float)cells);
        int y = (int)(at.y * (float)cells);
        float across = dio_smoothstep(0, 1, at.x * (float)cells - (float)x);
        float north = dio_lerp(random_at(x, y, cells, 0), random_at(x + 1, y, cells, 0), across);
        float south = dio_lerp(random_at(x, y + 1, cells, 0), random_at(x + 1, y + 1, cells, 0), across);
        sum += weight * (dio_lerp(north, south, dio_smoothstep(0, 1, at.y * (float)cells - (float)y)) - 0.5f);
    }
    return 0.5f + sum;
}

/* The nearest of some scattered points. */
typedef struct site {
    dio_vec2 from; /* it, in cells */
    float distance;
    float margin; /* by which it is nearer than the next */
    float tone;
} site;

static site nearest_site(dio_vec2 at, int cells, bool angular) {
    site best = {.distance = HUGE_VALF};
    float second = HUGE_VALF;
    dio_vec2 place = {at.x * (float)cells, at.y * (float)cells};
    for (int i = 0; i < 9; i++) {
        int x = (int)place.x + i % 3 - 1;
        int y = (int)place.y + i / 3 - 1;
        dio_vec2 from = {place.x - (float)x - random_at(x, y, cells, 1),
                         place.y - (float)y - random_at(x, y, cells, 2)};
        float distance = angular
                             ? fabsf(0.9f * from.x + 0.44f * from.y) + fabsf(0.9f * from.y - 0.44f * from.x)
                             : sqrtf(from.x * from.x + from.y * from.y);
        second = dio_minf(second, dio_maxf(distance, best.distance));
        best = distance < best.distance ? (site){from, distance, 0, random_at(x, y, cells, 3)} : best;
    }
    best.margin = second - best.distance;
    return best;
}

dio_texture dio_map_grain_create(dio_assets *assets) {
    uint8_t *texels = dio_alloc_raw((size_t)SIDE * SIDE, 4);
    for (int i = 0; texels && i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        dio_vec2 at = {((float)(i % SIDE) + 0.5f) / SIDE, ((float)row + 0.5f) / SIDE};
        site crown = nearest_site(at, CROWNS, false);
        site meadow = nearest_site(at, MEADOWS, true);
        float dome = 1 - crown.distance * 1.15f;
        const float channels[] = {
            mottle(at), dome,
            0.5f + 0.6f * (dome - 0.5f) - 0.42f * (crown.from.x + crown.from.y) + 0.35f * (crown.tone - 0.5f),
            dio_lerp(0, 0.2f + 0.7f * meadow.tone, dio_smoothstep(0, 0.09f, meadow.margin))};
        for (int channel = 0; channel < 4; channel++) {
            texels[4 * i + channel] = (uint8_t)lrintf(dio_clamp(channels[channel], 0, 1) * UINT8_MAX);
        }
    }
    dio_texture texture =
        texels ? dio_texture_create(assets, &(dio_texture_desc){SIDE, SIDE, texels, .linear = true})
               : (dio_texture){0};
    dio_free(texels);
    return texture;
}
