/* The stream-power law, dh/dt = U - K sqrt(A) S, for uplift U, drainage area A and slope S. A step is
 * implicit, after Braun and Willett (2013): going upstream, a cell's receiver already has its new height, so
 *
 *     h' = (h + U dt + F h'_receiver) / (1 + F),   where F = K dt sqrt(A) / distance,
 *
 * which is stable for any dt. Most steps run on coarse grids, where the large rivers find their courses
 * cheaply. Each finer grid starts from the one before, and adds the tributaries. */
#include "map/generate/erosion.h"

static const struct {
    int divisor;
    int steps;
} SCHEDULE[] = {{8, 24}, {4, 20}, {2, 16}, {1, 16}};

static const float RISE_PER_STEP_M = 170;    /* U dt at full uplift */
static const float ERODIBILITY = 0.3f;       /* K dt */
static const float STEEPEST_M_PER_KM = 620;  /* beyond this, slopes slide */
static const float LEAST_FALL_M = 0.004f;    /* keeps every cell above its receiver */
static const float CREEP = 0.07f;            /* the share of a cell's curvature smoothed away in a step */
static const float FIRST_RELIEF_M = 500;     /* of the noise that decides where the great rivers go */
static const float FIRST_MOUNTAINS_M = 2200; /* at full uplift */
static const float REFINED_RELIEF_M = 420;   /* of the noise added to each finer grid, at full uplift */

static const float MEANDER_WAVELENGTH_CELLS = 6;
static const float MEANDER_REACH_CELLS = 2.4f;

static const float FLOODPLAIN_M_PER_KM = 0.25f;
static const float DEPOSIT_M = 1.1f; /* for each square root of load over capacity */
static const float DEEPEST_DEPOSIT_M = 45;

typedef struct landscape {
    map_flow flow;
    map_field landness;
    map_field uplift;
    map_field noise;
    map_field area;
    map_field height;
    map_field next; /* the heights being made, or the sediment */
    float step_km[MAP_DIRECTIONS];
    float inland_km; /* how far from the coast the first slope reaches its height */
} landscape;

static void start_row(void *user, int y) {
    const landscape *land = user;
    for (int cell = y * land->flow.grid.width; cell < (y + 1) * land->flow.grid.width; cell++) {
        float landness = land->landness.values[cell];
        float lowland = 0.6f + 0.5f * dio_minf(landness / land->inland_km, 1) + land->noise.values[cell];
        float height =
            FIRST_RELIEF_M * dio_maxf(lowland, 0.01f) + FIRST_MOUNTAINS_M * land->uplift.values[cell];
        land->height.values[cell] = landness > 0 ? height : 0;
    }
}

static void refine_row(void *user, int y) {
    const landscape *land = user;
    for (int cell = y * land->flow.grid.width; cell < (y + 1) * land->flow.grid.width; cell++) {
        float bump = land->noise.values[cell] * land->uplift.values[cell] * REFINED_RELIEF_M;
        float height = dio_maxf(land->height.values[cell] + bump, LEAST_FALL_M);
        land->height.values[cell] = land->landness.values[cell] > 0 ? height : 0;
    }
}

/* Uplift, and the creep of soil down hillsides. */
static void lift_row(void *user, int y) {
    const landscape *land = user;
    int width = land->flow.grid.width;
    map_row_copies copies;
    map_rows rows = dio_map_rows_around(land->height, y, NULL, &copies);
    for (int x = 0; x < width; x++) {
        float around = (rows.north[x] + rows.south[x] + rows.middle[x - 1] + rows.middle[x + 1]) / 4;
        float lifted =
            dio_lerp(rows.middle[x], around, CREEP) + land->uplift.values[y * width + x] * RISE_PER_STEP_M;
        land->next.values[y * width + x] = rows.middle[x] > 0 ? lifted : 0;
    }
}

static void incise_basin(void *user, uint32_t outlet) {
    const landscape *land = user;
    const map_flow *flow = &land->flow;
    float *height = land->next.values;
    for (uint32_t cell = outlet; (cell = map_next_upstream(flow, cell)) != outlet;) {
        float distance = land->step_km[flow->direction[cell]];
        float below = height[map_receiver(flow, cell)];
        float power = ERODIBILITY * sqrtf(land->area.values[cell]) / distance;
        float fall = (height[cell] - below) / (1 + power);
        height[cell] = below + dio_clamp(fall, LEAST_FALL_M, STEEPEST_M_PER_KM * distance);
    }
}

static void measure_steps(landscape *land) {
    for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
        land->step_km[direction] = map_step_km(land->flow.grid, direction);
    }
}

static void run_steps(map_workshop *shop, landscape *land, int steps, uint32_t seed) {
    measure_steps(land);
    dio_map_flow_flood(shop, land->flow, land->height, seed);
    for (int step = 0; step < steps; step++) {
        dio_map_flow_area(shop, land->flow, land->area);
        dio_map_each_row(shop, land->flow.grid.height, lift_row, land);
        dio_map_each_basin(shop, land->flow, incise_basin, land);
        map_field older = land->height;
        land->height = land->next;
        land->next = older;
        dio_map_flow_route(shop, land->flow, land->height, seed);
    }
}

/* Bending the coarse valleys as they are enlarged turns their straight stretches into meanders. */
static map_field refine_height(map_workshop *shop, map_field coarse, map_grid grid, uint32_t seed) {
    map_noise bend = {~seed, MEANDER_WAVELENGTH_CELLS * grid.cell_km.x, 1, 1, false};
    return dio_map_field_warp(shop, coarse, grid, bend, MEANDER_REACH_CELLS * grid.cell_km.x);
}

map_field dio_map_erode(const map_world *world, map_workshop *shop, map_field uplift, map_flow flow) {
    float span_km = world->preset->size_km.y * world->preset->landmass_span;
    landscape land = {.inland_km = 0.15f * span_km};
    for (size_t level = 0; level < DIO_COUNT(SCHEDULE); level++) {
        map_grid grid = map_coarsen(world->grid, SCHEDULE[level].divisor);
        map_noise noise = level == 0 ? map_noise_for(world, "lowlands", grid, 0.2f * span_km, 0.6f)
                                     : map_noise_for(world, "gullies", grid, 4.5f * grid.cell_km.x, 0.8f);
        noise.seed += (uint32_t)level;
        land.flow = SCHEDULE[level].divisor == 1 ? flow : dio_map_flow(shop, grid);
        land.landness = dio_map_field_resample(shop, world->landness, grid);
        land.uplift = dio_map_field_resample(shop, uplift, grid);
        land.noise = dio_map_field_noise(shop, grid, noise);
        land.height =
            level == 0 ? dio_map_field(shop, grid) : refine_height(shop, land.height, grid, noise.seed);
        land.next = dio_map_field(shop, grid);
        land.area = dio_map_field(shop, grid);
        dio_map_each_row(shop, grid.height, level == 0 ? start_row : refine_row, &land);
        run_steps(shop, &land, SCHEDULE[level].steps, noise.seed);
    }
    return land.height;
}

/* In a settled landscape each cell sheds what uplift gives it, so a river's load is the uplift upstream. What
 * it can carry grows with its flow and its slope. Ground beside a raised bed is buried up to a floodplain. */
static void deposit_basin(void *user, uint32_t outlet) {
    const landscape *land = user;
    const map_flow *flow = &land->flow;
    float *height = land->height.values;
    float *sediment = land->next.values;
    for (uint32_t cell = outlet; (cell = map_next_upstream(flow, cell)) != outlet;) {
        uint32_t receiver = map_receiver(flow, cell);
        float distance = land->step_km[flow->direction[cell]];
        float bedrock_fall = dio_maxf(height[cell] - (height[receiver] - sediment[receiver]), 0);
        float root_area = sqrtf(land->area.values[cell]);
        float load = land->uplift.values[cell] * map_cell_km2(flow->grid);
        float capacity = root_area * (bedrock_fall / distance + 1) / MAP_METRES_PER_KM;
        float bed = dio_minf(DEPOSIT_M * sqrtf(load / capacity), DEEPEST_DEPOSIT_M);
        bed = dio_minf(bed, sediment[receiver] + bedrock_fall / 2); /* thins to nothing at the coast */
        float plain = height[receiver] + dio_maxf(FLOODPLAIN_M_PER_KM * distance / root_area, LEAST_FALL_M);
        float surface = dio_maxf(height[cell] + bed, plain);
        sediment[cell] = surface - height[cell];
        height[cell] = surface;
    }
}

static void clear_row(void *user, int y) {
    const map_field *field = user;
    memset(field->values + y * field->grid.width, 0, (size_t)field->grid.width * sizeof(float));
}

bool dio_map_deposit(map_workshop *shop, map_flow flow, map_field uplift, map_field height,
                     map_field sediment) {
    landscape land = {.flow = flow, .height = height, .next = sediment};
    land.uplift = dio_map_field_copy(shop, uplift);
    land.area = dio_map_field(shop, flow.grid);
    measure_steps(&land);
    return dio_map_each_row(shop, flow.grid.height, clear_row, &sediment) &&
           dio_map_flow_area(shop, flow, land.area) && dio_map_flow_accumulate(shop, flow, land.uplift) &&
           dio_map_each_basin(shop, flow, deposit_basin, &land);
}
