#include "support/test.h"

#include "base/noise.h"
#include "map/generate/queue.h"
#include "map/scalar_kernels.h"

enum {
    WIDTH = 64
};

static void fill(float *values, size_t count, dio_splitmix *random, float low, float high) {
    for (size_t i = 0; i < count; i++) {
        values[i] = dio_splitmix_range(random, low, high);
    }
}

TEST(noise_equals_its_scalar_form) {
    dio_splitmix random = {1};
    for (int round = 0; round < test_count(50, 5000); round++) {
        map_noise noise = {(uint32_t)dio_splitmix_bits(&random), dio_splitmix_range(&random, 1, 300),
                           1 + round % 9, 0.6f, round % 2};
        float y_km = dio_splitmix_range(&random, -5, 1800);
        float vector[WIDTH];
        float scalar[WIDTH];
        dio_map_noise_row(&noise, round - 10, 1.1f, y_km, vector, WIDTH);
        scalar_noise_row(&noise, round - 10, 1.1f, y_km, scalar, WIDTH);
        assert_memory_equal(vector, scalar, sizeof vector);
        dio_vec2 first_km = {(float)(round - 10) * 1.1f, y_km};
        assert_true(noise.octaves > MAP_LANES || dio_map_noise_at(&noise, first_km) == scalar[0]);
    }
}

TEST(descent_and_normals_equal_their_scalar_forms) {
    dio_splitmix random = {2};
    map_grid grid = {WIDTH, 3, {0.75f, 0.6f}};
    for (uint32_t round = 0; round < (uint32_t)test_count(50, 5000); round++) {
        float heights[3 * (WIDTH + 2)];
        fill(heights, DIO_COUNT(heights), &random, 0, 900);
        map_rows rows = {heights + 1, heights + WIDTH + 3, heights + 2 * WIDTH + 5};
        uint8_t directions[2][WIDTH];
        memset(directions, MAP_NO_DIRECTION, sizeof directions);
        dio_map_descend_row(grid, rows, round, directions[0]);
        scalar_descend_row(grid, rows, round, directions[1]);
        assert_memory_equal(directions[0], directions[1], WIDTH);
        float normals[2][2][WIDTH];
        dio_map_normal_row(rows, grid.cell_km, normals[0][0], normals[0][1], WIDTH);
        scalar_normal_row(rows, grid.cell_km, normals[1][0], normals[1][1], WIDTH);
        assert_memory_equal(normals[0], normals[1], sizeof normals[0]);
    }
}

TEST(a_jump_equals_its_scalar_form) {
    dio_splitmix random = {3};
    float seeds[3][2 * WIDTH];
    fill(seeds[0], 2 * WIDTH, &random, 0, WIDTH);
    fill(seeds[2], 2 * WIDTH, &random, 0, WIDTH);
    memcpy(seeds[1], seeds[0], sizeof seeds[0]);
    map_seeds offered = {seeds[2], seeds[2] + WIDTH};
    dio_map_jump_row((map_seeds){seeds[0], seeds[0] + WIDTH}, offered, 3, 20, WIDTH);
    assert_memory_not_equal(seeds[0], seeds[1], sizeof seeds[0]);
    scalar_jump_row((map_seeds){seeds[1], seeds[1] + WIDTH}, offered, 3, 20, WIDTH);
    assert_memory_equal(seeds[0], seeds[1], sizeof seeds[0]);
}

TEST(the_queue_gives_everything_back_cheapest_first) {
    dio_splitmix random = {4};
    float costs[1000];
    fill(costs, DIO_COUNT(costs), &random, -5, 5);
    map_queue queue = {0};
    for (uint32_t i = 0; i < DIO_COUNT(costs); i++) {
        map_queue_push(&queue, costs[i], i);
    }
    float last = -HUGE_VALF;
    size_t count = 0;
    for (uint32_t item; map_queue_pop(&queue, &item); count++) {
        assert_true(costs[item] >= last);
        last = costs[item];
        costs[item] = -HUGE_VALF;
    }
    assert_int_equal(count, DIO_COUNT(costs));
    assert_true(map_queue_finish(&queue));
}

RUN_TESTS(CASE(noise_equals_its_scalar_form), CASE(descent_and_normals_equal_their_scalar_forms),
          CASE(a_jump_equals_its_scalar_form), CASE(the_queue_gives_everything_back_cheapest_first))
