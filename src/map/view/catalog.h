/* What a run's manifest and indexes say: its shape, its legends, its display policy, and where each parcel
 * is.
 */
#ifndef DIO_MAP_VIEW_CATALOG_H
#define DIO_MAP_VIEW_CATALOG_H

#include "base/map.h"
#include "map/format/viewed.h"
#include "map/view/digest.h"
#include "map/view/pyramid.h"

enum {
    MAP_MOST_PROVINCES = 4095,
    MAP_MOST_REALMS = 255,
    MAP_MOST_LEGEND = 255
};

typedef struct map_file {
    const char *path; /* from the run's folder */
    uint64_t size;
    uint64_t hash;
} map_file;

/* What one zoom band shows. Sets have a bit for each member. */
typedef struct map_policy {
    float least_span_km;
    uint32_t borders; /* of dio_map_kind */
    uint32_t roads;
    uint32_t markers; /* of map_category, as is the next */
    uint32_t labels;
    float least_lake_km2;
    float influence;
    bool crossings;
    bool buildings;
    dio_map_kind picks[2]; /* by dio_map_focus */
} map_policy;

typedef struct map_legend {
    const char *names[MAP_MOST_LEGEND];
    uint32_t colors[MAP_MOST_LEGEND]; /* 0xRRGGBBAA */
    uint32_t count;
} map_legend;

typedef struct map_province {
    uint32_t realm;
    uint32_t color;
} map_province;

typedef struct map_span {
    uint32_t offset, length;
} map_span;

typedef struct map_index {
    const char *shard_path; /* with {z} and {y} */
    uint32_t *shard_sizes;  /* by row, as is the next */
    bool *shard_read;
    map_span *spans; /* by tile */
} map_index;

/* Start zeroed. */
typedef struct map_catalog {
    dio_arena arena;
    map_file files[MAP_VIEWED_FILES];
    bool read[MAP_VIEWED_FILES];
    map_tree tree;
    map_index indexes[MAP_SHELVES];
    map_policy policies[MAP_BANDS];
    map_legend biomes, materials, influences;
    bool coniferous[MAP_MOST_LEGEND];  /* by biome */
    DIO_ARRAY(map_province) provinces; /* by number */
    uint32_t realms;
    DIO_ARRAY(map_entry) meshes;
    dio_map mesh_places; /* in that list, by cargo and index */
} map_catalog;

/* ---- catalog.c. Errors lack the file's name ---- */

/* Documents must come in the order of map_viewed, after the manifest. */
bool dio_map_read_document(map_catalog *catalog, map_viewed file, dio_bytes text, dio_error *error);
void dio_map_catalog_free(map_catalog *catalog);

static inline bool map_catalog_is_open(const map_catalog *catalog) {
    return catalog->read[MAP_VIEWED_WATER] && catalog->read[MAP_VIEWED_RIBBONS];
}

/* ---- orders.c ---- */

/* Take in the digest of a row, or of a list of assets. */
bool dio_map_read_row(map_catalog *catalog, uint32_t index, dio_bytes digest, dio_error *error);
bool dio_map_read_assets(map_catalog *catalog, map_viewed file, dio_bytes digest, dio_error *error);

typedef struct map_key {
    map_cargo cargo;
    uint32_t index;
} map_key;

static inline map_key map_row_key(const map_catalog *catalog, map_shelf shelf, uint32_t tile) {
    return (map_key){MAP_CARGO_ROW, map_row_of(&catalog->tree, tile) * MAP_SHELVES + shelf};
}

map_key dio_map_file_key(map_viewed file);

typedef enum map_listing {
    MAP_LISTED,
    MAP_NEEDLESS, /* the run has none, or the catalog holds it already */
    MAP_UNINDEXED,
} map_listing;

/* If it is unindexed, `key` becomes that of the index to fetch first. */
map_listing dio_map_look_up(const map_catalog *catalog, map_key *key);

/* Writes a listed parcel's map_order, and appends the path of its file. */
void dio_map_write_order(const map_catalog *catalog, map_key key, dio_buffer *order, dio_buffer *path);

#endif
