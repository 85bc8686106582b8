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

static float lattice(uint32_t seed, uint32_t stream, int32_t x, int32_t z) {
    uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    return (float)(dio_hash_mix(place ^ dio_hash_mix((uint64_t)seed << 32 | stream)) >> 40) * 0x1p-24f;
}

float dio_wild_field(const dio_land_plan *plan, uint32_t stream, float x, float z, float size) {
    float column = floorf(x / size);
    float row = floorf(z / size);
    float across = dio_smoothstep(0, 1, x / size - column);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = dio_lerp(lattice(plan->seed, stream, (int32_t)column, (int32_t)row + i),
                           lattice(plan->seed, stream, (int32_t)column + 1, (int32_t)row + i), across);
    }
    return dio_lerp(rows[0], rows[1], dio_smoothstep(0, 1, z / size - row));
}

/* Turned against the lattice, so that crests do not run along the axes. */
static float ridge(const dio_land_plan *plan, uint32_t stream, float x, float z, float size) {
    return 1 - fabsf(2 * dio_wild_field(plan, stream, 0.8f * x + 0.6f * z, 0.8f * z - 0.6f * x, size) - 1);
}

static float from_center(const dio_land_plan *plan, float x, float z) {
    return dio_maxf(fabsf(x - plan->center.x), fabsf(z - plan->center.y));
}

static float uplift(const dio_land_plan *plan, float x, float z) {
    float ridges =
        0.72f * ridge(plan, STREAM_UPLIFT, x, z, 768) + 0.28f * ridge(plan, STREAM_UPLIFT + 1, x, z, 384);
    float distance = dio_vec3_length((dio_vec3){x - plan->center.x, 0, z - plan->center.y});
    float rim = dio_smoothstep(RIM_FOOT_TILES, RIM_CREST_TILES,
                               distance + 120 * dio_wild_field(plan, STREAM_RIM, x, z, 170)) *
                (0.6f + 0.4f * dio_wild_field(plan, STREAM_RIM + 1, x, z, 130));
    return dio_maxf((ridges - RIDGE_FOOT) / (1 - RIDGE_FOOT), rim) *
           dio_smoothstep(MEADOW_TILES, MOUNTAIN_TILES, from_center(plan, x, z));
}

float dio_wild_height(const dio_land_plan *plan, float x, float z) {
    float rise =
        plan->level > 0 ? dio_smoothstep(0, HILLS_RISE_TILES, from_center(plan, x, z) - plan->level) : 1;
    if (rise == 0) {
        return 0;
    }
    float height = 13 * dio_wild_field(plan, STREAM_HILLS, x, z, 72) +
                   3.5f * dio_wild_field(plan, STREAM_HILLS + 1, x, z, 27) +
                   0.6f * dio_wild_field(plan, STREAM_HILLS + 2, x, z, 9) - 5.5f;
    float lift = uplift(plan, x, z);
    if (lift > 0) {
        float peaks =
            ridge(plan, STREAM_CRAGS, x, z, 120) * (0.35f + 0.65f * ridge(plan, STREAM_RIM + 2, z, x, 140));
        height += lift * (22 + 125 * peaks * peaks + 20 * ridge(plan, STREAM_CRAGS + 1, x, z, 38)) +
                  lift * lift * 9 * ridge(plan, STREAM_CRAGS + 2, x, z, 17);
    }
    return height * rise;
}

static float biome_field(const dio_land_plan *plan, uint32_t stream, float x, float z) {
    float value =
        0.68f * dio_wild_field(plan, stream, x, z, 96) + 0.32f * dio_wild_field(plan, stream + 1, x, z, 48);
    return 0.5f + (value - 0.5f) * BIOME_CONTRAST;
}

dio_biome dio_land_plan_biome(const dio_land_plan *plan, double x, double z) {
    float east = dio_clamp((float)x, DIO_FIRST_TILE, DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES);
    float south = dio_clamp((float)z, DIO_FIRST_TILE, DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES);
    if (from_center(plan, east, south) <= MEADOW_TILES) {
        return DIO_BIOME_MEADOW;
    }
    if (uplift(plan, east, south) >= MOUNTAIN_UPLIFT) {
        return DIO_BIOME_MOUNTAIN;
    }
    if (biome_field(plan, STREAM_WOODS, east, south) < 0.52f) {
        return DIO_BIOME_MEADOW;
    }
    float trees = biome_field(plan, STREAM_TREES, east, south);
    return trees < 0.30f   ? DIO_BIOME_PINEWOOD
           : trees < 0.58f ? DIO_BIOME_FOREST
           : trees < 0.80f ? DIO_BIOME_GROVE
                           : DIO_BIOME_HEATH;
}

/* Mixed ground comes in patches, not speckles. */
dio_ground dio_wild_ground(const dio_land_plan *plan, float x, float z, float height, float slope) {
    float patch = 0.6f * dio_wild_field(plan, STREAM_PATCHES, x, z, 11) +
                  0.4f * dio_wild_field(plan, STREAM_PATCHES + 1, x, z, 4);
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
