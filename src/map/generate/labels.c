#include "map/generate/labels.h"

#include "map/generate/names.h"

static const float LEAST_NAMED_RIVER_CELLS = 60;
static const float GREAT_RIVER_CELLS = 220;
static const double LEAST_OPEN_SEA_SHARE = 0.08; /* of the map */
static const uint32_t GREAT_LAKE_CELLS = 400;

/* A new name in the tongue spoken at `point`, put into `format`. */
static const char *name_at(map_world *world, dio_vec2 point, const char *format) {
    uint32_t realm = world->tiers[MAP_REALMS].ids[map_cell_at(world->grid, point)];
    return dio_arena_format(&world->arena, format, dio_map_name(world->namer, realm, MAP_NAME_NATURE));
}

static bool add(map_world *world, map_label label) {
    return label.text && dio_array_push(&world->labels, label);
}

/* From `low` for the smallest thing towards `low` + 0.09 for the largest. */
static float rank_by_size(float low, float size, float typical) {
    return low + 0.09f * size / (size + typical);
}

/* A region's centroid may lie outside it, and then the label goes to its seat. */
static dio_vec2 region_anchor(const map_world *world, const map_tier *tier, uint32_t id) {
    const map_region *region = &tier->regions[id];
    bool inside = tier->ids[map_cell_at(world->grid, region->centroid)] == id;
    return inside ? region->centroid : map_cell_center(world->grid, region->seat);
}

static bool label_regions(map_world *world) {
    static const struct {
        float priority;
        map_band bands[2];
    } STYLES[MAP_TIERS] = {{0.2f, {MAP_BAND_LOCATION, MAP_BAND_LOCATION}},
                           {0.6f, {MAP_BAND_PROVINCE, MAP_BAND_PROVINCE}},
                           {0.9f, {MAP_BAND_CONTINENT, MAP_BAND_REALM}}};
    for (int kind = MAP_REALMS; kind >= MAP_LOCATIONS; kind--) {
        const map_tier *tier = &world->tiers[kind];
        const char *word = dio_map_tier_names[kind];
        float typical = (float)map_cells(world->grid) / (float)tier->count;
        for (uint32_t id = 1; id <= tier->count; id++) {
            map_label label = {tier->regions[id].name, word, word, word, id, region_anchor(world, tier, id)};
            label.priority = rank_by_size(STYLES[kind].priority, (float)tier->regions[id].cells, typical);
            memcpy(label.bands, STYLES[kind].bands, sizeof label.bands);
            if (!add(world, label)) {
                return false;
            }
        }
    }
    return true;
}

static bool label_features(map_world *world) {
    for (uint32_t id = 1; id <= world->features.count; id++) {
        const map_feature *feature = &world->features.items[id - 1];
        const map_feature_style *style = &dio_map_feature_styles[feature->kind];
        float priority = style->priority + 0.09f * world->facts[feature->location].fertility;
        if (!add(world, (map_label){feature->name,
                                    style->name,
                                    "feature",
                                    "feature",
                                    id,
                                    feature->point,
                                    priority,
                                    {style->band, MAP_BAND_CLOSE}})) {
            return false;
        }
    }
    return true;
}

/* The point of a polygon that is farthest from its rings, among a lattice of tries. */
static dio_vec2 roomiest_point(const map_outlines *outlines, uint32_t id, dio_vec2 fallback) {
    const int TRIES = 24;
    const uint32_t MOST_POINTS = 4000; /* looked at, in any one ring */
    map_ring_span span = dio_map_rings_of(outlines, id);
    const dio_vec2 *points = outlines->points.items;
    dio_vec2 low = points[span.rings->first];
    dio_vec2 high = low;
    for (uint32_t i = span.rings->first; i < span.rings->first + span.rings->count; i++) {
        low = (dio_vec2){dio_minf(low.x, points[i].x), dio_minf(low.y, points[i].y)};
        high = (dio_vec2){dio_maxf(high.x, points[i].x), dio_maxf(high.y, points[i].y)};
    }
    dio_vec2 best = fallback;
    float most_room = 0;
    for (int attempt = 0; attempt < TRIES * TRIES; attempt++) {
        int row = attempt / TRIES;
        dio_vec2 point = {dio_lerp(low.x, high.x, (attempt % TRIES + 0.5f) / TRIES),
                          dio_lerp(low.y, high.y, (row + 0.5f) / TRIES)};
        float room = HUGE_VALF;
        bool inside = false;
        for (const map_ring *ring = span.rings; ring < span.rings + span.count && room > most_room; ring++) {
            uint32_t stride = ring->count / MOST_POINTS + 1;
            for (uint32_t i = 0; i < ring->count && room > most_room; i += stride) {
                dio_vec2 a = points[ring->first + i];
                dio_vec2 b = points[ring->first + (i + stride < ring->count ? i + stride : 0)];
                room = dio_minf(room, map_distance(point, a));
                inside ^= (a.y > point.y) != (b.y > point.y) &&
                          point.x < dio_lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y));
            }
        }
        if (inside && room > most_room) {
            best = point;
            most_room = room;
        }
    }
    return best;
}

static bool label_still_waters(map_world *world) {
    for (uint32_t id = 1; id <= world->sea_count; id++) {
        dio_vec2 shore = world->seas.points.items[dio_map_rings_of(&world->seas, id).rings->first];
        dio_vec2 point = roomiest_point(&world->seas, id, shore);
        double cells = dio_map_rings_area(dio_map_rings_of(&world->seas, id)) / map_cell_km2(world->grid);
        bool open = cells > LEAST_OPEN_SEA_SHARE * map_cells(world->grid);
        if (!add(world, (map_label){name_at(world, point, open ? "Sea of %s" : "%s Sea"),
                                    open ? "sea" : "inner-sea",
                                    "water",
                                    "sea",
                                    id,
                                    point,
                                    open ? 0.85f : 0.75f,
                                    {open ? MAP_BAND_CONTINENT : MAP_BAND_REALM, MAP_BAND_PROVINCE}})) {
            return false;
        }
    }
    for (uint32_t id = 1; id <= world->lakes.count; id++) {
        const map_lake *lake = &world->lakes.items[id - 1];
        bool great = lake->cells >= GREAT_LAKE_CELLS;
        dio_vec2 point =
            roomiest_point(&world->lake_outlines, id, map_cell_center(world->grid, lake->deepest_cell));
        float priority = rank_by_size(great ? 0.7f : 0.3f, (float)lake->cells, (float)GREAT_LAKE_CELLS);
        if (!add(world, (map_label){name_at(world, point, "Lake %s"),
                                    "lake",
                                    "water",
                                    "lake",
                                    id,
                                    point,
                                    priority,
                                    {great ? MAP_BAND_REALM : MAP_BAND_LOCATION, MAP_BAND_CLOSE}})) {
            return false;
        }
    }
    return true;
}

typedef struct river {
    float length_km;
    uint32_t longest_reach;
} river;

static bool label_rivers(map_world *world, map_workshop *shop) {
    const map_lines *reaches = &world->rivers.edges;
    river *rivers = dio_arena_new(&shop->arena, river, reaches->lines.count + 1);
    for (uint32_t i = 0; rivers && i < reaches->lines.count; i++) {
        const map_line *reach = &reaches->lines.items[i];
        river *whole = &rivers[reach->group];
        bool longest =
            whole->length_km == 0 || reach->length_km > reaches->lines.items[whole->longest_reach].length_km;
        whole->longest_reach = longest ? i : whole->longest_reach;
        whole->length_km += reach->length_km;
    }
    for (uint32_t id = 1; rivers && id <= reaches->lines.count; id++) {
        float cells = rivers[id].length_km / world->grid.cell_km.x;
        if (cells < LEAST_NAMED_RIVER_CELLS) {
            continue;
        }
        const map_line *reach = &reaches->lines.items[rivers[id].longest_reach];
        dio_vec2 point = map_line_points(reaches, reach)[reach->count / 2];
        bool great = cells >= GREAT_RIVER_CELLS;
        if (!add(world, (map_label){name_at(world, point, "River %s"),
                                    "river",
                                    "water",
                                    "river",
                                    id,
                                    point,
                                    rank_by_size(great ? 0.65f : 0.35f, cells, GREAT_RIVER_CELLS),
                                    {great ? MAP_BAND_REALM : MAP_BAND_PROVINCE, MAP_BAND_CLOSE}})) {
            return false;
        }
    }
    return rivers != NULL;
}

/* Ranges belong to the continent as a whole. */
static bool label_ranges(map_world *world) {
    const float LEAST_MOUNTAIN_UPLIFT = 0.58f;
    dio_array_each (node, &world->ridge_nodes) {
        const char *format = node->uplift >= LEAST_MOUNTAIN_UPLIFT ? "%s Mountains" : "%s Highlands";
        if (!node->previous && !add(world, (map_label){name_at(world, node->point, format),
                                                       "range",
                                                       "continent",
                                                       "range",
                                                       node->range,
                                                       node->point,
                                                       0.7f + 0.09f * node->uplift,
                                                       {MAP_BAND_REALM, MAP_BAND_PROVINCE}})) {
            return false;
        }
    }
    return true;
}

bool dio_map_place_labels(map_world *world, map_workshop *shop) {
    return label_regions(world) && label_still_waters(world) && label_ranges(world) &&
           label_rivers(world, shop) && label_features(world);
}
