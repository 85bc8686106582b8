/* The map's ground, as two shaded pictures: all of the land coarsely, and the chunks nearby tile by tile. */
#include "town.h"

#define SHADE_OF_SLOPE 0.3f
#define DEEPEST_SHADE 0.38f
#define LIGHT_OF_HEIGHT 0.0015f /* for each metre */

enum {
    FAR_CELLS = DIO_CHUNK_TILES / DIO_FAR_TILES,
    TILE_TEXELS = 2, /* with one, a road's edge would blur */
    CHUNK_TEXELS = TILE_TEXELS * DIO_CHUNK_TILES,
    NEAR_TEXELS = CHUNK_TEXELS * CHART_CHUNKS
};

static const uint32_t GROUND_COLORS[DIO_GROUND_COUNT] = {
    [DIO_GROUND_DIRT] = 0x9C8963, [DIO_GROUND_STONE] = 0x84838B, [DIO_GROUND_SAND] = 0xE3CB8E,
    [DIO_GROUND_PATH] = 0xDCCDAE, [DIO_GROUND_WATER] = 0x4FA3C7, [DIO_GROUND_SNOW] = 0xCBD3DE,
    [DIO_GROUND_HOLE] = 0xB5A88F};

static const uint32_t GRASS_COLORS[DIO_BIOME_COUNT] = {
    [DIO_BIOME_MEADOW] = 0x83B253, [DIO_BIOME_FOREST] = 0x578F45, [DIO_BIOME_PINEWOOD] = 0x467A52,
    [DIO_BIOME_GROVE] = 0xA0A548,  [DIO_BIOME_HEATH] = 0x938A6B,  [DIO_BIOME_MOUNTAIN] = 0x758F5C};

static int far_index(int sample) {
    return sample < 0 ? 0 : sample < DIO_FAR_SIDE ? sample : DIO_FAR_SIDE - 1;
}

/* Still in sRGB, and from 0 to 255. */
static dio_color channels_of(uint32_t hex) {
    return (dio_color){(float)(hex >> 16), (float)(hex >> 8 & 0xFF), (float)(hex & 0xFF)};
}

/* Lit from the north-west, as maps are. `rise` is metres for each metre, eastwards plus southwards. */
static void shade(uint8_t texel[4], dio_color color, float height, float rise) {
    float light =
        1 + LIGHT_OF_HEIGHT * height + dio_clamp(SHADE_OF_SLOPE * rise, -DEEPEST_SHADE, DEEPEST_SHADE / 2);
    texel[0] = (uint8_t)dio_clamp(color.r * light, 0, 255);
    texel[1] = (uint8_t)dio_clamp(color.g * light, 0, 255);
    texel[2] = (uint8_t)dio_clamp(color.b * light, 0, 255);
    texel[3] = 255;
}

/* Of the tile that is `column` and `row` from the land's corner. Biomes blend, and other grounds do not. */
static dio_color color_of(const dio_far_view *view, dio_ground ground, int column, int row) {
    if (ground != DIO_GROUND_GRASS) {
        return channels_of(GROUND_COLORS[ground]);
    }
    dio_color sum = {0};
    for (int i = 0; i < DIO_FAR_TILES * DIO_FAR_TILES; i++) {
        int east = far_index((column + i % DIO_FAR_TILES) / DIO_FAR_TILES);
        int south = far_index((row + i / DIO_FAR_TILES) / DIO_FAR_TILES);
        sum = dio_color_add(sum, channels_of(GRASS_COLORS[view->biomes[south][east]]));
    }
    return dio_color_scale(sum, 1.0f / (DIO_FAR_TILES * DIO_FAR_TILES));
}

/* With the samples that it shares with the next chunks. */
static void paint_far_chunk(town *t, int x, int z) {
    const dio_far_view *view = dio_land_far_view(t->scenery.land);
    uint8_t texels[FAR_CELLS + 1][FAR_CELLS + 1][4];
    for (int down = 0; down <= FAR_CELLS; down++) {
        for (int across = 0; across <= FAR_CELLS; across++) {
            int row = z * FAR_CELLS + down;
            int column = x * FAR_CELLS + across;
            int rise = view->heights[far_index(row + 1)][far_index(column + 1)] -
                       view->heights[far_index(row - 1)][far_index(column - 1)];
            shade(texels[down][across],
                  color_of(view, view->grounds[row][column], column * DIO_FAR_TILES, row * DIO_FAR_TILES),
                  (float)view->heights[row][column] * DIO_HEIGHT_METRES,
                  (float)rise * DIO_HEIGHT_METRES / (2 * DIO_FAR_TILES));
        }
    }
    dio_texture_update(
        t->assets, t->chart.far,
        (dio_rect){(uint32_t)x * FAR_CELLS, (uint32_t)z * FAR_CELLS, FAR_CELLS + 1, FAR_CELLS + 1}, **texels);
}

static void paint_chunk(town *t, const dio_land_chunk *chunk, dio_rect slot) {
    const dio_far_view *view = dio_land_far_view(t->scenery.land);
    uint8_t texels[CHUNK_TEXELS][CHUNK_TEXELS][4];
    for (int i = 0; i < DIO_CHUNK_TILES * DIO_CHUNK_TILES; i++) {
        int row = i / DIO_CHUNK_TILES;
        int column = i % DIO_CHUNK_TILES;
        dio_ground ground = chunk->grounds[row][column];
        bool level = ground == DIO_GROUND_WATER || ground == DIO_GROUND_HOLE;
        int rise = level ? 0 : chunk->heights[row + 1][column + 1] - chunk->heights[row][column];
        dio_color color = color_of(view, ground, chunk->x * DIO_CHUNK_TILES + column - DIO_FIRST_TILE,
                                   chunk->z * DIO_CHUNK_TILES + row - DIO_FIRST_TILE);
        for (int part = 0; part < TILE_TEXELS * TILE_TEXELS; part++) {
            shade(texels[row * TILE_TEXELS + part / TILE_TEXELS][column * TILE_TEXELS + part % TILE_TEXELS],
                  color, (float)chunk->heights[row][column] * DIO_HEIGHT_METRES,
                  (float)rise * DIO_HEIGHT_METRES);
        }
    }
    dio_texture_update(t->assets, t->chart.near, slot, **texels);
}

dio_fill map_far_ground(town *t) {
    const int side = DIO_FAR_SIDE;
    const float inset = 0.5f / (float)side; /* the outermost samples lie on the land's edge */
    bool blank = dio_is_null(t->chart.far);
    if (blank) {
        t->chart.far = dio_texture_create(t->assets, &(dio_texture_desc){DIO_FAR_SIDE, DIO_FAR_SIDE});
    }
    for (int i = 0; !dio_is_null(t->chart.far) && i < DIO_LAND_CHUNKS * DIO_LAND_CHUNKS; i++) {
        int x = i % DIO_LAND_CHUNKS;
        int z = i / DIO_LAND_CHUNKS;
        uint32_t stamp = dio_land_far_stamp(t->scenery.land, DIO_FIRST_CHUNK + x, DIO_FIRST_CHUNK + z);
        if (blank || stamp != t->chart.far_stamps[z][x]) {
            t->chart.far_stamps[z][x] = stamp;
            paint_far_chunk(t, x, z);
        }
    }
    return (dio_fill){0xFFFFFFFF, .texture = t->chart.far, .region = {inset, inset, 1 - inset, 1 - inset}};
}

dio_fill map_near_ground(town *t, const dio_land_chunk *chunk) {
    const float inset = 0.5f / NEAR_TEXELS; /* the next slot may hold any chunk */
    const float side = 1.0f / CHART_CHUNKS;
    chart *c = &t->chart;
    uint32_t column = (uint32_t)(chunk->x - DIO_FIRST_CHUNK) % CHART_CHUNKS;
    uint32_t row = (uint32_t)(chunk->z - DIO_FIRST_CHUNK) % CHART_CHUNKS;
    uint32_t stamp = dio_land_stamp(t->scenery.land, chunk->x, chunk->z);
    if (dio_is_null(c->near)) {
        c->near = dio_texture_create(t->assets, &(dio_texture_desc){NEAR_TEXELS, NEAR_TEXELS});
    }
    if (!dio_is_null(c->near) && c->stamps[row][column] != stamp) {
        c->stamps[row][column] = stamp;
        paint_chunk(t, chunk,
                    (dio_rect){column * CHUNK_TEXELS, row * CHUNK_TEXELS, CHUNK_TEXELS, CHUNK_TEXELS});
    }
    dio_vec2 corner = {(float)column * side, (float)row * side};
    return (dio_fill){
        0xFFFFFFFF, .texture = c->near,
        .region = {corner.x + inset, corner.y + inset, corner.x + side - inset, corner.y + side - inset}};
}
