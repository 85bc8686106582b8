/* The tile pyramid as a tree. Tiles are numbered level by level in reading order, so tile 0 is the root. What
 * the index shards say of a tile is kept here for good; its payloads come and go in the cache. */
#ifndef DIO_MAP_VIEW_PYRAMID_H
#define DIO_MAP_VIEW_PYRAMID_H

#include "base/array.h"
#include "map/format/preset.h"

#include <diorama/map_view.h>

#define MAP_NO_TILE UINT32_MAX

enum {
    MAP_MOST_SLOTS = 1 << 18,
    MAP_MOST_TILE_SIDE = 256, /* in samples or squares */
    MAP_MOST_CHILDREN = 64
};

typedef enum map_tile_state {
    MAP_TILE_UNKNOWN, /* its row of the coordinate index has not arrived */
    MAP_TILE_STORED,
    MAP_TILE_OPEN_SEA,
} map_tile_state;

typedef struct map_slot {
    uint8_t z;
    uint8_t state;
    uint16_t x, y;
    float lowest_m, highest_m, error_m;
} map_slot;

typedef struct map_rung {
    map_band band;
    uint32_t tiles[2];
    uint32_t samples[2]; /* of a tile's rasters, without their outer ring; unused below the base */
    uint32_t squares[2];
    dio_map_point tile_km;
    uint32_t first_tile;
    uint32_t first_row;
} map_rung;

typedef struct map_tree {
    dio_map_point size_km;
    uint32_t cells[2];
    float floor_m;
    uint32_t levels;
    uint32_t base;
    map_rung rungs[MAP_MAX_LEVELS + 1]; /* the one past the last has the totals */
    map_slot *slots;
} map_tree;

/* Numbers the tiles and makes the slots, given each rung's `tiles`. False when memory is out. */
bool dio_map_tree_build(map_tree *tree);

/* Returns how many; none for a tile of the last level. */
uint32_t dio_map_children(const map_tree *tree, uint32_t tile, uint32_t children[MAP_MOST_CHILDREN]);

/* The tile of level `z` that holds `tile`, or `tile` itself if it is no deeper. */
uint32_t dio_map_ancestor(const map_tree *tree, uint32_t tile, uint32_t z);

/* A point beyond the map gives the nearest tile. */
uint32_t dio_map_tile_under(const map_tree *tree, uint32_t z, dio_map_point point);

static inline uint32_t map_tile_number(const map_tree *tree, uint32_t z, uint32_t x, uint32_t y) {
    return tree->rungs[z].first_tile + y * tree->rungs[z].tiles[0] + x;
}

static inline uint32_t map_row_of(const map_tree *tree, uint32_t tile) {
    return tree->rungs[tree->slots[tile].z].first_row + tree->slots[tile].y;
}

static inline const map_rung *map_rung_of(const map_tree *tree, uint32_t tile) {
    return &tree->rungs[tree->slots[tile].z];
}

static inline dio_map_point map_corner_of(const map_tree *tree, uint32_t tile) {
    dio_map_point size = map_rung_of(tree, tile)->tile_km;
    return (dio_map_point){tree->slots[tile].x * size.x, tree->slots[tile].y * size.y};
}

static inline dio_map_point map_middle_of(const map_tree *tree, uint32_t tile) {
    dio_map_point size = map_rung_of(tree, tile)->tile_km;
    return (dio_map_point){(tree->slots[tile].x + 0.5) * size.x, (tree->slots[tile].y + 0.5) * size.y};
}

/* Which of `count` equal parts of `length` holds `at`, or is nearest to it. */
static inline uint32_t map_part_at(double at, double length, uint32_t count) {
    double part = at / length * count;
    return part >= count ? count - 1 : part > 0 ? (uint32_t)part : 0;
}

static inline bool map_holds(const map_tree *tree, dio_map_point point) {
    return point.x >= 0 && point.y >= 0 && point.x <= tree->size_km.x && point.y <= tree->size_km.y;
}

#endif
