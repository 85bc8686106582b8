/* Stage 8: settlements and landmarks, the ground that they cover, and every label. */
#include "map/generate/labels.h"
#include "map/generate/names.h"
#include "map/generate/stage.h"

const map_feature_style dio_map_feature_styles[] = {
    [MAP_CAPITAL] = {"capital", "%s", MAP_BAND_REALM, 0.8f, 0.75f, true},
    [MAP_CITY] = {"city", "%s", MAP_BAND_PROVINCE, 0.5f, 0.48f, true},
    [MAP_TOWN] = {"town", "%s", MAP_BAND_LOCATION, 0.4f, 0.28f, true},
    [MAP_VILLAGE] = {"village", "%s", MAP_BAND_CLOSE, 0.3f, 0.15f, true},
    [MAP_CASTLE] = {"castle", "%s Keep", MAP_BAND_LOCATION, 0.25f, 0.07f, true},
    [MAP_HARBOR] = {"harbor", "Port %s", MAP_BAND_LOCATION, 0.25f, 0.12f, true},
    [MAP_MINE] = {"mine", "%s Mine", MAP_BAND_CLOSE, 0.1f, 0.08f, false},
    [MAP_SHRINE] = {"shrine", "Shrine of %s", MAP_BAND_CLOSE, 0.1f, 0.04f, true},
    [MAP_RUIN] = {"ruin", "Ruins of %s", MAP_BAND_CLOSE, 0.1f, 0.14f, false},
    [MAP_PEAK] = {"peak", "Mount %s", MAP_BAND_PROVINCE, 0.45f, 0.2f, false},
};

static const map_interval FOOTPRINT_VARIETY = {0.87f, 1.13f};
static const float FOOTPRINT_STRETCH = 0.2f;
static const float FOOTPRINT_RETREAT = 0.8f;
static const float LEAST_FOOTPRINT_KM = 0.01f;
static const map_interval TOWN_CHANCE = {0.15f, 0.4f}; /* on the best land, away from water and by it */
static const map_interval LANDMARK_KM = {2.5f, 9};     /* from the seat */
static const float MOUNTAIN_SLOPE = 0.09f;
static const float PEAK_SHARE = 0.35f; /* of the preset's highest */

typedef struct founder {
    map_world *world;
    dio_splitmix random;
} founder;

static bool is_site(const map_world *world, uint32_t cell, uint32_t location) {
    return cell != MAP_NO_CELL && world->water[cell] == MAP_DRY &&
           world->tiers[MAP_LOCATIONS].ids[cell] == location;
}

/* An uneven ring, drawn in wherever it would reach water or another Location. */
static void draw_footprint(founder *found, map_feature *feature) {
    const map_world *world = found->world;
    float radius_km =
        dio_map_feature_styles[feature->kind].radius_km * map_draw(&found->random, FOOTPRINT_VARIETY);
    float stretch_heading = dio_splitmix_range(&found->random, 0, DIO_PI);
    for (int i = 0; i < MAP_FOOTPRINT_POINTS; i++) {
        float heading = 2 * DIO_PI * (float)i / MAP_FOOTPRINT_POINTS;
        float reach_km = radius_km * (map_draw(&found->random, FOOTPRINT_VARIETY) +
                                      FOOTPRINT_STRETCH * cosf(2 * (heading - stretch_heading)));
        dio_vec2 *point = &feature->footprint[i];
        do {
            *point = map_advance(feature->point, heading, reach_km);
            reach_km *= FOOTPRINT_RETREAT;
        } while (reach_km > LEAST_FOOTPRINT_KM &&
                 (!is_site(world, map_cell_at(world->grid, *point), feature->location) ||
                  dio_map_bilinear(world->landness, *point) <= 0));
    }
}

static bool add_feature(founder *found, map_feature_kind kind, uint32_t location, uint32_t cell) {
    map_world *world = found->world;
    const char *name = world->tiers[MAP_LOCATIONS].regions[location].name;
    if (kind > MAP_VILLAGE) {
        name = dio_map_name(world->namer, map_ancestor(world, location, MAP_REALMS), MAP_NAME_NATURE);
    }
    map_feature feature = {kind, dio_arena_format(&world->arena, dio_map_feature_styles[kind].title, name),
                           location, map_cell_center(world->grid, cell)};
    draw_footprint(found, &feature);
    return feature.name && dio_array_push(&world->features, feature);
}

static bool is_capital(const map_world *world, uint32_t location, map_tier_kind tier) {
    return world->tiers[tier].regions[map_ancestor(world, location, tier)].capital == location;
}

static map_feature_kind settlement_kind(founder *found, uint32_t location) {
    const map_facts *facts = &found->world->facts[location];
    if (is_capital(found->world, location, MAP_PROVINCES)) {
        return is_capital(found->world, location, MAP_REALMS) ? MAP_CAPITAL : MAP_CITY;
    }
    float town_chance = facts->fertility * map_blend(TOWN_CHANCE, facts->river || facts->coastal);
    return dio_splitmix_range(&found->random, 0, 1) < town_chance ? MAP_TOWN : MAP_VILLAGE;
}

static bool borders_another_realm(const map_world *world, uint32_t location) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    for (uint32_t i = tier->link_start[location]; i < tier->link_start[location + 1]; i++) {
        uint32_t other = map_link_other(&tier->links.items[tier->link_order[i]], location);
        if (map_ancestor(world, other, MAP_REALMS) != map_ancestor(world, location, MAP_REALMS)) {
            return true;
        }
    }
    return false;
}

static bool is_highest_around(const map_world *world, uint32_t location) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    float height = world->height.values[world->facts[location].summit];
    bool highest = height > PEAK_SHARE * world->preset->peak_m;
    for (uint32_t i = tier->link_start[location]; i < tier->link_start[location + 1]; i++) {
        uint32_t other = map_link_other(&tier->links.items[tier->link_order[i]], location);
        highest &= world->height.values[world->facts[other].summit] < height;
    }
    return highest;
}

static bool is_on_coast(const map_world *world, uint32_t cell) {
    for (int side = 0; side < MAP_DIRECTIONS; side += 2) {
        uint32_t next = map_neighbor(world->grid, cell, side);
        if (next != MAP_NO_CELL && world->water[next] == MAP_SEA) {
            return true;
        }
    }
    return false;
}

/* A site a little way from the seat: on the coast for a harbour, and otherwise the highest of a few. */
static uint32_t find_site(founder *found, uint32_t location, map_feature_kind kind) {
    const map_world *world = found->world;
    dio_vec2 seat = map_cell_center(world->grid, world->tiers[MAP_LOCATIONS].regions[location].seat);
    uint32_t best = MAP_NO_CELL;
    for (int tries = kind == MAP_HARBOR ? 60 : 6; tries > 0; tries--) {
        float heading = dio_splitmix_range(&found->random, 0, 2 * DIO_PI);
        uint32_t cell =
            map_cell_at(world->grid, map_advance(seat, heading, map_draw(&found->random, LANDMARK_KM)));

        if (is_site(world, cell, location) && (kind != MAP_HARBOR || is_on_coast(world, cell)) &&
            (best == MAP_NO_CELL || world->height.values[cell] > world->height.values[best])) {
            best = cell;
        }
    }
    return best;
}

/* A Location has at most one landmark: the first here that it draws. */
static bool add_landmark(founder *found, uint32_t location) {
    const map_world *world = found->world;
    const map_facts *facts = &world->facts[location];
    if (is_highest_around(world, location) && is_site(world, facts->summit, location)) {
        return add_feature(found, MAP_PEAK, location, facts->summit);
    }
    const struct {
        map_feature_kind kind;
        float chance;
    } draws[] = {
        {MAP_HARBOR, facts->coastal ? 0.1f + 0.3f * facts->fertility : 0},
        {MAP_CASTLE, borders_another_realm(world, location) ? 0.35f : 0.03f},
        {MAP_MINE, facts->slope > MOUNTAIN_SLOPE ? 0.35f : 0.01f},
        {MAP_RUIN, 0.04f + 0.12f * (1 - facts->fertility)},
        {MAP_SHRINE, 0.06f},
    };
    for (size_t i = 0; i < DIO_COUNT(draws); i++) {
        if (dio_splitmix_range(&found->random, 0, 1) < draws[i].chance) {
            uint32_t site = find_site(found, location, draws[i].kind);
            return site == MAP_NO_CELL || add_feature(found, draws[i].kind, location, site);
        }
    }
    return true;
}

static bool build(map_world *world, map_workshop *shop) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    founder found = {world, map_random(world, "features")};
    bool ok = true;
    for (uint32_t id = 1; ok && id <= tier->count; id++) {
        ok = add_feature(&found, settlement_kind(&found, id), id, tier->regions[id].seat);
    }
    for (uint32_t id = 1; ok && id <= tier->count; id++) {
        ok = add_landmark(&found, id);
    }
    return ok && dio_map_place_labels(world, shop);
}

static void release(map_world *world) {
    dio_array_free(&world->features);
    dio_array_free(&world->labels);
}

static size_t count_misplaced(const map_world *world) {
    size_t misplaced = 0;
    dio_array_each (feature, &world->features) {
        misplaced += !is_site(world, map_cell_at(world->grid, feature->point), feature->location);
        for (int i = 0; i < MAP_FOOTPRINT_POINTS; i++) {
            misplaced += !is_site(world, map_cell_at(world->grid, feature->footprint[i]), feature->location);
        }
    }
    return misplaced;
}

static void write_anchors(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "features", '[');
    for (uint32_t id = 1; id <= world->features.count; id++) {
        const map_feature *feature = &world->features.items[id - 1];
        dio_map_json_entity(json, "feature", id);
        dio_json_write_string(json, "kind", dio_map_feature_styles[feature->kind].name);
        dio_json_write_string(json, "name", feature->name);
        dio_map_json_whole(json, "locationId", feature->location);
        dio_map_json_point(json, "point", feature->point);
        dio_map_json_fixed(json, "elevationM",
                           world->height.values[map_cell_at(world->grid, feature->point)]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_footprints(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "footprints", '[');
    for (uint32_t id = 1; id <= world->features.count; id++) {
        dio_map_json_entity(json, "feature", id);
        dio_map_json_points(json, "outer", world->features.items[id - 1].footprint, MAP_FOOTPRINT_POINTS);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_labels(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "labels", '[');
    for (uint32_t id = 1; id <= world->labels.count; id++) {
        const map_label *label = &world->labels.items[id - 1];
        dio_map_json_entity(json, "label", id);
        dio_json_write_string(json, "text", label->text);
        dio_json_write_string(json, "category", label->category);
        dio_json_write_string(json, "entityKind", label->entity_kind);
        dio_map_json_id(json, "entityId", label->entity_prefix, label->entity);
        dio_map_json_point(json, "point", label->point);
        dio_map_json_fixed(json, "priority", label->priority);
        dio_json_write_string(json, "minZoomBand", dio_map_band_names[label->bands[0]]);
        dio_json_write_string(json, "maxZoomBand", dio_map_band_names[label->bands[1]]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_features = {
    .key = "map-features",
    .summary = "Places a settlement in each Location, landmarks in some, and the anchors of all labels.",
    .inputs = {"geography-graph", "heightfield", "water", "political"},
    .build = build,
    .release = release,
    .rules = {{"sited", "Every feature and footprint is on dry land in its own Location.", count_misplaced}},
    .products = {MAP_JSON("labelAnchors", "labelAnchors.json", "label-anchors", write_labels),
                 MAP_JSON("mapFeatureAnchors", "mapFeatureAnchors.json", "map-feature-anchors",
                          write_anchors),
                 MAP_JSON("mapFeatureFootprints", "mapFeatureFootprints.json", "map-feature-footprints",
                          write_footprints)},
};
