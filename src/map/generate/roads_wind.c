/* A route's course has about one bend to a cell. This gives it smaller ones, and smaller still where it nears
 * a settlement and is seen from closest. Its ends stay put. */
#include "map/generate/roads.h"

typedef struct bends {
    float wavelength_km, reach_km;
} bends;

static const bends COUNTRY = {0.8f, 0.27f};
static const bends STREET = {0.17f, 0.042f};
static const float STREET_STEP_KM = 0.04f;
static const float CITY_STREETS_KM = 0.95f;
static const float VILLAGE_STREETS_KM = 0.42f;

/* How far from a node its roads are streets. */
static float streets_km(const map_world *world, uint32_t node) {
    uint32_t location = world->routes.nodes.items[node - 1].kind;
    if (!location) {
        return 0;
    }
    uint32_t province = map_ancestor(world, location, MAP_PROVINCES);
    return world->tiers[MAP_PROVINCES].regions[province].capital == location ? CITY_STREETS_KM
                                                                             : VILLAGE_STREETS_KM;
}

static dio_vec2 bend(dio_vec2 point, bends size, float share, uint32_t seed) {
    float x = point.x / size.wavelength_km;
    float y = point.y / size.wavelength_km;
    return share > 0 ? (dio_vec2){point.x + share * size.reach_km * dio_noise(x, y, seed),
                                  point.y + share * size.reach_km * dio_noise(x, y, ~seed)}
                     : point;
}

bool dio_map_wind_road(map_world *world, map_points *scratch) {
    map_lines *roads = &world->routes.edges;
    map_line *road = &roads->lines.items[roads->lines.count - 1];
    const dio_vec2 *points = map_line_points(roads, road);
    const dio_vec2 ends[] = {points[0], points[road->count - 1]};
    const float reach_km[] = {streets_km(world, road->nodes[0]), streets_km(world, road->nodes[1])};
    uint32_t seed = map_seed(world, "road windings");
    scratch->count = 0;
    bool ok = dio_array_push(scratch, ends[0]);
    for (uint32_t i = 1; ok && i < road->count; i++) {
        bool street = map_distance(points[i - 1], ends[0]) < reach_km[0] ||
                      map_distance(points[i], ends[1]) < reach_km[1];
        int steps = street ? (int)(map_distance(points[i - 1], points[i]) / STREET_STEP_KM) + 1 : 1;
        for (int step = steps - 1; ok && step >= 0; step--) {
            dio_vec2 point = map_between(points[i], points[i - 1], (float)step / (float)steps);
            const float gone_km[] = {map_distance(point, ends[0]), map_distance(point, ends[1])};
            float free_km = dio_minf(gone_km[0], gone_km[1]);
            float within_km = dio_maxf(reach_km[0] - gone_km[0], reach_km[1] - gone_km[1]);
            point = bend(point, COUNTRY, dio_smoothstep(0, COUNTRY.wavelength_km, free_km), seed);
            float share = dio_smoothstep(0, STREET.wavelength_km / 2, dio_minf(free_km, within_km));
            ok = dio_array_push(scratch, bend(point, STREET, share, seed + 1));
        }
    }
    return ok && dio_map_replace_course(roads, scratch);
}
