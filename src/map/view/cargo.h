/* What is fetched, and the form that each kind has once it is digested. Digests are plain bytes without
 * pointers, because in a browser they are made in another wasm instance. */
#ifndef DIO_MAP_VIEW_CARGO_H
#define DIO_MAP_VIEW_CARGO_H

#include "base/buffer.h"
#include "map/format/preset.h"
#include "map/format/town_kinds.h"

#include <diorama/map_view.h>

/* With an index, a kind names one parcel of a run. */
typedef enum map_cargo {
    /* By product */
    MAP_CARGO_DOCUMENT,  /* small JSON, as it is */
    MAP_CARGO_ASSETS,    /* map_entry[] */
    MAP_CARGO_NAMES,     /* map_name[], in the order of their refs */
    MAP_CARGO_EDGES,     /* map_edge[], by number */
    MAP_CARGO_CROSSINGS, /* map_crossing[] */

    /* By family and row */
    MAP_CARGO_ROW, /* map_entry[] */

    /* By tile. The first four are a map_image */
    MAP_CARGO_HEIGHTS,
    MAP_CARGO_RASTER,
    MAP_CARGO_DETAIL,
    MAP_CARGO_SEMANTIC,
    MAP_CARGO_VECTOR, /* map_vectors */
    MAP_CARGO_RIVERS, /* map_parts, as are the rest */
    MAP_CARGO_ROUTES,
    MAP_CARGO_BUILDINGS,

    MAP_CARGO_SEA, /* by level */
    MAP_CARGO_LAKES,
    MAP_CARGO_KINDS
} map_cargo;

/* A line of an index. */
typedef struct map_entry {
    uint64_t offset;
    uint32_t length;
    uint32_t cargo;
    uint32_t z, x, y; /* a lake's number is its x */
    float lowest_m, highest_m, error_m;
    dio_vec2 origin_km;
} map_entry;

/* ---- Images: planes of RGBA8 texels, one below the other ---- */

typedef struct map_image {
    uint32_t width;
    uint32_t height; /* of one plane */
    uint8_t texels[];
} map_image;

/* shaders/terrain.glsl reads the planes that go to the GPU. Two-byte values have their low byte first. */
enum {
    MAP_PLANE_NORMAL,      /* east, south */
    MAP_PLANE_BORDERS,     /* as borderSdf */
    MAP_PLANE_MATERIALS,   /* the eight effective weights, in this and the next */
    MAP_PLANE_FIELDS = 4,  /* slope, influence, sea depth, influence type */
    MAP_RASTER_GPU_PLANES, /* the rest are for the inspector */
    MAP_PLANE_BASE_MATERIALS = MAP_RASTER_GPU_PLANES,
    MAP_PLANE_BASE_COVER = 7, /* biome, forest, wetland */
    MAP_PLANE_COVER,
    MAP_RASTER_PLANES
};

enum {
    MAP_PLANE_REGIONS, /* Location, province */
    MAP_PLANE_REALM,   /* realm, then the water class */
    MAP_SEMANTIC_GPU_PLANES,
    MAP_PLANE_WATER_ID = MAP_SEMANTIC_GPU_PLANES,
    MAP_SEMANTIC_PLANES
};

static inline const uint8_t *map_texel(const map_image *image, uint32_t plane, uint32_t x, uint32_t y) {
    return image->texels + 4 * ((size_t)(plane * image->height + y) * image->width + x);
}

static inline uint32_t map_pair(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

/* ---- Names and lines ---- */

/* The categories of label that this version can draw. Features come last. */
/* clang-format off */
typedef enum map_category {
    MAP_OF_REALM, MAP_OF_PROVINCE, MAP_OF_LOCATION, MAP_OF_SEA, MAP_OF_INNER_SEA, MAP_OF_LAKE, MAP_OF_RIVER,
    MAP_OF_RANGE, MAP_OF_CAPITAL, MAP_OF_CITY, MAP_OF_TOWN, MAP_OF_VILLAGE, MAP_OF_CASTLE, MAP_OF_HARBOR,
    MAP_OF_MINE, MAP_OF_SHRINE, MAP_OF_RUIN, MAP_OF_PEAK, MAP_CATEGORIES
} map_category;

typedef enum map_road {
    MAP_ROAD_HIGHWAY, MAP_ROAD_ROAD, MAP_ROAD_TRACK, MAP_ROAD_FERRY, MAP_ROADS
} map_road;
/* clang-format on */

extern const char *const dio_map_category_names[MAP_CATEGORIES + 1];
extern const char *const dio_map_road_names[MAP_ROADS + 1];

/* A range is no kind of its own: it refers to the continent, with its own number plus one. */
typedef struct map_name {
    dio_map_ref ref;
    dio_vec2 km;
    float priority;
    uint8_t category;
    uint8_t bands[2];
    char text[DIO_MAP_NAME_BYTES];
} map_name;

static inline uint64_t map_ref_key(dio_map_ref ref) {
    return (uint64_t)ref.kind << 32 | ref.number;
}

typedef struct map_edge {
    uint32_t group; /* a reach's river, or a route's map_road */
    dio_vec2 km;    /* half way between its ends */
    float length_km;
} map_edge;

typedef struct map_crossing {
    dio_vec2 km;
    float heading; /* from east towards south */
} map_crossing;

typedef struct map_segment {
    dio_vec2 from_km, to_km;
    float width_m;
    uint32_t number; /* of its reach or route */
    uint8_t kind;    /* 0 for a river, or 1 + its map_road */
    uint8_t band;
} map_segment;

typedef struct map_vectors {
    uint32_t name_count;
    uint32_t segment_count;
    map_name names[]; /* then the segments */
} map_vectors;

static inline const map_segment *map_segments_of(const map_vectors *vectors) {
    return (const map_segment *)(vectors->names + vectors->name_count);
}

/* ---- Meshes ---- */

/* A tile's settlements are up to three parts. Any other part is of layer zero. */
typedef enum map_town_layer {
    MAP_LAYER_LAND,
    MAP_LAYER_STREETS,
    MAP_LAYER_HOUSES
} map_town_layer;

#define MAP_YARD MAP_TOWN_LAST_ROLE /* which the view adds about each house */
#define MAP_YARD_M 9.0f             /* from the walls to where it has faded out */

static inline map_town_role map_role_of(float kind) {
    return (map_town_role)((uint32_t)dio_minf(dio_maxf(kind, 0), UINT16_MAX) % MAP_TOWN_ROLES);
}

/* Positions are metres from the origin. A vertex's trait begins with its entity and its kind. A ribbon's
 * vertices lie on its centreline, and a lake ends with a strip along its shore.
 *
 * A house's vertices lie on the ground. Their traits end with their height and a tone that the house shares,
 * and their sides count its bays. What is flat in a town has its fall plus its tone first and its half size
 * last, and its sides are metres from its middle. */
typedef struct map_part {
    dio_map_point origin_km;
    float area_km2;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t start; /* of its bytes, from the first of the digest: positions, sides, traits and indices */
    uint32_t layer;
} map_part;

typedef struct map_parts {
    uint64_t count;
    map_part parts[];
} map_parts;

static inline dio_mesh_desc map_mesh_of(const map_parts *parts, uint32_t index) {
    const map_part *part = &parts->parts[index];
    dio_mesh_desc mesh = {.vertex_count = part->vertex_count, .index_count = part->index_count};
    mesh.positions = (const dio_vec3 *)((const uint8_t *)parts + part->start);
    mesh.uvs = (const dio_vec2 *)(mesh.positions + part->vertex_count);
    mesh.colors = (const dio_vec4 *)(mesh.uvs + part->vertex_count);
    mesh.indices = (const uint32_t *)(mesh.colors + part->vertex_count);
    return mesh;
}

#endif
