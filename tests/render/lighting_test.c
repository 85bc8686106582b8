#include "support/stage.h"

static const dio_color WHITE = {1, 1, 1};

/* A wall that fills the view, with its face at Z = 0, and no sun. */
static test_stage open_dark_wall(dio_material_desc material) {
    test_stage stage = test_open_app();
    stage.environment->sun_intensity = 0;
    test_box(&stage, (dio_dvec3){0, 0, -0.5}, (dio_vec3){4, 4, 1}, material);
    return stage;
}

static double linear(int srgb) {
    return dio_srgb((uint32_t)srgb).b;
}

static double light_at(test_stage *stage, double x, double y) {
    return linear(test_look(stage, DIO_CHANNEL_COLOR, x, y).g);
}

TEST(sunlight_follows_the_cosine_and_pi_lux_is_white) {
    test_stage stage = open_dark_wall(test_matte(WHITE));
    stage.environment->sun_intensity = DIO_PI;
    assert_near(light_at(&stage, 0, 0), 1, 0.04);
    stage.environment->sun_direction = (dio_vec3){0, sqrtf(3), 1};
    assert_near(light_at(&stage, 0, 0), 0.5, 0.03);
    stage.environment->sun_direction = (dio_vec3){0, 1, -1};
    assert_near(light_at(&stage, 0, 0), 0, 0);
    test_close(&stage);
}

TEST(a_point_light_falls_off_with_the_square_of_distance_and_can_be_put_out) {
    test_stage stage = open_dark_wall(test_matte(WHITE));
    dio_entity lamp = dio_spawn(stage.scene, &(dio_spawn_desc){.position.z = 2, .light.intensity = 10});
    double near = light_at(&stage, 0, 0);
    assert_near(near, 10 / (4 * DIO_PI), 0.04);
    dio_entity_set_position(stage.scene, lamp, (dio_dvec3){0, 0, 4});
    assert_near(light_at(&stage, 0, 0), near / 4, 0.01);
    dio_entity_set_visible(stage.scene, lamp, false);
    assert_near(light_at(&stage, 0, 0), 0, 0);
    dio_entity_set_visible(stage.scene, lamp, true);
    assert_true(dio_entity_set_light(stage.scene, lamp, NULL));
    assert_near(light_at(&stage, 0, 0), 0, 0);
    test_close(&stage);
}

TEST(sixty_four_point_and_spot_lights_shine_at_once_however_many_are_out_of_view) {
    test_stage stage = open_dark_wall(test_matte(WHITE));
    dio_dvec3 places[DIO_MAX_LIGHTS];
    for (int i = 0; i < DIO_MAX_LIGHTS; i++) {
        int row = i / 8;
        places[i] = (dio_dvec3){i % 8 * 0.5 - 1.75, row * 0.5 - 1.75, 0.2};
        dio_light light = {i % 2, {1, i % 3 == 0, 0}, .intensity = 1, .range = 0.3f};
        dio_spawn(stage.scene, &(dio_spawn_desc){.position = {5, 0, 9}, .light = light});
        dio_spawn(stage.scene, &(dio_spawn_desc){.position = places[i], .light = light});
    }
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    for (int i = 0; i < DIO_MAX_LIGHTS; i++) {
        assert_color(test_color_at(&stage, picture, places[i]), i % 3 == 0 ? 0xFFFF00 : 0xFF0000);
    }
    assert_color(test_color_at(&stage, picture, (dio_dvec3){0}), 0x000000);
    test_close(&stage);
}

static test_stage open_dark_ball(dio_material_desc desc) {
    test_stage stage = test_open_app();
    stage.environment->sun_intensity = 0;
    dio_mesh ball = dio_mesh_sphere(stage.assets, 1.9f, dio_material_create(stage.assets, &desc));
    dio_spawn(stage.scene, &(dio_spawn_desc){.mesh = ball});
    return stage;
}

TEST(a_hemisphere_light_has_one_colour_above_and_another_below) {
    test_stage stage = open_dark_ball(test_matte(WHITE));
    stage.environment->hemisphere_sky = (dio_color){0, DIO_PI, 0};
    stage.environment->hemisphere_ground = (dio_color){DIO_PI, 0, 0};
    for (int step = -1; step <= 1; step++) {
        test_color color = test_look(&stage, DIO_CHANNEL_COLOR, 0, step * 1.52);
        assert_near(linear(color.g), 0.5 + 0.4 * step, 0.05);
        assert_near(linear(color.r), 0.5 - 0.4 * step, 0.05);
    }
    test_close(&stage);
}

TEST(a_white_ball_neither_gains_nor_loses_light_under_an_even_sky) {
    const dio_color grey = {0.5f, 0.5f, 0.5f};
    for (int form = 0; form < 4; form++) {
        dio_material_desc desc = test_matte(WHITE);
        desc.metallic = form % 2;
        desc.roughness = form < 2 ? 0.1f : 1;
        test_stage stage = open_dark_ball(desc);
        stage.environment->sky = (dio_sky){grey, grey, grey};
        stage.environment->sun_color = (dio_color){0};
        stage.environment->sky_intensity = 1;
        assert_near(light_at(&stage, 0, 0), 0.5, 0.03);
        assert_near(light_at(&stage, 1.7, 0), 0.5, 0.03);
        test_close(&stage);
    }
}

TEST(a_mirror_ball_reflects_the_sky_above_and_the_ground_below) {
    dio_material_desc chrome = test_matte(WHITE);
    chrome.metallic = 1;
    chrome.roughness = 0;
    test_stage stage = open_dark_ball(chrome);
    stage.environment->sky = (dio_sky){.zenith = {0, 1, 0}, .ground = {1, 0, 0}};
    stage.environment->sun_color = (dio_color){0};
    stage.environment->sky_intensity = 1;
    assert_true(light_at(&stage, 0, 1.34) > 0.8);
    assert_true(light_at(&stage, 0, -1.34) < 0.1);
    stage.environment->sky = (dio_sky){.ground = {0, 1, 0}};
    assert_true(light_at(&stage, 0, -1.34) > 0.8);
    test_close(&stage);
}

TEST(fog_is_linear_or_exponential_past_its_start) {
    test_stage stage = open_dark_wall(test_unlit(WHITE));
    stage.environment->fog_color = (dio_color){0};
    stage.environment->fog_start = 8;
    assert_near(light_at(&stage, 0, 0), 1, 0);
    stage.environment->fog_end = 16;
    assert_near(light_at(&stage, 0, 0), 0.75, 0.01);
    stage.environment->fog_end = 0;
    stage.environment->fog_density = 0.5f;
    assert_near(light_at(&stage, 0, 0), exp(-1), 0.01);
    test_close(&stage);
}

static dio_entity hang_pane(test_stage *stage, double z, dio_color color) {
    dio_material_desc glass = test_unlit(color);
    glass.alpha_mode = DIO_ALPHA_BLEND;
    glass.opacity = 0.5f;
    return test_box(stage, (dio_dvec3){0, 0, z}, (dio_vec3){1, 1, 0.1f}, glass);
}

TEST(blended_surfaces_draw_far_to_near_and_hide_behind_opaque_ones) {
    test_stage stage = open_dark_wall(test_unlit((dio_color){0}));
    hang_pane(&stage, 2, (dio_color){1, 0, 0});
    dio_entity green = hang_pane(&stage, 1, (dio_color){0, 1, 0});
    hang_pane(&stage, -2, (dio_color){0, 0, 1});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0xBC8900);
    dio_entity_set_position(stage.scene, green, (dio_dvec3){0, 0, 3});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0x89BC00);
    test_close(&stage);
}

TEST(a_lower_blend_order_draws_first_however_near) {
    test_stage stage = open_dark_wall(test_unlit((dio_color){0}));
    dio_material_desc glass = test_unlit((dio_color){0, 0, 1});
    glass.alpha_mode = DIO_ALPHA_BLEND;
    glass.opacity = 0.5f;
    glass.blend_order = -1;
    test_box(&stage, (dio_dvec3){0, 0, 3}, (dio_vec3){1, 1, 0.1f}, glass);
    hang_pane(&stage, 2, (dio_color){1, 0, 0});
    hang_pane(&stage, 1, (dio_color){0, 1, 0});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0xBC8963);
    test_close(&stage);
}

TEST(a_blended_surface_keeps_its_colour_over_a_clear_background) {
    test_stage stage = test_open_app();
    hang_pane(&stage, 0, dio_srgb(0x4080C0));
    test_color color = test_look(&stage, DIO_CHANNEL_COLOR, 0);
    assert_near(color.a, 128, 1);
    color.a = 255;
    assert_color(color, 0x4080C0);
    test_close(&stage);
}

RUN_TESTS(CASE(sunlight_follows_the_cosine_and_pi_lux_is_white),
          CASE(a_point_light_falls_off_with_the_square_of_distance_and_can_be_put_out),
          CASE(sixty_four_point_and_spot_lights_shine_at_once_however_many_are_out_of_view),
          CASE(a_hemisphere_light_has_one_colour_above_and_another_below),
          CASE(a_white_ball_neither_gains_nor_loses_light_under_an_even_sky),
          CASE(a_mirror_ball_reflects_the_sky_above_and_the_ground_below),
          CASE(fog_is_linear_or_exponential_past_its_start),
          CASE(blended_surfaces_draw_far_to_near_and_hide_behind_opaque_ones),
          CASE(a_lower_blend_order_draws_first_however_near),
          CASE(a_blended_surface_keeps_its_colour_over_a_clear_background))
