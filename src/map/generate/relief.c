#include "map/generate/relief.h"

#include "map/generate/surface.h"

typedef struct stop {
    float value;
    uint32_t color;
} stop;

static const stop SEA_DEPTHS[] = {
    {0, 0xA6CCDC}, {40, 0x94BFD7}, {140, 0x84B3D0}, {900, 0x6C9EC2}, {3200, 0x5A8BB5}};
static const stop HEIGHT_SHARES[] = {{0, 0x6FA276},     {0.04f, 0x9CBD82}, {0.1f, 0xD5D39A},
                                     {0.22f, 0xD2AE78}, {0.42f, 0xA97C5C}, {0.65f, 0xA59A98},
                                     {0.85f, 0xFFFFFF}};
static const stop RAIN_MM[] = {
    {150, 0xC9985C}, {400, 0xEBD9A0}, {700, 0xB9D6A0}, {1100, 0x5FB3B0}, {1900, 0x2C5F9E}};
static const uint32_t LAKE_COLOR = 0x8DBBD3;
static const uint32_t PAPER_COLOR = 0xEFE6CF;

/* How much of the hill shading each picture takes. */
static const float SHADING[MAP_PICTURE_SHEET] = {
    [MAP_PICTURE_TERRAIN] = 1,     [MAP_PICTURE_GEOGRAPHY] = 1, [MAP_PICTURE_HEIGHT] = 0.85f,
    [MAP_PICTURE_RAINFALL] = 0.5f, [MAP_PICTURE_BIOMES] = 0.4f, [MAP_PICTURE_POLITICAL] = 0.5f,
    [MAP_PICTURE_ROUTES] = 0.6f,
};

typedef struct painter {
    map_world *world;
    map_grid pixels;
    map_field surface; /* the height at each pixel, with water level */
    map_field lakes;
    map_field ground[3]; /* red, green and blue */
} painter;

static dio_vec3 rgb(uint32_t color) {
    return (dio_vec3){color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF};
}

static dio_vec3 mix(dio_vec3 a, dio_vec3 b, float t) {
    return dio_vec3_add_scaled(a, dio_vec3_sub(b, a), t);
}

static dio_vec3 ramp(const stop *stops, size_t count, float value) {
    size_t i = 1;
    while (i + 1 < count && value > stops[i].value) {
        i++;
    }
    float t = dio_clamp((value - stops[i - 1].value) / (stops[i].value - stops[i - 1].value), 0, 1);
    return mix(rgb(stops[i - 1].color), rgb(stops[i].color), t);
}

static void prepare_row(void *user, int y) {
    const painter *work = user;
    const map_world *world = work->world;

    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);

        work->lakes.values[cell] = world->water[cell] == MAP_LAKE;
        dio_vec3 color = {0, 0, 0};
        for (int material = 0; material < MAP_MATERIALS; material++) {
            float weight = (float)*map_material_weight(&world->effective, cell, material) / UINT8_MAX;
            color = dio_vec3_add_scaled(color, rgb(dio_map_materials[material].color), weight);
        }
        work->ground[0].values[cell] = color.x;
        work->ground[1].values[cell] = color.y;
        work->ground[2].values[cell] = color.z;
    }
}

/* A picture with several pixels to a cell has room for the close detail. */
static void surface_row(void *user, int y) {
    const painter *work = user;
    const map_world *world = work->world;
    for (int x = 0; x < work->pixels.width; x++) {
        dio_vec2 point = map_center(work->pixels, x, y);
        bool detailed = work->pixels.width > world->grid.width &&
                        !map_is_open_water(world, map_cell_at(world->grid, point));
        work->surface.values[map_cell(work->pixels, x, y)] =
            detailed ? dio_map_surface_at(world, point) : dio_map_bilinear(world->water_level, point);
    }
}

/* Zero on level ground, and towards 1 and -1 on slopes that face the north-west light or turn from it. Gentle
 * slopes are steepened most, so that plains show their valleys. */
static float light_on(dio_vec2 normal) {
    const float HALF_LIT_SLOPE = 0.16f;
    const float LEVEL_SLOPE = 0.012f;
    float steepness = map_length(normal);
    float facing = -(0.75f * normal.x + 0.66f * normal.y) - 0.2f * steepness;
    return facing / (sqrtf(steepness * HALF_LIT_SLOPE) + 0.35f * steepness + LEVEL_SLOPE);
}

/* The land cell that a point belongs to: its own or, on the shore, one beside it. */
static uint32_t land_cell_near(const map_world *world, dio_vec2 point) {
    uint32_t cell = map_cell_at(world->grid, point);
    for (int direction = 0; direction < MAP_DIRECTIONS && !map_is_land(world, cell); direction++) {
        uint32_t next = map_neighbor(world->grid, cell, direction);
        if (next != MAP_NO_CELL && map_is_land(world, next)) {
            return next;
        }
    }
    return cell;
}

static void color_land(const painter *work, dio_vec2 point, dio_vec3 *colors) {
    const map_world *world = work->world;
    uint32_t cell = land_cell_near(world, point);
    const map_tier *provinces = &world->tiers[MAP_PROVINCES];
    dio_vec3 ground = {dio_map_bilinear(work->ground[0], point), dio_map_bilinear(work->ground[1], point),
                       dio_map_bilinear(work->ground[2], point)};
    float height_share = dio_map_bilinear(world->water_level, point) / world->preset->peak_m;
    colors[MAP_PICTURE_TERRAIN] = ground;
    colors[MAP_PICTURE_GEOGRAPHY] = ground;
    colors[MAP_PICTURE_HEIGHT] = ramp(HEIGHT_SHARES, DIO_COUNT(HEIGHT_SHARES), height_share);
    colors[MAP_PICTURE_RAINFALL] =
        ramp(RAIN_MM, DIO_COUNT(RAIN_MM), dio_map_bilinear(world->rainfall, point));
    colors[MAP_PICTURE_BIOMES] = rgb(dio_map_biomes[world->effective.biome[cell]].color);
    colors[MAP_PICTURE_POLITICAL] =
        mix(rgb(provinces->regions[provinces->ids[cell]].color), rgb(PAPER_COLOR), 0.38f);
    colors[MAP_PICTURE_ROUTES] = mix(ground, rgb(PAPER_COLOR), 0.72f);
}

/* Lit slopes turn towards warm white, and shaded ones towards a cool dark. */
static dio_vec3 shade(dio_vec3 color, float light) {
    static const dio_vec3 SUN = {255, 250, 228};
    static const dio_vec3 SHADOW = {34, 42, 66};
    return light > 0 ? mix(color, SUN, 0.5f * dio_minf(light, 1))
                     : mix(color, SHADOW, 0.62f * dio_minf(-light, 1));
}

static void paint_row(void *user, int y) {
    const painter *work = user;
    map_world *world = work->world;
    float magnification = world->grid.cell_km.x / work->pixels.cell_km.x;
    map_row_copies copies;
    float east[MAP_MAX_WIDTH];
    float south[MAP_MAX_WIDTH];
    dio_map_normal_row(dio_map_rows_around(work->surface, y, NULL, &copies), work->pixels.cell_km, east,
                       south, work->pixels.width);
    for (int x = 0; x < work->pixels.width; x++) {
        dio_vec2 point = map_center(work->pixels, x, y);
        dio_vec3 colors[MAP_PICTURE_SHEET] = {0};
        dio_vec3 water = rgb(LAKE_COLOR);
        float wet = 1;
        float light = 0;
        if (dio_map_bilinear(world->landness, point) > 0) {
            color_land(work, point, colors);
            wet = dio_clamp((dio_map_bilinear(work->lakes, point) - 0.5f) * magnification + 0.5f, 0, 1);
            light = light_on((dio_vec2){east[x], south[x]});
        } else {
            water = ramp(SEA_DEPTHS, DIO_COUNT(SEA_DEPTHS), -dio_map_bilinear(world->height, point));
        }
        for (int picture = 0; picture < MAP_PICTURE_SHEET; picture++) {
            dio_vec3 color =
                wet < 1 ? mix(shade(colors[picture], light * SHADING[picture]), water, wet) : water;
            uint8_t bytes[] = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, UINT8_MAX};
            memcpy(world->pictures[picture].rgba + 4 * map_cell(work->pixels, x, y), bytes, sizeof bytes);
        }
    }
}

bool dio_map_paint_relief(map_world *world, map_workshop *shop) {
    const dio_pixels *picture = &world->pictures[0];
    dio_vec2 size = world->preset->size_km;
    painter work = {.world = world};
    work.pixels = (map_grid){(int)picture->width,
                             (int)picture->height,
                             {size.x / (float)picture->width, size.y / (float)picture->height}};
    work.surface = dio_map_field(shop, work.pixels);
    work.lakes = dio_map_field(shop, world->grid);
    for (int channel = 0; channel < 3; channel++) {
        work.ground[channel] = dio_map_field(shop, world->grid);
    }
    return dio_map_each_row(shop, world->grid.height, prepare_row, &work) &&
           dio_map_each_row(shop, work.pixels.height, surface_row, &work) &&
           dio_map_each_row(shop, work.pixels.height, paint_row, &work);
}
