#include "sim/tree.h"

#include "base/memory.h"

#include <assert.h>

enum {
    MAX_HEIGHT = 64 /* a balanced tree of 2^32 leaves is 46 high */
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

/* Refits from `index` to the root. Where one child is two higher than the other, the low child changes places
 * with the high one's higher child. */
static void repair(dio_tree_node *nodes, uint32_t index) {
    for (; index; index = nodes[index].parent) {
        const uint32_t *children = nodes[index].children;
        int side = nodes[children[1]].height > nodes[children[0]].height;
        uint32_t high = children[side];
        uint32_t low = children[!side];
        if (nodes[high].height > nodes[low].height + 1) {
            uint32_t a = nodes[high].children[0];
            uint32_t b = nodes[high].children[1];
            bool a_stays = nodes[a].height == nodes[b].height
                               ? joint_area(&nodes[a], &nodes[low]) < joint_area(&nodes[b], &nodes[low])
                               : nodes[a].height < nodes[b].height;
            join(nodes, high, a_stays ? a : b, low);
            low = a_stays ? b : a;
        }
        join(nodes, index, high, low);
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

void dio_tree_sweep(const dio_tree *tree, dio_dvec3 origin, dio_dvec3 motion, dio_dvec3 half_extents,
                    dio_tree_fn *visit, void *context) {
    uint32_t stack[MAX_HEIGHT] = {tree->root};
    int depth = tree->root != 0;
    while (depth > 0) {
        const dio_tree_node *node = &tree->nodes.items[stack[--depth]];
        double span[2] = {0, 1};
        if (!clip_span(span, origin.x, motion.x, node->min.x - half_extents.x,
                       node->max.x + half_extents.x) ||
            !clip_span(span, origin.z, motion.z, node->min.z - half_extents.z,
                       node->max.z + half_extents.z) ||
            !clip_span(span, origin.y, motion.y, node->min.y - half_extents.y,
                       node->max.y + half_extents.y)) {
            continue;
        }
        if (node->height == 0) {
            visit(context, node->children[0]);
        } else {
            assert(depth + 2 <= MAX_HEIGHT);
            stack[depth++] = node->children[0];
            stack[depth++] = node->children[1];
        }
    }
}
