/* Stage 10: each cell's distance to the nearest border, by the 1+JFA variant of Rong and Tan's jump flooding
 * (2007). The seeds are the points of the polygons, so the field is as smooth as they are. */
#include "map/generate/stage.h"

/* A jump of one first, and then halving: together they reach 127 cells. */
static const int JUMPS[] = {1, 64, 32, 16, 8, 4, 2, 1};
static const float NO_SEED = -1e6f;

typedef struct flood {
    map_world *world;
    map_tier_kind kind;
    map_seeds seeds;
    map_seeds next;
    int jump;
} flood;

static map_seeds seeds_at(map_seeds seeds, int cell) {
    return (map_seeds){seeds.x + cell, seeds.y + cell};
}

/* A coast is not a border. */
static void seed_row(void *user, int y) {
    const flood *work = user;
    const map_world *world = work->world;
    const uint32_t *ids = world->tiers[work->kind].ids;
    map_outline_desc desc = {.grid = world->grid, .finest = world->tiers[MAP_LOCATIONS].ids};
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        dio_vec2 seed = {NO_SEED, NO_SEED};
        float nearest = 1;
        for (int side = 0; side < MAP_DIRECTIONS && ids[cell]; side += 2) {
            uint32_t next = map_cell(world->grid, x + MAP_STEP_X[side], y + MAP_STEP_Y[side]);
            if (next != MAP_NO_CELL && ids[next] && ids[next] != ids[cell]) {
                float t = dio_map_outline_crossing(&desc, cell, next);
                seed = t < nearest ? (dio_vec2){x + MAP_STEP_X[side] * t, y + MAP_STEP_Y[side] * t} : seed;
                nearest = dio_minf(t, nearest);
            }
        }
        work->seeds.x[cell] = seed.x;
        work->seeds.y[cell] = seed.y;
    }
}

static void jump_row(void *user, int y) {
    const flood *work = user;
    map_grid grid = work->world->grid;
    map_seeds best = seeds_at(work->next, y * grid.width);
    memcpy(best.x, work->seeds.x + y * grid.width, (size_t)grid.width * sizeof(float));
    memcpy(best.y, work->seeds.y + y * grid.width, (size_t)grid.width * sizeof(float));
    for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
        int row = y + MAP_STEP_Y[direction] * work->jump;
        int shift = MAP_STEP_X[direction] * work->jump;
        if (row < 0 || row >= grid.height) {
            continue;
        }
        /* The last four columns go again, for those that whole vectors leave over. */
        int first = DIO_MAX(-shift, 0);
        int count = grid.width - DIO_MAX(shift, -shift);
        int tail = first + count - MAP_LANES;
        map_seeds offered = seeds_at(work->seeds, row * grid.width + first + shift);
        dio_map_jump_row(seeds_at(best, first), offered, first, y, count / MAP_LANES * MAP_LANES);
        dio_map_jump_row(seeds_at(best, tail), seeds_at(offered, tail - first), tail, y, MAP_LANES);
    }
}

/* Of the two provinces that meet at a seed, the one that is not `own`. */
static uint32_t province_across(const map_world *world, dio_vec2 seed, uint32_t own) {
    const uint32_t *ids = world->tiers[MAP_PROVINCES].ids;
    uint32_t first = ids[map_nearest_cell(world->grid, (int)seed.x, (int)seed.y)];
    return first != own ? first : ids[map_nearest_cell(world->grid, (int)ceilf(seed.x), (int)ceilf(seed.y))];
}

static void measure_row(void *user, int y) {
    const flood *work = user;
    map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        dio_vec2 seed = {work->seeds.x[cell], work->seeds.y[cell]};
        float distance = map_distance(seed, (dio_vec2){x, y});
        uint8_t *texel = world->border_sdf + 4 * cell;
        world->border_distance[work->kind].values[cell] = distance;
        texel[work->kind == MAP_LOCATIONS] = map_border_byte(distance);
        if (work->kind == MAP_PROVINCES) {
            uint32_t across =
                seed.x == NO_SEED ? 0 : province_across(world, seed, world->tiers[MAP_PROVINCES].ids[cell]);
            texel[2] = (uint8_t)across;
            texel[3] = (uint8_t)(across >> 8);
        }
    }
}

static map_seeds make_seeds(map_workshop *shop, map_grid grid) {
    float *x = dio_map_field(shop, grid).values;
    return (map_seeds){x, dio_map_field(shop, grid).values};
}

static bool build(map_world *world, map_workshop *shop) {
    flood work = {.world = world, .seeds = make_seeds(shop, world->grid)};
    work.next = make_seeds(shop, world->grid);
    world->border_sdf = map_keep(world, shop, 4);
    for (work.kind = MAP_LOCATIONS; work.kind <= MAP_PROVINCES; work.kind++) {
        world->border_distance[work.kind] = map_keep_field(world, shop);
        dio_map_each_row(shop, world->grid.height, seed_row, &work);
        for (size_t pass = 0; pass < DIO_COUNT(JUMPS); pass++) {
            work.jump = JUMPS[pass];
            dio_map_each_row(shop, world->grid.height, jump_row, &work);
            map_seeds older = work.seeds;
            work.seeds = work.next;
            work.next = older;
        }
        dio_map_each_row(shop, world->grid.height, measure_row, &work);
    }
    return !shop->arena.failed;
}

/* A distance changes by at most one from a cell to the next, and is below one beside a border. Jump flooding
 * is not exact, so some slack is allowed. */
static size_t count_distance_faults(const map_world *world) {
    const float STEEPEST = 2;
    const float STORED_CELLS = 16;
    size_t faults = 0;
    for (int kind = MAP_LOCATIONS; kind <= MAP_PROVINCES; kind++) {
        const uint32_t *ids = world->tiers[kind].ids;
        const float *distance = world->border_distance[kind].values;
        for (uint32_t a = 0, b = (uint32_t)world->grid.width; b < map_cells(world->grid); a++, b++) {
            bool border = ids[a] && ids[b] && ids[a] != ids[b];
            faults += border && dio_maxf(distance[a], distance[b]) > 1;
            faults += distance[a] < STORED_CELLS && fabsf(distance[a] - distance[b]) > STEEPEST;
        }
    }
    return faults;
}

const map_stage dio_map_stage_borders = {
    .key = "borders-sdf",
    .summary = "Jump-floods the distance to the borders of provinces and Locations.",
    .inputs = {"political"},
    .build = build,
    .rules = {{"is-distance", "The field is small beside borders and has no jumps.", count_distance_faults}},
    .products = {MAP_RASTER("borderSdf", "borderSdf.rgba8.bin", border_sdf,
                            "R, G: 16ths of a cell to a province's and a Location's border; B + 256 A: the "
                            "province across it")},
};
