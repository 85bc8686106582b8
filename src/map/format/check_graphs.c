#include "base/map.h"
#include "map/format/check.h"
#include "map/format/components.h"

/* An id from 1 to `count`, or zero after a problem. */
static uint32_t read_id(const dio_json *at, const char *key, uint32_t count) {
    uint64_t id = dio_json_uint(at, key, UINT32_MAX, 0);
    if (id < 1 || id > count) {
        dio_json_invalid(at, key, "must be an id from 1 to %u", count);
        return 0;
    }
    return (uint32_t)id;
}

/* The first pass notes every link, and the second looks for each one's reverse. */
static void check_symmetry(map_run *run, const dio_json *regions) {
    uint32_t count = dio_json_length(regions);
    dio_map links = {0};
    bool ok = true;
    for (int pass = 0; pass < 2 && ok; pass++) {
        dio_json_each (region, regions) {
            uint64_t id = region.index + 1;
            dio_json neighbors = dio_map_json_list(&region, "neighbors");
            dio_json_each (neighbor, &neighbors) {
                uint64_t other = read_id(&neighbor, "numericId", count);
                if (pass == 0) {
                    ok = other && ok &&
                         (dio_map_put(&links, id << 32 | other, 0) || dio_map_run_out_of_memory(run));
                } else if (other == id || !dio_map_get(&links, other << 32 | id, NULL)) {
                    dio_json_invalid(&neighbor, NULL, "this neighbour is not mutual");
                }
            }
        }
    }
    dio_map_free(&links);
}

static void check_roads(map_run *run, const dio_json *graph, uint32_t locations) {
    dio_json nodes = dio_map_json_list(graph, "nodes");
    dio_json edges = dio_map_json_list(graph, "edges");
    uint32_t count = dio_json_length(&nodes);
    uint32_t seats = 0;
    dio_json_each (node, &nodes) {
        seats += strcmp(dio_json_string(&node, "kind", ""), "seat") == 0 &&
                 dio_json_uint(&node, "locationId", UINT32_MAX, 0) == seats + 1;
    }
    if (seats != locations) {
        dio_json_invalid(graph, "nodes", "has seats for %u of %u Locations", seats, locations);
    }
    uint32_t *sets = dio_map_sets_create(count + 1);
    if (!sets) {
        dio_map_run_out_of_memory(run);
        return;
    }
    uint32_t pieces = count;
    dio_json_each (edge, &edges) {
        uint32_t from = read_id(&edge, "from", count);
        uint32_t to = read_id(&edge, "to", count);
        pieces -= from && to && map_sets_join(sets, from, to);
    }
    if (pieces != 1) {
        dio_json_invalid(graph, "edges", "the roads are in %u separate networks", pieces);
    }
    dio_free(sets);
}

void dio_map_check_graphs(map_run *run) {
    static const char *const TIERS[] = {"locations", "provinces", "realms"};
    map_document neighbors = map_open_product(run, "neighborGraph");
    map_document roads = map_open_product(run, "routeGraph");
    for (size_t tier = 0; tier < DIO_COUNT(TIERS); tier++) {
        dio_json regions = dio_map_json_list(&neighbors.root, TIERS[tier]);
        check_symmetry(run, &regions);
        if (tier == 0 && regions.value && roads.root.value) {
            check_roads(run, &roads.root, dio_json_length(&regions));
        }
    }
    dio_map_document_close(run, &neighbors);
    dio_map_document_close(run, &roads);
}
