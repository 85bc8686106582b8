/* Everything known about the map being made, in the order in which the stages fill it in.
 *
 * An id counts from 1, and zero means none. In a growable array, id n is item n - 1. Rasters and names live
 * in the world's arena. */
#ifndef DIO_MAP_WORLD_H
#define DIO_MAP_WORLD_H

#include "base/buffer.h"
#include "base/noise.h"
#include "map/format/preset.h"
#include "map/generate/flow.h"
#include "map/generate/lines.h"

#include <diorama/platform.h>

/* ---- Land and water ---- */

typedef struct map_ridge_node {
    dio_vec2 point;
    uint32_t range;
    uint32_t previous; /* the node that this one's edge leads to */
    bool spur;
    float uplift; /* from 0 to 1 */
    float radius_km;
} map_ridge_node;

/* Ground that sinks while the ranges rise. */
typedef struct map_basin {
    map_stroke shape;
    bool holds_lake;
} map_basin;

typedef struct map_lake {
    float level_m;
    float depth_m;
    uint32_t deepest_cell;
    uint32_t cells;
} map_lake;

typedef enum map_river_node_kind {
    MAP_SOURCE,
    MAP_CONFLUENCE,
    MAP_LAKE_INLET,
    MAP_LAKE_OUTLET,
    MAP_MOUTH
} map_river_node_kind;

/* A channel's width grows with the root of its flow. */
static inline float map_river_width_m(float discharge_m3s) {
    const float WIDTH_M_AT_ONE_M3S = 7;
    return WIDTH_M_AT_ONE_M3S * sqrtf(discharge_m3s);
}

/* Where lines of a network end. */
typedef struct map_node {
    uint32_t cell;
    uint32_t kind;
    dio_vec2 point;
} map_node;

typedef struct map_network {
    DIO_ARRAY(map_node) nodes;
    map_lines edges;
} map_network;

/* ---- Ground cover ---- */

typedef enum map_biome {
    MAP_BIOME_WATER,
    MAP_BIOME_ICE,
    MAP_BIOME_ALPINE,
    MAP_BIOME_TUNDRA,
    MAP_BIOME_TAIGA,
    MAP_BIOME_FOREST,
    MAP_BIOME_RAINFOREST,
    MAP_BIOME_GRASSLAND,
    MAP_BIOME_STEPPE,
    MAP_BIOME_SAVANNA,
    MAP_BIOME_DESERT,
    MAP_BIOME_WETLAND,
    MAP_BIOME_BLIGHT,
    MAP_BIOMES
} map_biome;

typedef enum map_material {
    MAP_GRASS,
    MAP_WOODLAND,
    MAP_ROCK,
    MAP_SAND,
    MAP_SNOW,
    MAP_MUD,
    MAP_DRY_GRASS,
    MAP_BLIGHT,
    MAP_MATERIALS
} map_material;

typedef struct map_swatch {
    const char *name;
    uint32_t color; /* 0xRRGGBB */
} map_swatch;

extern const map_swatch dio_map_biomes[MAP_BIOMES];
extern const map_swatch dio_map_materials[MAP_MATERIALS];

typedef struct map_cover {
    uint8_t *biome;
    uint8_t *materials[2]; /* four weights a cell in each; the eight add up to 255 */
    uint8_t *forest;
    uint8_t *wetland;
} map_cover;

static inline uint8_t *map_material_weight(const map_cover *cover, uint32_t cell, int material) {
    return &cover->materials[material / 4][4 * cell + material % 4];
}

/* ---- People ---- */

typedef enum map_tier_kind {
    MAP_LOCATIONS,
    MAP_PROVINCES,
    MAP_REALMS,
    MAP_TIERS
} map_tier_kind;

extern const char *const dio_map_tier_names[MAP_TIERS];

typedef struct map_region {
    const char *name;
    uint32_t parent;  /* an id in the tier above */
    uint32_t capital; /* a Location */
    uint32_t seat;    /* the cell of its chief settlement */
    uint32_t cells;
    dio_vec2 centroid;
    uint32_t color;
} map_region;

/* Two regions that share a border, or the shortest way between two landmasses. */
typedef struct map_link {
    uint32_t ends[2];
    float border_km; /* zero across the sea */
    float river_km;
    float ridge_km;
} map_link;

/* One level of the hierarchy. The links of region `id` are links.items[link_order[i]], for i from
 * link_start[id] up to link_start[id + 1]. */
typedef struct map_tier {
    uint32_t count;
    map_region *regions; /* by id */
    uint32_t *ids;
    map_outlines outlines;
    DIO_ARRAY(map_link) links;
    uint32_t *link_start;
    uint32_t *link_order;
} map_tier;

static inline uint32_t map_link_other(const map_link *link, uint32_t id) {
    return link->ends[link->ends[0] == id];
}

/* A Location's ground in summary. The floats are means over its cells. */
typedef struct map_facts {
    float height_m;
    float slope;
    float fertility;
    float forest;
    float wetland;
    map_biome biome; /* the commonest */
    bool coastal;
    bool river;
    bool lake;
    uint32_t summit; /* the highest cell */
} map_facts;

typedef enum map_route_class {
    MAP_HIGHWAY,
    MAP_ROAD,
    MAP_TRACK,
    MAP_FERRY,
    MAP_ROUTE_CLASSES
} map_route_class;

typedef struct map_route_style {
    const char *name;
    float width_m;
    map_band band; /* where it first shows */
} map_route_style;

extern const map_route_style dio_map_route_styles[MAP_ROUTE_CLASSES];

/* The way between the seats of two neighbouring Locations. */
typedef struct map_connection {
    uint32_t link; /* an index among the Locations' links */
    map_route_class rank;
    float cost;
    dio_indices cells;
    dio_indices edges; /* ids in the route network */
} map_connection;

/* A chain of Locations between two capitals. */
typedef struct map_trunk {
    map_route_class rank;
    dio_indices locations;
} map_trunk;

typedef struct map_crossing {
    const char *kind;
    uint32_t cell;
    uint32_t route;
    dio_vec2 point;
    float heading;
} map_crossing;

typedef enum map_feature_kind {
    MAP_CAPITAL,
    MAP_CITY,
    MAP_TOWN,
    MAP_VILLAGE,
    MAP_CASTLE,
    MAP_HARBOR,
    MAP_MINE,
    MAP_SHRINE,
    MAP_RUIN,
    MAP_PEAK,
    MAP_FEATURE_KINDS
} map_feature_kind;

typedef struct map_feature_style {
    const char *name;
    const char *title; /* a format for the feature's name */
    map_band band;     /* where it first shows */
    float priority;
    float radius_km;
    bool built; /* has buildings */
} map_feature_style;

extern const map_feature_style dio_map_feature_styles[MAP_FEATURE_KINDS];

enum {
    MAP_FOOTPRINT_POINTS = 12
};

typedef struct map_feature {
    map_feature_kind kind;
    const char *name;
    uint32_t location;
    dio_vec2 point;
    dio_vec2 footprint[MAP_FOOTPRINT_POINTS]; /* at equal angles about the point, clockwise from east */
} map_feature;

typedef struct map_label {
    const char *text;
    const char *category;
    const char *entity_kind;
    const char *entity_prefix; /* with `entity`, it makes the id "lake-3" */
    uint32_t entity;
    dio_vec2 point;
    float priority;
    map_band bands[2];
} map_label;

typedef struct map_influence_source {
    uint32_t feature;
    float radius_km;
    float strength;
} map_influence_source;

/* ---- What the viewer streams ---- */

typedef enum map_picture {
    MAP_PICTURE_TERRAIN,
    MAP_PICTURE_GEOGRAPHY,
    MAP_PICTURE_HEIGHT,
    MAP_PICTURE_RAINFALL,
    MAP_PICTURE_BIOMES,
    MAP_PICTURE_POLITICAL,
    MAP_PICTURE_ROUTES,
    MAP_PICTURE_SHEET,
    MAP_PICTURES
} map_picture;

typedef struct map_world {
    const map_preset *preset;
    uint64_t seed;
    map_grid grid;
    dio_jobs *jobs;
    dio_arena arena;
    struct map_output *output;
    const struct map_stage_result *results; /* of the stages so far */

    map_field landness; /* positive on land; roughly the distance from the coast in kilometres */
    uint32_t *landmass_ids;
    uint32_t landmass_count;
    uint32_t sea_count;
    map_outlines landmasses;
    map_outlines seas;

    DIO_ARRAY(map_ridge_node) ridge_nodes;
    uint32_t range_count;
    DIO_ARRAY(map_basin) basins;

    map_field height;
    map_field water_level; /* the height with depressions filled, and zero at sea */
    map_field slope;
    map_field sediment;
    map_field flow_area;
    uint16_t *normal;
    map_flow flow;

    dio_vec2 wind;
    map_field temperature;
    map_field rainfall;
    map_field discharge;
    map_field river_width;
    uint8_t *water;
    uint32_t *water_ids; /* the lake of a lake cell; the reach of a river cell */
    DIO_ARRAY(map_lake) lakes;
    map_outlines lake_outlines;
    map_network rivers;

    map_cover cover;
    map_field fertility;

    map_tier tiers[MAP_TIERS];
    map_facts *facts; /* by Location id */
    struct map_namer *namer;

    DIO_ARRAY(map_connection) connections;
    DIO_ARRAY(map_trunk) trunks;
    map_network routes;
    DIO_ARRAY(map_crossing) crossings;

    DIO_ARRAY(map_feature) features; /* the first are the Locations' settlements, in order */
    DIO_ARRAY(map_label) labels;

    DIO_ARRAY(map_influence_source) influence_sources;
    uint8_t *influence;
    uint8_t *influence_type;
    map_cover effective;

    map_field border_distance[2]; /* to a Location's and a province's border, in cells */
    uint8_t *border_sdf;

    map_field ground;    /* the height, down to the floor that tiles give the sea */
    map_field roughness; /* the height of close detail, in metres */
    struct map_pyramid *pyramid;
    struct map_meshes *meshes;
    dio_pixels pictures[MAP_PICTURES];
    dio_buffer valenar[2]; /* the JSON that the content hash covers: the world's, and the meshes' */
} map_world;

/* An independent stream of random numbers for each purpose, so that one stage's draws never move
 * another's. */
static inline dio_splitmix map_random(const map_world *world, const char *purpose) {
    return (dio_splitmix){dio_hash_mix(world->seed) ^ dio_hash_string(purpose)};
}

static inline uint32_t map_seed(const map_world *world, const char *purpose) {
    return (uint32_t)dio_hash_mix(map_random(world, purpose).state);
}

/* A span of values to draw from, blend between or fade across. It may run backwards. */
typedef struct map_interval {
    float from;
    float to;
} map_interval;

static inline float map_blend(map_interval interval, float t) {
    return dio_lerp(interval.from, interval.to, t);
}

static inline float map_draw(dio_splitmix *random, map_interval interval) {
    return dio_splitmix_range(random, interval.from, interval.to);
}

/* Up to `most` either side of zero. */
static inline float map_jitter(dio_splitmix *random, float most) {
    return dio_splitmix_range(random, -most, most);
}

/* Smoothly from 0 to 1 as `value` crosses the interval. */
static inline float map_fade(map_interval interval, float value) {
    return dio_smoothstep(interval.from, interval.to, value);
}

/* Noise whose octaves run from `wavelength_km` down to about two cells of `grid`. */
static inline map_noise map_noise_for(const map_world *world, const char *purpose, map_grid grid,
                                      float wavelength_km, float gain) {
    int octaves = DIO_MAX(1, ilogbf(wavelength_km / grid.cell_km.x));
    return (map_noise){map_seed(world, purpose), wavelength_km, octaves, gain, false};
}

/* A raster that lasts as long as the world, with its values not cleared. A failure marks `shop`. */
static inline void *map_keep(map_world *world, map_workshop *shop, size_t bytes_per_cell) {
    void *raster = dio_arena_alloc_raw(&world->arena, map_cells(world->grid), bytes_per_cell);
    shop->arena.failed |= !raster;
    return raster;
}

static inline map_field map_keep_field(map_world *world, map_workshop *shop) {
    return (map_field){world->grid, map_keep(world, shop, sizeof(float))};
}

static inline bool map_is_land(const map_world *world, uint32_t cell) {
    return world->landness.values[cell] > 0;
}

static inline bool map_is_open_water(const map_world *world, uint32_t cell) {
    return world->water[cell] == MAP_SEA || world->water[cell] == MAP_LAKE;
}

/* The region of a higher tier that holds a Location. */
static inline uint32_t map_ancestor(const map_world *world, uint32_t location, map_tier_kind tier) {
    uint32_t id = location;
    for (int below = MAP_LOCATIONS; below < (int)tier; below++) {
        id = world->tiers[below].regions[id].parent;
    }
    return id;
}

/* A distance to a border, in samples, as it is stored. */
static inline uint8_t map_border_byte(float samples) {
    return map_unit_byte(samples * 16 / UINT8_MAX);
}

#endif
