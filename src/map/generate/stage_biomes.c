/* Stage 5: what grows, from warmth, moisture and the lie of the land. */
#include "map/generate/climate.h"
#include "map/generate/stage.h"

const map_swatch dio_map_biomes[] = {
    [MAP_BIOME_WATER] = {"water", 0x6F9FC0},           [MAP_BIOME_ICE] = {"ice", 0xF2F5F7},
    [MAP_BIOME_ALPINE] = {"alpine", 0x9A9088},         [MAP_BIOME_TUNDRA] = {"tundra", 0xB9BCA6},
    [MAP_BIOME_TAIGA] = {"taiga", 0x4F7566},           [MAP_BIOME_FOREST] = {"forest", 0x5C8F4E},
    [MAP_BIOME_RAINFOREST] = {"rainforest", 0x2F7048}, [MAP_BIOME_GRASSLAND] = {"grassland", 0xA3BF6E},
    [MAP_BIOME_STEPPE] = {"steppe", 0xCBC68A},         [MAP_BIOME_SAVANNA] = {"savanna", 0xC9B060},
    [MAP_BIOME_DESERT] = {"desert", 0xE8D3A0},         [MAP_BIOME_WETLAND] = {"wetland", 0x6FA394},
    [MAP_BIOME_BLIGHT] = {"blight", 0x6B4E72},
};

const map_swatch dio_map_materials[] = {
    [MAP_GRASS] = {"grass", 0xA3B873},         [MAP_WOODLAND] = {"woodland", 0x5E8957},
    [MAP_ROCK] = {"rock", 0x9C9284},           [MAP_SAND] = {"sand", 0xE6CF9C},
    [MAP_SNOW] = {"snow", 0xF6F8FA},           [MAP_MUD] = {"mud", 0x6E8F78},
    [MAP_DRY_GRASS] = {"dry-grass", 0xC4BB82}, [MAP_BLIGHT] = {"blight", 0x5E4C66},
};

static const float ALPINE_M = 900;

/* How far the patch noise and the nearness of water move a cell's conditions. */
static const float PATCH_CELSIUS = 0.8f;
static const float PATCH_MOISTURE = 0.12f;
static const float RIVERSIDE_MOISTURE = 0.4f;

/* Past this moisture, more rain neither thickens forests nor spreads bogs, so both keep their clearings. */
static const float AMPLE_MOISTURE = 1.15f;
static const float PATCH_COVER = 0.45f;
static const float WOODED_SLOPE = 0.08f; /* steep ground is left uncleared */
static const map_interval WOODED = {0.8f, 1.38f};
static const map_interval TREELINE_CELSIUS = {-2, 1};
static const map_interval SODDEN = {1.15f, 1.65f};
static const map_interval UNDRAINED_SLOPE = {0.0022f, 0.0006f};

static const map_interval SNOW_CELSIUS = {-4.5f, -7.5f};
static const float CELSIUS_PER_SLOPE = 3; /* snow slides off */
static const map_interval BARREN_CELSIUS = {1, -4};
static const map_interval ROCKY_SLOPE = {0.1f, 0.42f};
static const float FROST_SLOPE = 0.3f; /* frost bares high ground as this much more slope would */
static const float FROST_WITHERING = 0.7f;
static const map_interval SANDY_MOISTURE = {0.42f, 0.2f};
static const map_interval PARCHED_MOISTURE = {0.85f, 0.45f};

static const map_interval FARMING_CELSIUS = {-3, 8};
static const map_interval FARMING_MOISTURE = {0.15f, 0.75f};
static const map_interval FARMING_SLOPE = {0.25f, 0};
static const float WETLAND_FARMING_LOSS = 0.7f;
static const float FOREST_FARMING_LOSS = 0.25f;

/* After Whittaker: the first row that is warm enough and moist enough. */
static const struct {
    float least_celsius;
    float least_moisture;
    map_biome biome;
} CLIMATES[] = {
    {17, 1.15f, MAP_BIOME_RAINFOREST}, {17, 0.8f, MAP_BIOME_FOREST},   {17, 0.3f, MAP_BIOME_SAVANNA},
    {5, 0.95f, MAP_BIOME_FOREST},      {5, 0.6f, MAP_BIOME_GRASSLAND}, {5, 0.3f, MAP_BIOME_STEPPE},
    {5, 0, MAP_BIOME_DESERT},          {-1, 0.75f, MAP_BIOME_TAIGA},   {-1, 0, MAP_BIOME_STEPPE},
    {-6, 0, MAP_BIOME_TUNDRA},
};

typedef struct growing {
    map_world *world;
    map_field patches;
    map_field riverside; /* near 1 beside a large river or a lake */
} growing;

/* The conditions in one cell. */
typedef struct site {
    float celsius;
    float moisture;
    float slope;
    float height_m;
    float forest;
    float wetland;
} site;

static site survey(const growing *work, uint32_t cell) {
    const map_world *world = work->world;
    float patch = work->patches.values[cell];
    float riverside = dio_minf(work->riverside.values[cell], 1);
    site here = {.celsius = world->temperature.values[cell] + PATCH_CELSIUS * patch,
                 .moisture = map_moisture(world, cell) * (1 + PATCH_MOISTURE * patch) +
                             RIVERSIDE_MOISTURE * riverside,
                 .slope = world->slope.values[cell],
                 .height_m = world->height.values[cell]};
    float moisture = dio_minf(here.moisture, AMPLE_MOISTURE);
    float sodden = map_fade(SODDEN, moisture + RIVERSIDE_MOISTURE * riverside - PATCH_COVER * patch);
    float wooded = map_fade(WOODED, moisture + PATCH_COVER * patch + 2 * dio_minf(here.slope, WOODED_SLOPE));
    here.wetland = sodden * map_fade(UNDRAINED_SLOPE, here.slope) * (here.celsius > SNOW_CELSIUS.from);
    here.forest = wooded * map_fade(TREELINE_CELSIUS, here.celsius) * (1 - here.wetland);
    return here;
}

static map_biome biome_of(site here) {
    if (here.wetland > 0.5f) {
        return MAP_BIOME_WETLAND;
    }
    for (size_t i = 0; i < DIO_COUNT(CLIMATES); i++) {
        if (here.celsius >= CLIMATES[i].least_celsius && here.moisture >= CLIMATES[i].least_moisture) {
            bool high = CLIMATES[i].biome == MAP_BIOME_TUNDRA && here.height_m > ALPINE_M;
            return high ? MAP_BIOME_ALPINE : CLIMATES[i].biome;
        }
    }
    return MAP_BIOME_ICE;
}

/* Each layer covers its share of what the layers above it leave bare. Grass takes the rest. */
static void weigh_materials(map_cover *cover, uint32_t cell, site here) {
    float cold = map_fade(BARREN_CELSIUS, here.celsius);
    const struct {
        map_material material;
        float share;
    } layers[] = {
        {MAP_SNOW, map_fade(SNOW_CELSIUS, here.celsius + CELSIUS_PER_SLOPE * here.slope)},
        {MAP_ROCK,
         map_fade(ROCKY_SLOPE, here.slope + FROST_SLOPE * cold * dio_minf(here.height_m / ALPINE_M, 1))},
        {MAP_MUD, here.wetland},
        {MAP_WOODLAND, here.forest},
        {MAP_SAND, map_fade(SANDY_MOISTURE, here.moisture)},
        {MAP_DRY_GRASS, dio_maxf(map_fade(PARCHED_MOISTURE, here.moisture), FROST_WITHERING * cold)},
        {MAP_BLIGHT, 0},
        {MAP_GRASS, 1},
    };
    int bare = UINT8_MAX;
    for (size_t i = 0; i < DIO_COUNT(layers); i++) {
        int weight = (int)(layers[i].share * (float)bare + 0.5f);
        *map_material_weight(cover, cell, (int)layers[i].material) = (uint8_t)weight;
        bare -= weight;
    }
}

static float fertility_of(site here) {
    return map_fade(FARMING_CELSIUS, here.celsius) * map_fade(FARMING_MOISTURE, here.moisture) *
           map_fade(FARMING_SLOPE, here.slope) * (1 - WETLAND_FARMING_LOSS * here.wetland) *
           (1 - FOREST_FARMING_LOSS * here.forest);
}

static void grow_row(void *user, int y) {
    static const site UNDER_WATER = {.celsius = 10}; /* bare sand */
    const growing *work = user;
    map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        bool submerged = map_is_open_water(world, cell);
        site here = submerged ? UNDER_WATER : survey(work, cell);
        world->cover.biome[cell] = (uint8_t)(submerged ? MAP_BIOME_WATER : biome_of(here));
        world->cover.forest[cell] = map_unit_byte(here.forest);
        world->cover.wetland[cell] = map_unit_byte(here.wetland);
        world->fertility.values[cell] = fertility_of(here);
        weigh_materials(&world->cover, cell, here);
    }
}

static void riverside_row(void *user, int y) {
    const float WIDE_RIVER_M = 22;
    const growing *work = user;
    const map_world *world = work->world;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        work->riverside.values[cell] =
            world->water[cell] == MAP_LAKE ? 1 : world->river_width.values[cell] / WIDE_RIVER_M;
    }
}

void dio_map_keep_cover(map_world *world, map_workshop *shop, map_cover *cover) {
    cover->biome = map_keep(world, shop, 1);
    cover->materials[0] = map_keep(world, shop, 4);
    cover->materials[1] = map_keep(world, shop, 4);
    cover->forest = map_keep(world, shop, 1);
    cover->wetland = map_keep(world, shop, 1);
}

static bool build(map_world *world, map_workshop *shop) {
    const float PATCH_KM = 48;
    map_grid grid = world->grid;
    growing work = {.world = world, .riverside = dio_map_field(shop, grid)};
    dio_map_keep_cover(world, shop, &world->cover);
    world->fertility = map_keep_field(world, shop);
    work.patches = dio_map_field_noise(shop, grid, map_noise_for(world, "patches", grid, PATCH_KM, 0.72f));
    dio_map_each_row(shop, grid.height, riverside_row, &work);
    work.riverside = dio_map_field_blur(shop, work.riverside, 2);
    return dio_map_each_row(shop, grid.height, grow_row, &work);
}

size_t dio_map_count_cover_faults(const map_world *world, const map_cover *cover) {
    size_t faults = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        int total = 0;
        for (int material = 0; material < MAP_MATERIALS; material++) {
            total += *map_material_weight(cover, cell, material);
        }
        faults +=
            total != UINT8_MAX || (cover->biome[cell] == MAP_BIOME_WATER) != map_is_open_water(world, cell);
    }
    return faults;
}

static size_t count_cover_faults(const map_world *world) {
    return dio_map_count_cover_faults(world, &world->cover);
}

const map_stage dio_map_stage_biomes = {
    .key = "biomes-materials",
    .summary = "Derives biomes, surface materials, forests and wetlands from the climate.",
    .inputs = {"heightfield", "water"},
    .build = build,
    .rules = {{"whole-cover", "Material weights add up to 255, and only seas and lakes have the water biome.",
               count_cover_faults}},
    .products = {MAP_RASTER("biome", "biome.u8.bin", cover.biome, "index into the config's biomes"),
                 MAP_RASTER("materialWeights", "materialWeights.rgba8.bin", cover.materials[0],
                            "the config's materials 0 to 3, in 255ths"),
                 MAP_RASTER("materialWeightsB", "materialWeightsB.rgba8.bin", cover.materials[1],
                            "the config's materials 4 to 7, in 255ths"),
                 MAP_RASTER("forestMask", "forestMask.u8.bin", cover.forest, "255ths"),
                 MAP_RASTER("wetlandMask", "wetlandMask.u8.bin", cover.wetland, "255ths")},
};
