#include "map/generate/rivers.h"

#include "base/map.h"

/* The least discharge, in multiples of a river's least, that shows in each zoom band. */
static const float BAND_DISCHARGE[MAP_BANDS] = {16, 5, 2, 0, 0};
static const float WANDER_CELLS = 0.6f;

typedef struct tracing {
    map_world *world;
    dio_map node_ids; /* by cell */
    map_points course;
    uint32_t seed;
} tracing;

/* The river cell that brings the most water to `cell`, or MAP_NO_CELL. */
static uint32_t main_feeder(const map_world *world, uint32_t cell, int *feeders) {
    uint32_t best = MAP_NO_CELL;
    *feeders = 0;
    for (unsigned donors = world->flow.donors[cell]; donors; donors &= donors - 1) {
        uint32_t donor = map_step(world->grid, cell, __builtin_ctz(donors));
        if (world->water[donor] == MAP_RIVER) {
            bool larger =
                best == MAP_NO_CELL || world->discharge.values[donor] > world->discharge.values[best];
            best = larger ? donor : best;
            ++*feeders;
        }
    }
    return best;
}

static uint32_t feeding_lake(const map_world *world, uint32_t cell) {
    for (unsigned donors = world->flow.donors[cell]; donors; donors &= donors - 1) {
        uint32_t donor = map_step(world->grid, cell, __builtin_ctz(donors));
        if (world->water[donor] == MAP_LAKE) {
            return donor;
        }
    }
    return MAP_NO_CELL;
}

/* Where the river runs in a cell: eased towards the cells before and after it, which hides the grid. */
static dio_vec2 river_point(const tracing *trace, uint32_t cell) {
    const map_world *world = trace->world;
    map_grid grid = world->grid;
    dio_vec2 point = map_cell_center(grid, cell);
    int feeders;
    uint32_t before = main_feeder(world, cell, &feeders);
    if (world->water[cell] != MAP_RIVER || before == MAP_NO_CELL) {
        return point;
    }
    dio_vec2 after = map_cell_center(grid, map_receiver(&world->flow, cell));
    point = map_between(point, map_between(map_cell_center(grid, before), after, 0.5f), 0.5f);
    return dio_map_wander(grid, point, WANDER_CELLS, trace->seed);
}

/* The id of the node at a cell, which is added if it is new. Zero when memory is out. */
static uint32_t node_at(tracing *trace, uint32_t cell, map_river_node_kind kind) {
    map_network *rivers = &trace->world->rivers;
    uint32_t id = 0;
    if (!dio_map_get(&trace->node_ids, cell, &id) &&
        dio_array_push(&rivers->nodes, (map_node){cell, kind, river_point(trace, cell)}) &&
        dio_map_put(&trace->node_ids, cell, rivers->nodes.count)) {
        id = rivers->nodes.count;
    }
    return id;
}

static bool trace_reach(tracing *trace, uint32_t start, int feeders) {
    static const map_river_node_kind END_KINDS[] = {
        [MAP_SEA] = MAP_MOUTH, [MAP_LAKE] = MAP_LAKE_INLET, [MAP_RIVER] = MAP_CONFLUENCE};
    map_world *world = trace->world;
    uint32_t lake = feeders == 0 ? feeding_lake(world, start) : MAP_NO_CELL;
    map_line reach = {.width_m = {world->river_width.values[start]}};
    reach.nodes[0] = lake != MAP_NO_CELL ? node_at(trace, lake, MAP_LAKE_OUTLET)
                                         : node_at(trace, start, feeders ? MAP_CONFLUENCE : MAP_SOURCE);
    trace->course.count = 0;
    bool ok = lake == MAP_NO_CELL || dio_array_push(&trace->course, river_point(trace, lake));
    uint32_t cell = start;
    uint32_t last;
    do {
        ok = ok && dio_array_push(&trace->course, river_point(trace, cell));
        world->water_ids[cell] = world->rivers.edges.lines.count + 1;
        last = cell;
        cell = map_receiver(&world->flow, cell);
        main_feeder(world, cell, &feeders);
    } while (world->water[cell] == MAP_RIVER && feeders == 1);
    reach.nodes[1] = node_at(trace, cell, END_KINDS[world->water[cell]]);
    reach.width_m[1] = world->river_width.values[last];
    while (world->discharge.values[last] < BAND_DISCHARGE[reach.band] * world->preset->least_river_m3s) {
        reach.band++;
    }
    return ok && reach.nodes[0] && reach.nodes[1] &&
           dio_array_push(&trace->course, river_point(trace, cell)) &&
           dio_map_add_line(&world->rivers.edges, reach, &trace->course);
}

/* The reach that carries on as the same river, or NULL. */
static map_line *continuation(map_world *world, const map_line *reach) {
    map_line *reaches = world->rivers.edges.lines.items;
    uint32_t end = world->rivers.nodes.items[reach->nodes[1] - 1].cell;
    int feeders;
    bool goes_on = world->water[end] == MAP_RIVER &&
                   reaches + world->water_ids[main_feeder(world, end, &feeders)] - 1 == reach;
    return goes_on ? &reaches[world->water_ids[end] - 1] : NULL;
}

static void group_into_rivers(map_world *world) {
    uint32_t rivers = 0;
    dio_array_each (first, &world->rivers.edges.lines) {
        if (world->rivers.nodes.items[first->nodes[0] - 1].kind != MAP_CONFLUENCE) {
            rivers++;
            for (map_line *reach = first; reach; reach = continuation(world, reach)) {
                reach->group = rivers;
            }
        }
    }
}

bool dio_map_trace_rivers(map_world *world) {
    tracing trace = {.world = world, .seed = map_seed(world, "wander")};
    bool ok = true;
    for (uint32_t cell = 0; ok && cell < map_cells(world->grid); cell++) {
        if (world->water[cell] == MAP_RIVER) {
            int feeders;
            main_feeder(world, cell, &feeders);
            ok = feeders == 1 || trace_reach(&trace, cell, feeders);
        }
    }
    if (ok) {
        group_into_rivers(world);
    }
    dio_map_free(&trace.node_ids);
    dio_array_free(&trace.course);
    return ok;
}
