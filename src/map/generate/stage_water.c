/* Stage 4: rain, and the lakes and rivers that it fills. */
#include "map/format/components.h"
#include "map/generate/climate.h"
#include "map/generate/rivers.h"
#include "map/generate/stage.h"

static const float M3S_PER_MM_KM2 = 1000 / (365.25f * 24 * 3600); /* a millimetre a year on a square km */

static const map_interval RUNOFF_SHARE = {0.01f, 0.8f};
static const float SOAKED_MOISTURE = 2;

static const char *const NODE_KINDS[] = {"source", "confluence", "lake-inlet", "lake-outlet", "mouth"};

typedef struct waters {
    map_world *world;
    uint32_t *flooded;
    map_field depth; /* below the nearest lake's surface */
} waters;

/* Dry country loses most of its rain to the air. */
static void runoff_row(void *user, int y) {
    map_world *world = user;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        float share = map_blend(RUNOFF_SHARE, dio_minf(map_moisture(world, cell) / SOAKED_MOISTURE, 1));
        float runoff = world->rainfall.values[cell] * share * map_cell_km2(world->grid) * M3S_PER_MM_KM2;
        world->discharge.values[cell] = map_is_land(world, cell) ? runoff : 0;
    }
}

static map_water classify(const map_world *world, uint32_t cell) {
    if (!map_is_land(world, cell)) {
        return MAP_SEA;
    }
    if (world->water_level.values[cell] > world->height.values[cell]) {
        return MAP_LAKE;
    }
    return world->discharge.values[cell] >= world->preset->least_river_m3s ? MAP_RIVER : MAP_DRY;
}

static void classify_row(void *user, int y) {
    const waters *work = user;
    map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        map_water water = classify(world, cell);
        world->water[cell] = (uint8_t)water;
        world->river_width.values[cell] =
            water == MAP_RIVER ? map_river_width_m(world->discharge.values[cell]) : 0;
        work->flooded[cell] = water == MAP_LAKE;
        work->depth.values[cell] = 0;
    }
}

/* Also gives the cells around a lake their depth below it, which is negative, to place its shore. */
static void measure_lake_cell(const waters *work, uint32_t cell) {
    map_world *world = work->world;
    map_lake *lake = &world->lakes.items[world->water_ids[cell] - 1];
    lake->level_m = world->water_level.values[cell];
    lake->cells++;
    work->depth.values[cell] = lake->level_m - world->height.values[cell];
    if (work->depth.values[cell] > lake->depth_m) {
        lake->depth_m = work->depth.values[cell];
        lake->deepest_cell = cell;
    }
    for (int side = 0; side < MAP_DIRECTIONS; side += 2) {
        uint32_t bank = map_neighbor(world->grid, cell, side);
        if (bank != MAP_NO_CELL && world->water[bank] != MAP_LAKE) {
            work->depth.values[bank] = -fabsf(world->height.values[bank] - lake->level_m);
        }
    }
}

static bool find_lakes(const waters *work) {
    map_world *world = work->world;
    uint32_t count = dio_map_number_pieces(world->grid, work->flooded, world->water_ids);
    if (!dio_array_extend(&world->lakes, count)) {
        return false;
    }
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        if (world->water_ids[cell]) {
            measure_lake_cell(work, cell);
        }
    }
    map_outline_desc desc = {.grid = world->grid, .ids = world->water_ids, .shore = work->depth.values};
    return dio_map_outline(&desc, &world->lake_outlines);
}

static bool build(map_world *world, map_workshop *shop) {
    waters work = {.world = world, .depth = dio_map_field(shop, world->grid)};
    work.flooded = dio_arena_alloc_raw(&shop->arena, map_cells(world->grid), sizeof *work.flooded);
    world->discharge = map_keep_field(world, shop);
    world->river_width = map_keep_field(world, shop);
    world->water = map_keep(world, shop, 1);
    world->water_ids = map_keep(world, shop, sizeof *world->water_ids);
    return dio_map_find_climate(world, shop) &&
           dio_map_each_row(shop, world->grid.height, runoff_row, world) &&
           dio_map_flow_accumulate(shop, world->flow, world->discharge) &&
           dio_map_each_row(shop, world->grid.height, classify_row, &work) && find_lakes(&work) &&
           dio_map_trace_rivers(world);
}

static void release(map_world *world) {
    dio_array_free(&world->lakes);
    dio_map_outlines_free(&world->lake_outlines);
    dio_array_free(&world->rivers.nodes);
    dio_map_lines_free(&world->rivers.edges);
}

static size_t count_river_faults(const map_world *world) {
    return dio_map_count_river_faults(world->grid, world->height.values, world->flow.direction, world->water,
                                      world->river_width.values);
}

static size_t count_untraced(const map_world *world) {
    size_t faults = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        uint32_t id = world->water_ids[cell];
        if (world->water[cell] == MAP_RIVER) {
            faults += !id || !world->rivers.edges.lines.items[id - 1].group;
        } else if (world->water[cell] == MAP_LAKE) {
            faults += !id || world->lakes.items[id - 1].level_m != world->water_level.values[cell];
        }
    }
    return faults;
}

static void write_river_graph(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "nodes", '[');
    for (uint32_t id = 1; id <= world->rivers.nodes.count; id++) {
        const map_node *node = &world->rivers.nodes.items[id - 1];
        dio_map_json_entity(json, "river-node", id);
        dio_json_write_string(json, "kind", NODE_KINDS[node->kind]);
        dio_map_json_point(json, "point", node->point);
        dio_map_json_fixed(json, "elevationM", world->water_level.values[node->cell]);
        dio_map_json_fixed(json, "dischargeM3s", world->discharge.values[node->cell]);
        if (world->water[node->cell] == MAP_LAKE) {
            dio_map_json_whole(json, "lakeId", world->water_ids[node->cell]);
        }
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_open(json, "edges", '[');
    for (uint32_t id = 1; id <= world->rivers.edges.lines.count; id++) {
        const map_line *reach = &world->rivers.edges.lines.items[id - 1];
        dio_map_json_entity(json, "reach", id);
        dio_map_json_whole(json, "from", reach->nodes[0]);
        dio_map_json_whole(json, "to", reach->nodes[1]);
        dio_map_json_whole(json, "riverId", reach->group);
        dio_map_json_fixed(json, "lengthKm", reach->length_km);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_centerlines(const map_world *world, dio_json_writer *json) {
    const map_lines *reaches = &world->rivers.edges;
    dio_json_open(json, "centerlines", '[');
    for (uint32_t id = 1; id <= reaches->lines.count; id++) {
        const map_line *reach = &reaches->lines.items[id - 1];
        dio_map_json_entity(json, "reach", id);
        dio_map_json_whole(json, "riverId", reach->group);
        dio_map_json_fixed(json, "startWidthM", reach->width_m[0]);
        dio_map_json_fixed(json, "endWidthM", reach->width_m[1]);
        dio_json_write_string(json, "minZoomBand", dio_map_band_names[reach->band]);
        dio_map_json_points(json, "points", map_line_points(reaches, reach), reach->count);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_lakes(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "lakes", '[');
    for (uint32_t id = 1; id <= world->lakes.count; id++) {
        dio_map_json_entity(json, "lake", id);
        dio_map_json_fixed(json, "levelM", world->lakes.items[id - 1].level_m);
        dio_map_json_fixed(json, "depthM", world->lakes.items[id - 1].depth_m);
        dio_map_json_polygons(json, &world->lake_outlines, id);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_water = {
    .key = "water",
    .summary = "Blows rain over the land, and gathers it into lakes and rivers.",
    .inputs = {"heightfield"},
    .build = build,
    .release = release,
    .rules = {{"rivers-arrive", "Every river runs downhill to a lake or the sea, and never narrows.",
               count_river_faults},
              {"traced", "Every river cell is in a river, and every lake is level.", count_untraced}},
    .products = {MAP_JSON("riverGraph", "riverGraph.json", "river-graph", write_river_graph),
                 MAP_JSON("riverCenterlines", "riverCenterlines.json", "river-centerlines",
                          write_centerlines),
                 MAP_JSON("lakePolygons", "lakePolygons.json", "lake-polygons", write_lakes),
                 MAP_RASTER("waterMask", "waterMask.u8.bin", water, "0 dry, 1 sea, 2 lake, 3 river"),
                 MAP_RASTER("riverWidth", "riverWidth.f32.bin", river_width.values, "m"),
                 MAP_RASTER("temperature", "temperature.f32.bin", temperature.values, "degrees Celsius"),
                 MAP_RASTER("rainfall", "rainfall.f32.bin", rainfall.values, "mm a year")},
};
