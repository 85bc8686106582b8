/* What a view draws: in flight over a poor connection, at the far corner, and in each mode and layer. */
#include "map/view/fixture.h"

enum {
    WIDTH = 128,
    HEIGHT = 72
};

static dio_pixels capture(viewing v) {
    dio_pixels pixels;
    dio_error error;
    if (!dio_app_capture(v.app, DIO_CHANNEL_COLOR, &pixels, &error)) {
        fail_msg("%s", error.message);
    }
    return pixels;
}

static void restyle(viewing v, dio_map_mode mode, uint32_t layers) {
    dio_map_style style = dio_map_view_style(v.view);
    style.mode = mode;
    style.layers = layers;
    style.backdrop = (dio_color){1, 0, 1};
    style.haze = 0;
    assert_true(dio_map_view_set_style(v.view, &style, NULL));
}

/* Whether a pixel's ray is over the map both where it could first meet land and where it must. */
static bool must_be_covered(viewing v, uint32_t x, uint32_t y) {
    dio_ray ray = dio_camera_ray(dio_scene_camera(dio_app_scene(v.app)), dio_app_aspect(v.app),
                                 (dio_vec2){((float)x + 0.5f) / WIDTH, ((float)y + 0.5f) / HEIGHT});
    const double heights[] = {fmin(ray.origin.y, 7000 * 2.5), -150 * 2.5};
    bool inside = true;
    for (int i = 0; i < 2; i++) {
        double km = (heights[i] - ray.origin.y) / ray.direction.y / 1000;
        inside &= fabs((ray.origin.x / 1000 + ray.direction.x * km) / v.facts.size_km.x - 0.5) < 0.499 &&
                  fabs((ray.origin.z / 1000 + ray.direction.z * km) / v.facts.size_km.y - 0.5) < 0.499;
    }
    return inside;
}

static bool is_magenta(const uint8_t *rgba) {
    return rgba[0] > 200 && rgba[1] < 60 && rgba[2] > 200;
}

static uint32_t count_holes(viewing v) {
    dio_pixels pixels = capture(v);
    uint32_t holes = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        holes += is_magenta(pixels.rgba + 4 * i) && must_be_covered(v, i % WIDTH, i / WIDTH);
    }
    dio_free(pixels.rgba);
    return holes;
}

typedef struct flight {
    size_t budget;
    uint32_t frames_with_stand_ins, frames_with_seams, finest;
} flight;

static void check_frame(viewing v, flight *log) {
    assert_true(dio_app_step(v.app, 0.1f));
    assert_int_equal(count_holes(v), 0);
    dio_map_stats stats = dio_map_view_stats(v.view);
    assert_true(stats.cache_bytes <= log->budget);
    assert_true(stats.in_flight <= 24);
    dio_dvec3 eye = dio_scene_camera(dio_app_scene(v.app))->eye;
    assert_true(eye.y > dio_map_view_place(v.view, (dio_map_point){eye.x / 1000, eye.z / 1000}).y);
    log->frames_with_stand_ins += stats.stand_ins > 0;
    log->frames_with_seams += stats.coarsest_level < stats.finest_level;
    log->finest = DIO_MAX(log->finest, stats.finest_level);
}

TEST(a_flight_over_a_slow_and_failing_server_never_shows_a_hole) {
    server host =
        fixture_serve(fixture_run(), "{\"latencyMs\": 15, \"bytesPerSecond\": 3e6, \"failEvery\": 23}");
    flight log = {(size_t)test_count(10, 40) << 20};
    size_t bytes_before = dio_memory().live_bytes;
    viewing v = fixture_open((dio_map_view_desc){host.url, log.budget, .real_time = true}, WIDTH, HEIGHT);
    assert_int_equal(dio_map_view_state(v.view), DIO_LOAD_READY);
    restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_WATER);
    test_steps(v.app, 1);
    assert_true(count_holes(v) > WIDTH * HEIGHT / 2); /* so the count can fail */
    restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_TERRAIN);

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
    dio_map_view_fly_to(v.view, peak, 0);
    for (int frame = 0; frame < leg; frame++) {
        check_frame(v, &log);
    }
    dio_map_stats stats = dio_map_view_stats(v.view);
    assert_int_equal(log.finest, v.facts.levels - 1);
    assert_true(log.frames_with_stand_ins > 10 && log.frames_with_seams > 10);
    assert_true(stats.retries > 0 && stats.evictions > 0 && stats.cancellations > 0);
    assert_string_equal(test_log(), "");

    /* Beyond the budget there are only the indexes, the grain, requests under way and the app itself. */
    fixture_settle(v);
    size_t held =
        dio_memory().live_bytes - bytes_before + dio_renderer_stats(dio_app_renderer(v.app)).gpu_bytes;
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
    restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_TERRAIN | DIO_MAP_LAYER_WIREFRAME);
    dio_map_point corner = {v.facts.size_km.x - 3, v.facts.size_km.y - 3};
    while (dio_map_view_inspect_point(v.view, corner, DIO_MAP_LOCATION).target.ref.number == 0) {
        assert_true(corner.x > v.facts.size_km.x / 2);
        corner = (dio_map_point){corner.x * 0.98, corner.y * 0.98};
    }
    fixture_look_at(v, corner, 0.4);
    dio_pixels first = capture(v);
    double before = 0;
    double least = HUGE_VAL;
    double most = 0;
    for (int step = 1; step <= 8; step++) {
        fixture_look_at(v, (dio_map_point){corner.x + step * 0.00006, corner.y}, 0.4);
        dio_pixels now = capture(v);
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
    dio_pixels before = capture(v);
    uint32_t compiles = dio_renderer_stats(dio_app_renderer(v.app)).shader_compiles;

    /* First nothing changes. Then come the modes, and then the layers from the last, one on top of another.
     */
    dio_map_style style = dio_map_view_style(v.view);
    for (uint32_t change = 0; change < DIO_MAP_MODES + 8; change++) {
        style.mode = (dio_map_mode)DIO_MIN(change, DIO_MAP_MODES - 1u);
        style.layers ^= change < DIO_MAP_MODES ? 0 : DIO_MAP_LAYER_WIREFRAME >> (change - DIO_MAP_MODES);
        assert_true(dio_map_view_set_style(v.view, &style, NULL));
        test_steps(v.app, 1);
        dio_pixels after = capture(v);
        if ((difference(before, after) > 100) != (change > 0)) {
            fail_msg("change %u moved the picture by %.0f", change, difference(before, after));
        }
        dio_free(before.rgba);
        before = after;
    }
    assert_int_equal(dio_renderer_stats(dio_app_renderer(v.app)).shader_compiles, compiles);
    dio_free(before.rgba);
    dio_app_destroy(v.app);
}

static uint32_t middle_color(viewing v) {
    test_steps(v.app, 1);
    dio_pixels pixels = capture(v);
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
    restyle(v, DIO_MAP_NORMAL, DIO_MAP_LAYER_TERRAIN);
    fixture_look_at(v, seat.point, 20);
    uint32_t plain = middle_color(v);
    uint32_t requests = dio_map_view_stats(v.view).requests;
    uint64_t allocations = 0;
    for (uint32_t frame = 1; frame <= 3; frame++) {
        for (uint32_t i = 0; i < DIO_COUNT(colors); i++) {
            colors[i] = ((i + 1) * frame * 0x9E3779u) << 8 | 0xFF;
        }
        allocations = dio_memory().allocations;
        assert_true(dio_map_view_set_overlay(v.view, 1, colors, DIO_COUNT(colors)));
        test_steps(v.app, 1);
        assert_int_equal(dio_memory().allocations, allocations);
        uint32_t seen = middle_color(v);
        for (int shift = 0; shift < 24; shift += 8) {
            assert_near(seen >> shift & 0xFF, colors[location.number - 1] >> (shift + 8) & 0xFF, 2);
        }
    }
    assert_int_equal(dio_map_view_stats(v.view).drawn[DIO_MAP_PASS_OVERLAY], DIO_COUNT(colors));
    assert_int_equal(dio_map_view_stats(v.view).requests, requests);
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
          CASE(an_overlay_and_a_selection_colour_a_location_without_a_request))
