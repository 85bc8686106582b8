/* That the tree finds everything is in collision_test.c. These are about how much it must look at. */
#include "base/memory.h"
#include "base/noise.h"
#include "sim/tree.h"
#include "support/test.h"

enum {
    LEAVES = 4096,
    LEVELS = 12 /* of a perfect tree */
};

static dio_tree plant(dio_dvec3 (*place)(uint32_t index)) {
    dio_tree tree = {0};
    assert_true(dio_tree_reserve(&tree, LEAVES));
    for (uint32_t i = 0; i < LEAVES; i++) {
        dio_dvec3 at = place(i);
        dio_tree_insert(&tree, (dio_bounds){at, {at.x + 1, at.y + 1, at.z + 1}}, i);
    }
    return tree;
}

static dio_dvec3 in_one_place(uint32_t index) {
    (void)index;
    return (dio_dvec3){0};
}

static dio_dvec3 in_a_row(uint32_t index) {
    return (dio_dvec3){2.0 * index};
}

static dio_dvec3 scattered(uint32_t index) {
    dio_splitmix random = {index};
    double x = dio_splitmix_range(&random, 0, 500);
    return (dio_dvec3){x, 0, dio_splitmix_range(&random, 0, 500)};
}

static double ground_area(const dio_tree_node *node) {
    return (node->max.x - node->min.x) * (node->max.z - node->min.z);
}

TEST(no_order_of_arrival_makes_a_list_of_it) {
    dio_dvec3 (*const ORDERS[])(uint32_t) = {in_one_place, in_a_row, scattered};
    for (size_t i = 0; i < DIO_COUNT(ORDERS); i++) {
        dio_tree tree = plant(ORDERS[i]);
        assert_in_range(tree.nodes.items[tree.root].height, LEVELS, 3 * LEVELS);
        dio_tree_free(&tree);
    }
}

TEST(a_point_among_scattered_boxes_is_in_no_more_nodes_than_a_perfect_tree_has_levels) {
    dio_tree tree = plant(scattered);
    double covered = 0;
    dio_array_each (node, &tree.nodes) {
        covered += ground_area(node);
    }
    double nodes_entered = covered / ground_area(&tree.nodes.items[tree.root]);
    assert_true(nodes_entered <= LEVELS);
    dio_tree_free(&tree);
}

RUN_TESTS(CASE(no_order_of_arrival_makes_a_list_of_it),
          CASE(a_point_among_scattered_boxes_is_in_no_more_nodes_than_a_perfect_tree_has_levels))
