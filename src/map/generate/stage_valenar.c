/* Stage 15: the map as the game Valenar reads it. Realms are its regions, and each region is cut into areas
 * by the compass. Both files end with a member whose text the shared content hash covers. */
#include "map/generate/pipeline.h"

#include <stdio.h>

enum {
    WORLD,
    MESH
};

static const char *const AREA_NAMES[] = {"Inner", "East", "South", "West", "North"};
static const float STEEPEST_FACT_SLOPE = 0.3f;

static uint32_t area_of(const map_world *world, uint32_t province) {
    const map_region *part = &world->tiers[MAP_PROVINCES].regions[province];
    const map_region *realm = &world->tiers[MAP_REALMS].regions[part->parent];
    dio_vec2 offset = map_delta(realm->centroid, part->centroid);
    uint32_t side = fabsf(offset.x) > fabsf(offset.y) ? 1 + 2 * (offset.x < 0) : 2 + 2 * (offset.y < 0);
    bool inner = part->capital == realm->capital ||
                 map_length(offset) < 0.25f * sqrtf((float)realm->cells * map_cell_km2(world->grid));
    return (part->parent - 1) * (uint32_t)DIO_COUNT(AREA_NAMES) + (inner ? 0 : side) + 1;
}

static void open_named(dio_json_writer *json, uint32_t id, const char *name) {
    dio_json_open(json, NULL, '{');
    dio_map_json_whole(json, "id", id);
    dio_json_write_string(json, "name", name);
}

static void write_areas(const map_world *world, dio_json_writer *json) {
    const map_tier *provinces = &world->tiers[MAP_PROVINCES];
    dio_json_open(json, "areas", '[');
    for (uint32_t area = 1; area <= world->tiers[MAP_REALMS].count * DIO_COUNT(AREA_NAMES); area++) {
        uint32_t member = 1;
        while (member <= provinces->count && area_of(world, member) != area) {
            member++;
        }
        if (member <= provinces->count) {
            uint32_t realm = provinces->regions[member].parent;
            char name[64];
            snprintf(name, sizeof name, "%s %s", AREA_NAMES[(area - 1) % DIO_COUNT(AREA_NAMES)],
                     world->tiers[MAP_REALMS].regions[realm].name);
            open_named(json, area, name);
            dio_map_json_whole(json, "region_id", realm);
            dio_json_close(json, '}');
        }
    }
    dio_json_close(json, ']');
}

static void write_groups(const map_world *world, dio_json_writer *json, const char *key, map_tier_kind kind) {
    dio_json_open(json, key, '[');
    for (uint32_t id = 1; id <= world->tiers[kind].count; id++) {
        open_named(json, id, world->tiers[kind].regions[id].name);
        if (kind == MAP_PROVINCES) {
            dio_map_json_whole(json, "area_id", area_of(world, id));
        }
        dio_map_json_whole(json, "capital_location_id", world->tiers[kind].regions[id].capital);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_facts(const map_world *world, dio_json_writer *json, const map_facts *facts) {
    dio_json_open(json, "facts", '{');
    dio_json_write_string(json, "biome", dio_map_biomes[facts->biome].name);
    dio_map_json_fixed(json, "elevation", dio_minf(facts->height_m / world->preset->peak_m, 1));
    dio_map_json_fixed(json, "ruggedness", dio_minf(facts->slope / STEEPEST_FACT_SLOPE, 1));
    dio_map_json_fixed(json, "fertility", facts->fertility);
    dio_map_json_fixed(json, "forest", facts->forest);
    dio_map_json_fixed(json, "wetland", facts->wetland);
    dio_json_write_bool(json, "coastal", facts->coastal);
    dio_json_write_bool(json, "river", facts->river);
    dio_json_write_bool(json, "lake", facts->lake);
    dio_json_close(json, '}');
}

/* `routes` has the class of the connection along each link, or NULL. */
static void write_location(const map_world *world, dio_json_writer *json, uint32_t id,
                           const char *const *routes) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    const map_region *region = &tier->regions[id];
    open_named(json, id, region->name);
    dio_map_json_whole(json, "province_id", region->parent);
    dio_map_json_point(json, "position_km", map_cell_center(world->grid, region->seat));
    dio_map_json_fixed(json, "area_km2", dio_map_rings_area(dio_map_rings_of(&tier->outlines, id)));
    write_facts(world, json, &world->facts[id]);
    dio_json_open(json, "neighbors", '[');
    for (uint32_t i = tier->link_start[id]; i < tier->link_start[id + 1]; i++) {
        const map_link *link = &tier->links.items[tier->link_order[i]];
        dio_json_open(json, NULL, '{');
        dio_map_json_whole(json, "id", map_link_other(link, id));
        dio_json_write_bool(json, "by_sea", link->border_km == 0);
        dio_json_write_bool(json, "across_river", 2 * link->river_km > link->border_km);
        dio_json_write_string(json, "route", routes[tier->link_order[i]]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_close(json, '}');
}

static void write_anchors(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "anchors", '[');
    for (uint32_t id = 1; id <= world->features.count; id++) {
        const map_feature *feature = &world->features.items[id - 1];
        open_named(json, id, feature->name);
        dio_json_write_string(json, "kind", dio_map_feature_styles[feature->kind].name);
        dio_map_json_whole(json, "location_id", feature->location);
        dio_map_json_point(json, "position_km", feature->point);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_world_body(const map_world *world, dio_json_writer *json, const char *const *routes) {
    dio_json_open(json, NULL, '{');
    dio_map_json_whole(json, "seed", world->seed);
    dio_map_json_point(json, "size_km", world->preset->size_km);
    write_groups(world, json, "regions", MAP_REALMS);
    write_areas(world, json);
    write_groups(world, json, "provinces", MAP_PROVINCES);
    dio_json_open(json, "locations", '[');
    for (uint32_t id = 1; id <= world->tiers[MAP_LOCATIONS].count; id++) {
        write_location(world, json, id, routes);
    }
    dio_json_close(json, ']');
    write_anchors(world, json);
    dio_json_close(json, '}');
}

static void write_mesh_body(const map_world *world, dio_json_writer *json) {
    static const char *const INPUTS[] = {"meshManifest",     "terrainMeshes",  "waterMeshes",
                                         "routeRibbons",     "buildingMeshes", "meshPack",
                                         "meshTileManifest", "meshTilePack"};
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "run_manifest", "../manifest.json");
    dio_json_open(json, "inputs", '[');
    for (size_t i = 0; i < DIO_COUNT(INPUTS); i++) {
        map_receipt receipt = dio_map_receipt(world, INPUTS[i]);
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "key", INPUTS[i]);
        dio_map_json_whole(json, "byte_length", receipt.size);
        dio_json_write_hash(json, "xxh64", receipt.hash);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_close(json, '}');
}

static bool build(map_world *world, map_workshop *shop) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    const char **routes = dio_arena_new(&shop->arena, const char *, tier->links.count);
    if (!routes) {
        return false;
    }
    dio_array_each (connection, &world->connections) {
        bool by_sea = tier->links.items[connection->link].border_km == 0;
        routes[connection->link] = dio_map_route_styles[by_sea ? MAP_FERRY : connection->rank].name;
    }
    dio_json_writer bodies[2] = {0};
    write_world_body(world, &bodies[WORLD], routes);
    write_mesh_body(world, &bodies[MESH]);
    world->valenar[WORLD] = bodies[WORLD].out;
    world->valenar[MESH] = bodies[MESH].out;
    return !bodies[WORLD].out.failed && !bodies[MESH].out.failed;
}

static void release(map_world *world) {
    dio_buffer_free(&world->valenar[WORLD]);
    dio_buffer_free(&world->valenar[MESH]);
}

static size_t count_facts_out_of_range(const map_world *world) {
    const float ROUNDING = 1e-4f;
    size_t faults = 0;
    for (const map_facts *facts = world->facts + 1; facts <= world->facts + world->tiers[MAP_LOCATIONS].count;
         facts++) {
        const float shares[] = {facts->height_m / world->preset->peak_m, facts->fertility, facts->forest,
                                facts->wetland};
        for (size_t i = 0; i < DIO_COUNT(shares); i++) {
            faults += !(shares[i] >= 0 && shares[i] <= 1 + ROUNDING);
        }
    }
    return faults;
}

static void write_file(const map_world *world, dio_json_writer *json, int which) {
    static const char *const WORDS[2][3] = {{"valenar-world-v1", "valenar_world", ",\"world\":"},
                                            {"valenar-world-mesh-v1", "valenar_world_mesh", ",\"mesh\":"}};
    const dio_buffer *bodies = world->valenar;
    dio_json_write_string(json, "schema", WORDS[which][0]);
    dio_json_write_string(json, "format", WORDS[which][1]);
    dio_map_json_whole(json, "format_version", 1);
    dio_json_write_hash(
        json, "content_hash",
        dio_hash(bodies[MESH].data, bodies[MESH].size, dio_hash(bodies[WORLD].data, bodies[WORLD].size, 0)));
    dio_buffer_append_text(&json->out, WORDS[which][2]);
    dio_buffer_append(&json->out, bodies[which].data, bodies[which].size);
}

static void write_world(const map_world *world, dio_json_writer *json) {
    write_file(world, json, WORLD);
}

static void write_mesh(const map_world *world, dio_json_writer *json) {
    write_file(world, json, MESH);
}

const map_stage dio_map_stage_valenar = {
    .key = "valenar-worlddata",
    .summary = "Projects the map into Valenar's gameplay data and mesh manifest, under one content hash.",
    .inputs = {"political", "routes", "map-features", "meshes"},
    .build = build,
    .release = release,
    .rules = {{"normalized", "Every Location's facts are from 0 to 1.", count_facts_out_of_range}},
    .products = {MAP_JSON("valenarWorld", "valenar/world-%llu.json", "valenar-world", write_world),
                 MAP_JSON("valenarWorldMesh", "valenar/world-%llu.mesh.json", "valenar-world-mesh",
                          write_mesh)},
};
