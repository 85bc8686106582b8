/* A loosely balanced tree of boxes: the broad phase over colliders, and over each mesh's triangles. A zeroed
 * tree is empty. */
#ifndef DIO_SIM_TREE_H
#define DIO_SIM_TREE_H

#include "base/array.h"

#include <diorama/math.h>

/* Nodes are numbered from 1, so that zero can mean none. */
typedef struct dio_tree_node {
    dio_vec3 min, max;
    uint32_t parent; /* or the next vacant node */
    uint32_t children[2];
    uint32_t height; /* zero for a leaf, which keeps its item in children[0] */
} dio_tree_node;

typedef struct dio_tree {
    DIO_ARRAY(dio_tree_node) nodes;
    uint32_t root;
    uint32_t vacant;
} dio_tree;

typedef void dio_tree_fn(void *context, uint32_t item);

/* Makes room for `total` leaves. False when memory is out. */
bool dio_tree_reserve(dio_tree *tree, uint32_t total);
void dio_tree_free(dio_tree *tree);

/* Takes reserved room, and returns the leaf. */
uint32_t dio_tree_insert(dio_tree *tree, dio_bounds bounds, uint32_t item);
void dio_tree_remove(dio_tree *tree, uint32_t leaf);
bool dio_tree_leaf_holds(const dio_tree *tree, uint32_t leaf, dio_bounds bounds);

/* Visits each item whose box is met by another box, moving from `origin` to `origin + motion`. */
void dio_tree_sweep(const dio_tree *tree, dio_dvec3 origin, dio_dvec3 motion, dio_dvec3 half_extents,
                    dio_tree_fn *visit, void *context);

#endif
