/* What a view draws: in flight over a poor connection, at the far corner, and in each mode and layer. */
#include "base/noise.h"
#include "map/view/fixture.h"

enum {
    WIDTH = 128,
    HEIGHT = 72
};

typedef struct flight {
    size_t budget;
    uint32_t frames_with_stand_ins, frames_with_seams, finest;
} flight;

static void check_frame(viewing v, flight *log) {
    assert_true(dio_app_step(v.app, 0.1f));
    assert_int_equal(fixture_count_holes(v), 0);
    dio_map_view_stats stats = dio_map_view_get_stats(v.view);
    assert_true(stats.cache_bytes <= log->budget);
    assert_true(stats.in_flight <= 24);
    dio_dvec3 eye = dio_scene_camera(dio_app_scene(v.app))->eye;
    assert_true(eye.y > dio_map_view_place(v.view, (dio_map_point){eye.x / 1000, eye.z / 1000}).y);
    log->frames_with_stand_ins += stats.stand_ins > 0;
    log->frames_with_seams += stats.coarsest_level < stats.finest_level;
    log->finest = DIO_MAX(log->finest, stats.finest_level);
}

/* A frame that is drawn can outlast every request, so this draws none. */
static void dart_until_requests_are_cancelled_and_tiles_evicted(viewing v) {
    dio_splitmix random = {3};
    dio_map_view_stats stats = dio_map_view_get_stats(v.view);
    for (double start = dio_clock(); stats.cancellations == 0 || stats.evictions == 0; fixture_nap(start)) {
        dio_map_point place = {v.facts.size_km.x * dio_splitmix_range(&random, 0, 1),
                               v.facts.size_km.y * dio_splitmix_range(&random, 0, 1)};
        dio_map_view_set_camera(v.view, &(dio_map_camera){place, 6});
        test_steps(v.app, 1 + (int)dio_splitmix_below(&random, 20));
        stats = dio_map_view_get_stats(v.view);
    }
}

TEST(a_flight_over_a_slow_and_failing_server_never_shows_a_hole) {
    server host =
        fixture_serve(fixture_run(), "{\"latencyMs\": 15, \"bytesPerSecond\": 3e6, \"failEvery\": 23}");
    flight log = {(size_t)test_count(10, 40) << 20};
    size_t bytes_before = dio_memory_get_stats().live_bytes;
    viewing v = fixture_open((dio_map_view_desc){host.url, log.budget, .real_time = true}, WIDTH, HEIGHT);
    assert_int_equal(dio_map_view_state(v.view), DIO_LOAD_READY);
    fixture_restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_WATER);
    test_steps(v.app, 1);
    assert_true(fixture_count_holes(v) > WIDTH * HEIGHT / 2); /* so the count can fail */
    fixture_restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_TERRAIN);

    dio_map_point peak = fixture_find(v, "peak").point;
    dio_map_view_fly_to(v.view, peak, 6);
    int leg = test_count(20, 150);
    for (int frame = 0; frame < leg; frame++) {
        check_frame(v, &log);
    }
    fixture_settle(v);
    dio_map_point way = {v.facts.size_km.x / 2 - peak.x, v.facts.size_km.y / 2 - peak.y};
    for (int frame = 0; frame < 2 * leg; frame++) {
        double share = frame * 1.5 / hypot(way.x, way.y);
        dio_map_view_set_camera(v.view, &(dio_map_camera){{peak.x + way.x * share, peak.y + way.y * share},
                                                          frame % 20 < 15 ? 6 : 0.5,
                                                          (float)frame * 0.1f,
                                                          1});
        check_frame(v, &log);
        if (frame % 10 == 9) {
            fixture_settle(v);
        }
    }
    dart_until_requests_are_cancelled_and_tiles_evicted(v);
    dio_map_view_fly_to(v.view, peak, 0);
    for (int frame = 0; frame < leg; frame++) {
        check_frame(v, &log);
    }
    dio_map_view_stats stats = dio_map_view_get_stats(v.view);
    assert_int_equal(log.finest, v.facts.levels - 1);
    assert_true(log.frames_with_stand_ins > 10 && log.frames_with_seams > 10);
    assert_true(stats.retries > 0);
    assert_string_equal(test_log(), "");

    /* Beyond the budget there are only the indexes, the grain, requests under way and the app itself. */
    fixture_settle(v);
    size_t held = dio_memory_get_stats().live_bytes - bytes_before +
                  dio_renderer_get_stats(dio_app_renderer(v.app)).gpu_bytes;
    print_message("%zu bytes are held under a budget of %zu\n", held, log.budget);
    assert_true(held < log.budget + ((size_t)test_count(10, 14) << 20));
    dio_app_destroy(v.app);
    fixture_stop(host);
}

static double difference(dio_pixels a, dio_pixels b) {
    double sum = 0;
    for (size_t i = 0; i < (size_t)a.width * a.height * 4; i++) {
        sum += fabs((double)a.rgba[i] - b.rgba[i]);
    }
    return sum;
}

/* Were positions rounded to a float's steps there, some small moves would change nothing, and others a lot.
 */
TEST(at_the_far_corner_the_picture_moves_evenly_with_the_camera) {
    viewing v = fixture_open((dio_map_view_desc){0}, 2 * WIDTH, 2 * HEIGHT);
    fixture_restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_TERRAIN | DIO_MAP_LAYER_WIREFRAME);
    dio_map_point corner = {v.facts.size_km.x - 3, v.facts.size_km.y - 3};
    while (dio_map_view_inspect_point(v.view, corner, DIO_MAP_LOCATION).target.ref.number == 0) {
        assert_true(corner.x > v.facts.size_km.x / 2);
        corner = (dio_map_point){corner.x * 0.98, corner.y * 0.98};
    }
    fixture_look_at(v, corner, 0.4);
    dio_pixels first = fixture_capture(v);
    double before = 0;
    double least = HUGE_VAL;
    double most = 0;
    for (int step = 1; step <= 8; step++) {
        fixture_look_at(v, (dio_map_point){corner.x + step * 0.00006, corner.y}, 0.4);
        dio_pixels now = fixture_capture(v);
        double moved = difference(first, now);
        least = fmin(least, moved - before);
        most = fmax(most, moved - before);
        before = moved;
        dio_free(now.rgba);
    }
    print_message("steps of 6 cm at %.0f, %.0f km change the picture by %.0f to %.0f\n", corner.x, corner.y,
                  least, most);
    assert_true(least > most / 2);
    dio_free(first.rgba);
    dio_app_destroy(v.app);
}

TEST(each_mode_and_layer_changes_the_picture_and_compiles_nothing) {
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    dio_map_point blight = {0};
    dio_buffer mask = fixture_read("influence/influenceMask.corruption.u8.bin");
    for (uint32_t cell = 0, most = 0; cell < mask.size; cell++) {
        uint32_t row = cell / v.facts.cells[0];
        if (mask.data[cell] > most) {
            most = mask.data[cell];
            blight = (dio_map_point){cell % v.facts.cells[0] * v.facts.size_km.x / v.facts.cells[0],
                                     row * v.facts.size_km.y / v.facts.cells[1]};
        }
    }
    dio_buffer_free(&mask);
    fixture_look_at(v, blight, 60);
    dio_pixels before = fixture_capture(v);
    uint32_t compiles = dio_renderer_get_stats(dio_app_renderer(v.app)).shader_compiles;

    /* First nothing changes. Then come the modes, and then the layers from the last, one on top of another.
     */
    dio_map_style style = dio_map_view_style(v.view);
    for (uint32_t change = 0; change < DIO_MAP_MODE_COUNT + 8; change++) {
        style.mode = (dio_map_mode)DIO_MIN(change, DIO_MAP_MODE_COUNT - 1u);
        style.layers ^=
            change < DIO_MAP_MODE_COUNT ? 0 : DIO_MAP_LAYER_WIREFRAME >> (change - DIO_MAP_MODE_COUNT);
        assert_true(dio_map_view_set_style(v.view, &style, NULL));
        test_steps(v.app, 1);
        dio_pixels after = fixture_capture(v);
        if ((difference(before, after) > 100) != (change > 0)) {
            fail_msg("change %u moved the picture by %.0f", change, difference(before, after));
        }
        dio_free(before.rgba);
        before = after;
    }
    assert_int_equal(dio_renderer_get_stats(dio_app_renderer(v.app)).shader_compiles, compiles);
    dio_free(before.rgba);
    dio_app_destroy(v.app);
}

/* The side of the largest square in which the second picture is darker. */
static uint32_t thickest_difference(dio_pixels a, dio_pixels b) {
    uint32_t squares[HEIGHT + 1][WIDTH + 1] = {0}; /* the side of the one that ends at each pixel */
    uint32_t thickest = 0;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            size_t green = 4 * (size_t)(y * WIDTH + x) + 1;
            if (a.rgba[green] > b.rgba[green] + 4) {
                squares[y + 1][x + 1] =
                    1 + DIO_MIN(squares[y][x], DIO_MIN(squares[y + 1][x], squares[y][x + 1]));
                thickest = DIO_MAX(thickest, squares[y + 1][x + 1]);
            }
        }
    }
    return thickest;
}

TEST(a_border_is_a_thin_line_at_every_zoom) {
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    dio_map_point border = {0};
    dio_buffer ids = fixture_read("provinceId.u32.bin");
    for (size_t cell = (size_t)v.facts.cells[1] / 2 * v.facts.cells[0] + v.facts.cells[0] / 3; border.x == 0;
         cell++) {
        uint32_t west = dio_read_u32(ids.data + 4 * cell - 4);
        uint32_t east = dio_read_u32(ids.data + 4 * cell);
        size_t row = cell / v.facts.cells[0];
        if (west && east && west != east) {
            border = (dio_map_point){(double)(cell % v.facts.cells[0]) * v.facts.size_km.x / v.facts.cells[0],
                                     ((double)row + 0.5) * v.facts.size_km.y / v.facts.cells[1]};
        }
    }
    dio_buffer_free(&ids);
    const double SPANS_KM[] = {60, 6, 0.6};
    for (size_t i = 0; i < DIO_COUNT(SPANS_KM); i++) {
        fixture_restyle(v, DIO_MAP_NORMAL, DIO_MAP_LAYER_TERRAIN);
        fixture_look_at(v, border, SPANS_KM[i]);
        dio_pixels plain = fixture_capture(v);
        fixture_restyle(v, DIO_MAP_NORMAL, DIO_MAP_LAYER_TERRAIN | DIO_MAP_LAYER_BORDERS);
        test_steps(v.app, 1);
        dio_pixels bordered = fixture_capture(v);
        assert_in_range(thickest_difference(plain, bordered), 1, 4);
        dio_free(plain.rgba);
        dio_free(bordered.rgba);
    }
    dio_app_destroy(v.app);
}

static uint32_t middle_color(viewing v) {
    test_steps(v.app, 1);
    dio_pixels pixels = fixture_capture(v);
    const uint8_t *rgba = pixels.rgba + 4 * (HEIGHT / 2 * WIDTH + WIDTH / 2);
    uint32_t color = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    dio_free(pixels.rgba);
    return color;
}

TEST(an_overlay_and_a_selection_colour_a_location_without_a_request) {
    static uint32_t colors[16000];
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    dio_map_pick seat = fixture_find(v, "capital");
    dio_map_ref location = seat.ancestry[3].ref;
    fixture_restyle(v, DIO_MAP_NORMAL, DIO_MAP_LAYER_TERRAIN);
    fixture_look_at(v, seat.point, 20);
    uint32_t plain = middle_color(v);
    uint32_t requests = dio_map_view_get_stats(v.view).requests;
    uint64_t allocations = 0;
    for (uint32_t frame = 1; frame <= 3; frame++) {
        for (uint32_t i = 0; i < DIO_COUNT(colors); i++) {
            colors[i] = ((i + 1) * frame * 0x9E3779u) << 8 | 0xFF;
        }
        allocations = dio_memory_get_stats().allocations;
        assert_true(dio_map_view_set_overlay(v.view, 1, colors, DIO_COUNT(colors)));
        test_steps(v.app, 1);
        assert_int_equal(dio_memory_get_stats().allocations, allocations);
        uint32_t seen = middle_color(v);
        for (int shift = 0; shift < 24; shift += 8) {
            assert_near(seen >> shift & 0xFF, colors[location.number - 1] >> (shift + 8) & 0xFF, 2);
        }
    }
    assert_int_equal(dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_OVERLAY], DIO_COUNT(colors));
    assert_int_equal(dio_map_view_get_stats(v.view).requests, requests);
    assert_false(dio_map_view_set_overlay(v.view, 400, colors, DIO_COUNT(colors)));
    assert_true(dio_map_view_set_overlay(v.view, 1, NULL, DIO_COUNT(colors)));
    assert_int_equal(middle_color(v), plain);

    dio_map_view_focus_on(v.view, DIO_MAP_SELECTED, location);
    assert_int_not_equal(middle_color(v), plain);
    dio_map_view_focus_on(v.view, DIO_MAP_SELECTED,
                          (dio_map_ref){DIO_MAP_LOCATION, location.number % 50 + 1});
    assert_int_equal(middle_color(v), plain);
    dio_app_destroy(v.app);
}

RUN_TESTS(CASE(a_flight_over_a_slow_and_failing_server_never_shows_a_hole),
          CASE(at_the_far_corner_the_picture_moves_evenly_with_the_camera),
          CASE(each_mode_and_layer_changes_the_picture_and_compiles_nothing),
          CASE(a_border_is_a_thin_line_at_every_zoom),
          CASE(an_overlay_and_a_selection_colour_a_location_without_a_request))
