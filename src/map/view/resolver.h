/* Streaming, part 3: which tiles to draw, of those that have arrived.
 *
 * The answer is a cut through the tree: resident tiles that cover the whole map once, in view or not. A tile
 * gives way to its children only when all of them can be shown, and takes their place only when it can be
 * itself. So a missing tile has its parent or what was last drawn in its place, and as long as the cut is
 * kept resident, no move of the camera can show a hole. */
#ifndef DIO_MAP_VIEW_RESOLVER_H
#define DIO_MAP_VIEW_RESOLVER_H

#include "map/view/pyramid.h"

/* Whether all that a tile needs is in memory and on the GPU. */
typedef bool map_residency_fn(const void *user, uint32_t tile);

typedef enum map_role {
    MAP_UNUSED,
    MAP_LEAF,   /* in the cut */
    MAP_BRANCH, /* above it */
} map_role;

/* Start zeroed. It is empty until the root is resident. */
typedef struct map_cut {
    dio_indices tiles; /* branches and leaves, level by level */
    uint8_t *roles;    /* by tile */
} map_cut;

/* `flags` are those of visibility.h, by tile. False when memory is out. */
bool dio_map_resolve(map_cut *cut, const map_tree *tree, const uint8_t *flags, map_residency_fn *resident,
                     const void *user);
void dio_map_cut_free(map_cut *cut);

/* The leaf over a point, or MAP_NO_TILE. */
uint32_t dio_map_leaf_under(const map_cut *cut, const map_tree *tree, dio_map_point point);

#endif
