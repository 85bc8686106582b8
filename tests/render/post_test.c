/* Occlusion, bloom, ranged and proxy shadows, and secondary views. */
#include "support/stage.h"

#include <diorama/effects.h>

static const dio_color WHITE = {1, 1, 1};

static void configure(test_stage *stage, bool occlusion, bool bloom) {
    dio_renderer_configure(dio_app_renderer(stage->app),
                           &(dio_render_settings){DIO_ANTIALIAS_NONE, 1024, 2, 1, 1, occlusion, bloom});
}

/* Only its left half is there. */
static dio_entity leaf_card(test_stage *stage, dio_dvec3 place, dio_quat rotation) {
    dio_material_desc desc = test_matte(WHITE);
    desc.alpha_mode = DIO_ALPHA_MASK;
    desc.slots[DIO_SLOT_BASE_COLOR].texture = dio_texture_create(
        stage->assets, &(dio_texture_desc){2, 1, (const uint8_t[]){255, 255, 255, 255, 0, 0, 0, 0}});
    desc.slots[DIO_SLOT_BASE_COLOR].sampler = (dio_sampler){
        DIO_WRAP_CLAMP, DIO_WRAP_CLAMP, DIO_FILTER_NEAREST, DIO_FILTER_NEAREST, DIO_FILTER_NONE};
    dio_mesh mesh = dio_mesh_plane(stage->assets, 3, 3, dio_material_create(stage->assets, &desc));
    return dio_spawn(stage->scene, &(dio_spawn_desc){.position = place, .rotation = rotation, .mesh = mesh});
}

static test_stage open_wall(void) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){0, 0, -0.5}, (dio_vec3){9, 9, 1}, test_unlit((dio_color){0.5f, 0.5f, 0.5f}));
    stage.environment->occlusion_radius = 0.5f;
    configure(&stage, true, false);
    return stage;
}

TEST(occlusion_darkens_a_crease_leaves_a_plane_alone_and_switches_without_a_compile) {
    test_stage stage = open_wall();
    *stage.camera = (dio_camera){.eye = {2, 1, 5}};
    test_box(&stage, (dio_dvec3){-2, 0, 0.5}, (dio_vec3){2, 9, 1}, test_unlit((dio_color){0.5f, 0.5f, 0.5f}));
    configure(&stage, false, false);
    dio_pixels plain = test_capture(&stage, DIO_CHANNEL_COLOR);
    uint32_t compiles = test_render_stats(&stage).shader_compiles;
    configure(&stage, true, true);
    dio_pixels shaded = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_true(test_color_at(&stage, shaded, (dio_dvec3){-0.95, 0, 0}).g <
                test_color_at(&stage, plain, (dio_dvec3){-0.95, 0, 0}).g - 10);
    assert_near(test_color_at(&stage, shaded, (dio_dvec3){0.8, 0, 0}).g,
                test_color_at(&stage, plain, (dio_dvec3){0.8, 0, 0}).g, 1);
    assert_int_equal(test_render_stats(&stage).shader_compiles, compiles);
    stage.environment->focus.x = 500;
    stage.environment->focus_range = 30;
    assert_int_equal(test_differences(plain, test_capture(&stage, DIO_CHANNEL_COLOR), 1), 0);
    test_close(&stage);
}

/* Pitfall 23. */
TEST(the_clear_part_of_a_card_or_a_label_near_a_wall_darkens_nothing) {
    test_stage stage = open_wall();
    int bare = test_look(&stage, DIO_CHANNEL_COLOR, 1.6, 0, 0).g;
    leaf_card(&stage, (dio_dvec3){0, 0, 0.1}, dio_quat_axis_angle((dio_vec3){1, 0, 0}, DIO_PI / 2));
    dio_draw_billboard(
        stage.scene,
        &(dio_billboard){
            {1.2, 1.2, 0.1}, {1, 1}, {WHITE}, dio_texture_create(stage.assets, &(dio_texture_desc){4, 4})});
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_true(test_color_at(&stage, picture, (dio_dvec3){0.09, 0, 0}).g <
                bare - 2); /* beside the leaf itself */
    for (int i = 0; i < 13 * 30; i++) {
        int row = i / 13;
        assert_near(test_color_at(&stage, picture, (dio_dvec3){0.7 + 0.1 * (i % 13), -1.2 + 0.1 * row, 0}).g,
                    bare, 1);
    }
    test_close(&stage);
}

TEST(bloom_spreads_only_what_is_bright) {
    test_stage stage = test_open_app();
    stage.environment->background = DIO_BACKGROUND_COLOR;
    stage.environment->background_color = (dio_color){0};
    stage.environment->bloom = 0.1f;
    configure(&stage, false, true);
    dio_entity lamp =
        test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0.3f, 0.3f, 0.3f}));
    assert_in_range(test_look(&stage, DIO_CHANNEL_COLOR, 0.8, 0, 0).g, 0, 1);
    dio_entity_set_emissive(stage.scene, lamp, (dio_color){5, 5, 5});
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    int near = test_color_at(&stage, picture, (dio_dvec3){0.8, 0, 0}).g;
    assert_true(near > 30 && test_color_at(&stage, picture, (dio_dvec3){1.8, 0, 0}).g < near);
    test_close(&stage);
}

static test_stage open_floor(double x) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){x, -0.5, 0}, (dio_vec3){900, 1, 900}, test_matte(WHITE));
    stage.environment->sun_direction = (dio_vec3){0.01f, 1, 1};
    stage.environment->shadow_distance = 120;
    *stage.camera = (dio_camera){.eye = {x, 6, -8}, .target = {x, 0, -8}, .up.z = -1};
    configure(&stage, false, false);
    return stage;
}

/* Where the shadow that covers the left of the middle row ends, in metres from `x`, to a share of a pixel. */
static double shadow_edge(test_stage *stage, double x) {
    dio_pixels picture = test_capture(stage, DIO_CHANNEL_COLOR);
    int lit = test_pixel(picture, TEST_SIDE - 1, TEST_SIDE / 2).g;
    for (int column = 0; column < TEST_SIDE - 1; column++) {
        int here = test_pixel(picture, column, TEST_SIDE / 2).g;
        int next = test_pixel(picture, column + 1, TEST_SIDE / 2).g;
        if (2 * here < lit && 2 * next >= lit) {
            float across =
                ((float)column + 0.5f + ((float)lit / 2 - (float)here) / (float)(next - here)) / TEST_SIDE;
            dio_ray ray = dio_camera_ray(stage->camera, 1, (dio_vec2){across, 0.5f});
            return ray.origin.x - x - ray.direction.x * ray.origin.y / ray.direction.y;
        }
    }
    return NAN;
}

/* Pitfall 22. A texel is 36 mm here, and a pixel from 1 to 3 mm. */
TEST(a_leaf_cards_shadow_holds_still_500_m_out_as_the_camera_creeps_and_zooms) {
    test_stage stage = open_floor(500);
    leaf_card(&stage, (dio_dvec3){500, 8, 0}, DIO_QUAT_IDENTITY);
    stage.environment->shadow_softness = 0.1f;
    stage.camera->eye.x = stage.camera->target.x = 499.92;
    stage.camera->lens.fov = 0.04f;
    double first = shadow_edge(&stage, 500);
    assert_near(first, -0.08, 0.06);
    for (int i = 1; i < 16; i++) {
        stage.camera->eye.x = stage.camera->target.x += i < 10 ? 0.005 : 0;
        stage.camera->lens.fov += i < 10 ? 0 : 0.004f;
        assert_near(shadow_edge(&stage, 500), first, 0.002);
    }
    test_close(&stage);
}

TEST(a_proxy_casts_a_round_shadow_and_a_small_caster_stops_far_from_the_focus) {
    test_stage stage = open_floor(0);
    dio_material_desc leaves = test_matte(WHITE);
    leaves.traits = DIO_TRAIT_PROXY_SHADOW;
    test_box(&stage, (dio_dvec3){0, 8, 0}, (dio_vec3){3, 0.2f, 3}, leaves);
    stage.environment->focus_range = 30;
    stage.environment->focus.x = 60;
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 0, 0, -8).g < 20);
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 1.1, 0, -9.1).g > 100); /* under the box's corner */
    stage.environment->focus.x = 66;
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 0, 0, -8).g > 100);
    test_close(&stage);
}

TEST(a_secondary_view_is_cut_at_its_plane_and_lends_its_shadows_to_the_main_one) {
    test_stage stage = open_floor(0);
    test_box(&stage, (dio_dvec3){0, 2, -7}, (dio_vec3){1, 0.1f, 1}, test_unlit((dio_color){1, 0, 0}));
    dio_pixels whole = test_capture(&stage, DIO_CHANNEL_COLOR);
    uint32_t shadow_draws = test_render_stats(&stage).passes[DIO_PASS_SHADOW].draw_calls;
    dio_camera other = {.eye = {0.5, 4, -7}, .target = {0.5, 0, -7}, .up.z = -1};
    uint8_t rgba[TEST_SIDE * TEST_SIDE * 4];
    dio_pixels picture = {TEST_SIDE, TEST_SIDE, rgba};
    dio_renderer *renderer = dio_app_renderer(stage.app);
    for (int cut = 0; cut < 2; cut++) {
        dio_view view = {&other, .width = TEST_SIDE, .height = TEST_SIDE, .secondary = true,
                         .keep = {{0, 1, 0}, {0, (float)-cut, 0}}};
        assert_true(dio_renderer_capture(renderer, stage.scene, &view, rgba, NULL));
        assert_int_equal(test_pixel(picture, 20, 32).g > 50, cut);
    }
    assert_true(dio_renderer_capture(renderer, stage.scene,
                                     &(dio_view){.width = TEST_SIDE, .height = TEST_SIDE}, rgba, NULL));
    assert_int_equal(test_differences(whole, picture, 2), 0);
    assert_int_equal(dio_renderer_get_stats(renderer).passes[DIO_PASS_SHADOW].draw_calls, 2 * shadow_draws);
    test_close(&stage);
}

RUN_TESTS(CASE(occlusion_darkens_a_crease_leaves_a_plane_alone_and_switches_without_a_compile),
          CASE(the_clear_part_of_a_card_or_a_label_near_a_wall_darkens_nothing),
          CASE(bloom_spreads_only_what_is_bright),
          CASE(a_leaf_cards_shadow_holds_still_500_m_out_as_the_camera_creeps_and_zooms),
          CASE(a_proxy_casts_a_round_shadow_and_a_small_caster_stops_far_from_the_focus),
          CASE(a_secondary_view_is_cut_at_its_plane_and_lends_its_shadows_to_the_main_one))
