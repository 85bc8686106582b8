/* The isometric rig, tiles, ghosts and the grid floor. */
#include "support/hands.h"
#include "support/stage.h"

#include <diorama/builder.h>
#include <diorama/grid_floor.h>
#include <diorama/isometric.h>
#include <diorama/tiles.h>

static void feed(test_stage *stage, dio_isometric *rig, dio_event_type type, int32_t code, dio_vec2 at) {
    test_event(stage->app, type, code, at);
    dio_isometric_update(rig, stage->app, TEST_FRAME_SECONDS);
}

static void settle(test_stage *stage, dio_isometric *rig) {
    for (int frame = 0; frame < 60; frame++) {
        test_steps(stage->app, 1);
        dio_isometric_update(rig, stage->app, TEST_FRAME_SECONDS);
    }
}

static dio_dvec3 ground_under_pointer(test_stage *stage) {
    dio_ray ray = dio_camera_ray(stage->camera, 1, dio_app_input(stage->app)->pointer);
    return dio_dvec3_offset(ray.origin,
                            dio_vec3_scale(ray.direction, (float)(-ray.origin.y / ray.direction.y)));
}

static double apart(dio_dvec3 a, dio_dvec3 b) {
    return dio_vec3_length(dio_dvec3_delta(a, b));
}

TEST(the_ground_stays_under_the_pointer_through_a_zoom_and_a_drag) {
    test_stage stage = test_open_app();
    dio_isometric rig = {.yaw = 0.7f};
    feed(&stage, &rig, DIO_EVENT_POINTER_AT, 0, (dio_vec2){50, 10});
    dio_dvec3 held = ground_under_pointer(&stage);
    for (int way = -1; way <= 1; way += 2) {
        feed(&stage, &rig, DIO_EVENT_WHEEL, 0, (dio_vec2){0, 30.0f * (float)way});
        settle(&stage, &rig);
        assert_near(rig.zoom, way < 0 ? 40 : 8, 0);
        assert_near(apart(ground_under_pointer(&stage), held), 0, 0.01);
    }
    feed(&stage, &rig, DIO_EVENT_KEY_DOWN, DIO_MOUSE_RIGHT, (dio_vec2){0});
    feed(&stage, &rig, DIO_EVENT_POINTER_AT, 0, (dio_vec2){5, 60});
    assert_near(apart(ground_under_pointer(&stage), held), 0, 0.01);
    test_close(&stage);
}

TEST(keys_pan_up_to_the_room_and_the_fog_starts_at_the_focus) {
    test_stage stage = test_open_app();
    dio_isometric rig = {.room = {{-3, 0, -4}, {3, 0, 4}}, .fog = true};
    feed(&stage, &rig, DIO_EVENT_KEY_DOWN, DIO_KEY_W, (dio_vec2){0});
    settle(&stage, &rig);
    assert_place(rig.focus, -3, 0, -4);
    assert_near(stage.environment->fog_start, apart(stage.camera->eye, rig.focus), 0.01);
    assert_true(stage.environment->fog_end > stage.environment->fog_start + rig.zoom);
    test_close(&stage);
}

TEST(a_footprint_centres_on_the_pointer_on_either_side_of_the_corner) {
    dio_tiles tiles = {{10, 1, 10}, 2};
    dio_footprint one = {0};
    dio_footprint two = {.width = 2, .depth = 2};
    dio_ray down = {{9.9, 5, 13.9}, {0, -1, 0}};
    assert_true(dio_tiles_pick(&tiles, down, &one) && dio_tiles_pick(&tiles, down, &two));
    assert_place(dio_tiles_center(&tiles, one), 9, 1, 13);
    assert_place(dio_tiles_center(&tiles, two), 10, 1, 14);
    assert_false(dio_tiles_pick(&tiles, (dio_ray){down.origin, {1, 0, 0}}, &one));
    assert_false(dio_tiles_pick(&tiles, (dio_ray){down.origin, {0, 1, 0}}, &one));
}

static void look_down(test_stage *stage) {
    *stage->camera = (dio_camera){{0, 10, 0}, .up = {0, 0, -1}, .lens.ortho_height = 4};
}

static dio_model open_cube(test_stage *stage) {
    dio_builder *builder = dio_builder_create();
    dio_builder_box(builder, &(dio_piece){0}, (dio_vec3){1, 1, 1});
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    dio_model box = test_open(stage, &(dio_model_desc){"box", glb, size});
    dio_free(glb);
    dio_builder_destroy(builder);
    return box;
}

TEST(a_ghost_is_in_front_of_a_face_that_it_shares) {
    test_stage stage = test_open_app();
    const double rounding = 0.001; /* in the solid's favour */
    test_box(&stage, (dio_dvec3){0.3, rounding, 0}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0}));
    *stage.camera = (dio_camera){.eye = {1.3, 2.9, 1.7}};
    dio_ghost ghost = {0};
    dio_ghost_show(&ghost, stage.scene, &(dio_ghost_desc){open_cube(&stage)});
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    for (int row = -3; row <= 3; row++) {
        for (int column = -1; column <= 4; column++) {
            assert_in_range(test_color_at(&stage, picture, (dio_dvec3){0.1 * column, 0.5, 0.1 * row}).b, 100,
                            255);
        }
    }
    test_close(&stage);
}

TEST(a_ghost_is_cyan_or_red_and_an_outline_follows_its_footprint) {
    test_stage stage = test_open_app();
    dio_model box = open_cube(&stage);
    look_down(&stage);
    dio_ghost ghost = {0};
    for (int blocked = 0; blocked < 2; blocked++) {
        dio_ghost_show(&ghost, stage.scene, &(dio_ghost_desc){box, {1, 0, 1}, .blocked = blocked});
        test_color seen = test_look(&stage, DIO_CHANNEL_COLOR, 1, 0, 1);
        assert_true(blocked ? seen.r > 2 * seen.b : seen.b > 2 * seen.r);
        assert_in_range(seen.a, 100, 200);
    }
    dio_ghost_hide(&ghost, stage.scene);
    assert_int_equal(dio_scene_count(stage.scene), 0);

    dio_tiles_outline(stage.scene, &(dio_tiles){.size = 1}, (dio_footprint){-1, 0, 2, 1},
                      (dio_color){0, 1, 0});
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 0, 0, 1).a > 100);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_COLOR, 0, 0, 0.5).a, 0);
    test_close(&stage);
}

TEST(a_grid_floor_has_lines_fades_them_far_away_and_crumbles_past_its_edge) {
    test_stage stage = test_open_app();
    dio_grid_floor_desc desc = dio_grid_floor_defaults();
    desc.floor = (dio_color){0};
    desc.line = desc.major_line = (dio_color){1, 1, 1};
    assert_false(dio_is_null(dio_grid_floor_spawn(stage.scene, &desc)));
    look_down(&stage);
    assert_true(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1, 0, 0.5).r > 100);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0.5, 0, 0.5), 0);

    stage.camera->lens.ortho_height = 44;
    dio_pixels far = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    int crumbs = 0;
    for (int z = -15; z < 15; z++) {
        assert_in_range(test_color_at(&stage, far, (dio_dvec3){4, 0, z}).r, 40, 100);
        crumbs += test_color_at(&stage, far, (dio_dvec3){17.5, 0, z}).a > 0;
        assert_int_equal(test_color_at(&stage, far, (dio_dvec3){21.6, 0, z}).a, 0);
    }
    assert_in_range(crumbs, 4, 26);

    desc.spacing = 0;
    assert_true(dio_is_null(dio_grid_floor_spawn(stage.scene, &desc)));
    assert_contains(dio_scene_error(stage.scene)->message, "spacing");
    test_close(&stage);
}

TEST(glow_scales_a_materials_own_light_for_one_entity) {
    test_stage stage = test_open_app();
    dio_material_desc lamp = test_unlit((dio_color){0});
    lamp.emissive = (dio_color){1, 1, 1};
    dio_entity dimmed = test_box(&stage, (dio_dvec3){-1}, (dio_vec3){1, 1, 1}, lamp);
    test_box(&stage, (dio_dvec3){1}, (dio_vec3){1, 1, 1}, lamp);
    dio_entity_set_glow(stage.scene, dimmed, (dio_color){0, 1, 0});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1), 0x00FF00);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1), 0xFFFFFF);
    test_close(&stage);
}

RUN_TESTS(CASE(the_ground_stays_under_the_pointer_through_a_zoom_and_a_drag),
          CASE(keys_pan_up_to_the_room_and_the_fog_starts_at_the_focus),
          CASE(a_footprint_centres_on_the_pointer_on_either_side_of_the_corner),
          CASE(a_ghost_is_in_front_of_a_face_that_it_shares),
          CASE(a_ghost_is_cyan_or_red_and_an_outline_follows_its_footprint),
          CASE(a_grid_floor_has_lines_fades_them_far_away_and_crumbles_past_its_edge),
          CASE(glow_scales_a_materials_own_light_for_one_entity))
