/* A church and a hall face the square, and a wall rings the middle of a city. Houses stand shoulder to
 * shoulder along the inner streets, and ever farther apart along the outer ones. */
#include "map/generate/town.h"

static const float JOINT_M = 0.3f; /* between the parts of one building */
static const float NUDGE_M = 3;    /* along a street, past a site that is taken */
static const map_interval HOUSE_LENGTH_M = {10, 16};
static const map_interval HOUSE_WIDTH_M = {6.5f, 9};
static const map_interval ROOF_PITCH = {0.45f, 0.68f}; /* its height over the house's width */
static const float STOREY_M = 3.3f;
static const float HIPPED_CHANCE = 0.25f;
static const float FULLY_URBAN_RADIUS_M = 420;
static const map_interval URBAN_OUTWARDS = {0.66f, 0.26f};

/* From the country to the middle of a city. */
static const map_interval GAP_M = {15, 1.2f};
static const map_interval SETBACK_M = {7, 1.2f};
static const map_interval SKEW_RADIANS = {0.22f, 0.03f};
static const map_interval GABLE_FIRST_CHANCE = {0.25f, 0.6f};
static const map_interval THATCH_CHANCE = {0.8f, -0.5f};
static const map_interval STOREYS = {1.3f, 2.7f};
static const map_interval BACK_BUILDING_CHANCE = {0.35f, 0.6f};
static const float OUTSKIRTS_GAP_M = 110; /* more, at the very edge */

static const float WALL_OUTWARDS = 0.48f;
static const float BAILEY_M = 54;
static const float CURTAIN_M = 55; /* from tower to tower */
static const float TOWER_M = 8;

static const dio_vec2 MIDDLE = {0, 0};

static bool chance(map_town *town, float share) {
    return dio_splitmix_range(&town->random, 0, 1) < share;
}

static bool has_room(const map_town *town, const map_quad *plan) {
    return !dio_map_town_is_taken(town, plan, MAP_USE_ANY) && dio_map_town_is_dry(town, plan);
}

static bool build(map_town *town, map_house house) {
    if (!has_room(town, &house.plan)) {
        return false;
    }
    town->failed |= !dio_array_push(&town->houses, house);
    dio_map_town_claim(town, house.plan, MAP_USE_HOUSE);
    return true;
}

static dio_vec2 turned(dio_vec2 way) {
    return (dio_vec2){-way.y, way.x};
}

/* ---- Landmarks ---- */

/* Finds room along a side of the square, or failing that a little way back from one. */
static bool find_frontage(map_town *town, float length_m, float width_m, dio_vec2 *center, dio_vec2 *way) {
    const float SHIFTS[] = {0, 0.25f, -0.25f, 0.5f, -0.5f};
    const int TRIES = 4 * DIO_COUNT(SHIFTS);
    uint32_t first = dio_splitmix_below(&town->random, 4);
    for (int i = 0; i < 4 * TRIES; i++) {
        const dio_vec2 *corners = town->square.corners;
        uint32_t side = (first + (uint32_t)i) % 4;
        int row = i / TRIES;
        *way = map_way(corners[side], corners[(side + 1) % 4]);
        *center =
            map_beside(map_between(corners[side], corners[(side + 1) % 4], 0.5f + SHIFTS[i % TRIES / 4]),
                       *way, 0, -width_m / 2 - 1 - 2 * NUDGE_M * (float)row);
        map_quad site = map_box(*center, *way, length_m + 1, width_m + 1);
        if (has_room(town, &site)) {
            return true;
        }
    }
    return false;
}

/* A tower, a nave and a lower chancel, in a row. */
static void raise_church(map_town *town) {
    float width_m = 8 + 0.011f * town->radius_m;
    const struct {
        float length, width, wall, roof, hip;
    } PARTS[] = {{0.75f, 0.75f, 2.1f, 1.5f, 1}, {2, 1, 0.95f, 0.65f, 0}, {0.75f, 0.7f, 0.75f, 0.45f, 0.4f}};
    float length_m = 3.5f * width_m + 2 * JOINT_M;
    dio_vec2 center, way;
    if (!find_frontage(town, length_m, width_m, &center, &way)) {
        return;
    }
    float along_m = -length_m / 2;
    for (size_t i = 0; i < DIO_COUNT(PARTS); i++) {
        float own_m = PARTS[i].length * width_m;
        map_quad plan =
            map_box(map_beside(center, way, along_m + own_m / 2, 0), way, own_m, PARTS[i].width * width_m);
        build(town,
              (map_house){plan, PARTS[i].wall * width_m, PARTS[i].roof * width_m, PARTS[i].hip, MAP_MASONRY});
        along_m += own_m + JOINT_M;
    }
}

/* A castle's is its keep. */
static void raise_hall(map_town *town) {
    bool keep = town->feature->kind == MAP_CASTLE;
    float width_m = keep ? 15 : 10 + 0.008f * town->radius_m;
    float length_m = (keep ? 1.2f : 2.2f) * width_m;
    dio_vec2 center, way;
    if (find_frontage(town, length_m, width_m, &center, &way)) {
        build(town, (map_house){map_box(center, way, length_m, width_m), (keep ? 1.5f : 0.9f) * width_m,
                                0.55f * width_m, 0.45f, keep ? MAP_MASONRY : MAP_TILED});
    }
}

/* In short lengths, so that a street that passes through leaves a gate and not a breach. */
static void raise_curtain(map_town *town, dio_vec2 from, dio_vec2 to) {
    const int LENGTHS = 3;
    dio_vec2 way = map_way(from, to);
    float length_m = (map_distance(from, to) - 1.15f * TOWER_M) / (float)LENGTHS;
    for (int i = 0; i < LENGTHS && length_m > 2 * JOINT_M; i++) {
        dio_vec2 center = map_beside(from, way, 0.575f * TOWER_M + ((float)i + 0.5f) * length_m, 0);
        build(town, (map_house){map_box(center, way, length_m - JOINT_M / 2, 3), 7, 0.3f, 0, MAP_RAMPART});
    }
}

/* It is the footprint in small, or with `outwards` of zero a castle's bailey. */
static void raise_wall(map_town *town, float outwards) {
    const float PROBE_M = 200;
    int towers = (int)(2 * DIO_PI * dio_maxf(outwards * town->radius_m, BAILEY_M) / CURTAIN_M);
    dio_vec2 gate = map_way(town->square.corners[0], town->square.corners[1]);
    dio_vec2 before = MIDDLE;
    for (int i = 0; i <= towers; i++) {
        float turn = 2 * DIO_PI * ((float)(i % towers) + 0.5f) / (float)towers;
        dio_vec2 probe = map_beside(MIDDLE, gate, PROBE_M * cosf(turn), PROBE_M * sinf(turn));
        dio_vec2 place = map_between(
            MIDDLE, probe, dio_maxf(outwards / dio_map_town_outwards(town, probe), BAILEY_M / PROBE_M));
        if (i > 0) {
            build(town, (map_house){map_box(place, map_way(before, place), TOWER_M, TOWER_M), 12, 6, 1,
                                    MAP_RAMPART});
            raise_curtain(town, before, place);
        }
        before = place;
    }
}

void dio_map_town_raise_landmarks(map_town *town) {
    map_feature_kind kind = town->feature->kind;
    if (kind <= MAP_VILLAGE || kind == MAP_SHRINE) {
        raise_church(town);
    }
    if (kind <= MAP_TOWN || kind == MAP_CASTLE || kind == MAP_HARBOR) {
        raise_hall(town);
    }
    if (kind <= MAP_CITY || kind == MAP_CASTLE) {
        raise_wall(town, kind == MAP_CASTLE ? 0 : WALL_OUTWARDS);
    }
}

/* ---- Houses ---- */

/* A house, with its `kerb` in front of its middle, and `way` along the street, which is on its left. */
typedef struct lot {
    dio_vec2 kerb, way;
    float urban; /* from 0 to 1 */
    float frontage_m, depth_m;
    bool gable_first;
} lot;

static map_house design(map_town *town, const lot *site, dio_vec2 center) {
    float width_m = site->gable_first ? site->frontage_m : site->depth_m;
    float length_m = site->gable_first ? site->depth_m : site->frontage_m;
    float storeys = dio_maxf(floorf(map_blend(STOREYS, site->urban) + map_jitter(&town->random, 0.8f)), 1);
    map_house house = {map_box(center, site->gable_first ? turned(site->way) : site->way, length_m, width_m)};
    house.wall_m = storeys * STOREY_M + dio_splitmix_range(&town->random, 0, 0.8f);
    house.roof_m = width_m * map_draw(&town->random, ROOF_PITCH);
    house.hip = chance(town, HIPPED_CHANCE) ? 0.35f : 0;
    house.fabric = chance(town, map_blend(THATCH_CHANCE, site->urban)) ? MAP_THATCHED : MAP_TILED;
    return house;
}

/* A wing in town, and a barn across the yard in the country. */
static void build_behind(map_town *town, const lot *site, dio_vec2 center, const map_house *front) {
    lot back = {.way = site->way, .gable_first = !site->gable_first};
    float length_m = 0.7f * map_draw(&town->random, HOUSE_LENGTH_M);
    float width_m = 0.75f * map_draw(&town->random, HOUSE_WIDTH_M);
    back.frontage_m = back.gable_first ? width_m : length_m;
    back.depth_m = back.gable_first ? length_m : width_m;
    back.urban = site->urban / 2;
    float yard_m = JOINT_M + (1 - site->urban) * dio_splitmix_range(&town->random, 0, 7);
    center = map_beside(center, site->way, map_jitter(&town->random, site->frontage_m / 3),
                        (site->depth_m + back.depth_m) / 2 + yard_m);
    map_house house = design(town, &back, center);
    house.fabric = front->fabric;
    build(town, house);
}

static bool build_on(map_town *town, lot site) {
    float setback_m = map_blend(SETBACK_M, site.urban) * dio_splitmix_range(&town->random, 0.5f, 1.5f);
    dio_vec2 center = map_beside(site.kerb, site.way, 0, setback_m + site.depth_m / 2);
    site.way = map_way(MIDDLE, map_beside(MIDDLE, site.way, 1,
                                          map_jitter(&town->random, map_blend(SKEW_RADIANS, site.urban))));
    map_house house = design(town, &site, center);
    if (dio_map_town_outwards(town, center) > 1 || !build(town, house)) {
        return false;
    }
    if (chance(town, map_blend(BACK_BUILDING_CHANCE, site.urban))) {
        build_behind(town, &site, center, &house);
    }
    return true;
}

/* Builds along the right-hand side of a stretch. */
static void line_side(map_town *town, dio_vec2 from, dio_vec2 to, float width_m) {
    dio_vec2 way = map_way(from, to);
    float outwards = dio_map_town_outwards(town, map_beside(map_between(from, to, 0.5f), way, 0, width_m));
    if (outwards > 1) {
        return;
    }
    lot site = {.way = way};
    site.urban = map_fade(URBAN_OUTWARDS, outwards) * dio_minf(town->radius_m / FULLY_URBAN_RADIUS_M, 1);
    float gap_m = map_blend(GAP_M, site.urban) + OUTSKIRTS_GAP_M * outwards * outwards * outwards * outwards;
    float along_m = dio_splitmix_range(&town->random, 0, gap_m);
    while (along_m < map_distance(from, to)) {
        float length_m = map_draw(&town->random, HOUSE_LENGTH_M);
        float span_m = map_draw(&town->random, HOUSE_WIDTH_M);
        site.gable_first = chance(town, map_blend(GABLE_FIRST_CHANCE, site.urban));
        site.frontage_m = site.gable_first ? span_m : length_m;
        site.depth_m = site.gable_first ? length_m : span_m;
        site.kerb = map_beside(from, way, along_m + site.frontage_m / 2, width_m / 2);
        along_m += build_on(town, site)
                       ? site.frontage_m + gap_m * dio_splitmix_range(&town->random, 0.3f, 1.7f)
                       : NUDGE_M;
    }
}

void dio_map_town_line_streets(map_town *town) {
    for (int side = 0; side < 4; side++) {
        line_side(town, town->square.corners[(side + 1) % 4], town->square.corners[side], 0);
    }
    dio_array_each (street, &town->streets) {
        line_side(town, street->from, street->to, street->width_m);
        line_side(town, street->to, street->from, street->width_m);
    }
}
