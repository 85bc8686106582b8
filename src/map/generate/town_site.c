/* The ground that a settlement is planned on: what was there before, and what has been claimed since. */
#include "map/generate/surface.h"
#include "map/generate/town.h"

static const float FARMLAND_M = 170;
static const float FARMLAND_PER_RADIUS = 1.5f;
static const float BUCKET_M = 44;
static const float RIVER_BANK_M = 8;
static const float LAKE_SHORE_M = 140;    /* a viewer's waterline may stray 120 m from the outline */
static const float LEAST_STREET_M = 5.5f; /* a track widens to this between houses */

static dio_vec2 place_of(const map_town *town, dio_vec2 km) {
    dio_vec2 offset = map_delta(town->feature->point, km);
    return (dio_vec2){offset.x * MAP_METRES_PER_KM, offset.y * MAP_METRES_PER_KM};
}

/* ---- Claims ---- */

static int bucket_of(float metres) {
    return map_clamp((int)(metres / BUCKET_M + MAP_TOWN_BUCKETS / 2.0f), 0, MAP_TOWN_BUCKETS - 1);
}

static map_claim bound(const map_quad *quad, map_use use) {
    map_claim claim = {*quad, quad->corners[0], quad->corners[0], use};
    for (int i = 1; i < 4; i++) {
        dio_vec2 corner = quad->corners[i];
        claim.least = (dio_vec2){dio_minf(claim.least.x, corner.x), dio_minf(claim.least.y, corner.y)};
        claim.most = (dio_vec2){dio_maxf(claim.most.x, corner.x), dio_maxf(claim.most.y, corner.y)};
    }
    return claim;
}

void dio_map_town_claim(map_town *town, map_quad quad, map_use use) {
    map_claim claim = bound(&quad, use);
    town->failed |= !dio_array_push(&town->claims, claim);
    for (int y = bucket_of(claim.least.y); y <= bucket_of(claim.most.y); y++) {
        for (int x = bucket_of(claim.least.x); x <= bucket_of(claim.most.x) && !town->failed; x++) {
            map_claim_link link = {town->claims.count - 1, town->buckets[y][x]};
            town->failed |= !dio_array_push(&town->links, link);
            town->buckets[y][x] = town->failed ? link.next : town->links.count;
        }
    }
}

void dio_map_town_add_street(map_town *town, map_street street) {
    town->failed |= !dio_array_push(&town->streets, street);
    dio_map_town_claim(town, map_street_box(street), MAP_USE_STREET);
}

static bool is_left_of(dio_vec2 point, dio_vec2 a, dio_vec2 b) {
    return (b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x);
}

/* Two convex shapes are apart if and only if one has a side with all of the other beyond it. */
static bool has_side_against(const map_quad *quad, const map_quad *other) {
    for (int side = 0; side < 4; side++) {
        bool beyond = true;
        for (int i = 0; i < 4; i++) {
            beyond &= is_left_of(other->corners[i], quad->corners[side], quad->corners[(side + 1) % 4]);
        }
        if (beyond) {
            return true;
        }
    }
    return false;
}

static bool overlap(const map_claim *a, const map_claim *b) {
    return (a->least.x <= b->most.x) & (b->least.x <= a->most.x) & (a->least.y <= b->most.y) &
               (b->least.y <= a->most.y) &&
           !has_side_against(&a->quad, &b->quad) && !has_side_against(&b->quad, &a->quad);
}

bool dio_map_town_is_taken(const map_town *town, const map_quad *quad, uint32_t uses) {
    map_claim wanted = bound(quad, 0);
    for (int y = bucket_of(wanted.least.y); y <= bucket_of(wanted.most.y); y++) {
        for (int x = bucket_of(wanted.least.x); x <= bucket_of(wanted.most.x); x++) {
            for (uint32_t link = town->buckets[y][x]; link; link = town->links.items[link - 1].next) {
                const map_claim *claim = &town->claims.items[town->links.items[link - 1].claim];
                if ((claim->use & uses) && overlap(claim, &wanted)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* ---- Water ---- */

/* The feature's own point is not in a lake. */
static bool is_across_a_shore(const map_town *town, dio_vec2 place) {
    const dio_vec2 MIDDLE = {0, 0};
    dio_array_each (shore, &town->shores) {
        if (is_left_of(MIDDLE, shore->from, shore->to) != is_left_of(place, shore->from, shore->to) &&
            is_left_of(shore->from, MIDDLE, place) != is_left_of(shore->to, MIDDLE, place)) {
            return true;
        }
    }
    return false;
}

/* The coast that is drawn is where the finest mesh meets the sea, which can be inland of the true one. */
static bool is_ashore(const map_town *town, dio_vec2 place) {
    const float LEAST_HEIGHT_M = 0.3f;
    return !town->coastal || dio_map_finest_mesh_at(town->world, map_town_km(town, place)) > LEAST_HEIGHT_M;
}

bool dio_map_town_is_dry(const map_town *town, const map_quad *quad) {
    const map_world *world = town->world;
    dio_vec2 center = map_quad_center(quad);
    uint32_t cell = map_cell_at(world->grid, map_town_km(town, center));
    bool dry = world->tiers[MAP_LOCATIONS].ids[cell] == town->feature->location &&
               !is_across_a_shore(town, center) && !dio_map_town_is_taken(town, quad, MAP_USE_WATER);
    for (int i = 0; dry && i <= 4; i++) {
        dry = is_ashore(town, i < 4 ? quad->corners[i] : center);
    }
    return dry;
}

float dio_map_town_outwards(const map_town *town, dio_vec2 place) {
    const dio_vec2 *footprint = town->feature->footprint;
    const float MARGIN_M = 12; /* so that a house's corners are inside when its middle is */
    float turn = atan2f(-place.y, -place.x) / (2 * DIO_PI) + 0.5f;
    int before = (int)(turn * MAP_FOOTPRINT_POINTS) % MAP_FOOTPRINT_POINTS;
    dio_vec2 a = place_of(town, footprint[before]);
    dio_vec2 b = place_of(town, footprint[(before + 1) % MAP_FOOTPRINT_POINTS]);
    float share = (place.x * (b.y - a.y) - place.y * (b.x - a.x)) / dio_maxf(a.x * b.y - a.y * b.x, 1);
    return share * (1 + MARGIN_M / dio_maxf(map_length(place), MARGIN_M));
}

/* ---- The survey ---- */

static bool is_near(const map_town *town, map_street stretch) {
    return map_segment_distance((dio_vec2){0, 0}, stretch.from, stretch.to) <
           town->farmland_m + stretch.width_m;
}

static void survey_piece(map_town *town, const map_piece *piece) {
    const map_lines *lines = map_piece_lines(town->world, piece);
    const map_line *line = &lines->lines.items[piece->id - 1];
    const dio_vec2 *points = map_line_points(lines, line);
    for (uint32_t i = piece->first; i < piece->last; i++) {
        map_street stretch = {place_of(town, points[i]), place_of(town, points[i + 1]),
                              dio_maxf(line->width_m[0], line->width_m[1])};
        stretch.width_m =
            piece->route ? dio_maxf(stretch.width_m, LEAST_STREET_M) : stretch.width_m + 2 * RIVER_BANK_M;
        if (is_near(town, stretch) && piece->route) {
            dio_map_town_add_street(town, stretch);
        } else if (is_near(town, stretch)) {
            dio_map_town_claim(town, map_street_box(stretch), MAP_USE_WATER);
        }
    }
}

/* A stretch belongs to the tile that its middle is in, which may be a cell away from its end. */
static void survey_lines(map_town *town) {
    const map_world *world = town->world;
    const map_pyramid *pyramid = world->pyramid;
    float reach_m = town->farmland_m + world->grid.cell_km.x * MAP_METRES_PER_KM;
    uint32_t tiles[4];
    for (int corner = 0; corner < 4; corner++) {
        dio_vec2 place = {corner & 1 ? reach_m : -reach_m, corner & 2 ? reach_m : -reach_m};
        uint32_t tile = tiles[corner] =
            map_tile_at(world, map_base_level(world->preset), map_town_km(town, place));
        if ((corner & 1 && tile == tiles[corner - 1]) || (corner & 2 && tile == tiles[corner - 2])) {
            continue;
        }
        for (uint32_t i = pyramid->piece_bins.starts[tile]; i < pyramid->piece_bins.starts[tile + 1]; i++) {
            survey_piece(town, &pyramid->pieces.items[pyramid->piece_bins.items.items[i].value]);
        }
    }
}

/* Whether such water could reach any of the farmland. */
static bool is_beside(const map_town *town, map_water water) {
    const map_grid grid = town->world->grid;
    int around = (int)((town->farmland_m + LAKE_SHORE_M) / MAP_METRES_PER_KM /
                           dio_minf(grid.cell_km.x, grid.cell_km.y) +
                       1.5f);
    uint32_t cell = map_cell_at(grid, town->feature->point);
    bool found = false;
    for (int y = -around; y <= around; y++) {
        for (int x = -around; x <= around; x++) {
            found |= town->world->water[map_nearest_cell(grid, map_column(grid, cell) + x,
                                                         map_row(grid, cell) + y)] == water;
        }
    }
    return found;
}

static void survey_shores(map_town *town) {
    const map_outlines *lakes = &town->world->lake_outlines;
    dio_array_each (ring, &lakes->rings) {
        const dio_vec2 *points = lakes->points.items + ring->first;
        for (uint32_t i = 0; i < ring->count; i++) {
            map_street shore = {place_of(town, points[i]), place_of(town, points[(i + 1) % ring->count]),
                                2 * LAKE_SHORE_M};
            if (is_near(town, shore)) {
                town->failed |= !dio_array_push(&town->shores, shore);
                dio_map_town_claim(town, map_street_box(shore), MAP_USE_WATER);
            }
        }
    }
}

void dio_map_town_survey(map_town *town, const map_world *world, uint32_t feature) {
    *town = (map_town){world,
                       &world->features.items[feature - 1],
                       {map_random(world, "towns").state + dio_hash_mix(feature)}};
    town->radius_m = dio_map_feature_styles[town->feature->kind].radius_km * MAP_METRES_PER_KM;
    town->farmland_m = FARMLAND_M + FARMLAND_PER_RADIUS * town->radius_m;
    survey_lines(town);
    town->coastal = is_beside(town, MAP_SEA);
    if (is_beside(town, MAP_LAKE)) {
        survey_shores(town);
    }
}

void dio_map_town_free(map_town *town) {
    dio_array_free(&town->streets);
    dio_array_free(&town->houses);
    dio_array_free(&town->plots);
    dio_array_free(&town->shores);
    dio_array_free(&town->claims);
    dio_array_free(&town->links);
}
