/* Visibility, the planner and the resolver, each alone, on a tree that has no files. */
#include "base/noise.h"
#include "map/view/cache.h"
#include "map/view/resolver.h"
#include "map/view/visibility.h"
#include "support/test.h"

enum {
    LEVELS = 5,
    SLOTS = 1 + 4 + 16 + 64 + 256,
    SIDE_KM = 512
};

static map_tree make_tree(void) {
    map_tree tree = {{SIDE_KM, SIDE_KM}, {512, 512}, -150, LEVELS, LEVELS - 1};
    for (uint32_t z = 0; z < LEVELS; z++) {
        tree.rungs[z] = (map_rung){MAP_BAND_CLOSE, {1u << z, 1u << z}, {32, 32}, {32, 32}};
    }
    assert_true(dio_map_tree_build(&tree));
    for (uint32_t tile = 0; tile < SLOTS; tile++) {
        tree.slots[tile].state = MAP_TILE_STORED;
        tree.slots[tile].lowest_m = tree.slots[tile].highest_m = 0;
    }
    return tree;
}

/* Straight down, with 90 degrees of view. */
static map_sight sight_from(double x_km, double y_km, double height_km) {
    dio_camera camera = {{x_km * 1000, height_km * 1000, y_km * 1000},
                         {x_km * 1000, 0, y_km * 1000},
                         {0, 0, -1},
                         {DIO_PI / 2}};
    return (map_sight){camera, 1, 200, 2, 1, MAP_BAND_CONTINENT, LEVELS - 1};
}

static uint32_t goal_level(const map_visibility *visibility, const map_tree *tree, dio_map_point point) {
    uint32_t z = 0;
    while (visibility->flags[dio_map_tile_under(tree, z, point)] & MAP_TOO_COARSE) {
        z++;
    }
    return z;
}

TEST(halving_the_height_calls_for_the_next_level) {
    map_tree tree = make_tree();
    map_visibility visibility = {0};
    for (uint32_t z = 0; z < LEVELS; z++) {
        /* A root sample is 16 km, which covers two points from 800 km up. */
        map_sight sight = sight_from(100, 100, 1000.0 / (1 << z));
        assert_true(dio_map_look(&visibility, &tree, &sight));
        assert_int_equal(goal_level(&visibility, &tree, (dio_map_point){100, 100}), z);
    }
    assert_true(visibility.flags[dio_map_tile_under(&tree, 4, (dio_map_point){100, 100})] & MAP_IN_VIEW);
    assert_int_equal(visibility.flags[dio_map_tile_under(&tree, 1, (dio_map_point){400, 400})], 0);
    assert_int_equal(visibility.flags[dio_map_tile_under(&tree, 3, (dio_map_point){10, 100})],
                     MAP_NEAR_VIEW | MAP_IN_VIEW | MAP_TOO_COARSE);
    assert_int_equal(visibility.flags[dio_map_tile_under(&tree, 4, (dio_map_point){20, 100})], MAP_NEAR_VIEW);
    dio_map_visibility_free(&visibility);
    dio_free(tree.slots);
}

TEST(a_band_calls_for_the_level_that_has_its_content_however_small_the_screen) {
    map_tree tree = make_tree();
    tree.rungs[0].band = tree.rungs[1].band = MAP_BAND_REALM;
    map_sight sight = sight_from(100, 100, 2000);
    sight.band = MAP_BAND_PROVINCE;
    map_visibility visibility = {0};
    assert_true(dio_map_look(&visibility, &tree, &sight));
    assert_int_equal(goal_level(&visibility, &tree, (dio_map_point){100, 100}), 2);
    dio_map_visibility_free(&visibility);
    dio_free(tree.slots);
}

static bool is_marked(const void *user, uint32_t tile) {
    return ((const bool *)user)[tile];
}

TEST(a_missing_tile_has_its_parent_or_what_was_last_drawn_in_its_place) {
    map_tree tree = make_tree();
    map_cut cut = {0};
    uint8_t flags[SLOTS] = {MAP_IN_VIEW | MAP_TOO_COARSE, MAP_IN_VIEW};
    bool resident[SLOTS] = {false, true, true, true};
    assert_true(dio_map_resolve(&cut, &tree, flags, is_marked, resident));
    assert_int_equal(cut.tiles.count, 0);

    resident[0] = true;
    assert_true(dio_map_resolve(&cut, &tree, flags, is_marked, resident));
    assert_int_equal(dio_map_leaf_under(&cut, &tree, (dio_map_point){1, 1}), 0);

    resident[4] = true;
    assert_true(dio_map_resolve(&cut, &tree, flags, is_marked, resident));
    assert_int_equal(dio_map_leaf_under(&cut, &tree, (dio_map_point){1, 1}), 1);

    flags[0] = MAP_IN_VIEW;
    resident[0] = false;
    assert_true(dio_map_resolve(&cut, &tree, flags, is_marked, resident));
    assert_int_equal(dio_map_leaf_under(&cut, &tree, (dio_map_point){1, 1}), 1);

    resident[0] = true;
    assert_true(dio_map_resolve(&cut, &tree, flags, is_marked, resident));
    assert_int_equal(cut.tiles.count, 1);
    dio_map_cut_free(&cut);
    dio_free(tree.slots);
}

TEST(the_cut_covers_the_map_once_with_resident_tiles_whatever_comes_and_goes) {
    map_tree tree = make_tree();
    map_visibility visibility = {0};
    map_cut cut = {0};
    bool resident[SLOTS] = {true};
    dio_splitmix random = {7};
    uint32_t deepest = 0;
    for (int round = 0; round < test_count(2000, 100000); round++) {
        map_sight sight =
            sight_from(dio_splitmix_range(&random, 0, SIDE_KM), dio_splitmix_range(&random, 0, SIDE_KM),
                       exp2f(dio_splitmix_range(&random, 4, 10)));
        assert_true(dio_map_look(&visibility, &tree, &sight));
        assert_true(dio_map_resolve(&cut, &tree, visibility.flags, is_marked, resident));
        double area = 0;
        for (uint32_t tile = 0; tile < SLOTS; tile++) {
            if (cut.roles[tile] == MAP_LEAF) {
                assert_true(resident[tile]);
                assert_int_equal(dio_map_leaf_under(&cut, &tree, map_middle_of(&tree, tile)), tile);
                area += map_rung_of(&tree, tile)->tile_km.x * map_rung_of(&tree, tile)->tile_km.y;
                deepest = DIO_MAX(deepest, tree.slots[tile].z);
            } else {
                resident[tile] = dio_splitmix_below(&random, 4) > 0;
            }
        }
        assert_near(area, SIDE_KM * SIDE_KM, 0);
    }
    assert_int_equal(deepest, LEVELS - 1);
    dio_map_cut_free(&cut);
    dio_map_visibility_free(&visibility);
    dio_free(tree.slots);
}

static map_parcel *want(map_cache *cache, uint32_t index, map_urgency urgency, float priority,
                        map_parcel_state progress) {
    map_parcel *parcel = dio_map_wish(cache, MAP_CARGO_HEIGHTS, index, urgency, priority);
    assert_non_null(parcel);
    parcel->cost = 100;
    parcel->state = progress;
    cache->bytes += map_has_arrived(parcel) ? parcel->cost : 0;
    return parcel;
}

static void free_all(map_cache *cache, map_plan *plan) {
    while (cache->parcels.count > 0) {
        dio_map_cache_remove(cache, cache->parcels.items[0]);
    }
    assert_int_equal(cache->bytes, 0);
    dio_array_free(&cache->parcels);
    dio_map_free(&cache->places);
    dio_map_plan_free(plan);
}

TEST(the_planner_starts_by_band_then_priority_and_cancels_what_is_unwanted) {
    map_cache cache = {.budget = 1 << 20};
    map_plan plan = {0};
    const map_parcel *stale = want(&cache, 100, MAP_URGENT, 0, MAP_IN_FLIGHT);
    cache.round++;
    want(&cache, 101, MAP_URGENT, 1000, MAP_WAITING)->retry_at = 2;
    for (uint32_t i = 0; i < 45; i++) {
        want(&cache, i, (map_urgency)(i % 3), (float)i, MAP_WAITING);
    }
    assert_true(dio_map_plan(&plan, &cache, 24, 1));
    assert_int_equal(plan.start.count, 24);
    for (uint32_t i = 0; i < 24; i++) {
        assert_int_equal(plan.start.items[i]->index, i < 15 ? 42 - 3 * i : 43 - 3 * (i - 15));
    }
    assert_int_equal(plan.waiting, 7);
    assert_int_equal(plan.drop.count, 1);
    assert_ptr_equal(plan.drop.items[0], stale);

    assert_true(dio_map_plan(&plan, &cache, 24, 3));
    assert_int_equal(plan.start.items[0]->index, 101);
    free_all(&cache, &plan);
}

TEST(eviction_goes_by_recency_band_and_distance_and_spares_what_is_needed) {
    map_cache cache = {.budget = 500};
    map_plan plan = {0};
    want(&cache, 0, MAP_URGENT, 0, MAP_RESIDENT);
    cache.round += 1000;
    want(&cache, 1, MAP_PRELOAD, 0, MAP_RESIDENT);
    want(&cache, 2, MAP_URGENT, 0, MAP_RESIDENT)->tiles_away = 5;
    want(&cache, 3, MAP_URGENT, 0, MAP_RESIDENT);
    cache.round++;
    want(&cache, 4, MAP_URGENT, 0, MAP_RESIDENT);
    for (uint32_t i = 10; i < 20; i++) {
        want(&cache, i, MAP_URGENT, 1, MAP_WAITING);
    }
    assert_true(dio_map_plan(&plan, &cache, 24, 0));
    assert_int_equal(plan.start.count, 3);
    assert_int_equal(plan.drop.count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(plan.drop.items[i]->index, i);
    }
    free_all(&cache, &plan);
}

RUN_TESTS(CASE(halving_the_height_calls_for_the_next_level),
          CASE(a_band_calls_for_the_level_that_has_its_content_however_small_the_screen),
          CASE(a_missing_tile_has_its_parent_or_what_was_last_drawn_in_its_place),
          CASE(the_cut_covers_the_map_once_with_resident_tiles_whatever_comes_and_goes),
          CASE(the_planner_starts_by_band_then_priority_and_cancels_what_is_unwanted),
          CASE(eviction_goes_by_recency_band_and_distance_and_spares_what_is_needed))
