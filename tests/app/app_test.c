#include "app/app.h"
#include "support/stage.h"

#include <stdlib.h>

typedef struct program {
    dio_model model;
    dio_buffer calls;
} program;

static void note(dio_app *app, const char *call) {
    program *p = dio_app_user(app);
    dio_buffer_format(&p->calls, "%s ", call);
}

static void start(dio_app *app) {
    program *p = dio_app_user(app);
    p->model = dio_model_load(app, test_path("rig.glb"));
    dio_spawn(dio_app_scene(app), &(dio_spawn_desc){"rig", .model = p->model});
    note(app, "start");
}

static void loaded(dio_app *app) {
    note(app, dio_is_null(dio_scene_find(dio_app_scene(app), "rig/tip")) ? "empty" : "loaded");
}

static void update(dio_app *app, float seconds) {
    note(app, seconds > 0 ? "update" : "still");
}

static void draw(dio_app *app) {
    note(app, "draw");
}

static void stop(dio_app *app) {
    note(app, "stop");
}

static dio_app_desc describe(program *p) {
    return (dio_app_desc){.user = p,
                          start,
                          loaded,
                          update,
                          draw,
                          stop,
                          TEST_SIDE,
                          TEST_SIDE,
                          DIO_QUALITY_LOW,
                          .headless = true};
}

TEST(callbacks_come_in_order_and_none_updates_after_a_quit) {
    test_save_rig("rig.glb");
    program p = {0};
    dio_app_desc desc = describe(&p);
    dio_app *app = dio_app_create(&desc, NULL);
    assert_true(dio_app_step(app, TEST_FRAME_SECONDS));
    assert_true(dio_app_draw(app, NULL));
    dio_app_quit(app, 0);
    assert_false(dio_app_step(app, TEST_FRAME_SECONDS));
    dio_app_destroy(app);
    assert_string_equal(dio_buffer_text(&p.calls), "start loaded update draw stop ");
    dio_buffer_free(&p.calls);
}

TEST(a_headless_run_draws_only_the_frame_that_it_needs_and_fails_with_its_loads) {
    char *arguments[] = {"program", "--frames", "3", "--shot", (char *)test_path("a.png")};
    program p = {0};
    dio_app_desc desc = describe(&p);
    desc.argc = DIO_COUNT(arguments);
    desc.argv = arguments;
    assert_int_equal(dio_run(&desc), 1);
    assert_null(test_read_picture(test_path("a.png")).rgba);
    dio_buffer_free(&p.calls);

    test_save_rig("rig.glb");
    assert_int_equal(dio_run(&desc), 0);
    assert_string_equal(dio_buffer_text(&p.calls), "start loaded update update update draw stop ");
    dio_buffer_free(&p.calls);
}

TEST(two_apps_draw_side_by_side_and_close_in_any_order) {
    test_stage red = test_open_app();
    test_stage blue = test_open_app();
    test_box(&red, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){1, 0, 0}));
    test_box(&blue, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0, 0, 1}));
    assert_color(test_look(&red, DIO_CHANNEL_COLOR, 0), 0xFF0000);
    assert_color(test_look(&blue, DIO_CHANNEL_COLOR, 0), 0x0000FF);
    assert_false(dio_renderer_draw(dio_app_renderer(red.app), blue.scene, &(dio_view){.width = 1, 1}, NULL));
    test_close(&red);
    assert_color(test_look(&blue, DIO_CHANNEL_COLOR, 0), 0x0000FF);
    test_close(&blue);
}

TEST(any_allocation_may_fail_while_an_app_opens) {
    long count = 0;
    for (bool failed = true; failed; count++) {
        dio_error error = {0};
        test_fail_allocation(count);
        dio_app *app = dio_app_create(
            &(dio_app_desc){.headless = true, .width = 8, .height = 8, .channel = DIO_CHANNEL_ID}, &error);
        failed = test_fail_allocation(-1);
        assert_int_equal(error.status, app ? DIO_OK : DIO_ERROR_MEMORY);
        dio_app_destroy(app);
    }
    assert_true(count > 5);
}

TEST(a_window_that_nobody_could_see_is_an_error) {
    dio_error error;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    dio_app *app = dio_app_create(&(dio_app_desc){0}, &error);
    unsetenv("SDL_VIDEODRIVER");
    assert_null(app);
    assert_contains(error.message, "there is no display");
}

TEST(a_camera_that_was_never_aimed_frames_the_scene) {
    for (int aimed = 0; aimed <= 1; aimed++) {
        dio_app *app = dio_app_create(&(dio_app_desc){.width = 32, .height = 32, .headless = true}, NULL);
        dio_scene *scene = dio_app_scene(app);
        dio_mesh giant = dio_mesh_box(dio_app_assets(app), (dio_vec3){30, 80, 150}, (dio_material){0});
        dio_spawn(scene, &(dio_spawn_desc){.position = {0, 40, 0}, .mesh = giant});
        dio_scene_camera(scene)->target.y = aimed;
        dio_app_step(app, 0);
        dio_vec2 corner = {-1, -1};
        dio_camera_project(dio_scene_camera(scene), 1, (dio_dvec3){15, 80, 75}, &corner);
        assert_int_equal(corner.x > 0 && corner.x < 1 && corner.y > 0 && corner.y < 1, !aimed);
        assert_near(dio_scene_camera(scene)->target.y, aimed ? 1 : 40, 1e-3);
        dio_app_destroy(app);
    }
}

TEST(failing_logs_the_cause_and_keeps_the_status) {
    test_stage stage = test_open_app();
    dio_app_fail(stage.app, DIO_EXIT_USAGE, "no level %d", 7);
    assert_false(dio_app_step(stage.app, 0));
    assert_int_equal(stage.app->status, DIO_EXIT_USAGE);
    assert_contains(test_log(), "no level 7");
    test_close(&stage);
}

RUN_TESTS(CASE(failing_logs_the_cause_and_keeps_the_status),
          CASE(a_camera_that_was_never_aimed_frames_the_scene),
          CASE(a_window_that_nobody_could_see_is_an_error),
          CASE(callbacks_come_in_order_and_none_updates_after_a_quit),
          CASE(a_headless_run_draws_only_the_frame_that_it_needs_and_fails_with_its_loads),
          CASE(two_apps_draw_side_by_side_and_close_in_any_order),
          CASE(any_allocation_may_fail_while_an_app_opens))
