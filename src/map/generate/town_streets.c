/* The roads are a settlement's main streets. Lanes branch from them and from each other, and wander until
 * they meet another street or reach the edge of the town. */
#include "map/generate/town.h"

static const float SQUARE_M = 22;
static const float SQUARE_PER_RADIUS = 0.07f;
static const map_interval SQUARE_SHAPE = {0.7f, 0.95f};
static const float NARROWEST_SECTOR = 20 * DIO_DEGREES;
static const float WIDEST_SECTOR = 125 * DIO_DEGREES;
static const float HIGH_STREET_M = 8;
static const float LANE_M = 5.4f;
static const float PATH_M = 3.4f;
static const map_interval NARROWING_OUTWARDS = {0.3f, 0.7f};
static const float BLOCK_M = 35;  /* a lane that comes this near another street joins it */
static const float STRIDE_M = 29; /* less than that, so that none is stepped over */
static const float SWERVE_RADIANS = 0.2f;
static const float CURL_RADIANS = 0.1f;
static const float BRANCH_SKEW_RADIANS = 0.3f;
static const float BRANCH_SPACING_M = 34;
static const map_interval LANE_OUTWARDS = {0.46f, 0.72f}; /* where lanes end */
static const map_interval HIGH_STREET_OUTWARDS = {0.75f, 1};

static const dio_vec2 MIDDLE = {0, 0};

/* The distance to the nearest street that is not of the newest lane, and the place on it. */
static float nearest_street(const map_town *town, dio_vec2 place, dio_vec2 *nearest) {
    float least_m = HUGE_VALF;
    dio_array_each (street, &town->streets) {
        float reach_m = fabsf(street->to.x - street->from.x) + BLOCK_M;
        if (street->lane == town->lanes || fabsf(place.x - street->from.x) > reach_m) {
            continue;
        }
        dio_vec2 foot = map_between(street->from, street->to, map_project(place, street->from, street->to));
        if (map_distance(place, foot) < least_m) {
            least_m = map_distance(place, foot);
            *nearest = foot;
        }
    }
    return least_m;
}

static bool pave(map_town *town, map_street stretch) {
    map_quad box = map_street_box(stretch);
    if (dio_map_town_is_taken(town, &box, MAP_USE_HOUSE) || !dio_map_town_is_dry(town, &box)) {
        return false;
    }
    dio_map_town_add_street(town, stretch);
    return !town->failed;
}

/* The first stride takes it clear of the street that it leaves, or there is no room for it. */
static void grow_lane(map_town *town, dio_vec2 from, float heading, float width_m, float outwards) {
    float curl = map_jitter(&town->random, CURL_RADIANS);
    float stride_m = map_length(from) > 0 ? 1.25f * BLOCK_M : map_quad_size(&town->square).x / 2 + BLOCK_M;
    map_street stretch = {from, from, width_m, ++town->lanes};
    for (bool first = true;; first = false, stride_m = STRIDE_M) {
        stretch.from = stretch.to;
        stretch.to = map_advance(stretch.from, heading, stride_m);
        dio_vec2 junction = stretch.to;
        if (dio_map_town_outwards(town, stretch.to) > outwards) {
            return;
        }
        bool joins = nearest_street(town, stretch.to, &junction) < BLOCK_M;
        stretch.to = joins ? junction : stretch.to;
        stretch.width_m = dio_lerp(width_m, PATH_M,
                                   map_fade(NARROWING_OUTWARDS, dio_map_town_outwards(town, stretch.from)));
        if ((joins && first) || !pave(town, stretch) || joins) {
            return;
        }
        heading += curl + map_jitter(&town->random, SWERVE_RADIANS);
    }
}

/* ---- Spokes ---- */

static void add_spoke(map_town *town, float heading) {
    heading = dio_wrap_angle(heading);
    for (uint32_t i = 0; i < town->spoke_count; i++) {
        if (fabsf(dio_wrap_angle(town->spokes[i] - heading)) < NARROWEST_SECTOR) {
            return;
        }
    }
    uint32_t place = town->spoke_count++;
    for (; place > 0 && town->spokes[place - 1] > heading; place--) {
        town->spokes[place] = town->spokes[place - 1];
    }
    town->spokes[place] = heading;
}

/* Half the list is left for high streets. */
static void find_spokes(map_town *town) {
    float ring_m = town->farmland_m / 2;
    dio_array_each (road, &town->streets) {
        if ((map_length(road->from) < ring_m) != (map_length(road->to) < ring_m) &&
            town->spoke_count < MAP_MOST_SPOKES / 2) {
            dio_vec2 middle = map_between(road->from, road->to, 0.5f);
            add_spoke(town, atan2f(middle.y, middle.x));
        }
    }
}

static void add_high_street(map_town *town, float heading) {
    grow_lane(town, MIDDLE, heading, town->feature->kind <= MAP_TOWN ? HIGH_STREET_M : LANE_M,
              map_draw(&town->random, HIGH_STREET_OUTWARDS));
}

/* A side that no road serves gets a high street, unless it would breach a castle. */
static void fill_sectors(map_town *town) {
    for (uint32_t i = 0; i < town->spoke_count;) {
        float next = i + 1 < town->spoke_count ? town->spokes[i + 1] : town->spokes[0] + 2 * DIO_PI;
        float sector = next - town->spokes[i];
        if (sector > WIDEST_SECTOR && town->spoke_count < MAP_MOST_SPOKES) {
            float share = 1 / ceilf(sector / WIDEST_SECTOR) + map_jitter(&town->random, 0.06f);
            float heading = town->spokes[i] + share * sector;
            add_spoke(town, heading);
            if (town->feature->kind != MAP_CASTLE) {
                add_high_street(town, heading);
            }
            i = 0;
        } else {
            i++;
        }
    }
}

void dio_map_town_lay_square(map_town *town) {
    find_spokes(town);
    bool roadless = town->spoke_count == 0;
    if (roadless) {
        add_spoke(town, map_jitter(&town->random, DIO_PI));
    }
    float length_m = SQUARE_M + SQUARE_PER_RADIUS * town->radius_m;
    town->square = map_box(MIDDLE, map_advance(MIDDLE, town->spokes[0], 1), length_m,
                           length_m * map_draw(&town->random, SQUARE_SHAPE));
    dio_map_town_claim(town, town->square, MAP_USE_STREET);
    if (roadless) {
        add_high_street(town, town->spokes[0]);
    }
    fill_sectors(town);
}

/* The list grows as it is walked, so each generation of lanes is laid before the next. */
void dio_map_town_grow_lanes(map_town *town) {
    for (uint32_t i = 0; i < town->streets.count; i++) {
        map_street street = town->streets.items[i];
        dio_vec2 way = map_delta(street.from, street.to);
        for (int side = -1; side <= 1; side += 2) {
            dio_vec2 from = map_between(street.from, street.to, dio_splitmix_range(&town->random, 0, 1));
            float outwards = map_draw(&town->random, LANE_OUTWARDS);
            if (dio_splitmix_range(&town->random, 0, BRANCH_SPACING_M) < map_length(way) &&
                map_length(from) > map_quad_size(&town->square).x / 2 &&
                dio_map_town_outwards(town, from) < outwards * (street.lane ? 0.8f : 1)) {
                float turn = (float)side * DIO_PI / 2 + map_jitter(&town->random, BRANCH_SKEW_RADIANS);
                grow_lane(town, from, atan2f(way.y, way.x) + turn, LANE_M, outwards);
            }
        }
    }
}
