/* The tile pyramid, as the files of stage 11 share it. Tiles are numbered level by level, in reading order.
 */
#ifndef DIO_MAP_PYRAMID_H
#define DIO_MAP_PYRAMID_H

#include "base/sort.h"
#include "map/generate/pack.h"
#include "map/generate/world.h"

typedef enum map_family {
    MAP_FAMILY_RASTER,
    MAP_FAMILY_VECTOR,
    MAP_FAMILY_SEMANTIC,
    MAP_FAMILY_MESH,
    MAP_FAMILIES,
    MAP_COORDINATES = MAP_FAMILIES /* sharded as the families are, but without payloads */
} map_family;

typedef struct map_tile {
    int z;
    int x;
    int y;
    bool stored; /* false for open sea */
    float lowest_m;
    float highest_m;
    float error_m; /* the farthest that its mesh, or a descendant's, is from the surface */
} map_tile;

/* A stretch of a river or road that belongs to one tile: every `stride`th point from `first`, and `last`. */
typedef struct map_piece {
    bool route;
    uint32_t id;
    uint32_t first;
    uint32_t last;
    uint32_t stride;
} map_piece;

/* Lists of items by tile: those of tile t are items[i].value for i from starts[t] up to starts[t + 1]. */
typedef struct map_bins {
    DIO_ARRAY(dio_sort_item) items; /* keyed by tile */
    uint32_t *starts;
} map_bins;

typedef struct map_shard {
    uint32_t size;
    uint64_t hash;
} map_shard;

typedef struct map_pyramid {
    uint32_t first_tile[MAP_MAX_LEVELS + 1];
    uint32_t first_row[MAP_MAX_LEVELS + 1];
    uint32_t tile_count;
    map_tile *tiles;
    map_blob *blobs[MAP_FAMILIES]; /* by tile */
    dio_buffer packs[MAP_FAMILIES];
    map_shard *shards[MAP_FAMILIES + 1]; /* by row */
    DIO_ARRAY(map_piece) pieces;
    map_bins piece_bins;
    map_bins label_bins;
} map_pyramid;

/* The cells under a tile. */
typedef struct map_window {
    int left;
    int top;
    int width;
    int height;
} map_window;

static inline map_window map_tile_window(const map_world *world, const map_tile *tile) {
    int width = world->grid.width / world->preset->levels[tile->z].tiles_x;
    int height = world->grid.height / world->preset->levels[tile->z].tiles_y;
    return (map_window){tile->x * width, tile->y * height, width, height};
}

static inline dio_vec2 map_tile_origin(const map_world *world, const map_tile *tile) {
    map_window window = map_tile_window(world, tile);
    return (dio_vec2){window.left * world->grid.cell_km.x, window.top * world->grid.cell_km.y};
}

/* The number of the tile at level `z` that holds a cell. */
static inline uint32_t map_tile_over(const map_world *world, int z, int x, int y) {
    const map_level *level = &world->preset->levels[z];
    return world->pyramid->first_tile[z] +
           (uint32_t)(y * level->tiles_y / world->grid.height * level->tiles_x +
                      x * level->tiles_x / world->grid.width);
}

static inline uint32_t map_tile_at(const map_world *world, int z, dio_vec2 point) {
    uint32_t cell = map_cell_at(world->grid, point);
    return map_tile_over(world, z, map_column(world->grid, cell), map_row(world->grid, cell));
}

static inline uint32_t map_tile_ancestor(const map_world *world, const map_tile *tile, int z) {
    map_window window = map_tile_window(world, tile);
    return map_tile_over(world, z, window.left, window.top);
}

/* Lattice points of the surface from one vertex of a level's meshes to the next. */
static inline int map_mesh_stride(const map_preset *preset, int z) {
    return preset->levels[z].sample_step * MAP_DETAIL_SCALE >> DIO_MAX(z - map_base_level(preset), 0);
}

static inline const map_lines *map_piece_lines(const map_world *world, const map_piece *piece) {
    return piece->route ? &world->routes.edges : &world->rivers.edges;
}

/* The point after `index` in a piece, or one past its last. */
static inline uint32_t map_piece_next(const map_piece *piece, uint32_t index) {
    return index == piece->last ? index + 1 : DIO_MIN(index + piece->stride, piece->last);
}

/* Sorts the items, and finds the starts. False when memory is out. */
bool dio_map_sort_bins(map_bins *bins, dio_arena *arena, uint32_t tile_count);

/* tile_vector.c: cuts lines and labels up by tile, and encodes one tile's. */
bool dio_map_bin_vectors(map_world *world);
bool dio_map_encode_vectors(const map_world *world, uint32_t tile, map_encoder *encoder);

/* tile_raster.c: encodes the raster and semantic payloads of one tile, at the base level or above. */
bool dio_map_encode_rasters(const map_world *world, uint32_t tile, map_encoder *encoder);

/* tile_terrain.c: encodes every mesh and detail normal, and measures heights and errors. */
bool dio_map_encode_terrain(map_world *world, map_workshop *shop);

/* tile_index.c: writes the shards; then the members of one index, or of the pyramid's summary. */
bool dio_map_write_shards(map_world *world, map_workshop *shop);
void dio_map_write_tile_index(const map_world *world, map_family family, dio_json_writer *json);
void dio_map_write_pyramid(const map_world *world, dio_json_writer *json);

/* Writes "z/x/y". */
void dio_map_json_tile_id(dio_json_writer *json, const char *key, const map_tile *tile);

/* display_policy.c */
void dio_map_write_display_policy(const map_world *world, dio_json_writer *json);

#endif
