/* Locations spread from seeds as wave fronts, by Sethian's fast marching, which has no favourite direction.
 * Fronts crawl across rivers and crests, so that is where they tend to meet. */
#include "map/generate/locations.h"

#include "map/generate/queue.h"

/* Crossing times are in multiples of a Location's radius. */
static const float RIVER_DELAY = 1.1f;
static const float GREAT_RIVER_DELAY = 2.2f;
static const float CREST_DELAY = 0.55f;
static const float LAKE_SLOWNESS = 4;
static const float LEAST_ISLAND_SHARE = 0.3f;         /* of a Location's mean area, to have one of its own */
static const map_interval GREAT_RIVER_SIZE = {1, 20}; /* in multiples of a river's least flow */
static const map_interval GOING = {0.35f, 2};         /* the root of open ground's slowness, set by noise */
static const float GOING_WAVELENGTH_KM = 15;

static const float FIRST_SPACING_RADII = 1.45f;
static const float SPACING_KEPT = 0.93f; /* after each round of darts */
static const float BARREN_SPACING = 1.35f;

typedef struct cresting {
    const map_world *world;
    map_field crests;
} cresting;

/* A crest has next to nothing draining through it, and stands above its surroundings. */
static void crest_row(void *user, int y) {
    const float LOW_M = 4;
    const float HIGH_M = 130;
    const cresting *work = user;
    const map_world *world = work->world;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        float above = world->water_level.values[cell] - work->crests.values[cell];
        float drained = world->flow_area.values[cell] / map_cell_km2(world->grid);
        work->crests.values[cell] =
            sqrtf(dio_clamp((above - LOW_M) / HIGH_M, 0, 1)) * dio_smoothstep(4, 1, drained);
    }
}

map_field dio_map_find_crests(const map_world *world, map_workshop *shop) {
    cresting work = {world, dio_map_field_blur(shop, world->water_level, 5)};
    dio_map_each_row(shop, world->grid.height, crest_row, &work);
    return work.crests;
}

typedef struct growth {
    map_world *world;
    uint32_t *ids;
    uint32_t *seeds; /* by id */
    uint32_t seed_count;
    float radius_cells;
    map_field crests;
    map_field slowness;
    map_field arrival;
    uint8_t *settled;
} growth;

static void slowness_row(void *user, int y) {
    const growth *work = user;
    const map_world *world = work->world;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        float noise = dio_clamp(1 + work->slowness.values[cell], GOING.from, GOING.to);
        float delay = CREST_DELAY * work->crests.values[cell];
        if (world->water[cell] == MAP_RIVER) {
            float size = world->discharge.values[cell] / world->preset->least_river_m3s;
            delay = dio_lerp(RIVER_DELAY, GREAT_RIVER_DELAY, map_fade(GREAT_RIVER_SIZE, size));
        }
        work->slowness.values[cell] =
            world->water[cell] == MAP_LAKE ? LAKE_SLOWNESS : noise * noise + delay * work->radius_cells;
        work->arrival.values[cell] = HUGE_VALF;
        work->ids[cell] = 0;
    }
}

static void plant(growth *work, uint32_t cell) {
    work->seeds[++work->seed_count] = cell;
    work->ids[cell] = work->seed_count;
}

static bool has_room(const growth *work, uint32_t cell, float spacing_cells) {
    map_grid grid = work->world->grid;
    int column = map_column(grid, cell);
    int row = map_row(grid, cell);
    for (int y = -(int)spacing_cells; y <= (int)spacing_cells; y++) {
        int reach = (int)sqrtf(spacing_cells * spacing_cells - (float)(y * y));
        const uint32_t *first = work->ids + map_nearest_cell(grid, column - reach, row + y);
        const uint32_t *last = work->ids + map_nearest_cell(grid, column + reach, row + y);
        uint32_t found = 0;
        for (const uint32_t *id = first; id <= last; id++) {
            found |= *id;
        }
        if (found) {
            return false;
        }
    }
    return true;
}

typedef struct island {
    uint32_t cells;
    uint32_t heart; /* its dry cell farthest from the sea */
    uint32_t owner; /* of an islet */
    bool seeded;
} island;

static void plant_islands(growth *work, island *islands) {
    const map_world *world = work->world;
    uint32_t land_cells = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        island *isle = &islands[world->landmass_ids[cell]];
        bool inland = world->water[cell] == MAP_DRY &&
                      world->landness.values[cell] > world->landness.values[isle->heart];
        isle->heart = isle->cells++ == 0 || inland ? cell : isle->heart;
        land_cells += world->landmass_ids[cell] != 0;
    }
    float mean_cells = (float)land_cells / (float)world->preset->locations;
    work->radius_cells = sqrtf(mean_cells / DIO_PI);
    for (uint32_t id = 1; id <= world->landmass_count; id++) {
        if ((float)islands[id].cells >= LEAST_ISLAND_SHARE * mean_cells &&
            work->seed_count < world->preset->locations) {
            islands[id].seeded = true;
            plant(work, islands[id].heart);
        }
    }
}

/* Throws darts, and accepts closer ones as misses mount up. Good land is divided more finely. */
static void plant_mainlands(growth *work, const island *islands) {
    const map_world *world = work->world;
    dio_splitmix random = map_random(world, "locations");
    uint32_t darts_per_round = 6 * world->preset->locations + 200;
    float spacing_cells = FIRST_SPACING_RADII * work->radius_cells;
    for (uint32_t darts = 1; work->seed_count < world->preset->locations; darts++) {
        spacing_cells *= darts % darts_per_round == 0 ? SPACING_KEPT : 1;
        uint32_t cell = dio_splitmix_below(&random, map_cells(world->grid));
        if (world->water[cell] == MAP_DRY && islands[world->landmass_ids[cell]].seeded &&
            has_room(work, cell,
                     spacing_cells * dio_lerp(BARREN_SPACING, 1, world->fertility.values[cell]))) {
            plant(work, cell);
        }
    }
}

/* The earliest that the front of `id` has reached the cells on either side of `cell`, along one axis. */
static float earliest_beside(const growth *work, uint32_t cell, int side, uint32_t id) {
    float earliest = HUGE_VALF;
    for (; side < MAP_DIRECTIONS; side += MAP_DIRECTIONS / 2) {
        uint32_t next = map_neighbor(work->world->grid, cell, side);
        if (next != MAP_NO_CELL && work->settled[next] && work->ids[next] == id) {
            earliest = dio_minf(earliest, work->arrival.values[next]);
        }
    }
    return earliest;
}

/* Solves (t - a)^2 + (t - b)^2 = slowness^2, or uses the earlier axis alone if the other is too late. */
static float arrival_at(const growth *work, uint32_t cell, uint32_t id) {
    float a = earliest_beside(work, cell, 0, id);
    float b = earliest_beside(work, cell, 2, id);
    float slowness = work->slowness.values[cell];
    if (fabsf(a - b) >= slowness) {
        return dio_minf(a, b) + slowness;
    }
    return (a + b + sqrtf(2 * slowness * slowness - (a - b) * (a - b))) / 2;
}

static bool march(growth *work) {
    const map_world *world = work->world;
    map_queue queue = {0};
    for (uint32_t id = 1; id <= work->seed_count; id++) {
        work->arrival.values[work->seeds[id]] = 0;
        work->ids[work->seeds[id]] = id;
        map_queue_push(&queue, 0, work->seeds[id]);
    }
    for (uint32_t cell; map_queue_pop(&queue, &cell);) {
        if (work->settled[cell]) {
            continue;
        }
        work->settled[cell] = true;
        for (int side = 0; side < MAP_DIRECTIONS; side += 2) {
            uint32_t next = map_neighbor(world->grid, cell, side);
            if (next == MAP_NO_CELL || work->settled[next] || world->water[next] == MAP_SEA) {
                continue;
            }
            float arrival = arrival_at(work, next, work->ids[cell]);
            if (arrival < work->arrival.values[next]) {
                work->arrival.values[next] = arrival;
                work->ids[next] = work->ids[cell];
                map_queue_push(&queue, arrival, next);
            }
        }
    }
    return map_queue_finish(&queue);
}

static uint32_t nearest_seed(const growth *work, uint32_t cell) {
    map_grid grid = work->world->grid;
    uint32_t nearest = 0;
    float least_km = HUGE_VALF;
    for (uint32_t id = 1; id <= work->seed_count; id++) {
        float km = map_distance(map_cell_center(grid, cell), map_cell_center(grid, work->seeds[id]));
        nearest = km < least_km ? id : nearest;
        least_km = dio_minf(km, least_km);
    }
    return nearest;
}

static void adopt_islets(const growth *work, island *islands) {
    const map_world *world = work->world;
    for (uint32_t id = 1; id <= world->landmass_count; id++) {
        islands[id].owner = islands[id].seeded ? 0 : nearest_seed(work, islands[id].heart);
    }
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        work->ids[cell] += islands[world->landmass_ids[cell]].owner;
    }
}

bool dio_map_grow_locations(map_world *world, map_workshop *shop, map_field crests) {
    map_grid grid = world->grid;
    map_tier *tier = &world->tiers[MAP_LOCATIONS];
    growth work = {.world = world, .ids = tier->ids, .crests = crests, .arrival = dio_map_field(shop, grid)};
    work.seeds = dio_arena_new(&shop->arena, uint32_t, tier->count + 1);
    work.settled = dio_arena_new(&shop->arena, uint8_t, map_cells(grid));
    work.slowness =
        dio_map_field_noise(shop, grid, map_noise_for(world, "marches", grid, GOING_WAVELENGTH_KM, 0.75f));
    island *islands = dio_arena_new(&shop->arena, island, world->landmass_count + 1);
    if (shop->arena.failed) {
        return false;
    }
    memset(work.ids, 0, map_cells(grid) * sizeof *work.ids);
    plant_islands(&work, islands);
    plant_mainlands(&work, islands);
    dio_map_each_row(shop, grid.height, slowness_row, &work);
    if (!march(&work)) {
        return false;
    }
    adopt_islets(&work, islands);
    for (uint32_t id = 1; id <= tier->count; id++) {
        tier->regions[id].seat = work.seeds[id];
    }
    return true;
}
