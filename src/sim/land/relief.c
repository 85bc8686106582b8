/* The wild land: hills, mountains, biomes and ground, as functions of a seed and a place. */
#include "sim/land/land.h"

#include "base/hash.h"

#define MEADOW_TILES 96.0f     /* from the centre, along either axis */
#define MOUNTAIN_TILES 320.0f  /* where mountains reach their full height */
#define HILLS_RISE_TILES 40.0f /* beyond the level ground */
#define RIDGE_FOOT 0.68f
#define RIM_FOOT_TILES 280.0f /* whatever the seed, a range rings the land and hides its edge */
#define RIM_CREST_TILES 450.0f
#define MOUNTAIN_UPLIFT 0.38f
#define BIOME_CONTRAST 2.6f

/* Each use of noise has a stream of its own. Those with two sizes take two. */
enum {
    STREAM_WOODS = 1,
    STREAM_TREES = 3,
    STREAM_UPLIFT = 5,
    STREAM_HILLS = 7,
    STREAM_CRAGS = 10,
    STREAM_PATCHES = 13,
    STREAM_RIM = 15,
};

_Static_assert(STREAM_RIM + 2 < DIO_STREAM_CLUMPS, "each stream needs a cell in dio_wild");

static float lattice(uint32_t seed, uint32_t stream, int32_t x, int32_t z) {
    uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    return (float)(dio_hash_mix(place ^ dio_hash_mix((uint64_t)seed << 32 | stream)) >> 40) * 0x1p-24f;
}

static void enter_cell(dio_wild *wild, uint32_t stream, float x, float z) {
    struct dio_wild_cell *cell = &wild->cells[stream];
    *cell = (struct dio_wild_cell){true, floorf(x), floorf(z)};
    for (int i = 0; i < 4; i++) {
        cell->corners[i / 2][i % 2] =
            lattice(wild->plan->seed, stream, (int32_t)cell->column + i % 2, (int32_t)cell->row + i / 2);
    }
}

/* For a share from 0 to 1. */
static float ease(float share) {
    return share * share * (3 - 2 * share);
}

float dio_wild_field(dio_wild *wild, uint32_t stream, float x, float z, float size) {
    const struct dio_wild_cell *cell = &wild->cells[stream];
    x /= size;
    z /= size;
    if (!(cell->known && x >= cell->column && x < cell->column + 1 && z >= cell->row && z < cell->row + 1)) {
        enter_cell(wild, stream, x, z);
    }
    float across = ease(x - cell->column);
    return dio_lerp(dio_lerp(cell->corners[0][0], cell->corners[0][1], across),
                    dio_lerp(cell->corners[1][0], cell->corners[1][1], across), ease(z - cell->row));
}

/* Turned against the lattice, so that crests do not run along the axes. */
static float ridge(dio_wild *wild, uint32_t stream, float x, float z, float size) {
    return 1 - fabsf(2 * dio_wild_field(wild, stream, 0.8f * x + 0.6f * z, 0.8f * z - 0.6f * x, size) - 1);
}

static float from_center(const dio_land_plan *plan, float x, float z) {
    return dio_maxf(fabsf(x - plan->center.x), fabsf(z - plan->center.y));
}

static float uplift(dio_wild *wild, float x, float z) {
    float ridges =
        0.72f * ridge(wild, STREAM_UPLIFT, x, z, 768) + 0.28f * ridge(wild, STREAM_UPLIFT + 1, x, z, 384);
    float distance = dio_vec3_length((dio_vec3){x - wild->plan->center.x, 0, z - wild->plan->center.y});
    float rim = dio_smoothstep(RIM_FOOT_TILES, RIM_CREST_TILES,
                               distance + 120 * dio_wild_field(wild, STREAM_RIM, x, z, 170)) *
                (0.6f + 0.4f * dio_wild_field(wild, STREAM_RIM + 1, x, z, 130));
    return dio_maxf((ridges - RIDGE_FOOT) / (1 - RIDGE_FOOT), rim) *
           dio_smoothstep(MEADOW_TILES, MOUNTAIN_TILES, from_center(wild->plan, x, z));
}

float dio_wild_height(dio_wild *wild, float x, float z) {
    const dio_land_plan *plan = wild->plan;
    float rise =
        plan->level > 0 ? dio_smoothstep(0, HILLS_RISE_TILES, from_center(plan, x, z) - plan->level) : 1;
    if (rise == 0) {
        return 0;
    }
    float height = 13 * dio_wild_field(wild, STREAM_HILLS, x, z, 72) +
                   3.5f * dio_wild_field(wild, STREAM_HILLS + 1, x, z, 27) +
                   0.6f * dio_wild_field(wild, STREAM_HILLS + 2, x, z, 9) - 5.5f;
    float lift = uplift(wild, x, z);
    if (lift > 0) {
        float peaks =
            ridge(wild, STREAM_CRAGS, x, z, 120) * (0.35f + 0.65f * ridge(wild, STREAM_RIM + 2, z, x, 140));
        height += lift * (22 + 125 * peaks * peaks + 20 * ridge(wild, STREAM_CRAGS + 1, x, z, 38)) +
                  lift * lift * 9 * ridge(wild, STREAM_CRAGS + 2, x, z, 17);
    }
    return height * rise;
}

static float biome_field(dio_wild *wild, uint32_t stream, float x, float z) {
    float value =
        0.68f * dio_wild_field(wild, stream, x, z, 96) + 0.32f * dio_wild_field(wild, stream + 1, x, z, 48);
    return 0.5f + (value - 0.5f) * BIOME_CONTRAST;
}

dio_biome dio_wild_biome(dio_wild *wild, float x, float z) {
    if (from_center(wild->plan, x, z) <= MEADOW_TILES) {
        return DIO_BIOME_MEADOW;
    }
    if (uplift(wild, x, z) >= MOUNTAIN_UPLIFT) {
        return DIO_BIOME_MOUNTAIN;
    }
    if (biome_field(wild, STREAM_WOODS, x, z) < 0.52f) {
        return DIO_BIOME_MEADOW;
    }
    float trees = biome_field(wild, STREAM_TREES, x, z);
    return trees < 0.30f   ? DIO_BIOME_PINEWOOD
           : trees < 0.58f ? DIO_BIOME_FOREST
           : trees < 0.80f ? DIO_BIOME_GROVE
                           : DIO_BIOME_HEATH;
}

dio_biome dio_land_plan_biome(const dio_land_plan *plan, double x, double z) {
    const float last = DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES;
    return dio_wild_biome(&(dio_wild){plan}, dio_clamp((float)x, DIO_FIRST_TILE, last),
                          dio_clamp((float)z, DIO_FIRST_TILE, last));
}

/* Mixed ground comes in patches, not speckles. */
dio_ground dio_wild_ground(dio_wild *wild, float x, float z, float height, float slope) {
    float patch = 0.6f * dio_wild_field(wild, STREAM_PATCHES, x, z, 11) +
                  0.4f * dio_wild_field(wild, STREAM_PATCHES + 1, x, z, 4);
    if (height > 54 + 18 * patch) {
        return slope > 1.1f + 1.6f * patch ? DIO_GROUND_STONE : DIO_GROUND_SNOW;
    }
    if (slope > 1.2f || height > 34) {
        return slope > 1.2f || patch < 0.7f ? DIO_GROUND_STONE : DIO_GROUND_DIRT;
    }
    if (slope > 0.6f + 0.5f * patch || height > 18 + 24 * patch) {
        return patch < 0.55f ? DIO_GROUND_STONE : DIO_GROUND_DIRT;
    }
    return patch < 0.14f ? DIO_GROUND_DIRT : DIO_GROUND_GRASS;
}
