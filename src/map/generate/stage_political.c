/* Stage 6: Locations, grouped into provinces, grouped into realms. */
#include "map/generate/locations.h"
#include "map/generate/names.h"
#include "map/generate/stage.h"
#include "map/generate/survey.h"
#include "map/generate/tiers.h"

const char *const dio_map_tier_names[] = {"location", "province", "realm"};

static const char *const TIER_LISTS[] = {"locations", "provinces", "realms"};
static const char *const PARENT_KEYS[] = {"provinceId", "realmId"};

/* Inks that stay apart when washed over relief. */
static const uint32_t REALM_COLORS[] = {0xD9776B, 0x9A86C9, 0xE3C15E, 0x7DB876, 0xC98FB8, 0xE59C5A,
                                        0x62B596, 0xE0A1A0, 0xA9B85C, 0xC9C27A, 0xB9906C, 0x8FB0A0};

static void inherit_row(void *user, int y) {
    map_world *world = user;
    for (int kind = MAP_PROVINCES; kind < MAP_TIERS; kind++) {
        const map_tier *lower = &world->tiers[kind - 1];
        for (int cell = y * world->grid.width; cell < (y + 1) * world->grid.width; cell++) {
            world->tiers[kind].ids[cell] = lower->regions[lower->ids[cell]].parent;
        }
    }
}

typedef struct outlining {
    map_world *world;
    bool traced[MAP_TIERS];
} outlining;

static void outline_tier(void *user, size_t kind, size_t end) {
    (void)end;
    outlining *work = user;
    map_world *world = work->world;
    map_outline_desc desc = {world->grid, world->tiers[kind].ids, world->landness.values,
                             world->tiers[MAP_LOCATIONS].ids};
    work->traced[kind] = dio_map_outline(&desc, &world->tiers[kind].outlines);
}

static bool neighbor_has_color(const map_tier *tier, uint32_t id, uint32_t color) {
    for (uint32_t i = tier->link_start[id]; i < tier->link_start[id + 1]; i++) {
        if (tier->regions[map_link_other(&tier->links.items[tier->link_order[i]], id)].color == color) {
            return true;
        }
    }
    return false;
}

static uint32_t vary_color(uint32_t color, dio_splitmix *random, float amount) {
    float lighter = dio_splitmix_range(random, -amount, amount);
    uint32_t varied = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float channel = (float)(color >> shift & 0xFF) / UINT8_MAX;
        varied |= (uint32_t)map_unit_byte(channel + lighter + dio_splitmix_range(random, -amount, amount) / 3)
                  << shift;
    }
    return varied;
}

/* Neighbouring realms differ in colour, and their parts are shades of it. */
static void color_regions(map_world *world) {
    dio_splitmix random = map_random(world, "colors");
    map_tier *realms = &world->tiers[MAP_REALMS];
    for (uint32_t id = 1; id <= realms->count; id++) {
        size_t choice = id - 1;
        while (choice < id + DIO_COUNT(REALM_COLORS) &&
               neighbor_has_color(realms, id, REALM_COLORS[choice % DIO_COUNT(REALM_COLORS)])) {
            choice++;
        }
        realms->regions[id].color = REALM_COLORS[choice % DIO_COUNT(REALM_COLORS)];
    }
    for (int kind = MAP_PROVINCES; kind >= MAP_LOCATIONS; kind--) {
        for (uint32_t id = 1; id <= world->tiers[kind].count; id++) {
            map_region *region = &world->tiers[kind].regions[id];
            region->color = vary_color(world->tiers[kind + 1].regions[region->parent].color, &random,
                                       kind == MAP_PROVINCES ? 0.07f : 0.025f);
        }
    }
}

static void name_regions(map_world *world) {
    *world->namer = (map_namer){&world->arena, map_random(world, "names"), map_seed(world, "tongues") / 2};
    for (int kind = MAP_REALMS; kind >= MAP_LOCATIONS; kind--) {
        for (uint32_t id = 1; id <= world->tiers[kind].count; id++) {
            map_region *region = &world->tiers[kind].regions[id];
            region->name = dio_map_name(world->namer, map_ancestor(world, region->capital, MAP_REALMS),
                                        kind == MAP_LOCATIONS ? MAP_NAME_PLACE : MAP_NAME_LAND);
        }
    }
}

static bool build(map_world *world, map_workshop *shop) {
    const uint32_t counts[] = {world->preset->locations, world->preset->provinces, world->preset->realms};
    for (int kind = 0; kind < MAP_TIERS; kind++) {
        world->tiers[kind].count = counts[kind];
        world->tiers[kind].ids = map_keep(world, shop, sizeof(uint32_t));
        world->tiers[kind].regions = dio_arena_new(&world->arena, map_region, counts[kind] + 1);
    }
    world->namer = dio_arena_new(&world->arena, map_namer, 1);
    map_field crests = dio_map_find_crests(world, shop);
    if (world->arena.failed || !dio_map_grow_locations(world, shop, crests) ||
        !dio_map_survey_locations(world, shop) || !dio_map_link_locations(world, crests) ||
        !dio_map_group_tier(world, shop, MAP_PROVINCES) || !dio_map_group_tier(world, shop, MAP_REALMS)) {
        return false;
    }
    color_regions(world);
    name_regions(world);
    dio_map_each_row(shop, world->grid.height, inherit_row, world);
    outlining work = {.world = world};
    dio_jobs_for(world->jobs, MAP_TIERS, 1, outline_tier, &work);
    return work.traced[MAP_LOCATIONS] && work.traced[MAP_PROVINCES] && work.traced[MAP_REALMS];
}

static void release(map_world *world) {
    for (int kind = 0; kind < MAP_TIERS; kind++) {
        dio_map_outlines_free(&world->tiers[kind].outlines);
        dio_array_free(&world->tiers[kind].links);
    }
    if (world->namer) {
        dio_map_free(&world->namer->taken);
    }
}

static size_t count_untiled(const map_world *world) {
    size_t faults = 0;
    double land_km2 = dio_map_rings_area(map_all_rings(&world->landmasses));
    for (const map_tier *tier = world->tiers; tier < world->tiers + MAP_TIERS; tier++) {
        faults += dio_map_count_untiled(world->grid, world->height.values, tier->ids, tier->count);
        double gap_km2 = fabs(dio_map_rings_area(map_all_rings(&tier->outlines)) - land_km2);
        faults += (size_t)(gap_km2 / map_cell_km2(world->grid));
    }
    return faults;
}

static size_t count_split_locations(const map_world *world) {
    return dio_map_count_split_regions(world->grid, world->tiers[MAP_LOCATIONS].ids,
                                       world->preset->locations);
}

static size_t count_split_provinces(const map_world *world) {
    return dio_map_count_split_regions(world->grid, world->tiers[MAP_PROVINCES].ids,
                                       world->preset->provinces);
}

static size_t count_split_realms(const map_world *world) {
    return dio_map_count_split_regions(world->grid, world->tiers[MAP_REALMS].ids, world->preset->realms);
}

static size_t count_bad_names(const map_world *world) {
    dio_map seen = {0};
    size_t faults = 0;
    bool counted = true;
    for (const map_tier *tier = world->tiers; tier < world->tiers + MAP_TIERS; tier++) {
        for (uint32_t id = 1; id <= tier->count && counted; id++) {
            uint64_t hash = dio_hash_string(tier->regions[id].name);
            faults += !dio_map_is_pronounceable(tier->regions[id].name) || dio_map_get(&seen, hash, NULL);
            counted = dio_map_put(&seen, hash, 0);
        }
    }
    dio_map_free(&seen);
    return counted ? faults : MAP_UNCOUNTED;
}

static void write_tier(const map_world *world, dio_json_writer *json, map_tier_kind kind) {
    const map_tier *tier = &world->tiers[kind];
    dio_json_open(json, TIER_LISTS[kind], '[');
    for (uint32_t id = 1; id <= tier->count; id++) {
        const map_region *region = &tier->regions[id];
        dio_map_json_entity(json, dio_map_tier_names[kind], id);
        dio_json_write_string(json, "name", region->name);
        for (map_tier_kind above = kind + 1; above < MAP_TIERS; above++) {
            dio_map_json_whole(json, PARENT_KEYS[above - 1], map_ancestor(world, region->capital, above));
        }
        if (kind == MAP_LOCATIONS) {
            dio_json_write_string(json, "biome", dio_map_biomes[world->facts[id].biome].name);
        } else {
            dio_map_json_whole(json, "capitalLocationId", region->capital);
        }
        dio_map_json_color(json, "color", region->color);
        dio_map_json_point(json, "seat", map_cell_center(world->grid, region->seat));
        dio_map_json_point(json, "centroid", region->centroid);
        dio_map_json_polygons(json, &tier->outlines, id);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_locations(const map_world *world, dio_json_writer *json) {
    write_tier(world, json, MAP_LOCATIONS);
}

static void write_provinces(const map_world *world, dio_json_writer *json) {
    write_tier(world, json, MAP_PROVINCES);
}

static void write_realms(const map_world *world, dio_json_writer *json) {
    write_tier(world, json, MAP_REALMS);
}

static void write_neighbors_of(const map_tier *tier, uint32_t id, dio_json_writer *json) {
    dio_json_open(json, "neighbors", '[');
    for (uint32_t i = tier->link_start[id]; i < tier->link_start[id + 1]; i++) {
        const map_link *link = &tier->links.items[tier->link_order[i]];
        dio_json_open(json, NULL, '{');
        dio_map_json_whole(json, "numericId", map_link_other(link, id));
        dio_json_write_string(json, "kind", link->border_km > 0 ? "land" : "sea");
        dio_map_json_fixed(json, "borderKm", link->border_km);
        dio_map_json_fixed(json, "riverKm", link->river_km);
        dio_map_json_fixed(json, "ridgeKm", link->ridge_km);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_neighbors(const map_world *world, dio_json_writer *json) {
    for (int kind = 0; kind < MAP_TIERS; kind++) {
        dio_json_open(json, TIER_LISTS[kind], '[');
        for (uint32_t id = 1; id <= world->tiers[kind].count; id++) {
            dio_map_json_entity(json, dio_map_tier_names[kind], id);
            write_neighbors_of(&world->tiers[kind], id, json);
            dio_json_close(json, '}');
        }
        dio_json_close(json, ']');
    }
}

static void write_colors(const map_world *world, dio_json_writer *json) {
    const map_tier *tier = &world->tiers[MAP_PROVINCES];
    dio_json_open(json, "provinces", '[');
    for (uint32_t id = 1; id <= tier->count; id++) {
        dio_map_json_entity(json, "province", id);
        dio_map_json_whole(json, "realmId", tier->regions[id].parent);
        dio_map_json_whole(json, "colorSeed", (uint32_t)dio_hash_string(tier->regions[id].name));
        dio_map_json_color(json, "color", tier->regions[id].color);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_political = {
    .key = "political",
    .summary =
        "Divides the land into Locations, provinces and realms along rivers and ridges, and names them.",
    .inputs = {"continent", "heightfield", "water", "biomes-materials"},
    .build = build,
    .release = release,
    .rules = {{"tiled", "Each tier's cells and polygons cover the land and no sea.", count_untiled},
              {"whole-locations", "Every Location has land, in one piece on any landmass.",
               count_split_locations},
              {"whole-provinces", "Every province has land, in one piece on any landmass.",
               count_split_provinces},
              {"whole-realms", "Every realm has land, in one piece on any landmass.", count_split_realms},
              {"names", "Names are pronounceable and unique.", count_bad_names}},
    .products = {MAP_JSON("locationPolygons", "locationPolygons.json", "location-polygons", write_locations),
                 MAP_JSON("provincePolygons", "provincePolygons.json", "province-polygons", write_provinces),
                 MAP_JSON("realmPolygons", "realmPolygons.json", "realm-polygons", write_realms),
                 MAP_JSON("neighborGraph", "neighborGraph.json", "neighbor-graph", write_neighbors),
                 MAP_JSON("provinceColorSeeds", "provinceColorSeeds.json", "province-color-seeds",
                          write_colors),
                 MAP_RASTER("locationId", "locationId.u32.bin", tiers[MAP_LOCATIONS].ids, "id; 0 at sea"),
                 MAP_RASTER("provinceId", "provinceId.u32.bin", tiers[MAP_PROVINCES].ids, "id; 0 at sea"),
                 MAP_RASTER("realmId", "realmId.u32.bin", tiers[MAP_REALMS].ids, "id; 0 at sea")},
};
