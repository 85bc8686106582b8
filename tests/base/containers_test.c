#include "support/test.h"

#include "base/arena.h"
#include "base/jobs.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/noise.h"
#include "base/pool.h"
#include "base/sort.h"

TEST(map_agrees_with_a_plain_array_under_random_changes) {
    enum {
        KEYS = 300
    };
    uint32_t expected[KEYS] = {0};
    dio_map map = {0};
    dio_splitmix random = {1};
    for (int step = 1; step <= test_count(20000, 1000000); step++) {
        uint32_t key = dio_splitmix_below(&random, KEYS);
        expected[key] = dio_splitmix_below(&random, 2) ? (uint32_t)step : 0;
        if (expected[key]) {
            assert_true(dio_map_put(&map, key, expected[key]));
        } else {
            dio_map_remove(&map, key);
        }
        uint32_t other = dio_splitmix_below(&random, KEYS);
        uint32_t value = 0;
        assert_int_equal(dio_map_get(&map, other, &value), expected[other] != 0);
        assert_int_equal(value, expected[other]);
    }
    dio_map_free(&map);
}

TEST(a_reused_slot_does_not_answer_to_its_old_handle) {
    dio_pool pool = {0};
    assert_true(dio_pool_reserve(&pool, 1));
    uint32_t slot = dio_pool_take(&pool);
    uint32_t old = dio_pool_generation(&pool, slot);
    assert_true(dio_pool_holds(&pool, slot, old));
    dio_pool_release(&pool, slot);
    assert_int_equal(dio_pool_take(&pool), slot);
    assert_false(dio_pool_holds(&pool, slot, old));
    assert_false(dio_pool_holds(&pool, 0, 0));
    dio_pool_free(&pool);
}

TEST(sort_orders_floats_and_keeps_ties_in_order) {
    enum {
        MOST = 500
    };
    dio_sort_item items[MOST];
    dio_sort_item scratch[MOST];
    float values[MOST];
    dio_splitmix random = {2};
    for (uint32_t count = 0; count < MOST; count += 13) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = floorf(dio_splitmix_range(&random, -20, 20)) + 0.5f;
            items[i] = (dio_sort_item){dio_sort_key(values[i]), i};
        }
        dio_sort(items, scratch, count);
        for (uint32_t i = 1; i < count; i++) {
            float before = values[items[i - 1].value];
            float after = values[items[i].value];
            assert_true(before < after || (before == after && items[i - 1].value < items[i].value));
        }
    }
}

TEST(sizes_that_overflow_are_refused) {
    dio_arena arena = {0};
    assert_null(dio_alloc(SIZE_MAX / 2, 4));
    assert_null(dio_arena_alloc(&arena, SIZE_MAX / 2, 4));
    assert_true(arena.failed);
}

TEST(an_array_keeps_its_items_when_it_cannot_grow) {
    dio_indices array = {0};
    assert_true(dio_array_push(&array, 7));
    test_fail_allocation(0);
    assert_false(dio_array_extend(&array, 100));
    assert_int_equal(array.count, 1);
    assert_int_equal(array.items[0], 7);
    dio_array_free(&array);
}

static void count_visits(void *visits, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        ((int *)visits)[i]++;
    }
}

TEST(a_parallel_loop_visits_each_item_once) {
    for (uint32_t workers = 0; workers < 4; workers++) {
        int visits[1000] = {0};
        dio_jobs *jobs = dio_jobs_create(workers);
        dio_jobs_for(jobs, DIO_COUNT(visits), 7, count_visits, visits);
        dio_jobs_destroy(jobs);
        for (size_t i = 0; i < DIO_COUNT(visits); i++) {
            assert_int_equal(visits[i], 1);
        }
    }
}

RUN_TESTS(CASE(map_agrees_with_a_plain_array_under_random_changes),
          CASE(a_reused_slot_does_not_answer_to_its_old_handle),
          CASE(sort_orders_floats_and_keeps_ties_in_order), CASE(sizes_that_overflow_are_refused),
          CASE(an_array_keeps_its_items_when_it_cannot_grow), CASE(a_parallel_loop_visits_each_item_once))
