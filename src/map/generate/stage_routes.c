/* Stage 7: the roads between the Locations' seats. */
#include "map/format/components.h"
#include "map/generate/roads.h"
#include "map/generate/stage.h"

const map_route_style dio_map_route_styles[] = {
    [MAP_HIGHWAY] = {"highway", 12, MAP_BAND_REALM},
    [MAP_ROAD] = {"road", 7, MAP_BAND_PROVINCE},
    [MAP_TRACK] = {"track", 4, MAP_BAND_LOCATION},
    [MAP_FERRY] = {"ferry", 6, MAP_BAND_PROVINCE},
};

static bool build(map_world *world, map_workshop *shop) {
    map_paving paving;
    return dio_map_plan_roads(world, shop) && dio_map_pave_roads(world, shop, &paving) &&
           dio_map_trace_roads(world, shop, &paving);
}

static void release(map_world *world) {
    dio_array_each (connection, &world->connections) {
        dio_array_free(&connection->cells);
        dio_array_free(&connection->edges);
    }
    dio_array_each (trunk, &world->trunks) {
        dio_array_free(&trunk->locations);
    }
    dio_array_free(&world->connections);
    dio_array_free(&world->trunks);
    dio_array_free(&world->routes.nodes);
    dio_map_lines_free(&world->routes.edges);
    dio_array_free(&world->crossings);
}

static size_t count_cut_off(const map_world *world) {
    uint32_t *sets = dio_map_sets_create(world->routes.nodes.count + 1);
    if (!sets) {
        return MAP_UNCOUNTED;
    }
    size_t pieces = world->routes.nodes.count;
    dio_array_each (edge, &world->routes.edges.lines) {
        pieces -= map_sets_join(sets, edge->nodes[0], edge->nodes[1]);
    }
    dio_free(sets);
    return pieces - 1;
}

static size_t count_broken_connections(const map_world *world) {
    size_t broken = 0;
    dio_array_each (connection, &world->connections) {
        const map_link *link = &world->tiers[MAP_LOCATIONS].links.items[connection->link];
        uint32_t node = link->ends[0]; /* the first nodes are the seats, in order */
        dio_array_each (id, &connection->edges) {
            const uint32_t *ends = world->routes.edges.lines.items[*id - 1].nodes;
            broken += ends[0] != node && ends[1] != node;
            node = ends[ends[0] == node];
        }
        broken += node != link->ends[1];
    }
    return broken;
}

static void write_connections(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "connections", '[');
    for (uint32_t id = 1; id <= world->connections.count; id++) {
        const map_connection *connection = &world->connections.items[id - 1];
        const map_link *link = &world->tiers[MAP_LOCATIONS].links.items[connection->link];
        double length_km = 0;
        dio_array_each (edge, &connection->edges) {
            length_km += world->routes.edges.lines.items[*edge - 1].length_km;
        }
        dio_map_json_entity(json, "connection", id);
        dio_map_json_whole(json, "from", link->ends[0]);
        dio_map_json_whole(json, "to", link->ends[1]);
        dio_json_write_string(json, "class",
                              dio_map_route_styles[link->border_km > 0 ? connection->rank : MAP_FERRY].name);
        dio_map_json_fixed(json, "lengthKm", length_km);
        dio_map_json_fixed(json, "buildCost", connection->cost);
        dio_map_json_wholes(json, "routeIds", connection->edges.items, connection->edges.count);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_network(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "classes", '[');
    for (uint32_t rank = 0; rank < MAP_ROUTE_CLASSES; rank++) {
        double length_km = 0;
        dio_array_each (edge, &world->routes.edges.lines) {
            length_km += edge->group == rank ? edge->length_km : 0;
        }
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "class", dio_map_route_styles[rank].name);
        dio_map_json_fixed(json, "widthM", dio_map_route_styles[rank].width_m);
        dio_map_json_fixed(json, "lengthKm", length_km);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_open(json, "trunks", '[');
    for (uint32_t id = 1; id <= world->trunks.count; id++) {
        const map_trunk *trunk = &world->trunks.items[id - 1];
        dio_map_json_entity(json, "trunk", id);
        dio_json_write_string(json, "class", dio_map_route_styles[trunk->rank].name);
        dio_map_json_wholes(json, "locationIds", trunk->locations.items, trunk->locations.count);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_graph(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "nodes", '[');
    for (uint32_t id = 1; id <= world->routes.nodes.count; id++) {
        const map_node *node = &world->routes.nodes.items[id - 1];
        dio_map_json_entity(json, "route-node", id);
        dio_json_write_string(json, "kind", node->kind ? "seat" : "junction");
        dio_map_json_whole(json, "locationId", world->tiers[MAP_LOCATIONS].ids[node->cell]);
        dio_map_json_point(json, "point", node->point);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_open(json, "edges", '[');
    for (uint32_t id = 1; id <= world->routes.edges.lines.count; id++) {
        const map_line *edge = &world->routes.edges.lines.items[id - 1];
        dio_map_json_entity(json, "route", id);
        dio_map_json_whole(json, "from", edge->nodes[0]);
        dio_map_json_whole(json, "to", edge->nodes[1]);
        dio_json_write_string(json, "class", dio_map_route_styles[edge->group].name);
        dio_map_json_fixed(json, "lengthKm", edge->length_km);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_centerlines(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "centerlines", '[');
    for (uint32_t id = 1; id <= world->routes.edges.lines.count; id++) {
        const map_line *edge = &world->routes.edges.lines.items[id - 1];
        dio_map_json_entity(json, "route", id);
        dio_json_write_string(json, "class", dio_map_route_styles[edge->group].name);
        dio_map_json_points(json, "points", map_line_points(&world->routes.edges, edge), edge->count);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_crossings(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "crossings", '[');
    for (uint32_t id = 1; id <= world->crossings.count; id++) {
        const map_crossing *crossing = &world->crossings.items[id - 1];
        dio_map_json_entity(json, "crossing", id);
        dio_json_write_string(json, "kind", crossing->kind);
        dio_map_json_whole(json, "routeId", crossing->route);
        dio_map_json_whole(json, "reachId", world->water_ids[crossing->cell]);
        dio_map_json_point(json, "point", crossing->point);
        dio_map_json_fixed(json, "headingRadians", crossing->heading);
        dio_map_json_fixed(json, "spanM", world->river_width.values[crossing->cell]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_routes = {
    .key = "routes",
    .summary =
        "Joins the Locations' seats by least-cost roads that share trunks, with ferries and crossings.",
    .inputs = {"heightfield", "water", "biomes-materials", "political"},
    .build = build,
    .release = release,
    .rules = {{"connected", "Every seat can be reached from every other.", count_cut_off},
              {"continuous", "Each connection's routes lead from its first seat to its second.",
               count_broken_connections}},
    .products = {MAP_JSON("routeCenterlines", "routeCenterlines.json", "route-centerlines",
                          write_centerlines),
                 MAP_JSON("routeGraph", "routeGraph.json", "route-graph", write_graph),
                 MAP_JSON("locationConnections", "locationConnections.json", "location-connections",
                          write_connections),
                 MAP_JSON("roadNetwork", "roadNetwork.json", "road-network", write_network),
                 MAP_JSON("crossingAnchors", "crossingAnchors.json", "crossing-anchors", write_crossings)},
};
