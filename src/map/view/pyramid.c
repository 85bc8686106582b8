#include "map/view/pyramid.h"

bool dio_map_tree_build(map_tree *tree) {
    for (uint32_t z = 0; z < tree->levels; z++) {
        map_rung *rung = &tree->rungs[z];
        rung->tile_km = (dio_map_point){tree->size_km.x / rung->tiles[0], tree->size_km.y / rung->tiles[1]};
        rung[1].first_tile = rung->first_tile + rung->tiles[0] * rung->tiles[1];
        rung[1].first_row = rung->first_row + rung->tiles[1];
    }
    tree->slots = dio_alloc(tree->rungs[tree->levels].first_tile, sizeof *tree->slots);
    for (uint32_t z = 0; tree->slots && z < tree->levels; z++) {
        const map_rung *rung = &tree->rungs[z];
        for (uint32_t i = 0; i < rung->tiles[0] * rung->tiles[1]; i++) {
            tree->slots[rung->first_tile + i] = (map_slot){(uint8_t)z,
                                                           MAP_TILE_UNKNOWN,
                                                           (uint16_t)(i % rung->tiles[0]),
                                                           (uint16_t)(i / rung->tiles[0]),
                                                           tree->floor_m,
                                                           tree->floor_m};
        }
    }
    return tree->slots != NULL;
}

uint32_t dio_map_children(const map_tree *tree, uint32_t tile, uint32_t children[MAP_MOST_CHILDREN]) {
    const map_slot *slot = &tree->slots[tile];
    if (slot->z + 1u == tree->levels) {
        return 0;
    }
    const map_rung *rung = &tree->rungs[slot->z];
    uint32_t across = rung[1].tiles[0] / rung->tiles[0];
    uint32_t down = rung[1].tiles[1] / rung->tiles[1];
    for (uint32_t i = 0; i < across * down; i++) {
        children[i] =
            map_tile_number(tree, slot->z + 1u, slot->x * across + i % across, slot->y * down + i / across);
    }
    return across * down;
}

uint32_t dio_map_ancestor(const map_tree *tree, uint32_t tile, uint32_t z) {
    const map_slot *slot = &tree->slots[tile];
    if (slot->z <= z) {
        return tile;
    }
    const uint32_t *own = tree->rungs[slot->z].tiles;
    const uint32_t *above = tree->rungs[z].tiles;
    return map_tile_number(tree, z, slot->x * above[0] / own[0], slot->y * above[1] / own[1]);
}

uint32_t dio_map_tile_under(const map_tree *tree, uint32_t z, dio_map_point point) {
    const uint32_t *tiles = tree->rungs[z].tiles;
    return map_tile_number(tree, z, map_part_at(point.x, tree->size_km.x, tiles[0]),
                           map_part_at(point.y, tree->size_km.y, tiles[1]));
}
