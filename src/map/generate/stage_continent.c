/* Stage 1: what is land, and the coast around it. */
#include "map/format/components.h"
#include "map/generate/landmass.h"
#include "map/generate/stage.h"

enum {
    LEAST_ISLAND_CELLS = 5
};

static const float LEAST_SEA_SHARE = 0.004f; /* of the map; a smaller enclosed sea becomes low ground */
static const float SHORE_KM = 0.02f;         /* the least landness, either way, so that no cell is zero */

typedef struct coast {
    map_world *world;
    map_field shape;
    uint32_t *sides; /* 1 for land and 2 for sea */
    uint32_t *pieces;
    uint32_t *sea_ids;
} coast;

enum {
    LAND = 1,
    SEA = 2
};

static void take_sides_row(void *user, int y) {
    const coast *work = user;
    for (int cell = y * work->shape.grid.width; cell < (y + 1) * work->shape.grid.width; cell++) {
        work->sides[cell] = work->shape.values[cell] > 0 ? LAND : SEA;
    }
}

/* Where land touches land only at a corner, it is unclear which of land and sea is joined. Land wins. */
static void close_corners(map_grid grid, uint32_t *sides) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int y = 1; y < grid.height; y++) {
            uint32_t *south = sides + y * grid.width;
            uint32_t *north = south - grid.width;
            for (int x = 1; x < grid.width; x++) {
                if (south[x] != south[x - 1] && south[x] == north[x - 1] && south[x - 1] == north[x]) {
                    south[x] = LAND;
                    south[x - 1] = LAND;
                    changed = true;
                }
            }
        }
    }
}

/* Gives pieces of one side that have fewer than `least_cells` to the other side. */
static bool remove_specks(coast *work, uint32_t side, uint32_t least_cells) {
    map_grid grid = work->shape.grid;
    uint32_t *sizes = dio_alloc(dio_map_number_pieces(grid, work->sides, work->pieces) + 1, sizeof *sizes);
    if (!sizes) {
        return false;
    }
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        sizes[work->pieces[cell]]++;
    }
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        if (work->sides[cell] == side && sizes[work->pieces[cell]] < least_cells) {
            work->sides[cell] = LAND + SEA - side;
        }
    }
    dio_free(sizes);
    return true;
}

static void settle_row(void *user, int y) {
    const coast *work = user;
    for (int cell = y * work->shape.grid.width; cell < (y + 1) * work->shape.grid.width; cell++) {
        float value = work->shape.values[cell];
        bool land = work->sides[cell] == LAND;
        work->world->landness.values[cell] = land ? dio_maxf(value, SHORE_KM) : dio_minf(value, -SHORE_KM);
        work->sides[cell] = land;
        work->pieces[cell] = !land;
    }
}

/* Item 0 is the land and item 1 the sea. */
static void outline_side(void *user, size_t begin, size_t end) {
    (void)end;
    const coast *work = user;
    map_world *world = work->world;
    uint32_t *ids = begin ? work->sea_ids : world->landmass_ids;
    uint32_t count = dio_map_number_pieces(world->grid, begin ? work->pieces : work->sides, ids);
    map_outline_desc desc = {.grid = world->grid, .ids = ids, .shore = world->landness.values};
    bool traced = dio_map_outline(&desc, begin ? &world->seas : &world->landmasses);
    *(begin ? &world->sea_count : &world->landmass_count) = traced ? count : 0;
}

static bool build(map_world *world, map_workshop *shop) {
    uint32_t cells = map_cells(world->grid);
    coast work = {.world = world, .shape = dio_map_shape_landmass(world, shop)};
    work.sides = dio_arena_alloc_raw(&shop->arena, cells, sizeof *work.sides);
    work.pieces = dio_arena_alloc_raw(&shop->arena, cells, sizeof *work.pieces);
    work.sea_ids = dio_arena_alloc_raw(&shop->arena, cells, sizeof *work.sea_ids);
    world->landness = map_keep_field(world, shop);
    world->landmass_ids = map_keep(world, shop, sizeof *world->landmass_ids);
    if (!dio_map_each_row(shop, world->grid.height, take_sides_row, &work)) {
        return false;
    }
    close_corners(world->grid, work.sides);
    if (!remove_specks(&work, SEA, (uint32_t)(LEAST_SEA_SHARE * (float)cells)) ||
        !remove_specks(&work, LAND, LEAST_ISLAND_CELLS)) {
        return false;
    }
    dio_map_each_row(shop, world->grid.height, settle_row, &work);
    dio_jobs_for(world->jobs, 2, 1, outline_side, &work);
    return world->landmass_count > 0 && world->sea_count > 0;
}

static void release(map_world *world) {
    dio_map_outlines_free(&world->landmasses);
    dio_map_outlines_free(&world->seas);
}

static size_t count_uncovered_cells(const map_world *world) {
    double covered = dio_map_rings_area(map_all_rings(&world->landmasses)) +
                     dio_map_rings_area(map_all_rings(&world->seas));
    return (size_t)fabs(covered / map_cell_km2(world->grid) - map_cells(world->grid));
}

static size_t count_wrong_land_share(const map_world *world) {
    const double TOLERANCE = 0.08;
    double land_cells = dio_map_rings_area(map_all_rings(&world->landmasses)) / map_cell_km2(world->grid);
    return fabs(land_cells / map_cells(world->grid) - world->preset->land_share) > TOLERANCE;
}

static void write_areas(dio_json_writer *json, const char *key, const char *prefix,
                        const map_outlines *outlines, uint32_t count) {
    dio_json_open(json, key, '[');
    for (uint32_t id = 1; id <= count; id++) {
        dio_map_json_entity(json, prefix, id);
        dio_map_json_polygons(json, outlines, id);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_landmasses(const map_world *world, dio_json_writer *json) {
    write_areas(json, "landmasses", "landmass", &world->landmasses, world->landmass_count);
}

static void write_seas(const map_world *world, dio_json_writer *json) {
    write_areas(json, "seas", "sea", &world->seas, world->sea_count);
}

/* Writes the stretch of a ring that starts at `start`, until it closes or meets the edge of the map. */
static void write_coastline(const map_world *world, dio_json_writer *json, const map_ring *ring,
                            uint32_t start, uint32_t id) {
    const dio_vec2 *points = world->landmasses.points.items + ring->first;
    double length_km = 0;
    uint32_t count = 0;
    dio_map_json_entity(json, "coastline", id);
    dio_map_json_whole(json, "landmassId", ring->id);
    dio_json_open(json, "points", '[');
    for (; count < ring->count && !map_on_frame(world->grid, points[(start + count) % ring->count]);
         count++) {
        dio_vec2 point = points[(start + count) % ring->count];
        dio_map_json_point(json, NULL, point);
        length_km += map_distance(point, points[(start + count + 1) % ring->count]);
    }
    dio_json_close(json, ']');
    dio_json_write_bool(json, "closed", count == ring->count);
    dio_map_json_fixed(json, "lengthKm", length_km);
    dio_json_close(json, '}');
}

static void write_coastlines(const map_world *world, dio_json_writer *json) {
    uint32_t id = 0;
    dio_json_open(json, "coastlines", '[');
    dio_array_each (ring, &world->landmasses.rings) {
        const dio_vec2 *points = world->landmasses.points.items + ring->first;
        bool closed = true;
        for (uint32_t i = 0; i < ring->count; i++) {
            if (map_on_frame(world->grid, points[i]) &&
                !map_on_frame(world->grid, points[(i + 1) % ring->count])) {
                write_coastline(world, json, ring, i + 1, ++id);
                closed = false;
            }
        }
        if (closed) {
            write_coastline(world, json, ring, 0, ++id);
        }
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_continent = {
    .key = "continent",
    .summary = "Shapes the land, with its peninsulas, gulfs, drowned valleys and islands.",
    .inputs = {"config"},
    .build = build,
    .release = release,
    .rules = {{"covered", "The land and sea polygons add up to the map.", count_uncovered_cells},
              {"land-share", "The share of land is near the preset's.", count_wrong_land_share}},
    .products = {MAP_JSON("continentPolygons", "continentPolygons.json", "continent-polygons",
                          write_landmasses),
                 MAP_JSON("coastlines", "coastlines.json", "coastlines", write_coastlines),
                 MAP_JSON("seaRegions", "seaRegions.json", "sea-regions", write_seas)},
};
