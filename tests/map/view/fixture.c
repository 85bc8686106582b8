#include "map/view/fixture.h"

#include "platform/file.h"
#include "support/command.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

#define PATIENCE_SECONDS 300

const char *fixture_run(void) {
    return TEST_MAP_RUN;
}

dio_buffer fixture_read(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", fixture_run(), name);
    dio_buffer bytes = {0};
    assert_true(dio_file_read(path, (size_t)1 << 30, &bytes, NULL));
    return bytes;
}

void fixture_nap(double since) {
    assert_true(dio_clock() - since < PATIENCE_SECONDS);
    nanosleep(&(struct timespec){0, 2000000}, NULL);
}

viewing fixture_open(dio_map_view_desc desc, uint32_t width, uint32_t height) {
    dio_error error;
    viewing v = {dio_app_create(&(dio_app_desc){.width = width, .height = height, .headless = true}, &error)};
    assert_non_null(v.app);
    dio_render_settings settings = dio_render_defaults(DIO_QUALITY_LOW);
    settings.antialiasing = DIO_ANTIALIAS_NONE;
    settings.scale = 1;
    dio_renderer_configure(dio_app_renderer(v.app), &settings);
    desc.run = desc.run ? desc.run : fixture_run();
    v.view = dio_map_view_create(v.app, &desc, &error);
    assert_non_null(v.view);
    for (double start = dio_clock(); dio_map_view_state(v.view) == DIO_LOAD_PENDING; fixture_nap(start)) {
        test_steps(v.app, 1);
    }
    v.facts = dio_map_view_facts(v.view);
    return v;
}

void fixture_settle(viewing v) {
    test_steps(v.app, 1);
    for (double start = dio_clock(); !dio_map_view_get_stats(v.view).settled; fixture_nap(start)) {
        assert_true(dio_app_step(v.app, TEST_FRAME_SECONDS));
    }
}

void fixture_look_at(viewing v, dio_map_point center, double span_km) {
    dio_map_view_set_camera(v.view, &(dio_map_camera){center, span_km});
    fixture_settle(v);
}

dio_map_pick fixture_find(viewing v, const char *category) {
    static dio_map_thing things[1 << 15];
    int count = 0;
    for (double start = dio_clock();
         (count = dio_map_view_search(v.view, "a", things, DIO_COUNT(things))) < 0; fixture_nap(start)) {
        test_steps(v.app, 1);
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(things[i].category, category) == 0) {
            dio_map_view_focus_on(v.view, DIO_MAP_SELECTED, things[i].ref);
            dio_map_pick pick = *dio_map_view_focus(v.view, DIO_MAP_SELECTED);
            dio_map_view_focus_on(v.view, DIO_MAP_SELECTED, (dio_map_ref){0});
            return pick;
        }
    }
    fail_msg("the run has no %s", category);
    return (dio_map_pick){0};
}

dio_pixels fixture_capture(viewing v) {
    dio_pixels pixels;
    dio_error error;
    if (!dio_app_capture(v.app, DIO_CHANNEL_COLOR, &pixels, &error)) {
        fail_msg("%s", error.message);
    }
    return pixels;
}

void fixture_restyle(viewing v, dio_map_mode mode, uint32_t layers) {
    dio_map_style style = dio_map_view_style(v.view);
    style.mode = mode;
    style.layers = layers;
    style.backdrop = (dio_color){1, 0, 1};
    style.haze = 0;
    assert_true(dio_map_view_set_style(v.view, &style, NULL));
}

/* Whether a pixel's ray is over the map both where it could first meet land and where it must. */
static bool must_be_covered(viewing v, dio_pixels pixels, uint32_t x, uint32_t y) {
    dio_ray ray = dio_camera_ray(
        dio_scene_camera(dio_app_scene(v.app)), dio_app_aspect(v.app),
        (dio_vec2){((float)x + 0.5f) / (float)pixels.width, ((float)y + 0.5f) / (float)pixels.height});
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

uint32_t fixture_count_holes(viewing v) {
    dio_pixels pixels = fixture_capture(v);
    uint32_t holes = 0;
    for (uint32_t i = 0; i < pixels.width * pixels.height; i++) {
        holes +=
            is_magenta(pixels.rgba + 4 * i) && must_be_covered(v, pixels, i % pixels.width, i / pixels.width);
    }
    dio_free(pixels.rgba);
    return holes;
}

server fixture_serve(const char *folder, const char *options) {
    const char *announcement = test_path("server-url");
    remove(announcement);
    server s = {test_start(TEST_ARGUMENTS("node", TEST_MAP_SERVER, folder, options, announcement))};
    dio_buffer url = {0};
    for (double start = dio_clock(); !dio_file_read(announcement, sizeof s.url - 1, &url, NULL);) {
        fixture_nap(start);
    }
    memcpy(s.url, url.data, url.size);
    dio_buffer_free(&url);
    return s;
}

void fixture_stop(server s) {
    kill(s.process, SIGTERM);
    assert_int_equal(test_finish(s.process)->status, 0);
}
