#include "nature/pigment.h"

#include "base/noise.h"

enum {
    BIOME_BLUR_TILES = 3
};

/* Linear, since they are blended for every corner. */
static const struct {
    dio_color lush, dry;
    float sward;
} BIOMES[DIO_BIOME_COUNT] = {
    [DIO_BIOME_MEADOW] = {{0.13f, 0.33f, 0.045f}, {0.36f, 0.42f, 0.07f}, 1},
    [DIO_BIOME_FOREST] = {{0.075f, 0.23f, 0.04f}, {0.17f, 0.28f, 0.05f}, 0.88f},
    [DIO_BIOME_PINEWOOD] = {{0.06f, 0.18f, 0.06f}, {0.19f, 0.19f, 0.07f}, 0.78f},
    [DIO_BIOME_GROVE] = {{0.2f, 0.31f, 0.045f}, {0.46f, 0.32f, 0.06f}, 0.92f},
    [DIO_BIOME_HEATH] = {{0.25f, 0.27f, 0.09f}, {0.27f, 0.14f, 0.2f}, 0.82f},
    [DIO_BIOME_MOUNTAIN] = {{0.13f, 0.24f, 0.08f}, {0.26f, 0.27f, 0.12f}, 0.75f},
};

/* Snow is the rock beneath it here, since the shader gives it a sharper edge than vertices could. */
static const dio_color TINTS[DIO_GROUND_COUNT] = {
    [DIO_GROUND_DIRT] = {0.29f, 0.21f, 0.11f},  [DIO_GROUND_STONE] = {0.2f, 0.195f, 0.215f},
    [DIO_GROUND_SAND] = {0.62f, 0.47f, 0.25f},  [DIO_GROUND_PATH] = {0.25f, 0.22f, 0.1f},
    [DIO_GROUND_WATER] = {0.27f, 0.27f, 0.16f}, [DIO_GROUND_SNOW] = {0.17f, 0.18f, 0.23f},
};

/* The nearest sample of the far view. */
static int far_index(int32_t tile) {
    return DIO_MIN(DIO_MAX(tile - DIO_FIRST_TILE + DIO_FAR_TILES / 2, 0) / DIO_FAR_TILES, DIO_FAR_SIDE - 1);
}

dio_biome dio_biome_near(const dio_land *land, float x, float z) {
    return dio_land_far_view(land)->biomes[far_index((int32_t)floorf(z))][far_index((int32_t)floorf(x))];
}

static float dryness_at(float x, float z) {
    return dio_smoothstep(-0.3f, 0.45f, dio_noise(x / 31, z / 31, 1) + 0.45f * dio_noise(x / 8, z / 8, 2));
}

/* Fills in all but the height and the normal, from the ground of the four tiles that meet there. */
static dio_corner paint(const dio_far_view *view, int32_t x, int32_t z, const dio_ground grounds[4]) {
    static const float SHARES[] = {0, 1, 1 / 2.0f, 1 / 3.0f, 1 / 4.0f};
    int counts[DIO_GROUND_COUNT] = {0};
    for (int i = 0; i < 4; i++) {
        counts[grounds[i]]++;
    }
    float share = SHARES[4 - counts[DIO_GROUND_HOLE]];
    float dryness = counts[DIO_GROUND_GRASS] ? dryness_at((float)x, (float)z) : 0;
    const int columns[2] = {far_index(x - BIOME_BLUR_TILES), far_index(x + BIOME_BLUR_TILES)};
    const int rows[2] = {far_index(z - BIOME_BLUR_TILES), far_index(z + BIOME_BLUR_TILES)};
    dio_color color = {0};
    float sward = 0;
    for (int i = 0; i < 4; i++) {
        dio_biome biome = view->biomes[rows[i / 2]][columns[i % 2]];
        bool grass = grounds[i] == DIO_GROUND_GRASS;
        color = dio_color_add(color, grass ? dio_color_lerp(BIOMES[biome].lush, BIOMES[biome].dry, dryness)
                                           : TINTS[grounds[i]]);
        sward += grass ? BIOMES[biome].sward : 0;
    }
    return (dio_corner){.color = dio_color_scale(color, share),
                        .paving = share * (float)counts[DIO_GROUND_PATH],
                        .rock = share * (float)(counts[DIO_GROUND_STONE] + counts[DIO_GROUND_SNOW]),
                        .snow = share * (float)counts[DIO_GROUND_SNOW],
                        .sward = share * sward};
}

/* The chunk that has a tile just outside this one, with the tile's place in that; or else the nearest in
 * this. */
static const dio_land_chunk *reach_into(const dio_land *land, const dio_land_chunk *chunk, int *column,
                                        int *row, int last) {
    int east = (*column > last) - (*column < 0);
    int south = (*row > last) - (*row < 0);
    const dio_land_chunk *other =
        east || south ? dio_land_chunk_at(land, chunk->x + east, chunk->z + south) : chunk;
    *column -= east * (other ? DIO_CHUNK_TILES : 1);
    *row -= south * (other ? DIO_CHUNK_TILES : 1);
    return other ? other : chunk;
}

void dio_survey_chunk(dio_chunk_survey *survey, const dio_land *land, const dio_land_chunk *chunk) {
    survey->view = dio_land_far_view(land);
    survey->west = chunk->x * DIO_CHUNK_TILES;
    survey->north = chunk->z * DIO_CHUNK_TILES;
    for (int row = -1; row <= DIO_CHUNK_CORNERS; row++) {
        for (int column = -1; column <= DIO_CHUNK_CORNERS; column++) {
            int corner[2] = {column, row};
            int tile[2] = {DIO_MIN(column, DIO_CHUNK_TILES), DIO_MIN(row, DIO_CHUNK_TILES)};
            const dio_land_chunk *of_corner = chunk;
            const dio_land_chunk *of_tile = chunk;
            if ((unsigned)column >= DIO_CHUNK_TILES || (unsigned)row >= DIO_CHUNK_TILES) {
                of_corner = reach_into(land, chunk, &corner[0], &corner[1], DIO_CHUNK_TILES);
                of_tile = reach_into(land, chunk, &tile[0], &tile[1], DIO_CHUNK_TILES - 1);
            }
            survey->heights[row + 1][column + 1] = of_corner->heights[corner[1]][corner[0]];
            survey->grounds[row + 1][column + 1] = of_tile->grounds[tile[1]][tile[0]];
        }
    }
}

dio_corner dio_near_corner(const dio_chunk_survey *survey, int column, int row) {
    const dio_ground grounds[4] = {survey->grounds[row][column], survey->grounds[row][column + 1],
                                   survey->grounds[row + 1][column], survey->grounds[row + 1][column + 1]};
    /* The far side of a hole may be at any height, so it does not tilt this one. */
    const bool solid[4] = {grounds[0] != DIO_GROUND_HOLE, grounds[1] != DIO_GROUND_HOLE,
                           grounds[2] != DIO_GROUND_HOLE, grounds[3] != DIO_GROUND_HOLE};
    int west = survey->heights[row + 1][column + 1 - (solid[0] || solid[2])];
    int east = survey->heights[row + 1][column + 1 + (solid[1] || solid[3])];
    int north = survey->heights[row + 1 - (solid[0] || solid[1])][column + 1];
    int south = survey->heights[row + 1 + (solid[2] || solid[3])][column + 1];
    dio_corner corner = paint(survey->view, survey->west + column, survey->north + row, grounds);
    corner.height = (float)survey->heights[row + 1][column + 1] * DIO_HEIGHT_METRES;
    corner.normal =
        dio_vec3_normalize((dio_vec3){(float)(west - east), 2 / DIO_HEIGHT_METRES, (float)(north - south)});
    return corner;
}

dio_corner dio_far_corner(const dio_land *land, int column, int row) {
    const dio_far_view *view = dio_land_far_view(land);
    int west = DIO_MAX(column - 1, 0);
    int north = DIO_MAX(row - 1, 0);
    dio_vec3 normal = {
        (float)(view->heights[row][west] - view->heights[row][DIO_MIN(column + 1, DIO_FAR_SIDE - 1)]),
        2 * DIO_FAR_TILES / DIO_HEIGHT_METRES,
        (float)(view->heights[north][column] - view->heights[DIO_MIN(row + 1, DIO_FAR_SIDE - 1)][column])};
    dio_ground grounds[4] = {view->grounds[north][west], view->grounds[north][column],
                             view->grounds[row][west], view->grounds[row][column]};
    dio_corner corner =
        paint(view, DIO_FIRST_TILE + column * DIO_FAR_TILES, DIO_FIRST_TILE + row * DIO_FAR_TILES, grounds);
    corner.height = (float)view->heights[row][column] * DIO_HEIGHT_METRES;
    corner.normal = dio_vec3_normalize(normal);
    return corner;
}

uint64_t dio_surroundings(const dio_land *land, int32_t x, int32_t z) {
    uint64_t hash = 0;
    for (int i = 0; i < 9; i++) {
        hash = dio_hash_mix(hash + dio_land_stamp(land, x + i % 3 - 1, z + i / 3 - 1) + 1);
    }
    return dio_land_stamp(land, x, z) ? hash | 1 : 0;
}
