#include "map/view/resolver.h"

#include "map/view/visibility.h"

typedef struct question {
    const map_tree *tree;
    const uint8_t *flags;
    const uint8_t *last_roles;
    map_residency_fn *resident;
    const void *user;
} question;

/* A child that is not resident may still be covered by what was last drawn below it. */
static bool children_cover(const question *q, uint32_t tile) { /* NOLINT(misc-no-recursion): eight levels */
    uint32_t children[MAP_MOST_CHILDREN];
    uint32_t count = dio_map_children(q->tree, tile, children);
    for (const uint32_t *child = children; child < children + count; child++) {
        if (q->last_roles[*child] != MAP_LEAF && !q->resident(q->user, *child) &&
            !(q->last_roles[*child] == MAP_BRANCH && children_cover(q, *child))) {
            return false;
        }
    }
    return count > 0;
}

static map_role role_of(const question *q, uint32_t tile) {
    bool was_branch = q->last_roles[tile] == MAP_BRANCH;
    if (map_calls_for_children(q->flags[tile])) {
        return was_branch || children_cover(q, tile) ? MAP_BRANCH : MAP_LEAF;
    }
    return was_branch && !q->resident(q->user, tile) ? MAP_BRANCH : MAP_LEAF;
}

bool dio_map_resolve(map_cut *cut, const map_tree *tree, const uint8_t *flags, map_residency_fn *resident,
                     const void *user) {
    const uint32_t BRANCH_BIT = 1u << 31;
    if (!cut->roles && !(cut->roles = dio_alloc(tree->rungs[tree->levels].first_tile, 1))) {
        return false;
    }
    question q = {tree, flags, cut->roles, resident, user};

    /* The new cut grows behind the old one, which stays if memory runs out. */
    dio_indices *tiles = &cut->tiles;
    uint32_t old = tiles->count;
    bool ok = (old == 0 && !resident(user, 0)) || dio_array_push(tiles, 0);
    for (uint32_t i = old; ok && i < tiles->count; i++) {
        if (role_of(&q, tiles->items[i]) == MAP_BRANCH) {
            ok = dio_array_reserve(tiles, tiles->count + MAP_MOST_CHILDREN);
            tiles->count += ok ? dio_map_children(tree, tiles->items[i], tiles->items + tiles->count) : 0;
            tiles->items[i] |= BRANCH_BIT;
        }
    }
    for (uint32_t i = 0; ok && i < tiles->count; i++) {
        uint32_t tile = tiles->items[i] & ~BRANCH_BIT;
        cut->roles[tile] = i < old ? MAP_UNUSED : tiles->items[i] & BRANCH_BIT ? MAP_BRANCH : MAP_LEAF;
        tiles->items[i < old ? i : i - old] = tile;
    }
    tiles->count = ok ? tiles->count - old : old;
    return ok;
}

void dio_map_cut_free(map_cut *cut) {
    dio_array_free(&cut->tiles);
    dio_free(cut->roles);
    cut->roles = NULL;
}

uint32_t dio_map_leaf_under(const map_cut *cut, const map_tree *tree, dio_map_point point) {
    if (cut->tiles.count == 0) {
        return MAP_NO_TILE;
    }
    /* In fixed point, so that the levels nest exactly and none needs a division. */
    const uint32_t BITS = 31;
    uint64_t across = map_part_at(point.x, tree->size_km.x, 1u << BITS);
    uint64_t down = map_part_at(point.y, tree->size_km.y, 1u << BITS);
    uint32_t tile = 0;
    for (uint32_t z = 1; cut->roles[tile] == MAP_BRANCH; z++) {
        const uint32_t *tiles = tree->rungs[z].tiles;
        tile = map_tile_number(tree, z, (uint32_t)(across * tiles[0] >> BITS),
                               (uint32_t)(down * tiles[1] >> BITS));
    }
    return tile;
}
