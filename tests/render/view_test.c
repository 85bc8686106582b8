/* Cameras, channels and the finished picture. */
#include "support/stage.h"

static const dio_vec3 CUBE = {1, 1, 1};

static dio_pixels draw_rig_at(test_stage *stage, dio_dvec3 place) {
    dio_entity rig = test_show(stage, test_load_rig(stage));
    dio_entity_set_position(stage->scene, rig, place);
    test_pose(stage, rig, "stretch", 0.13f);
    dio_entity wall = test_box(stage, dio_dvec3_offset(place, (dio_vec3){0, 0, -1}), (dio_vec3){5, 5, 0.1f},
                               test_matte((dio_color){0.5f, 0.5f, 0.5f}));
    dio_entity lamp = dio_spawn(
        stage->scene, &(dio_spawn_desc){.parent = wall, .position = {1, 1, 2}, .light.intensity = 2});
    assert_false(dio_is_null(lamp));
    *stage->camera = (dio_camera){dio_dvec3_offset(place, (dio_vec3){1.3f, 0.7f, 5}), place};
    dio_pixels picture = test_capture(stage, DIO_CHANNEL_COLOR);
    dio_despawn(stage->scene, rig);
    dio_despawn(stage->scene, wall);
    return picture;
}

TEST(a_rig_looks_the_same_2400_km_from_the_origin) {
    const dio_dvec3 far_out = {2400000.123, 1700.456, -2400000.789};
    test_stage stage = test_open_app();
    stage.environment->sun_direction = (dio_vec3){-0.8f, 0.5f, 1};
    stage.environment->sky_intensity = 1;
    dio_pixels shadowed = draw_rig_at(&stage, (dio_dvec3){0});
    /* The shadow map's grid is fixed in the world, so the soft rim of a shadow may differ. */
    assert_in_range(test_differences(shadowed, draw_rig_at(&stage, far_out), 2), 0, TEST_SIDE);

    stage.environment->shadow_distance = 0;
    dio_pixels plain = draw_rig_at(&stage, (dio_dvec3){0});
    assert_true(test_differences(plain, shadowed, 2) > 3 * TEST_SIDE);
    assert_int_equal(test_differences(plain, draw_rig_at(&stage, far_out), 2), 0);
    test_close(&stage);
}

TEST(distance_shrinks_things_only_in_perspective) {
    test_stage stage = test_open_app();
    dio_entity box = test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 0.001f}, test_matte((dio_color){1}));
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 32 * 32);
    dio_entity_set_position(stage.scene, box, (dio_dvec3){0, 0, -10});
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 32 * 32);
    stage.camera->lens = (dio_lens){.fov = 2 * atanf(0.2f)};
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 16 * 16);
    stage.camera->lens.far_plane = 19;
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 0);
    test_close(&stage);
}

TEST(each_data_channel_holds_its_own_quantity) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){-1, 0, 0}, CUBE, test_matte((dio_color){1}));
    dio_entity box = test_box(&stage, (dio_dvec3){0, 1, 1.5}, CUBE, test_matte(dio_srgb(0x336699)));
    stage.camera->lens.near_plane = 6;
    stage.camera->lens.far_plane = 16;
    stage.environment->fog_density = 1;
    stage.environment->background = DIO_BACKGROUND_SKY;
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 1), 0x336699);
    assert_color(test_look(&stage, DIO_CHANNEL_NORMAL, 0, 1), 0x8080FF);
    assert_color(test_look(&stage, DIO_CHANNEL_DEPTH, 0, 1), 0xCCCCCC);
    test_color id = test_look(&stage, DIO_CHANNEL_ID, 0, 1);
    assert_int_equal(id.r << 16 | id.g << 8 | id.b, DIO_ID_COLOR(box));
    for (int channel = DIO_CHANNEL_COLOR; channel <= DIO_CHANNEL_ID; channel++) {
        assert_int_equal(test_look(&stage, channel, 0, -1).a, channel == DIO_CHANNEL_COLOR ? 255 : 0);
    }
    test_close(&stage);
}

static int count_greys(dio_pixels picture) {
    int count = 0;
    for (int i = 0; i < TEST_SIDE * TEST_SIDE; i++) {
        int green = test_pixel(picture, i % TEST_SIDE, i / TEST_SIDE).g;
        count += green > 10 && green < 245;
    }
    return count;
}

TEST(both_kinds_of_antialiasing_soften_edges_but_not_in_data_channels) {
    test_stage stage = test_open_app();
    dio_entity box = test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 2}, test_unlit((dio_color){1, 1, 1}));
    dio_entity_set_rotation(stage.scene, box, dio_quat_axis_angle((dio_vec3){0, 0, 1}, 0.3f));
    stage.environment->background = DIO_BACKGROUND_COLOR;
    assert_int_equal(count_greys(test_capture(&stage, DIO_CHANNEL_COLOR)), 0);
    for (int kind = DIO_ANTIALIAS_MULTISAMPLE; kind <= DIO_ANTIALIAS_EDGES; kind++) {
        dio_renderer_configure(dio_app_renderer(stage.app), &(dio_render_settings){kind});
        assert_in_range(count_greys(test_capture(&stage, DIO_CHANNEL_COLOR)), TEST_SIDE, 6 * TEST_SIDE);
        assert_int_equal(count_greys(test_capture(&stage, DIO_CHANNEL_BASE_COLOR)), 0);
    }
    test_close(&stage);
}

TEST(light_above_white_survives_to_exposure_and_tone_mapping) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){-1}, CUBE, test_unlit((dio_color){1, 1, 1}));
    test_box(&stage, (dio_dvec3){1}, CUBE, test_unlit((dio_color){4, 4, 4}));
    stage.environment->exposure = 0.125f;
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1), 0xBCBCBC);
    stage.environment->exposure = 1;
    for (int mapping = DIO_TONE_NEUTRAL; mapping <= DIO_TONE_FILMIC; mapping++) {
        stage.environment->tone_mapping = mapping;
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
        int white = test_color_at(&stage, picture, (dio_dvec3){-1}).g;
        assert_in_range(white, 180, test_color_at(&stage, picture, (dio_dvec3){1}).g - 5);
    }
    test_close(&stage);
}

TEST(a_view_of_an_impossible_size_is_refused) {
    test_stage stage = test_open_app();
    dio_error error;
    dio_view view = {.width = 1 << 20, .height = 1};
    assert_false(dio_renderer_draw(dio_app_renderer(stage.app), stage.scene, &view, &error));
    assert_int_equal(error.status, DIO_ERROR_LIMIT);
    test_close(&stage);
}

RUN_TESTS(CASE(a_rig_looks_the_same_2400_km_from_the_origin),
          CASE(distance_shrinks_things_only_in_perspective), CASE(each_data_channel_holds_its_own_quantity),
          CASE(both_kinds_of_antialiasing_soften_edges_but_not_in_data_channels),
          CASE(light_above_white_survives_to_exposure_and_tone_mapping),
          CASE(a_view_of_an_impossible_size_is_refused))
