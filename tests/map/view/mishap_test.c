/* What a view rides out: a server that goes away, a lost context, and memory that runs short. */
#include "base/noise.h"
#include "map/view/fixture.h"

#include <stdio.h>

enum {
    WIDTH = 96,
    HEIGHT = 54
};

/* It is down for as long as the file "outage" exists. */
static server serve_until_outage(void) {
    char options[1024];
    snprintf(options, sizeof options, "{\"downWhile\": \"%s\"}", test_path("outage"));
    return fixture_serve(fixture_run(), options);
}

static dio_map_point middle_of(viewing v) {
    return (dio_map_point){v.facts.size_km.x / 2, v.facts.size_km.y / 2};
}

/* A headless app ends at a failure, where a window carries on. */
static void carry_on(viewing v) {
    v.app->quit = false;
    v.app->status = 0;
}

TEST(some_seconds_without_a_server_cost_only_detail) {
    server host = serve_until_outage();
    viewing v = fixture_open((dio_map_view_desc){host.url, .real_time = true}, WIDTH, HEIGHT);
    fixture_restyle(v, DIO_MAP_GEOGRAPHY, DIO_MAP_LAYER_TERRAIN);
    fixture_settle(v);
    test_write_text("outage", "");
    dio_map_view_set_camera(v.view, &(dio_map_camera){middle_of(v), 0.5});
    double start = dio_clock();
    for (int second = 0; second < test_count(2, 10); second++) {
        while (dio_clock() < start + second + 1) {
            fixture_nap(start);
            assert_true(dio_app_step(v.app, TEST_FRAME_SECONDS));
        }
        assert_int_equal(fixture_count_holes(v), 0);
    }
    dio_map_view_stats stats = dio_map_view_get_stats(v.view);
    assert_true(!stats.settled && stats.stand_ins > 0 && stats.retries > 0);

    remove(test_path("outage"));
    fixture_settle(v);
    stats = dio_map_view_get_stats(v.view);
    assert_int_equal(stats.stand_ins, 0);
    assert_int_equal(stats.finest_level, v.facts.levels - 1);
    assert_string_equal(test_log(), "");
    dio_app_destroy(v.app);
    fixture_stop(host);
}

TEST(a_longer_outage_is_one_error_which_ends_when_the_server_returns) {
    server host = serve_until_outage();
    viewing v = fixture_open((dio_map_view_desc){host.url, .real_time = true, .patience_seconds = 0.05f},
                             WIDTH, HEIGHT);
    fixture_settle(v);
    test_write_text("outage", "");
    dio_map_view_set_camera(v.view, &(dio_map_camera){middle_of(v), 3});
    dio_map_view_focus_at(v.view, DIO_MAP_SELECTED, (dio_vec2){0.5f, 0.5f}, DIO_MAP_CELL);
    double start = dio_clock();
    while (dio_app_step(v.app, TEST_FRAME_SECONDS)) {
        fixture_nap(start);
    }
    assert_contains(dio_map_view_error(v.view)->message, host.url);
    carry_on(v);
    for (start = dio_clock(); dio_clock() < start + 0.3; fixture_nap(start)) {
        assert_true(dio_app_step(v.app, TEST_FRAME_SECONDS));
    }
    assert_false(dio_map_view_focus(v.view, DIO_MAP_SELECTED)->exact);

    remove(test_path("outage"));
    while (dio_map_view_get_stats(v.view).stand_ins > 0 ||
           !dio_map_view_focus(v.view, DIO_MAP_SELECTED)->exact ||
           dio_map_view_error(v.view)->status != DIO_OK) {
        fixture_nap(start);
        assert_true(dio_app_step(v.app, TEST_FRAME_SECONDS));
    }
    assert_string_equal(strchr(test_log(), '\n'), "\n");
    dio_app_destroy(v.app);
    fixture_stop(host);
}

TEST(streaming_goes_on_without_a_context_and_the_picture_returns_with_it) {
    viewing v = fixture_open((dio_map_view_desc){0}, WIDTH, HEIGHT);
    fixture_restyle(v, DIO_MAP_POLITICAL, DIO_MAP_DEFAULT_LAYERS & ~(uint32_t)DIO_MAP_LAYER_WATER);
    dio_map_pick capital = fixture_find(v, "capital");
    dio_map_view_set_overlay(v.view, capital.ancestry[3].ref.number, &(uint32_t){0xC8372DC0}, 1);
    fixture_look_at(v, capital.point, 2);
    dio_pixels before = fixture_capture(v);

    test_event(v.app, DIO_EVENT_CONTEXT_LOST, 0, (dio_vec2){0});
    assert_int_equal(dio_renderer_get_stats(dio_app_renderer(v.app)).gpu_bytes, 0);
    dio_map_view_open(v.view, fixture_run());
    fixture_look_at(v, capital.point, 2);
    uint32_t requests = dio_map_view_get_stats(v.view).requests;
    test_event(v.app, DIO_EVENT_CONTEXT_RESTORED, 0, (dio_vec2){0});
    dio_pixels after = fixture_capture(v);
    assert_memory_equal(before.rgba, after.rgba, (size_t)4 * WIDTH * HEIGHT);
    assert_int_equal(dio_map_view_get_stats(v.view).requests, requests);
    dio_free(before.rgba);
    dio_free(after.rgba);
    dio_app_destroy(v.app);
}

/* An app takes only one view, so one that was made despite a failure needs another app. */
TEST(any_allocation_may_fail_while_a_view_is_made) {
    dio_app *app = NULL;
    uint32_t refusals = 0;
    bool reached = true;
    for (long count = 0; reached; count += test_count(7, 1)) {
        app = app ? app
                  : dio_app_create(&(dio_app_desc){.width = WIDTH, .height = HEIGHT, .headless = true}, NULL);
        dio_error error = {0};
        uint64_t before = dio_memory_get_stats().allocations;
        test_fail_allocation(count);
        dio_map_view *view = dio_map_view_create(app, &(dio_map_view_desc){0}, &error);
        test_fail_allocation(-1);
        reached = !view || dio_memory_get_stats().allocations - before >= (uint64_t)count;
        assert_int_equal(error.status, view ? DIO_OK : DIO_ERROR_MEMORY);
        refusals += !view;
        if (view) {
            dio_app_destroy(app);
            app = NULL;
        }
    }
    assert_true(refusals >= (uint32_t)test_count(1, 7));
}

/* Opens the run, and looks at a town with everything that a player might ask for. */
static void visit(viewing v, dio_map_point town) {
    dio_map_thing found;
    dio_map_view_open(v.view, fixture_run());
    dio_map_view_start_trace(v.view, 0);
    dio_map_view_set_camera(v.view, &(dio_map_camera){town, 2});
    dio_app_step(v.app, TEST_FRAME_SECONDS);
    dio_map_view_focus_at(v.view, DIO_MAP_SELECTED, (dio_vec2){0.5f, 0.5f}, DIO_MAP_LOCATION);
    dio_map_view_search(v.view, "a", &found, 1);
    dio_free(dio_map_view_trace_json(v.view));
}

TEST(a_failed_allocation_is_an_error_or_does_no_harm) {
    viewing v = fixture_open((dio_map_view_desc){.sample_points = 16}, WIDTH, HEIGHT);
    dio_map_point town = fixture_find(v, "capital").point;
    visit(v, town);
    uint64_t allocations = dio_memory_get_stats().allocations;
    visit(v, town);
    allocations = dio_memory_get_stats().allocations - allocations;
    uint32_t tiles = dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_TERRAIN];
    dio_map_ref location = dio_map_view_focus(v.view, DIO_MAP_SELECTED)->target.ref;
    assert_true(tiles > 0 && location.number > 0);

    dio_splitmix random = {5};
    uint32_t errors = 0;
    for (int round = 0; round < test_count(8, 150); round++) {
        test_fail_allocation(dio_splitmix_below(&random, (uint32_t)allocations));
        visit(v, town);
        test_fail_allocation(-1);
        const dio_error *error = dio_map_view_error(v.view);
        if (error->status == DIO_OK) {
            assert_int_equal(dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_TERRAIN], tiles);
            assert_int_equal(dio_map_view_focus(v.view, DIO_MAP_SELECTED)->target.ref.number,
                             location.number);
        } else if (error->status != DIO_ERROR_MEMORY) {
            fail_msg("%s", error->message);
        }
        errors += error->status != DIO_OK;
        carry_on(v);
    }
    print_message("%u failures among %.0f allocations were errors\n", errors, (double)allocations);
    assert_true(errors > 0);
    dio_app_destroy(v.app);
}

RUN_TESTS(CASE(some_seconds_without_a_server_cost_only_detail),
          CASE(a_longer_outage_is_one_error_which_ends_when_the_server_returns),
          CASE(streaming_goes_on_without_a_context_and_the_picture_returns_with_it),
          CASE(any_allocation_may_fail_while_a_view_is_made),
          CASE(a_failed_allocation_is_an_error_or_does_no_harm))
