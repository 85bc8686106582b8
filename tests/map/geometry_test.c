#include "support/test.h"

#include "map/generate/json_shapes.h"
#include "map/generate/mesh.h"
#include "map/generate/names.h"

enum {
    WIDTH = 16,
    HEIGHT = 12,
    CELLS = WIDTH * HEIGHT
};

static const map_grid GRID = {WIDTH, HEIGHT, {0.75f, 0.5f}};

static bool contains(const map_outlines *outlines, uint32_t id, dio_vec2 point) {
    map_ring_span span = dio_map_rings_of(outlines, id);
    bool inside = false;
    for (uint32_t ring = 0; ring < span.count; ring++) {
        const dio_vec2 *points = outlines->points.items + span.rings[ring].first;
        for (uint32_t i = 0; i < span.rings[ring].count; i++) {
            dio_vec2 a = points[i];
            dio_vec2 b = points[(i + 1) % span.rings[ring].count];
            inside ^= (a.y > point.y) != (b.y > point.y) &&
                      point.x < dio_lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y));
        }
    }
    return inside;
}

static void assert_no_ring_touches_itself(const map_outlines *outlines) {
    dio_array_each (ring, &outlines->rings) {
        const dio_vec2 *points = outlines->points.items + ring->first;
        for (uint32_t i = 0; i < ring->count; i++) {
            for (uint32_t j = 0; j < i; j++) {
                assert_true(map_distance(points[i], points[j]) > 0);
            }
        }
    }
}

/* White noise has every awkward corner that a map could. */
TEST(outlines_of_random_ids_tile_the_map_and_hold_their_own_cells) {
    dio_splitmix random = {1};
    for (int round = 0; round < test_count(40, 2000); round++) {
        uint32_t count = 2 + (uint32_t)round % 3;
        uint32_t ids[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            ids[cell] = 1 + dio_splitmix_below(&random, 2 * count) % (count + 1) % count;
        }
        map_outlines outlines = {0};
        assert_true(dio_map_outline(&(map_outline_desc){.grid = GRID, .ids = ids, .finest = ids}, &outlines));
        assert_near(dio_map_rings_area(map_all_rings(&outlines)), CELLS * map_cell_km2(GRID), 1e-3);
        assert_no_ring_touches_itself(&outlines);
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            for (uint32_t id = 1; id <= count; id++) {
                assert_int_equal(contains(&outlines, id, map_cell_center(GRID, cell)), ids[cell] == id);
            }
        }
        dio_map_outlines_free(&outlines);
    }
}

static void assert_exact_triangulation(const uint32_t *ids, const float *shore) {
    map_outlines outlines = {0};
    assert_true(dio_map_outline(&(map_outline_desc){.grid = GRID, .ids = ids, .shore = shore}, &outlines));
    map_mesh mesh = {0};
    dio_map_mesh_polygons(&mesh, &outlines, map_all_rings(&outlines), 0);
    assert_false(mesh.failed);
    assert_near(dio_map_mesh_area_km2(&mesh), dio_map_rings_area(map_all_rings(&outlines)), 5e-3);
    uint32_t expected = outlines.points.count; /* n - 2 for each outer ring, and n + 2 for each hole */
    dio_array_each (ring, &outlines.rings) {
        expected = ring->area_km2 > 0 ? expected - 2 : expected + 2;
    }
    assert_int_equal(mesh.triangles.count, expected);
    dio_array_each (triangle, &mesh.triangles) {
        const map_vertex *all = mesh.vertices.items;
        assert_true(
            map_turn(&all[triangle->corners[0]], &all[triangle->corners[1]], &all[triangle->corners[2]]) < 0);
    }
    dio_map_mesh_free(&mesh);
    dio_map_outlines_free(&outlines);
}

/* Without a shore field, the points lie on a lattice: many are in line, and many level with each other. */
TEST(polygons_with_holes_are_filled_exactly_by_triangles_that_face_up) {
    dio_splitmix random = {2};
    for (int round = 0; round < test_count(300, 30000); round++) {
        uint32_t ids[CELLS];
        float shore[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            shore[cell] = dio_splitmix_range(&random, -1, 1 + (float)(round % 7));
            ids[cell] = shore[cell] > 0;
        }
        assert_exact_triangulation(ids, round % 2 ? shore : NULL);
    }
}

TEST(flooding_fills_each_hollow_to_its_lowest_pass) {
    dio_splitmix random = {3};
    for (int round = 0; round < test_count(20, 1000); round++) {
        float ground[CELLS];
        float level[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            ground[cell] = cell == round % CELLS ? 0 : (float)(1 + dio_splitmix_below(&random, 30));
        }
        map_workshop shop = {.jobs = dio_jobs_create(0)};
        map_flow flow = dio_map_flow(&shop, GRID);
        assert_true(
            dio_map_flow_flood(&shop, flow, (map_field){GRID, memcpy(level, ground, sizeof level)}, 1));
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            float pass = ground[cell] > 0 ? HUGE_VALF : 0;
            for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
                uint32_t next = map_neighbor(GRID, cell, direction);
                pass = next == MAP_NO_CELL ? pass : dio_minf(pass, level[next]);
            }
            assert_near(level[cell], dio_maxf(ground[cell], pass), 0);
        }
        map_field area = dio_map_field(&shop, GRID);
        assert_true(dio_map_flow_area(&shop, flow, area));
        assert_near(area.values[round % CELLS], (CELLS - 1) * map_cell_km2(GRID), 1e-3);
        dio_arena_free(&shop.arena);
        dio_jobs_destroy(shop.jobs);
    }
}

TEST(numbers_are_written_to_three_places) {
    static const double VALUES[] = {0, 7, -0.0004, -0.5, 0.05, 1.0015001, 2399.9996, 120.03};
    dio_json_writer json = {0};
    for (size_t i = 0; i < DIO_COUNT(VALUES); i++) {
        dio_map_json_fixed(&json, NULL, VALUES[i]);
    }
    dio_map_json_whole(&json, "seed", 9007199254740991u);
    assert_string_equal(dio_buffer_text(&json.out),
                        "0,7,0,-0.5,0.05,1.002,2400,120.03,\"seed\":9007199254740991");
    dio_buffer_free(&json.out);
}

TEST(names_that_cannot_be_said_are_turned_down) {
    assert_true(dio_map_is_pronounceable("Skonstad"));
    assert_false(dio_map_is_pronounceable("Karnstford"));
    assert_false(dio_map_is_pronounceable("Leaia"));
    assert_false(dio_map_is_pronounceable("Brr"));
    assert_false(dio_map_is_pronounceable("Crapton"));
}

RUN_TESTS(CASE(outlines_of_random_ids_tile_the_map_and_hold_their_own_cells),
          CASE(polygons_with_holes_are_filled_exactly_by_triangles_that_face_up),
          CASE(flooding_fills_each_hollow_to_its_lowest_pass), CASE(numbers_are_written_to_three_places),
          CASE(names_that_cannot_be_said_are_turned_down))
