/* Stage 2: where the ground rises and where it sinks. A range is a walk that bends to stay on land, so it
 * follows coasts and runs out along peninsulas. Spurs branch from it. Basins take the room left over. */
#include "map/generate/stage.h"

enum {
    CANDIDATES = 10,
    SPUR_JOINTS = 3,
    BASINS_PER_RANGE = 2,
    BASINS_PER_LAKE = 3
};

/* From the oldest range to the youngest. Radii are in multiples of the preset's. */
static const map_interval CROWN_UPLIFT = {0.42f, 1};
static const map_interval CROWN_RADIUS = {0.58f, 1};
static const map_interval HALF_RANGE_JOINTS = {3.2f, 16};

/* Factors that are drawn for each node. */
static const map_interval UPLIFT_VARIETY = {0.8f, 1};
static const map_interval RADIUS_VARIETY = {0.8f, 1.15f};

static const float JOINT_RADII = 0.55f; /* the step between nodes */
static const float STEERING_RADIANS = 0.3f;
static const float CURL_RADIANS = 0.14f;   /* the most that a range bends steadily at each joint */
static const float WANDER_RADIANS = 0.16f; /* and at random */
static const map_interval TAPER_ALONG = {0.45f, 1};
static const float TAPER_LOSS = 0.7f;
static const float RANGE_COAST_WEIGHT = 6;

static const float SPUR_CHANCE = 0.33f;
static const map_interval SPUR_RADIANS = {0.5f, 1.1f};
static const map_interval SPUR_STEP_RADII = {0.45f, 0.85f};
static const float SPUR_WANDER_RADIANS = 0.4f;
static const float SPUR_UPLIFT_KEPT = 0.62f;
static const float SPUR_RADIUS_KEPT = 0.78f;

static const float BASIN_COAST_WEIGHT = 1.2f;
static const float BASIN_SHARE_OF_ROOM = 0.7f;
static const map_interval BASIN_RADIUS = {0.5f, 1.8f};
static const float BASIN_TAIL_SCALE = 0.6f;
static const float BASIN_TAIL_DEPTH = 0.9f;

typedef struct surveyor {
    map_world *world;
    dio_splitmix random;
} surveyor;

static bool on_land(const map_world *world, dio_vec2 point) {
    dio_vec2 size = world->preset->size_km;
    return point.x > 0 && point.y > 0 && point.x < size.x && point.y < size.y &&
           map_is_land(world, map_cell_at(world->grid, point));
}

static float distance_to_others(const map_world *world, dio_vec2 point, uint32_t own_range) {
    float nearest = world->preset->size_km.x;
    dio_array_each (node, &world->ridge_nodes) {
        nearest = node->range == own_range ? nearest : dio_minf(nearest, map_distance(point, node->point));
    }
    dio_array_each (basin, &world->basins) {
        nearest = dio_minf(nearest, map_distance(point, basin->shape.ends[0]));
    }
    return nearest;
}

/* The roomiest of a few places on land. The sea counts as a neighbour, at `coast_weight` times its
 * distance. */
static dio_vec2 find_room(surveyor *survey, float coast_weight) {
    const map_world *world = survey->world;
    dio_vec2 best = {0, 0};
    float most_room = -1;
    for (int found = 0; found < CANDIDATES;) {
        uint32_t cell = dio_splitmix_below(&survey->random, map_cells(world->grid));
        if (map_is_land(world, cell)) {
            dio_vec2 point = map_cell_center(world->grid, cell);
            float room =
                dio_minf(distance_to_others(world, point, 0), world->landness.values[cell] * coast_weight);
            best = room > most_room ? point : best;
            most_room = dio_maxf(room, most_room);
            found++;
        }
    }
    return best;
}

/* How much of the way ahead is land with no other range on it. */
static int count_clear_steps(const map_world *world, dio_vec2 from, float heading, float step_km, int steps) {
    int clear = 0;
    for (int step = 1; step <= steps; step++) {
        dio_vec2 point = map_advance(from, heading, step_km * (float)step);
        clear += on_land(world, point) && distance_to_others(world, point, world->range_count) > 2 * step_km;
    }
    return clear;
}

static float steer(const map_world *world, dio_vec2 from, float heading, float step_km) {
    const int LOOK_AHEAD = 4;
    float best = heading;
    for (int side = -1; side <= 1; side += 2) {
        float turned = heading + (float)side * STEERING_RADIANS;
        bool clearer = count_clear_steps(world, from, turned, step_km, LOOK_AHEAD) >
                       count_clear_steps(world, from, best, step_km, LOOK_AHEAD);
        best = clearer ? turned : best;
    }
    return best;
}

static bool add_spur(surveyor *survey, uint32_t root, float heading) {
    map_world *world = survey->world;
    map_ridge_node node = world->ridge_nodes.items[root - 1];
    float step_km = node.radius_km * map_draw(&survey->random, SPUR_STEP_RADII);
    node.spur = true;
    node.previous = root;
    for (int joint = 0; joint < SPUR_JOINTS; joint++) {
        node.point = map_advance(node.point, heading, step_km);
        node.uplift *= SPUR_UPLIFT_KEPT;
        node.radius_km *= SPUR_RADIUS_KEPT;
        if (!on_land(world, node.point)) {
            break;
        }
        if (!dio_array_push(&world->ridge_nodes, node)) {
            return false;
        }
        node.previous = world->ridge_nodes.count;
        heading += map_jitter(&survey->random, SPUR_WANDER_RADIANS);
    }
    return true;
}

/* Walks one half of a range out from its middle, lower and narrower towards the end. */
static bool add_half_range(surveyor *survey, uint32_t middle, float heading, float curl, int joints) {
    map_world *world = survey->world;
    const map_ridge_node crown = world->ridge_nodes.items[middle - 1];
    map_ridge_node node = crown;
    node.previous = middle;
    float step_km = crown.radius_km * JOINT_RADII;
    for (int joint = 1; joint <= joints; joint++) {
        heading =
            steer(world, node.point, heading + curl + map_jitter(&survey->random, WANDER_RADIANS), step_km);
        float taper = 1 - TAPER_LOSS * map_fade(TAPER_ALONG, (float)joint / (float)joints);
        node.point = map_advance(node.point, heading, step_km);
        node.uplift = crown.uplift * taper * map_draw(&survey->random, UPLIFT_VARIETY);
        node.radius_km = crown.radius_km * sqrtf(taper) * map_draw(&survey->random, RADIUS_VARIETY);
        if (!on_land(world, node.point) || distance_to_others(world, node.point, node.range) < step_km) {
            break;
        }
        if (!dio_array_push(&world->ridge_nodes, node)) {
            return false;
        }
        node.previous = world->ridge_nodes.count;
        float fork = map_jitter(&survey->random, 1 / SPUR_CHANCE); /* its sign is the side */
        float turn = copysignf(map_blend(SPUR_RADIANS, fabsf(fork)), fork);
        if (fabsf(fork) < 1 && !add_spur(survey, node.previous, heading + turn)) {
            return false;
        }
    }
    return true;
}

/* The first range is the longest and highest. Later ones are older, and worn lower. */
static bool add_range(surveyor *survey) {
    const int HEADINGS = 8;
    map_world *world = survey->world;
    float youth = 1 / sqrtf((float)++world->range_count);
    map_ridge_node crown = {.point = find_room(survey, RANGE_COAST_WEIGHT), .range = world->range_count};
    crown.uplift = map_blend(CROWN_UPLIFT, youth) * map_draw(&survey->random, UPLIFT_VARIETY);
    crown.radius_km = world->preset->range_radius_km * map_blend(CROWN_RADIUS, youth) *
                      map_draw(&survey->random, RADIUS_VARIETY);
    int joints = (int)map_blend(HALF_RANGE_JOINTS, youth);
    float step_km = crown.radius_km * JOINT_RADII;
    float heading = 0;
    int clearest = -1;
    for (int attempt = 0; attempt < HEADINGS; attempt++) {
        float tried = dio_splitmix_range(&survey->random, 0, DIO_PI);
        int clear = count_clear_steps(world, crown.point, tried, step_km, joints) +
                    count_clear_steps(world, crown.point, tried + DIO_PI, step_km, joints);
        heading = clear > clearest ? tried : heading;
        clearest = DIO_MAX(clear, clearest);
    }
    float curl = map_jitter(&survey->random, CURL_RADIANS);
    uint32_t middle = world->ridge_nodes.count + 1;
    return dio_array_push(&world->ridge_nodes, crown) &&
           add_half_range(survey, middle, heading, curl, joints) &&
           add_half_range(survey, middle, heading + DIO_PI, -curl, joints);
}

static bool add_basin(surveyor *survey) {
    map_world *world = survey->world;
    dio_vec2 center = find_room(survey, BASIN_COAST_WEIGHT);
    float unit_km = world->preset->range_radius_km;
    float radius_km = dio_clamp(distance_to_others(world, center, 0) * BASIN_SHARE_OF_ROOM,
                                BASIN_RADIUS.from * unit_km, BASIN_RADIUS.to * unit_km);
    dio_vec2 tail = map_advance(center, map_jitter(&survey->random, DIO_PI), radius_km);
    map_basin basin = {
        .shape = {{center, tail}, {radius_km, radius_km * BASIN_TAIL_SCALE}, {1, BASIN_TAIL_DEPTH}},
        .holds_lake = world->basins.count % BASINS_PER_LAKE == 0};
    return dio_array_push(&world->basins, basin);
}

static bool build(map_world *world, map_workshop *shop) {
    (void)shop;
    surveyor survey = {world, map_random(world, "geography")};
    bool ok = true;
    for (uint32_t i = 0; ok && i < world->preset->ranges; i++) {
        ok = add_range(&survey);
    }
    for (uint32_t i = 0; ok && i < world->preset->ranges * BASINS_PER_RANGE; i++) {
        ok = add_basin(&survey);
    }
    return ok;
}

static void release(map_world *world) {
    dio_array_free(&world->ridge_nodes);
    dio_array_free(&world->basins);
}

static size_t count_at_sea(const map_world *world) {
    size_t at_sea = 0;
    dio_array_each (node, &world->ridge_nodes) {
        at_sea += !on_land(world, node->point);
    }
    dio_array_each (basin, &world->basins) {
        at_sea += !on_land(world, basin->shape.ends[0]);
    }
    return at_sea;
}

static void write_ridges(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "nodes", '[');
    for (uint32_t id = 1; id <= world->ridge_nodes.count; id++) {
        const map_ridge_node *node = &world->ridge_nodes.items[id - 1];
        dio_map_json_entity(json, "ridge-node", id);
        dio_map_json_whole(json, "rangeId", node->range);
        dio_map_json_point(json, "point", node->point);
        dio_map_json_fixed(json, "uplift", node->uplift);
        dio_map_json_fixed(json, "radiusKm", node->radius_km);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_open(json, "edges", '[');
    for (uint32_t id = 1; id <= world->ridge_nodes.count; id++) {
        const map_ridge_node *node = &world->ridge_nodes.items[id - 1];
        if (node->previous) {
            dio_json_open(json, NULL, '{');
            dio_map_json_whole(json, "from", node->previous);
            dio_map_json_whole(json, "to", id);
            dio_json_write_string(json, "kind", node->spur ? "spur" : "crest");
            dio_json_close(json, '}');
        }
    }
    dio_json_close(json, ']');
}

static void write_basins(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "basins", '[');
    for (uint32_t id = 1; id <= world->basins.count; id++) {
        const map_basin *basin = &world->basins.items[id - 1];
        dio_map_json_entity(json, "basin", id);
        dio_json_write_string(json, "kind", basin->holds_lake ? "lake" : "plain");
        dio_map_json_points(json, "axis", basin->shape.ends, 2);
        dio_map_json_fixed(json, "radiusKm", basin->shape.radius_km[0]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_geography = {
    .key = "geography-graph",
    .summary = "Lays out mountain ranges as a graph of ridges, and the basins between them.",
    .inputs = {"continent"},
    .build = build,
    .release = release,
    .rules = {{"on-land", "Every ridge node and basin centre is on land.", count_at_sea}},
    .products = {MAP_JSON("ridgeGraph", "ridgeGraph.json", "ridge-graph", write_ridges),
                 MAP_JSON("basins", "basins.json", "basins", write_basins)},
};
