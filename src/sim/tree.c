#include "sim/tree.h"

#include "base/memory.h"

#include <assert.h>

enum {
    MOST_LEAN = 6 /* levels by which one child may be higher than the other, where that saves area */
};

bool dio_tree_reserve(dio_tree *tree, uint32_t total) {
    return dio_array_reserve(&tree->nodes, 2 * (size_t)total + 1) && dio_array_extend(&tree->nodes, 1);
}

void dio_tree_free(dio_tree *tree) {
    dio_array_free(&tree->nodes);
    *tree = (dio_tree){0};
}

static uint32_t take_node(dio_tree *tree, dio_tree_node node) {
    uint32_t index = tree->vacant;
    if (index) {
        tree->vacant = tree->nodes.items[index].parent;
    } else {
        assert(tree->nodes.count < tree->nodes.capacity);
        index = tree->nodes.count++;
    }
    tree->nodes.items[index] = node;
    return index;
}

static void release_node(dio_tree *tree, uint32_t index) {
    tree->nodes.items[index].parent = tree->vacant;
    tree->vacant = index;
}

/* Half the surface of the box round two nodes: how likely a query is to enter it. */
static float joint_area(const dio_tree_node *a, const dio_tree_node *b) {
    dio_vec3 size = dio_vec3_sub(dio_vec3_max(a->max, b->max), dio_vec3_min(a->min, b->min));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* Makes `a` and `b` the children of `index`, and fits it round them. */
static void join(dio_tree_node *nodes, uint32_t index, uint32_t a, uint32_t b) {
    nodes[index] = (dio_tree_node){
        .min = dio_vec3_min(nodes[a].min, nodes[b].min),
        .max = dio_vec3_max(nodes[a].max, nodes[b].max),
        .parent = nodes[index].parent,
        .children = {a, b},
        .height = DIO_MAX(nodes[a].height, nodes[b].height) + 1,
    };
    nodes[a].parent = nodes[b].parent = index;
}

static void replace_child(dio_tree *tree, uint32_t parent, uint32_t old, uint32_t child) {
    dio_tree_node *nodes = tree->nodes.items;
    nodes[child].parent = parent;
    if (parent) {
        nodes[parent].children[nodes[parent].children[1] == old] = child;
    } else {
        tree->root = child;
    }
}

static uint32_t excess_lean(uint32_t height, uint32_t other_height) {
    uint32_t lean = height > other_height ? height - other_height : other_height - height;
    return lean > MOST_LEAN ? lean - MOST_LEAN : 0;
}

/* One way to arrange what is under a node: `inner`, which holds `pair`, beside `outer`. */
typedef struct rotation {
    uint32_t inner, outer;
    uint32_t pair[2];
    uint32_t excess_lean;
    float saved_area;
} rotation;

/* The child on `side` gives up its child `raised`, and takes the node's other child in its place. */
static rotation try_rotation(const dio_tree_node *nodes, const uint32_t children[2], int side, int raised) {
    const dio_tree_node *inner = &nodes[children[side]];
    rotation turned = {children[side], inner->children[raised], {inner->children[!raised], children[!side]}};
    const dio_tree_node *a = &nodes[turned.pair[0]];
    const dio_tree_node *b = &nodes[turned.pair[1]];
    turned.excess_lean = excess_lean(a->height, b->height) +
                         excess_lean(DIO_MAX(a->height, b->height) + 1, nodes[turned.outer].height);
    turned.saved_area = joint_area(inner, inner) - joint_area(a, b);
    return turned;
}

/* Refits from `index` to the root, and takes at each node the rotation that saves most area (Kopta and
 * others, "Fast, Effective BVH Updates for Animated Scenes", 2012). A strict balance would pair boxes that
 * lie far apart; none at all would turn boxes that coincide into a list. */
static void repair(dio_tree_node *nodes, uint32_t index) {
    for (; index; index = nodes[index].parent) {
        const uint32_t *children = nodes[index].children;
        rotation best = {children[0], children[1],
                         .excess_lean = excess_lean(nodes[children[0]].height, nodes[children[1]].height)};
        for (int side = 0; side < 2; side++) {
            for (int raised = 0; raised < 2 && nodes[children[side]].height; raised++) {
                rotation turned = try_rotation(nodes, children, side, raised);
                if (turned.excess_lean < best.excess_lean ||
                    (turned.excess_lean == best.excess_lean && turned.saved_area > best.saved_area)) {
                    best = turned;
                }
            }
        }
        if (best.pair[0]) {
            join(nodes, best.inner, best.pair[0], best.pair[1]);
        }
        join(nodes, index, best.inner, best.outer);
    }
}

/* Rounds away from the box's inside, as `outwards` is 1 or -1. */
static dio_vec3 narrow_outwards(dio_dvec3 v, double outwards) {
    double margin = outwards * 0x1p-23;
    return (dio_vec3){(float)(v.x + fabs(v.x) * margin), (float)(v.y + fabs(v.y) * margin),
                      (float)(v.z + fabs(v.z) * margin)};
}

/* What it costs to put `leaf` under `node`: the area that it adds, and the least that its parent can have. */
static float descent_cost(const dio_tree_node *node, const dio_tree_node *leaf) {
    float area = joint_area(node, leaf);
    return node->height ? area - joint_area(node, node) + joint_area(leaf, leaf) : area;
}

uint32_t dio_tree_insert(dio_tree *tree, dio_bounds bounds, uint32_t item) {
    dio_tree_node *nodes = tree->nodes.items;
    dio_tree_node box = {narrow_outwards(bounds.min, -1), narrow_outwards(bounds.max, 1), .children = {item}};
    uint32_t leaf = take_node(tree, box);
    if (!tree->root) {
        return tree->root = leaf;
    }
    uint32_t sibling = tree->root;
    while (nodes[sibling].height) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[descent_cost(&nodes[children[1]], &box) < descent_cost(&nodes[children[0]], &box)];
    }
    uint32_t branch = take_node(tree, (dio_tree_node){0});
    replace_child(tree, nodes[sibling].parent, sibling, branch);
    join(nodes, branch, sibling, leaf);
    repair(nodes, nodes[branch].parent);
    return leaf;
}

void dio_tree_remove(dio_tree *tree, uint32_t leaf) {
    dio_tree_node *nodes = tree->nodes.items;
    uint32_t branch = nodes[leaf].parent;
    release_node(tree, leaf);
    if (!branch) {
        tree->root = 0;
        return;
    }
    uint32_t above = nodes[branch].parent;
    replace_child(tree, above, branch, nodes[branch].children[nodes[branch].children[0] == leaf]);
    release_node(tree, branch);
    repair(nodes, above);
}

bool dio_tree_leaf_holds(const dio_tree *tree, uint32_t leaf, dio_bounds bounds) {
    const dio_tree_node *node = &tree->nodes.items[leaf];
    return node->min.x <= bounds.min.x && node->min.y <= bounds.min.y && node->min.z <= bounds.min.z &&
           node->max.x >= bounds.max.x && node->max.y >= bounds.max.y && node->max.z >= bounds.max.z;
}

/* Narrows `span` to the part of a path that is between two planes. False once nothing is left. */
static bool clip_span(double span[2], double origin, double motion, double low, double high) {
    if (motion == 0) {
        return low <= origin && origin <= high;
    }
    double enter = ((motion > 0 ? low : high) - origin) / motion;
    double leave = ((motion > 0 ? high : low) - origin) / motion;
    span[0] = DIO_MAX(span[0], enter);
    span[1] = DIO_MIN(span[1], leave);
    return span[0] <= span[1];
}

static bool path_meets(const dio_tree_node *node, dio_dvec3 origin, dio_dvec3 motion, dio_dvec3 half) {
    double span[2] = {0, 1};
    return clip_span(span, origin.x, motion.x, node->min.x - half.x, node->max.x + half.x) &&
           clip_span(span, origin.z, motion.z, node->min.z - half.z, node->max.z + half.z) &&
           clip_span(span, origin.y, motion.y, node->min.y - half.y, node->max.y + half.y);
}

static bool overlap(const dio_tree_node *a, const dio_tree_node *b) {
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.z <= b->max.z) & (b->min.z <= a->max.z) &
           (a->min.y <= b->max.y) & (b->min.y <= a->max.y);
}

/* The node that a walk comes to when it has done with all that is under `index`. */
static uint32_t skip(const dio_tree_node *nodes, uint32_t index) {
    for (uint32_t parent; (parent = nodes[index].parent); index = parent) {
        if (nodes[parent].children[1] == index) {
            return nodes[parent].children[0];
        }
    }
    return 0;
}

void dio_tree_sweep(const dio_tree *tree, dio_dvec3 origin, dio_dvec3 motion, dio_dvec3 half_extents,
                    dio_tree_fn *visit, void *context) {
    const dio_tree_node *nodes = tree->nodes.items;
    dio_tree_node swept = {narrow_outwards((dio_dvec3){origin.x + DIO_MIN(motion.x, 0) - half_extents.x,
                                                       origin.y + DIO_MIN(motion.y, 0) - half_extents.y,
                                                       origin.z + DIO_MIN(motion.z, 0) - half_extents.z},
                                           -1),
                           narrow_outwards((dio_dvec3){origin.x + DIO_MAX(motion.x, 0) + half_extents.x,
                                                       origin.y + DIO_MAX(motion.y, 0) + half_extents.y,
                                                       origin.z + DIO_MAX(motion.z, 0) + half_extents.z},
                                           1)};
    /* The box round a path along one axis is the path, but for its rounding. */
    bool slanted = (motion.x != 0) + (motion.y != 0) + (motion.z != 0) > 1;
    for (uint32_t index = tree->root; index;) {
        const dio_tree_node *node = &nodes[index];
        bool met = overlap(node, &swept) &&
                   (!(slanted || node->height == 0) || path_meets(node, origin, motion, half_extents));
        if (met && node->height == 0) {
            visit(context, node->children[0]);
        }
        index = met && node->height ? node->children[1] : skip(nodes, index);
    }
}
