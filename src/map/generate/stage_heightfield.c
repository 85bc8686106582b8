/* Stage 3: the ridge graph becomes uplift, rivers carve it, and ice and subsidence leave hollows for lakes.
 */
#include "map/format/components.h"
#include "map/generate/erosion.h"
#include "map/generate/stage.h"

enum {
    SKETCH_DIVISOR = 4,
    LEAST_LAKE_CELLS = 9
};

/* Uplift is 1 on the highest ranges. Wavelengths are in multiples of the preset's range radius. */
static const float PLAIN_UPLIFT = 0.014f;
static const float HILL_UPLIFT = 0.13f;
static const float HILL_WAVELENGTH = 2.6f;
static const map_interval HILLY_NOISE = {-0.25f, 0.9f};
static const map_interval FOOTHILLS = {-0.25f, 0.6f};
static const float BEND_WAVELENGTH = 1.5f;
static const float BEND_REACH = 0.42f;
static const float GRAIN_WAVELENGTH =
    0.6f; /* of the harder and softer rock that splits ranges into massifs */
static const map_interval GRAIN_UPLIFT = {0.25f, 1.3f};
static const map_interval BASIN_RIM = {0, 0.6f};
static const float BASIN_CALM = 0.8f;
static const float RIM_UPLIFT = 0.09f; /* keeps rivers from running along the edge of a slice */
static const map_interval RIM_CELLS = {14, 0};

static const float ICE_WAVELENGTH_CELLS = 34;
static const map_interval GLACIER_NOISE = {0.3f, 0.55f};
static const map_interval GLACIER_CATCHMENT_CELLS = {40, 200};
static const map_interval GLACIER_UPLIFT = {0.04f, 0.12f};
static const map_interval ICE_SHEET_KM_NORTH = {65, 650}; /* of the map's middle */
static const float GOUGE = 3.4f;                          /* before it is blurred across the valley */
static const float DEEPEST_GOUGE = 0.8f;                  /* as a share of the height */
static const float SUBSIDENCE = 0.9f;
static const map_interval LAKE_BOWL = {0.4f, 1.1f};
static const float SHORE_WAVELENGTH = 0.4f;
static const float SHORE_FRAY = 0.4f;

static const map_interval SLOPE_SHELVES = {1, 6}; /* where the seabed falls from the shelf to the abyss */
static const float SHELF_DEPTH_M = 130;
static const float ABYSS_DEPTH_M = 3200;
static const float SHELF_SPANS = 0.022f;

static const float LEAST_LAND_M = 0.002f;
static const float LEAST_LAKE_DEPTH_M = 2;

typedef struct terrain {
    map_world *world;
    map_field ranges;
    map_field basins;
    map_field hills;
    map_field grain;
    map_field uplift;
    map_field eroded;
    map_field scour; /* the share of its height that the ground loses */
    float height_scale;
    uint32_t *flooded;
} terrain;

static map_field stroke_and_warp(const map_world *world, map_workshop *shop, const map_stroke *strokes,
                                 uint32_t count, const char *purpose) {
    float radius_km = world->preset->range_radius_km;
    map_field drawn =
        dio_map_field_strokes(shop, map_coarsen(world->grid, SKETCH_DIVISOR), strokes, count, 0);
    map_noise bend = {map_seed(world, purpose), BEND_WAVELENGTH * radius_km, 4, 0.55f, false};
    return dio_map_field_warp(shop, drawn, world->grid, bend, BEND_REACH * radius_km);
}

static map_field draw_ranges(const map_world *world, map_workshop *shop) {
    map_stroke *strokes = dio_arena_new(&shop->arena, map_stroke, world->ridge_nodes.count);
    for (uint32_t i = 0; strokes && i < world->ridge_nodes.count; i++) {
        const map_ridge_node *node = &world->ridge_nodes.items[i];
        const map_ridge_node *other = node->previous ? &world->ridge_nodes.items[node->previous - 1] : node;
        strokes[i] = (map_stroke){
            {node->point, other->point}, {node->radius_km, other->radius_km}, {node->uplift, other->uplift}};
    }
    return stroke_and_warp(world, shop, strokes, world->ridge_nodes.count, "ranges");
}

static map_field draw_basins(const map_world *world, map_workshop *shop, bool lakes_only) {
    map_stroke *strokes = dio_arena_new(&shop->arena, map_stroke, world->basins.count);
    uint32_t count = 0;
    dio_array_each (basin, &world->basins) {
        if (strokes && (basin->holds_lake || !lakes_only)) {
            strokes[count++] = basin->shape;
        }
    }
    return stroke_and_warp(world, shop, strokes, count, "basins");
}

static void uplift_row(void *user, int y) {
    const terrain *work = user;
    const map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        int from_edge =
            DIO_MIN(DIO_MIN(x, world->grid.width - 1 - x), DIO_MIN(y, world->grid.height - 1 - y));
        float rim = RIM_UPLIFT * map_fade(RIM_CELLS, (float)from_edge);
        float range = dio_maxf(work->ranges.values[cell], 0);
        float hills = map_fade(HILLY_NOISE, work->hills.values[cell] + range);
        float lowland = (PLAIN_UPLIFT + HILL_UPLIFT * hills * hills) *
                        (1 - BASIN_CALM * map_fade(BASIN_RIM, work->basins.values[cell]));
        float grain = map_blend(GRAIN_UPLIFT, dio_clamp((1 + work->grain.values[cell]) / 1.75f, 0, 1));
        work->uplift.values[cell] = (rim + lowland + range * map_fade(FOOTHILLS, range)) * grain;
    }
}

static void find_uplift(terrain *work, map_workshop *shop) {
    const map_world *world = work->world;
    map_grid grid = world->grid;
    float radius_km = world->preset->range_radius_km;
    map_noise grain = {map_seed(world, "grain"), GRAIN_WAVELENGTH * radius_km, 3, 0.6f, true};
    work->ranges = draw_ranges(world, shop);
    work->basins = draw_basins(world, shop, false);
    work->hills = dio_map_field_noise(
        shop, grid, (map_noise){map_seed(world, "hills"), HILL_WAVELENGTH * radius_km, 4, 0.55f});
    work->grain = dio_map_field_noise(shop, grid, grain);
    work->uplift = dio_map_field(shop, grid);
    dio_map_each_row(shop, grid.height, uplift_row, work);
}

/* Glaciers gouge stretches of the larger valleys near high ground and in the north. */
static void gouge_row(void *user, int y) {
    const terrain *work = user;
    const map_world *world = work->world;
    float ice_sheet = map_fade(ICE_SHEET_KM_NORTH, world->preset->size_km.y / 2 - y * world->grid.cell_km.y);
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        float cells_drained = world->flow_area.values[cell] / map_cell_km2(world->grid);
        float valley = map_fade(GLACIER_CATCHMENT_CELLS, cells_drained);
        float icy = map_fade(GLACIER_UPLIFT, work->uplift.values[cell]) + ice_sheet;
        float stretch = map_fade(GLACIER_NOISE, work->grain.values[cell]);
        work->scour.values[cell] = GOUGE * valley * icy * stretch;
    }
}

static void sink_row(void *user, int y) {
    const terrain *work = user;
    map_world *world = work->world;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        float subsidence = SUBSIDENCE * map_fade(LAKE_BOWL, work->basins.values[cell] *
                                                                (1 + SHORE_FRAY * work->hills.values[cell]));
        float kept = (1 - dio_minf(work->scour.values[cell], DEEPEST_GOUGE)) * (1 - subsidence);
        float height = dio_maxf(work->eroded.values[cell] * work->height_scale * kept, LEAST_LAND_M);
        world->height.values[cell] = map_is_land(world, (uint32_t)cell) ? height : 0;
        world->water_level.values[cell] = world->height.values[cell];
        world->sediment.values[cell] *= work->height_scale;
    }
}

static void make_hollows(terrain *work, map_workshop *shop) {
    map_world *world = work->world;
    map_grid grid = world->grid;
    float highest = 0;
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        highest = dio_maxf(highest, work->eroded.values[cell]);
    }
    work->height_scale = world->preset->peak_m / highest;
    work->grain = dio_map_field_noise(
        shop, grid,
        (map_noise){map_seed(world, "ice"), ICE_WAVELENGTH_CELLS * grid.cell_km.x, 2, 0.4f, false});
    work->scour = dio_map_field(shop, grid);
    dio_map_flow_area(shop, world->flow, world->flow_area);
    dio_map_each_row(shop, grid.height, gouge_row, work);
    work->scour = dio_map_field_blur(shop, work->scour, 1);
    work->basins = draw_basins(world, shop, true);
    work->hills = dio_map_field_noise(
        shop, grid,
        map_noise_for(world, "shores", grid, SHORE_WAVELENGTH * world->preset->range_radius_km, 0.68f));
    dio_map_each_row(shop, grid.height, sink_row, work);
}

static void mark_flooded_row(void *user, int y) {
    const terrain *work = user;
    const map_world *world = work->world;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        work->flooded[cell] = world->water_level.values[cell] > world->height.values[cell];
    }
}

/* Hollows too small or shallow to be lakes fill with sediment. */
static bool silt_up_ponds(terrain *work, map_workshop *shop) {
    map_world *world = work->world;
    uint32_t cells = map_cells(world->grid);
    uint32_t *ponds = dio_arena_alloc_raw(&shop->arena, cells, sizeof *ponds);
    work->flooded = dio_arena_alloc_raw(&shop->arena, cells, sizeof *work->flooded);
    if (!dio_map_each_row(shop, world->grid.height, mark_flooded_row, work)) {
        return false;
    }
    uint32_t count = dio_map_number_pieces(world->grid, work->flooded, ponds);
    uint32_t *deep_cells = dio_arena_new(&shop->arena, uint32_t, count + 1);
    if (!deep_cells) {
        return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (world->water_level.values[cell] - world->height.values[cell] > LEAST_LAKE_DEPTH_M) {
            deep_cells[ponds[cell]]++;
        }
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (ponds[cell] && deep_cells[ponds[cell]] < LEAST_LAKE_CELLS) {
            world->sediment.values[cell] += world->water_level.values[cell] - world->height.values[cell];
            world->height.values[cell] = world->water_level.values[cell];
        }
    }
    return true;
}

/* A shelf, and then the slope down to the abyss. */
static void seabed_row(void *user, int y) {
    map_world *world = user;
    float shelf_km = SHELF_SPANS * world->preset->size_km.y * world->preset->landmass_span;
    for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
        float out = -world->landness.values[cell] / shelf_km;
        if (out > 0) {
            world->height.values[cell] = -(SHELF_DEPTH_M * dio_minf(out, 1) +
                                           (ABYSS_DEPTH_M - SHELF_DEPTH_M) * map_fade(SLOPE_SHELVES, out));
        }
    }
}

static void slope_row(void *user, int y) {
    map_world *world = user;
    map_row_copies copies;
    float east[MAP_MAX_WIDTH];
    float south[MAP_MAX_WIDTH];
    dio_map_normal_row(dio_map_rows_around(world->height, y, NULL, &copies), world->grid.cell_km, east, south,
                       world->grid.width);
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        float level = east[x] * east[x] + south[x] * south[x];
        world->slope.values[cell] = sqrtf(level / (1 - level));
        world->normal[2 * cell] = (uint16_t)((east[x] + 1) * (UINT16_MAX / 2.0f) + 0.5f);
        world->normal[2 * cell + 1] = (uint16_t)((south[x] + 1) * (UINT16_MAX / 2.0f) + 0.5f);
    }
}

static bool build(map_world *world, map_workshop *shop) {
    terrain work = {.world = world};
    world->height = map_keep_field(world, shop);
    world->water_level = map_keep_field(world, shop);
    world->slope = map_keep_field(world, shop);
    world->sediment = map_keep_field(world, shop);
    world->flow_area = map_keep_field(world, shop);
    world->normal = map_keep(world, shop, 2 * sizeof *world->normal);
    world->flow.grid = world->grid;
    world->flow.direction = map_keep(world, shop, 1);
    world->flow.donors = map_keep(world, shop, 1);
    find_uplift(&work, shop);
    work.eroded = dio_map_erode(world, shop, work.uplift, world->flow);
    if (!dio_map_deposit(shop, world->flow, work.uplift, work.eroded, world->sediment)) {
        return false;
    }
    make_hollows(&work, shop);
    return dio_map_flow_flood(shop, world->flow, world->water_level, map_seed(world, "rivers")) &&
           dio_map_flow_area(shop, world->flow, world->flow_area) && silt_up_ponds(&work, shop) &&
           dio_map_each_row(shop, world->grid.height, seabed_row, world) &&
           dio_map_each_row(shop, world->grid.height, slope_row, world);
}

static size_t count_undrained(const map_world *world) {
    return dio_map_count_undrained(world->grid, world->height.values, world->flow.direction);
}

static size_t count_wrong_heights(const map_world *world) {
    size_t wrong = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        float height = world->height.values[cell];
        wrong += !isfinite(height) || (height > 0) != map_is_land(world, cell);
    }
    return wrong;
}

const map_stage dio_map_stage_heightfield = {
    .key = "heightfield",
    .summary = "Raises the ranges, erodes them by stream power, lays down sediment and resolves depressions.",
    .inputs = {"continent", "geography-graph"},
    .build = build,
    .rules = {{"drains", "Water flows from every land cell to the sea.", count_undrained},
              {"keeps-coast", "Heights are finite, and positive on land alone.", count_wrong_heights}},
    .products = {MAP_RASTER("height", "height.f32.bin", height.values, "m"),
                 MAP_RASTER("slope", "slope.f32.bin", slope.values, "rise over run"),
                 MAP_RASTER("normal", "normal.rg16.bin", normal, "east and south parts, from -1 to 1"),
                 MAP_RASTER("sediment", "sediment.f32.bin", sediment.values, "m"),
                 MAP_RASTER("flowAccumulation", "flowAccumulation.f32.bin", flow_area.values, "km2"),
                 MAP_RASTER("flowDirection", "flowDirection.u8.bin", flow.direction,
                            "eighths of a turn clockwise from east; 8 at sea")},
};
