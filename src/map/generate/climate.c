/* Air crosses the map one column at a time. It takes up water over the sea, drops it as it climbs, and comes
 * down dry behind the mountains. */
#include "map/generate/climate.h"

enum {
    AIR_DIVISOR = 4
};

static const float COOLING_PER_KM_NORTH = 0.015f;
static const float COOLING_PER_M = 0.0058f;
static const float SATURATED_RAIN_MM = 1150;
static const float SEA_FETCH_KM = 140; /* over which air nears saturation */
static const float INLAND_KM = 1100;   /* over which it nears the humidity that land sustains */
static const float INLAND_HUMIDITY = 0.4f;
static const float WRINGING_PEAKS = 0.5f; /* the climb, in peak heights, that takes most of its water */
static const map_interval SLOPE_RAIN = {0.45f, 2.6f}; /* on lee and windward slopes, against level ground */
static const map_interval MIDDLE_CELSIUS = {9, 12};
static const map_interval DRY_BELT_CELSIUS = {12, 19}; /* where the air of the subtropics sinks */
static const float DRY_BELT_LOSS = 0.36f;
static const float RAIN_VARIETY = 0.2f;
static const float MOST_WIND_TILT = 0.5f;
static const float PREVAILING_SHARE = 0.76f;

typedef struct weather {
    map_world *world;
    map_field ground; /* smoothed, as the air feels it */
    map_field rain;
    map_field variety;
    float middle_celsius;
} weather;

typedef struct air {
    float humidity;
    float height_m;
} air;

/* Moves a parcel over one cell, and returns the rain there as a share of that from saturated air. */
static float pass_over(const map_world *world, air *parcel, float ground_m, float step_km) {
    float climb = (ground_m - parcel->height_m) / (WRINGING_PEAKS * world->preset->peak_m);
    float steepness = climb / step_km * world->preset->range_radius_km;
    float rain = parcel->humidity * dio_clamp(1 + steepness, SLOPE_RAIN.from, SLOPE_RAIN.to);
    if (ground_m < 1) {
        parcel->humidity += (1 - parcel->humidity) * step_km / SEA_FETCH_KM;
    } else {
        parcel->humidity += (INLAND_HUMIDITY - parcel->humidity) * step_km / INLAND_KM;
        parcel->humidity /= 1 + dio_maxf(climb, 0);
    }
    parcel->height_m = ground_m;
    return rain;
}

static air mix(air a, air b, float t) {
    return (air){dio_lerp(a.humidity, b.humidity, t), dio_lerp(a.height_m, b.height_m, t)};
}

/* Adds the rain of a wind that moves one column at a time, and `wind.y` rows. */
static void blow(const weather *work, dio_vec2 wind, float share) {
    const float EDDIES = 0.2f;
    map_grid grid = work->ground.grid;
    air columns[2][MAP_MAX_WIDTH / AIR_DIVISOR];
    for (int step = 0; step < grid.width; step++) {
        int x = wind.x > 0 ? step : grid.width - 1 - step;
        const air *before = columns[step % 2];
        for (int y = 0; y < grid.height; y++) {
            uint32_t cell = map_cell(grid, x, y);
            air parcel = {1, work->ground.values[cell]};
            if (step > 0) {
                air north = before[DIO_MAX(y - 1, 0)];
                air south = before[DIO_MIN(y + 1, grid.height - 1)];
                parcel = mix(before[y], wind.y > 0 ? north : south, fabsf(wind.y));
                parcel.humidity = dio_lerp(parcel.humidity, (north.humidity + south.humidity) / 2, EDDIES);
            }
            float rain = pass_over(work->world, &parcel, work->ground.values[cell], grid.cell_km.x);
            work->rain.values[cell] += share * rain;
            columns[(step + 1) % 2][y] = parcel;
        }
    }
}

static void climate_row(void *user, int y) {
    const weather *work = user;
    map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        dio_vec2 point = map_center(world->grid, x, y);
        float variety = dio_map_bilinear(work->variety, point);
        float lowland_celsius =
            work->middle_celsius + (point.y - world->preset->size_km.y / 2) * COOLING_PER_KM_NORTH + variety;
        float dry_belt = 1 - DRY_BELT_LOSS * map_fade(DRY_BELT_CELSIUS, lowland_celsius);
        world->temperature.values[cell] = lowland_celsius - world->water_level.values[cell] * COOLING_PER_M;
        world->rainfall.values[cell] =
            SATURATED_RAIN_MM * dio_map_bilinear(work->rain, point) * dry_belt * (1 - RAIN_VARIETY * variety);
    }
}

bool dio_map_find_climate(map_world *world, map_workshop *shop) {
    dio_splitmix random = map_random(world, "climate");
    map_grid coarse = map_coarsen(world->grid, AIR_DIVISOR);
    weather work = {.world = world, .middle_celsius = map_draw(&random, MIDDLE_CELSIUS)};
    world->wind.x = dio_splitmix_below(&random, 3) ? 1 : -1;
    world->wind.y = map_jitter(&random, MOST_WIND_TILT);
    world->temperature = map_keep_field(world, shop);
    world->rainfall = map_keep_field(world, shop);
    map_noise variety = {map_seed(world, "weather"), 3 * world->preset->range_radius_km, 4, 0.55f, false};
    work.variety = dio_map_field_noise(shop, coarse, variety);
    work.ground = dio_map_field_blur(shop, dio_map_field_resample(shop, world->water_level, coarse), 1);
    work.rain = (map_field){coarse, dio_arena_new(&shop->arena, float, map_cells(coarse))};
    if (shop->arena.failed) {
        return false;
    }
    /* Winds that veer either way keep shadows from being streaks. A weaker one blows back. */
    const float VEER = 0.45f;
    blow(&work, (dio_vec2){world->wind.x, world->wind.y - VEER}, PREVAILING_SHARE / 2);
    blow(&work, (dio_vec2){world->wind.x, world->wind.y + VEER}, PREVAILING_SHARE / 2);
    blow(&work, (dio_vec2){-world->wind.x, -world->wind.y}, 1 - PREVAILING_SHARE);
    work.rain = dio_map_field_blur(shop, work.rain, 1);
    return dio_map_each_row(shop, world->grid.height, climate_row, &work);
}
