#include "base/map.h"
#include "map/generate/roads.h"

static const float WANDER_CELLS = 0.4f;

typedef struct tracing {
    map_world *world;
    const map_paving *paving;
    uint32_t *node_ids; /* by cell */
    dio_map edge_ids;   /* by a node's cell and the direction in which the edge leaves it */
    dio_indices cells;
    map_points course;
} tracing;

static uint32_t exit_key(uint32_t cell, int direction) {
    return cell * MAP_DIRECTIONS + (uint32_t)direction;
}

/* A node's kind is the id of the Location whose seat it is, or zero. */
static bool add_node(tracing *trace, uint32_t cell, uint32_t location) {
    map_world *world = trace->world;
    trace->node_ids[cell] = world->routes.nodes.count + 1;
    return dio_array_push(&world->routes.nodes,
                          (map_node){cell, location, map_cell_center(world->grid, cell)});
}

/* Roads fork here, or one class gives way to another. */
static bool is_junction(const map_paving *paving, uint32_t cell) {
    unsigned exits = paving->exits[cell];
    if (__builtin_popcount(exits) != 2) {
        return exits != 0;
    }
    return paving->ranks[exit_key(cell, __builtin_ctz(exits))] !=
           paving->ranks[exit_key(cell, __builtin_ctz(exits & (exits - 1)))];
}

static bool find_nodes(tracing *trace) {
    const map_tier *tier = &trace->world->tiers[MAP_LOCATIONS];
    bool ok = true;
    for (uint32_t id = 1; ok && id <= tier->count; id++) {
        ok = add_node(trace, tier->regions[id].seat, id);
    }
    for (uint32_t cell = 0; ok && cell < map_cells(trace->world->grid); cell++) {
        if (trace->paving->exits[cell] && !trace->node_ids[cell] && is_junction(trace->paving, cell)) {
            ok = add_node(trace, cell, 0);
        }
    }
    return ok;
}

static const char *crossing_kind(const map_world *world, uint32_t river, map_route_class rank) {
    const float WIDEST_FORD_M = 22;
    const float WIDEST_TRACK_BRIDGE_M = 90;
    float width_m = world->river_width.values[river];
    if (rank == MAP_FERRY || (rank == MAP_TRACK && width_m > WIDEST_TRACK_BRIDGE_M)) {
        return "ferry";
    }
    return rank == MAP_TRACK && width_m < WIDEST_FORD_M ? "ford" : "bridge";
}

/* Where the segment from `a` to `b` cuts the one from `c` to `d`, as a share of its length, or -1. */
static float intersect(dio_vec2 a, dio_vec2 b, dio_vec2 c, dio_vec2 d) {
    dio_vec2 road = map_delta(a, b);
    dio_vec2 river = map_delta(c, d);
    dio_vec2 gap = map_delta(a, c);
    float sine = road.x * river.y - road.y * river.x;
    if (sine == 0) {
        return -1;
    }
    float along_road = (gap.x * river.y - gap.y * river.x) / sine;
    float along_river = (gap.x * road.y - gap.y * road.x) / sine;
    return along_road >= 0 && along_road < 1 && along_river >= 0 && along_river < 1 ? along_road : -1;
}

static bool cross_reach(map_world *world, const map_line *road, const dio_vec2 *segment,
                        uint32_t river_cell) {
    const map_line *reach = &world->rivers.edges.lines.items[world->water_ids[river_cell] - 1];
    const dio_vec2 *points = map_line_points(&world->rivers.edges, reach);
    for (uint32_t i = 1; i < reach->count; i++) {
        float along = intersect(segment[0], segment[1], points[i - 1], points[i]);
        if (along >= 0) {
            dio_vec2 way = map_delta(segment[0], segment[1]);
            map_crossing crossing = {crossing_kind(world, river_cell, road->group), river_cell,
                                     world->routes.edges.lines.count,
                                     map_between(segment[0], segment[1], along), atan2f(way.y, way.x)};
            return dio_array_push(&world->crossings, crossing);
        }
    }
    return true;
}

/* Tests each segment of the newest road against the reaches in the cells around it. */
static bool find_crossings(map_world *world) {
    const map_line *road = &world->routes.edges.lines.items[world->routes.edges.lines.count - 1];
    const dio_vec2 *points = map_line_points(&world->routes.edges, road);
    for (uint32_t i = 0; i + 1 < road->count; i++) {
        uint32_t center = map_cell_at(world->grid, map_between(points[i], points[i + 1], 0.5f));
        uint32_t tested[MAP_DIRECTIONS + 1];
        for (int around = 0; around <= MAP_DIRECTIONS; around++) {
            uint32_t cell = around ? map_neighbor(world->grid, center, around - 1) : center;
            tested[around] =
                cell != MAP_NO_CELL && world->water[cell] == MAP_RIVER ? world->water_ids[cell] : 0;
            bool fresh = tested[around] != 0;
            for (int before = 0; before < around; before++) {
                fresh &= tested[before] != tested[around];
            }
            if (fresh && !cross_reach(world, road, points + i, cell)) {
                return false;
            }
        }
    }
    return true;
}

/* Easing each point towards those beside it hides the grid. */
static bool add_edge(tracing *trace, map_route_class rank) {
    map_world *world = trace->world;
    const uint32_t *cells = trace->cells.items;
    uint32_t last = trace->cells.count - 1;
    uint32_t seed = map_seed(world, "road bends");
    trace->course.count = 0;
    for (uint32_t i = 0; i <= last; i++) {
        dio_vec2 point = map_cell_center(world->grid, cells[i]);
        if (i > 0 && i < last) {
            dio_vec2 chord = map_between(map_cell_center(world->grid, cells[i - 1]),
                                         map_cell_center(world->grid, cells[i + 1]), 0.5f);
            point = dio_map_wander(world->grid, map_between(point, chord, 0.5f), WANDER_CELLS, seed);
        }
        if (!dio_array_push(&trace->course, point)) {
            return false;
        }
    }
    const map_route_style *style = &dio_map_route_styles[rank];
    map_line edge = {.nodes = {trace->node_ids[cells[0]], trace->node_ids[cells[last]]},
                     .width_m = {style->width_m, style->width_m},
                     .group = rank,
                     .band = style->band};
    return dio_map_add_line(&world->routes.edges, edge, &trace->course) &&
           (rank == MAP_FERRY || dio_map_wind_road(world, &trace->course)) && find_crossings(world);
}

static bool trace_edge(tracing *trace, uint32_t start, int leaving) {
    uint32_t id = trace->world->routes.edges.lines.count + 1;
    uint32_t cell = start;
    int direction = leaving;
    trace->cells.count = 0;
    bool ok = dio_array_push(&trace->cells, cell);
    while (ok) {
        cell = map_step(trace->world->grid, cell, direction);
        ok = dio_array_push(&trace->cells, cell);
        if (trace->node_ids[cell]) {
            break;
        }
        direction = __builtin_ctz(trace->paving->exits[cell] & ~(1u << map_opposite(direction)));
    }
    return ok && dio_map_put(&trace->edge_ids, exit_key(start, leaving), id) &&
           dio_map_put(&trace->edge_ids, exit_key(cell, map_opposite(direction)), id) &&
           add_edge(trace, trace->paving->ranks[exit_key(start, leaving)]);
}

static bool trace_edges(tracing *trace) {
    dio_array_each (node, &trace->world->routes.nodes) {
        for (unsigned exits = trace->paving->exits[node->cell]; exits; exits &= exits - 1) {
            int direction = __builtin_ctz(exits);
            if (!dio_map_get(&trace->edge_ids, exit_key(node->cell, direction), NULL) &&
                !trace_edge(trace, node->cell, direction)) {
                return false;
            }
        }
    }
    return true;
}

static bool list_edges_of_connections(tracing *trace) {
    dio_array_each (connection, &trace->world->connections) {
        const uint32_t *cells = connection->cells.items;
        for (uint32_t i = 0; i + 1 < connection->cells.count; i++) {
            int direction = map_direction_to(trace->world->grid, cells[i], cells[i + 1]);
            uint32_t edge;
            if (dio_map_get(&trace->edge_ids, exit_key(cells[i], direction), &edge) &&
                !dio_array_push(&connection->edges, edge)) {
                return false;
            }
        }
    }
    return true;
}

bool dio_map_trace_roads(map_world *world, map_workshop *shop, const map_paving *paving) {
    tracing trace = {.world = world, .paving = paving};
    trace.node_ids = dio_arena_new(&shop->arena, uint32_t, map_cells(world->grid));
    bool ok =
        trace.node_ids && find_nodes(&trace) && trace_edges(&trace) && list_edges_of_connections(&trace);
    dio_map_free(&trace.edge_ids);
    dio_array_free(&trace.cells);
    dio_array_free(&trace.course);
    return ok;
}
