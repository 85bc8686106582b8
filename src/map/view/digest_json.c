/* Indexes and tables become arrays of records. */
#include "map/view/digest.h"

#include "base/array.h"
#include "base/text.h"

#include <diorama/map.h>

#include <stdlib.h>

#define FARTHEST_KM 1e5f

const char *const dio_map_category_names[] = {
    "realm", "province", "location", "sea",    "inner-sea", "lake",   "river", "range", "capital", "city",
    "town",  "village",  "castle",   "harbor", "mine",      "shrine", "ruin",  "peak",  NULL};
const char *const dio_map_road_names[] = {"highway", "road", "track", "ferry", NULL};

bool dio_map_fill_name(map_name *name, const char *text, const char *category, const char *id) {
    static const dio_map_kind KINDS[] = {DIO_MAP_REALM, DIO_MAP_PROVINCE,  DIO_MAP_LOCATION,
                                         DIO_MAP_SEA,   DIO_MAP_SEA,       DIO_MAP_LAKE,
                                         DIO_MAP_RIVER, DIO_MAP_CONTINENT, DIO_MAP_FEATURE};
    int known = dio_text_find(dio_map_category_names, category);
    const char *dash = strrchr(id, '-');
    if (known < 0 || !dash) {
        return false;
    }
    name->category = (uint8_t)known;
    name->ref = (dio_map_ref){KINDS[DIO_MIN(known, MAP_OF_CAPITAL)],
                              (uint32_t)strtoul(dash + 1, NULL, 10) + (known == MAP_OF_RANGE)};
    size_t length = 0;
    for (size_t step;
         text[length] && (step = dio_utf8_length(text + length)) && length + step < sizeof name->text;) {
        length += step;
    }
    memcpy(name->text, text, length);
    name->text[length] = 0;
    return true;
}

static dio_vec2 read_pair(const dio_json *at, const char *key) {
    float pair[2] = {0};
    if (dio_json_require(at, key)) {
        dio_json_floats(at, key, pair, 2);
    }
    return (dio_vec2){dio_clamp(pair[0], -FARTHEST_KM, FARTHEST_KM),
                      dio_clamp(pair[1], -FARTHEST_KM, FARTHEST_KM)};
}

static uint32_t read_count(const dio_json *at, const char *key, uint32_t most) {
    return dio_json_require(at, key) ? (uint32_t)dio_json_uint(at, key, most, 0) : 0;
}

static dio_json read_list(const dio_json *root, const char *key) {
    dio_json_require(root, key);
    return dio_json_array(root, key);
}

static void read_range(const dio_json *at, map_entry *entry) {
    entry->offset = dio_json_require(at, "offset") ? dio_json_uint(at, "offset", DIO_MAP_MAX_SEED, 0) : 0;
    entry->length = read_count(at, "byteLength", MAP_MAX_PAYLOAD_BYTES);
}

/* Reads "z/x/y". */
static void read_tile_id(const dio_json *at, map_entry *entry) {
    const char *text = dio_json_string(at, "tile", "");
    uint32_t *parts[] = {&entry->z, &entry->x, &entry->y};
    for (int i = 0; i < 3; i++) {
        char *end;
        *parts[i] = (uint32_t)strtoul(text, &end, 10);
        if (end == text || *end != (i < 2 ? '/' : 0)) {
            dio_json_invalid(at, "tile", "must be a tile such as \"5/24/20\"");
            return;
        }
        text = end + 1;
    }
}

/* A close tile also lists the payloads of its ancestors, which their own rows give. */
static void digest_row(const map_order *order, const dio_json *root, dio_buffer *out) {
    bool coordinates = strcmp(dio_json_string(root, "family", ""), "coordinates") == 0;
    if (read_count(root, "z", UINT32_MAX) != order->z || read_count(root, "y", UINT32_MAX) != order->y) {
        dio_json_invalid(root, NULL, "it is not row %u of level %u", order->y, order->z);
    }
    dio_json tiles = read_list(root, "tiles");
    dio_json_each (tile, &tiles) {
        map_entry entry = {.z = order->z, .x = read_count(&tile, "x", order->width - 1), .y = order->y};
        if (coordinates) {
            dio_vec2 heights = read_pair(&tile, "heightRangeM");
            entry.lowest_m = heights.x;
            entry.highest_m = dio_maxf(heights.x, heights.y);
            entry.error_m =
                dio_clamp(dio_json_float(&tile, "geometricErrorM", 0), 0, 2 * MAP_HEIGHT_OFFSET_M);
        }
        dio_json payloads = dio_json_array(&tile, "payloads");
        dio_json_each (payload, &payloads) {
            map_entry owner;
            read_tile_id(&payload, &owner);
            if (owner.z == order->z) {
                read_range(&payload, &entry);
            }
        }
        dio_buffer_append(out, &entry, sizeof entry);
    }
}

static void digest_assets(const dio_json *root, dio_buffer *out) {
    static const char *const KINDS[] = {"rivers", "routes", "buildings", "sea", "lake", NULL};
    dio_json assets = read_list(root, "assets");
    dio_json_each (asset, &assets) {
        int kind = dio_text_find(KINDS, dio_json_string(&asset, "kind", ""));
        if (kind < 0) {
            continue;
        }
        map_entry entry = {.cargo = MAP_CARGO_RIVERS + (uint32_t)kind,
                           .origin_km = read_pair(&asset, "originKm")};
        read_range(&asset, &entry);
        if (entry.cargo == MAP_CARGO_SEA) {
            entry.z = read_count(&asset, "z", MAP_MAX_LEVELS - 1);
        } else if (entry.cargo != MAP_CARGO_LAKES) {
            read_tile_id(&asset, &entry);
        }
        dio_buffer_append(out, &entry, sizeof entry);
    }
}

static int compare_names(const void *a, const void *b) {
    uint64_t first = map_ref_key(((const map_name *)a)->ref);
    uint64_t second = map_ref_key(((const map_name *)b)->ref);
    return (first > second) - (first < second);
}

static void digest_names(const dio_json *root, dio_buffer *out) {
    dio_json labels = read_list(root, "labels");
    dio_json_each (label, &labels) {
        map_name name = {.km = read_pair(&label, "point"), .priority = dio_json_float(&label, "priority", 0)};
        if (dio_map_fill_name(&name, dio_json_string(&label, "text", ""),
                              dio_json_string(&label, "category", ""),
                              dio_json_string(&label, "entityId", ""))) {
            dio_buffer_append(out, &name, sizeof name);
        }
    }
    if (out->data) {
        qsort(out->data, out->size / sizeof(map_name), sizeof(map_name), compare_names);
    }
}

/* The river graph and the route graph have one shape. */
static void digest_edges(const dio_json *root, dio_buffer *out) {
    DIO_ARRAY(dio_vec2) points = {0};
    out->failed |= !dio_array_push(&points, (dio_vec2){0});
    dio_json nodes = read_list(root, "nodes");
    dio_json_each (node, &nodes) {
        out->failed |= !dio_array_push(&points, read_pair(&node, "point"));
    }
    dio_json edges = read_list(root, "edges");
    for (dio_json at = dio_json_first(&edges); at.value && !out->failed; dio_json_next(&at)) {
        uint32_t road = (uint32_t)dio_json_choice(&at, "class", dio_map_road_names, 0);
        map_edge edge = {(uint32_t)dio_json_uint(&at, "riverId", UINT32_MAX, road),
                         map_between(points.items[read_count(&at, "from", points.count - 1)],
                                     points.items[read_count(&at, "to", points.count - 1)], 0.5f),
                         dio_json_float(&at, "lengthKm", 0)};
        dio_buffer_append(out, &edge, sizeof edge);
    }
    dio_array_free(&points);
}

/* A ferry has its route to show for it, and a ford has nothing. */
static void digest_crossings(const dio_json *root, dio_buffer *out) {
    dio_json crossings = read_list(root, "crossings");
    dio_json_each (at, &crossings) {
        map_crossing crossing = {read_pair(&at, "point"), dio_json_float(&at, "headingRadians", 0)};
        if (strcmp(dio_json_string(&at, "kind", ""), "bridge") == 0) {
            dio_buffer_append(out, &crossing, sizeof crossing);
        }
    }
}

void dio_map_digest_json(const map_order *order, const dio_json *root, dio_buffer *out) {
    static void (*const TABLES[])(const dio_json *, dio_buffer *) = {
        [MAP_CARGO_ASSETS] = digest_assets,
        [MAP_CARGO_NAMES] = digest_names,
        [MAP_CARGO_EDGES] = digest_edges,
        [MAP_CARGO_CROSSINGS] = digest_crossings,
    };
    if (order->cargo == MAP_CARGO_ROW) {
        digest_row(order, root, out);
    } else {
        TABLES[order->cargo](root, out);
    }
}
