/* Each channel tiles, and has a mean near a half, so that it melts into its material from afar. */
#include "map/view/painter.h"

#include "base/hash.h"

enum {
    SIDE = 512,
    COARSEST_MOTTLE = 8, /* cells across the texture, as are the next */
    CROWNS = 64,
    MEADOWS = 24,
    OCTAVES = 6,
    FINEST_MOTTLE = COARSEST_MOTTLE << (OCTAVES - 1)
};

static float random_at(int x, int y, int cells, int draw) {
    uint64_t cell = (uint64_t)((y + cells) % cells) * (uint64_t)cells + (uint64_t)((x + cells) % cells);
    return (float)(dio_hash_mix(cell << 20 | (uint64_t)cells << 4 | (uint64_t)draw) >> 48) / UINT16_MAX;
}

/* Where the middle of a texel is, in cells. */
static float place_of(int texel, int cells) {
    return ((float)texel + 0.5f) / SIDE * (float)cells;
}

/* One octave of value noise, between two rows of its lattice. */
typedef struct octave {
    int y;
    float north[FINEST_MOTTLE + 1], south[FINEST_MOTTLE + 1];
} octave;

static void add_octave(octave *own, int cells, int row, float weight, float *mottle) {
    int y = (int)place_of(row, cells);
    for (int x = 0; x <= cells && (row == 0 || y != own->y); x++) {
        own->north[x] = row == 0 ? random_at(x, y, cells, 0) : own->south[x];
        own->south[x] = random_at(x, y + 1, cells, 0);
    }
    own->y = y;
    float down = dio_smoothstep(0, 1, place_of(row, cells) - (float)y);
    int width = SIDE / cells;
    for (int within = 0; within < width; within++) {
        float across = dio_smoothstep(0, 1, place_of(within, cells));
        float west = dio_lerp(own->north[0], own->south[0], down);
        for (int x = 0; x < cells; x++) {
            float east = dio_lerp(own->north[x + 1], own->south[x + 1], down);
            mottle[x * width + within] += weight * (dio_lerp(west, east, across) - 0.5f);
            west = east;
        }
    }
}

/* A point to each cell, for the three rows of cells about a row of texels, with one more at each end. */
typedef struct scatter {
    int cells, y;
    struct point {
        dio_vec2 place;
        float tone;
    } points[CROWNS + 2][3];
} scatter;

static void move_to_row(scatter *own, int row) {
    int y = (int)place_of(row, own->cells);
    for (int i = 0; i < 3 * (own->cells + 2) && (row == 0 || y != own->y); i++) {
        int column = i / 3 - 1;
        int line = y + i % 3 - 1;
        own->points[i / 3][i % 3] = (struct point){{(float)column + random_at(column, line, own->cells, 1),
                                                    (float)line + random_at(column, line, own->cells, 2)},
                                                   random_at(column, line, own->cells, 3)};
    }
    own->y = y;
}

/* The nearest of the points. */
typedef struct site {
    dio_vec2 from; /* it, in cells */
    float margin;  /* by which it is nearer than the next */
    float tone;
} site;

MAP_ALWAYS_INLINE site nearest_site(const scatter *own, int column, int row, bool angular) {
    dio_vec2 place = {place_of(column, own->cells), place_of(row, own->cells)};
    const struct point *nearest = own->points[(int)place.x];
    float least = HUGE_VALF;
    float second = HUGE_VALF;
    for (int x = (int)place.x; x < (int)place.x + 3; x++) {
        for (const struct point *point = own->points[x]; point < own->points[x] + 3; point++) {
            dio_vec2 from = map_delta(point->place, place);
            float distance =
                angular ? fabsf(0.9f * from.x + 0.44f * from.y) + fabsf(0.9f * from.y - 0.44f * from.x)
                        : from.x * from.x + from.y * from.y;
            second = dio_minf(second, dio_maxf(distance, least));
            nearest = distance < least ? point : nearest;
            least = dio_minf(least, distance);
        }
    }
    return (site){map_delta(nearest->place, place), second - least, nearest->tone};
}

typedef struct loom {
    octave octaves[OCTAVES];
    scatter crowns, meadows;
} loom;

/* Rows must come in order, from the first. */
static void weave_row(loom *work, int row, uint8_t *texel) {
    float mottle[SIDE] = {0};
    float weight = 0.62f;
    for (int i = 0; i < OCTAVES; i++, weight *= 0.66f) {
        add_octave(&work->octaves[i], COARSEST_MOTTLE << i, row, weight, mottle);
    }
    move_to_row(&work->crowns, row);
    move_to_row(&work->meadows, row);
    for (int x = 0; x < SIDE; x++) {
        site crown = nearest_site(&work->crowns, x, row, false);
        site meadow = nearest_site(&work->meadows, x, row, true);
        float dome = 1 - map_length(crown.from) * 1.15f;
        const float channels[] = {
            0.5f + mottle[x], dome,
            0.5f + 0.6f * (dome - 0.5f) - 0.42f * (crown.from.x + crown.from.y) + 0.35f * (crown.tone - 0.5f),
            dio_lerp(0, 0.2f + 0.7f * meadow.tone, dio_smoothstep(0, 0.09f, meadow.margin))};
        for (int channel = 0; channel < 4; channel++) {
            *texel++ = map_unit_byte(channels[channel]);
        }
    }
}

dio_texture dio_map_grain_create(dio_assets *assets) {
    uint8_t *texels = dio_alloc_raw((size_t)SIDE * SIDE, 4);
    loom work = {.crowns.cells = CROWNS, .meadows.cells = MEADOWS};
    for (int row = 0; texels && row < SIDE; row++) {
        weave_row(&work, row, texels + (size_t)row * SIDE * 4);
    }
    dio_texture texture =
        texels ? dio_texture_create(assets, &(dio_texture_desc){SIDE, SIDE, texels, .linear = true})
               : (dio_texture){0};
    dio_free(texels);
    return texture;
}
