#include "nature/pigment.h"

#include "base/noise.h"

#define BIOME_BLUR_TILES 3.0f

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

static int far_index(float tile) {
    const int last = DIO_FAR_SIDE - 1;
    return (int)dio_clamp((tile - DIO_FIRST_TILE) / DIO_FAR_TILES + 0.5f, 0, (float)last);
}

dio_biome dio_biome_near(const dio_land *land, float x, float z) {
    return dio_land_far_view(land)->biomes[far_index(z)][far_index(x)];
}

/* Fills in all but the height and the normal, from the ground of the four tiles that meet there. */
static void paint(dio_corner *corner, const dio_land *land, float x, float z, const dio_ground grounds[4]) {
    float dryness =
        dio_smoothstep(-0.3f, 0.45f, dio_noise(x / 31, z / 31, 1) + 0.45f * dio_noise(x / 8, z / 8, 2));
    float tiles = 0;
    for (int i = 0; i < 4; i++) {
        tiles += grounds[i] != DIO_GROUND_HOLE;
    }
    for (int i = 0; i < 4; i++) {
        float share = grounds[i] == DIO_GROUND_HOLE ? 0 : 1 / tiles;
        dio_biome biome = dio_biome_near(land, x + (i & 1 ? 1 : -1) * BIOME_BLUR_TILES,
                                         z + (i & 2 ? 1 : -1) * BIOME_BLUR_TILES);
        bool grass = grounds[i] == DIO_GROUND_GRASS;
        dio_color color =
            grass ? dio_color_lerp(BIOMES[biome].lush, BIOMES[biome].dry, dryness) : TINTS[grounds[i]];
        corner->color = dio_color_add(corner->color, dio_color_scale(color, share));
        corner->sward += grass ? share * BIOMES[biome].sward : 0;
        corner->paving += grounds[i] == DIO_GROUND_PATH ? share : 0;
        corner->rock += grounds[i] == DIO_GROUND_STONE || grounds[i] == DIO_GROUND_SNOW ? share : 0;
        corner->snow += grounds[i] == DIO_GROUND_SNOW ? share : 0;
    }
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

static float near_height(const dio_land *land, const dio_land_chunk *chunk, int column, int row) {
    chunk = reach_into(land, chunk, &column, &row, DIO_CHUNK_TILES);
    return (float)chunk->heights[row][column] * DIO_HEIGHT_METRES;
}

dio_corner dio_near_corner(const dio_land *land, const dio_land_chunk *chunk, int column, int row) {
    dio_ground grounds[4];
    for (int i = 0; i < 4; i++) {
        int tile[2] = {column - 1 + (i & 1), row - 1 + (i >> 1)};
        const dio_land_chunk *owner = reach_into(land, chunk, &tile[0], &tile[1], DIO_CHUNK_TILES - 1);
        grounds[i] = owner->grounds[tile[1]][tile[0]];
    }
    /* The far side of a hole may be at any height, so it does not tilt this one. */
    float here = near_height(land, chunk, column, row);
    float sides[4];
    for (int i = 0; i < 4; i++) {
        static const int WAYS[4][4] = {
            {-1, 0, 0, 2}, {1, 0, 1, 3}, {0, -1, 0, 1}, {0, 1, 2, 3}}; /* and the two tiles */
        bool joined = grounds[WAYS[i][2]] != DIO_GROUND_HOLE || grounds[WAYS[i][3]] != DIO_GROUND_HOLE;
        sides[i] = joined ? near_height(land, chunk, column + WAYS[i][0], row + WAYS[i][1]) : here;
    }
    dio_corner corner = {here, dio_vec3_normalize((dio_vec3){sides[0] - sides[1], 2, sides[2] - sides[3]})};
    paint(&corner, land, (float)(chunk->x * DIO_CHUNK_TILES + column),
          (float)(chunk->z * DIO_CHUNK_TILES + row), grounds);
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
    dio_corner corner = {(float)view->heights[row][column] * DIO_HEIGHT_METRES, dio_vec3_normalize(normal)};
    dio_ground grounds[4] = {view->grounds[north][west], view->grounds[north][column],
                             view->grounds[row][west], view->grounds[row][column]};
    paint(&corner, land, (float)(DIO_FIRST_TILE + column * DIO_FAR_TILES),
          (float)(DIO_FIRST_TILE + row * DIO_FAR_TILES), grounds);
    return corner;
}

uint64_t dio_surroundings(const dio_land *land, int32_t x, int32_t z) {
    uint64_t hash = 0;
    for (int i = 0; i < 9; i++) {
        hash = dio_hash_mix(hash + dio_land_stamp(land, x + i % 3 - 1, z + i / 3 - 1) + 1);
    }
    return dio_land_stamp(land, x, z) ? hash | 1 : 0;
}
