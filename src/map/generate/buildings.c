/* Gabled houses stand in rings about a taller hall, thinning outwards, and keep off roads and lakes. */
#include "map/generate/mesh.h"
#include "map/generate/surface.h"

static const float RING_SPACING_KM = 0.042f;
static const float PLOT_KM = 0.036f;
static const float FOUNDATION_M = 5; /* below the ground at its middle, so that slopes leave no gap */
static const float ROAD_CLEARANCE_KM = 0.02f;
static const float SHORE_CLEARANCE_KM = 0.14f;
static const float PLOT_JITTER = 0.2f; /* as a share of a plot */
static const float EMPTY_AT_EDGE = 0.8f;
static const float SKEW_RADIANS = 0.25f;
static const map_interval HOUSE_LENGTH_M = {11, 19};
static const map_interval HOUSE_WIDTH_M = {6.5f, 9.5f};
static const map_interval HOUSE_WALL_M = {3.5f, 5};
static const float WALL_M_PER_KM = 8; /* in from the edge: large towns are taller in the middle */
static const float HALL_WIDTH_M = 9;
static const float HALL_WIDTH_M_PER_KM = 16; /* of the settlement's radius */
static const float KEEP_WIDTH_M = 18;

enum {
    FOOT,
    EAVES,
    RIDGE
};

typedef struct house {
    dio_vec2 point;
    float heading; /* of its ridge */
    float length_m;
    float width_m;
    float wall_m;
} house;

static void add_house(map_mesh *mesh, const map_world *world, uint32_t feature, house plan) {
    static const struct {
        float along;
        float across;
        int kind;
    } CORNERS[] = {{-1, -1, FOOT}, {1, -1, FOOT}, {1, 1, FOOT},   {-1, 1, FOOT},  {-1, -1, EAVES},
                   {1, -1, EAVES}, {1, 1, EAVES}, {-1, 1, EAVES}, {-1, 0, RIDGE}, {1, 0, RIDGE}};
    static const int32_t TRIANGLES[][3] = {{1, 0, 4}, {1, 4, 5}, {2, 1, 5}, {2, 5, 6}, {3, 2, 6},
                                           {3, 6, 7}, {0, 3, 7}, {0, 7, 4}, {5, 4, 8}, {5, 8, 9},
                                           {7, 6, 9}, {7, 9, 8}, {4, 7, 8}, {6, 5, 9}};
    float ground_m = dio_map_surface_at(world, plan.point);
    const float heights_m[] = {
        [FOOT] = -FOUNDATION_M, [EAVES] = plan.wall_m, [RIDGE] = plan.wall_m + 0.5f * plan.width_m};
    dio_vec2 axis = map_advance((dio_vec2){0, 0}, plan.heading, 0.5f / MAP_METRES_PER_KM);
    int32_t first = (int32_t)mesh->vertices.count;
    for (size_t i = 0; i < DIO_COUNT(CORNERS); i++) {
        float along = CORNERS[i].along * plan.length_m;
        float across = CORNERS[i].across * plan.width_m;
        dio_vec2 corner = {plan.point.x + (along * axis.x - across * axis.y),
                           plan.point.y + (along * axis.y + across * axis.x)};
        dio_map_mesh_vertex(mesh, corner, ground_m + heights_m[CORNERS[i].kind],
                            (map_vertex){.entity = (int32_t)feature, .kind = CORNERS[i].kind});
    }
    for (size_t i = 0; i < DIO_COUNT(TRIANGLES); i++) {
        dio_map_mesh_triangle(mesh, first + TRIANGLES[i][0], first + TRIANGLES[i][1],
                              first + TRIANGLES[i][2]);
    }
}

/* A distance from the feature's point that is surely inside its footprint, for a share of a full turn. */
static float footprint_reach(const map_feature *feature, float turn) {
    const float CHORD = 0.96f; /* the cosine of half the angle between two points */
    int before = (int)(turn * MAP_FOOTPRINT_POINTS) % MAP_FOOTPRINT_POINTS;
    return CHORD *
           dio_minf(map_distance(feature->point, feature->footprint[before]),
                    map_distance(feature->point, feature->footprint[(before + 1) % MAP_FOOTPRINT_POINTS]));
}

/* The first stretch of each road that leaves a settlement. */
typedef struct streets {
    dio_vec2 ends[MAP_DIRECTIONS];
    int count;
} streets;

static streets find_streets(const map_world *world, uint32_t feature) {
    const map_pyramid *pyramid = world->pyramid;
    dio_vec2 center = world->features.items[feature - 1].point;
    uint32_t tile = map_tile_at(world, map_base_level(world->preset), center);
    streets found = {.count = 0};
    for (uint32_t i = pyramid->piece_bins.starts[tile]; i < pyramid->piece_bins.starts[tile + 1]; i++) {
        const map_piece *piece = &pyramid->pieces.items[pyramid->piece_bins.items.items[i].value];
        const map_lines *lines = map_piece_lines(world, piece);
        const dio_vec2 *points = map_line_points(lines, &lines->lines.items[piece->id - 1]);
        const uint32_t tips[2][2] = {{piece->first, piece->first + 1}, {piece->last, piece->last - 1}};
        for (int end = 0; end < 2 && piece->route && found.count < MAP_DIRECTIONS; end++) {
            if (map_distance(points[tips[end][0]], center) < ROAD_CLEARANCE_KM) {
                found.ends[found.count++] = points[tips[end][1]];
            }
        }
    }
    return found;
}

static bool blocks_street(const streets *roads, dio_vec2 center, dio_vec2 point) {
    for (int i = 0; i < roads->count; i++) {
        if (map_segment_distance(point, center, roads->ends[i]) < ROAD_CLEARANCE_KM) {
            return true;
        }
    }
    return false;
}

/* The stretches of lake shore that pass a settlement. An outline has about one to a cell. */
typedef struct shores {
    dio_vec2 ends[64][2];
    size_t count;
} shores;

static shores find_shores(const map_world *world, dio_vec2 center, float reach_km) {
    const int AROUND = 2; /* cells */
    uint32_t cell = map_cell_at(world->grid, center);
    bool lakeside = false;
    for (int y = -AROUND; y <= AROUND; y++) {
        for (int x = -AROUND; x <= AROUND; x++) {
            lakeside |= world->water[map_nearest_cell(world->grid, map_column(world->grid, cell) + x,
                                                      map_row(world->grid, cell) + y)] == MAP_LAKE;
        }
    }
    shores found = {.count = 0};
    dio_array_each (ring, &world->lake_outlines.rings) {
        const dio_vec2 *points = world->lake_outlines.points.items + ring->first;
        for (uint32_t i = 0; lakeside && i < ring->count && found.count < DIO_COUNT(found.ends); i++) {
            found.ends[found.count][0] = points[i];
            found.ends[found.count][1] = points[(i + 1) % ring->count];
            found.count += map_segment_distance(center, points[i], points[(i + 1) % ring->count]) < reach_km;
        }
    }
    return found;
}

static bool is_left_of(dio_vec2 point, dio_vec2 a, dio_vec2 b) {
    return (b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x);
}

/* At a shore, or across one from the settlement's middle, which is dry. */
static bool is_wet(const shores *lake, dio_vec2 center, dio_vec2 point) {
    for (size_t i = 0; i < lake->count; i++) {
        dio_vec2 a = lake->ends[i][0];
        dio_vec2 b = lake->ends[i][1];
        if (map_segment_distance(point, a, b) < SHORE_CLEARANCE_KM ||
            (is_left_of(center, a, b) != is_left_of(point, a, b) &&
             is_left_of(a, center, point) != is_left_of(b, center, point))) {
            return true;
        }
    }
    return false;
}

void dio_map_mesh_buildings(map_mesh *mesh, const map_world *world, uint32_t id) {
    const map_feature *feature = &world->features.items[id - 1];
    float radius_km = dio_map_feature_styles[feature->kind].radius_km;
    dio_random random = {map_random(world, "buildings").state + dio_hash_mix(id)};
    streets roads = find_streets(world, id);
    float reach_km = 1.4f * radius_km;
    shores lake = find_shores(world, feature->point, reach_km + SHORE_CLEARANCE_KM);
    float hall_m =
        feature->kind == MAP_CASTLE ? KEEP_WIDTH_M : HALL_WIDTH_M + HALL_WIDTH_M_PER_KM * radius_km;
    add_house(mesh, world, id,
              (house){feature->point, map_jitter(&random, DIO_PI), 2 * hall_m, hall_m, hall_m});
    for (int ring = 1; (float)ring * RING_SPACING_KM < reach_km; ring++) {
        int plots = (int)(2 * DIO_PI * (float)ring * RING_SPACING_KM / PLOT_KM);
        for (int plot = 0; plot < plots; plot++) {
            float turn = ((float)plot + 0.5f + map_jitter(&random, PLOT_JITTER)) / (float)plots;
            float distance_km = ((float)ring + map_jitter(&random, PLOT_JITTER)) * RING_SPACING_KM;
            float outwards = (distance_km + PLOT_KM / 3) / footprint_reach(feature, turn);
            house plan = {.point = map_advance(feature->point, 2 * DIO_PI * turn, distance_km)};
            if (outwards > 1 || dio_random_range(&random, 0, 1) < EMPTY_AT_EDGE * outwards * outwards ||
                blocks_street(&roads, feature->point, plan.point) ||
                is_wet(&lake, feature->point, plan.point)) {
                continue;
            }
            plan.heading = 2 * DIO_PI * turn + DIO_PI / 2 + map_jitter(&random, SKEW_RADIANS);
            plan.length_m = map_draw(&random, HOUSE_LENGTH_M);
            plan.width_m = map_draw(&random, HOUSE_WIDTH_M);
            plan.wall_m = map_draw(&random, HOUSE_WALL_M) + WALL_M_PER_KM * radius_km * (1 - outwards);
            add_house(mesh, world, id, plan);
        }
    }
}
