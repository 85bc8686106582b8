#include "support/stage.h"

#include <diorama/recipe.h>

#include <stdlib.h>

enum {
    DARK = 20 /* with no sky, a shadow is black */
};

static const dio_color WHITE = {1, 1, 1};

/* A double-sided floor at Y = 0. */
static void lay_floor(test_stage *stage, double x, float side) {
    dio_material_desc desc = test_matte(WHITE);
    desc.double_sided = true;
    dio_material material = dio_material_create(stage->assets, &desc);
    dio_mesh mesh = dio_mesh_plane(stage->assets, side, side, material);
    dio_spawn(stage->scene, &(dio_spawn_desc){.position.x = x, .mesh = mesh});
}

static void look_down(test_stage *stage, double x, double height) {
    *stage->camera = (dio_camera){.eye = {x, height, 0}, .target.x = x, .up.z = -1};
}

static bool is_shaded(test_stage *stage, dio_pixels picture, double x, double z) {
    test_color color = test_color_at(stage, picture, (dio_dvec3){x, 0, z});
    assert_int_equal(color.a, 255);
    return color.g < DARK;
}

TEST(a_model_of_two_materials_casts_both_their_shadows_in_one_draw) {
    static const char RECIPE[] =
        "{\"version\": 1, \"materials\": {\"iron\": {\"metallic\": 1}}, \"pieces\": ["
        "{\"box\": [1, 1, 1], \"at\": [-2, 2, 0]},"
        "{\"box\": [1, 1, 1], \"at\": [2, 2, 0], \"material\": \"iron\"}]}";
    test_stage stage = test_open_app();
    size_t size;
    void *glb = dio_recipe_bake(
        &(dio_recipe_desc){"pair", &(dio_recipe_file){"pair", RECIPE, sizeof RECIPE - 1}, 1}, &size, NULL);
    assert_non_null(glb);
    dio_model model = dio_model_open(stage.assets, &(dio_model_desc){"pair", glb, size});
    dio_free(glb);
    dio_assets_wait(stage.assets);
    test_show(&stage, model);
    lay_floor(&stage, 0, 12);
    stage.environment->sun_direction = (dio_vec3){0, 1, 1};
    look_down(&stage, 0, 14);
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_true(is_shaded(&stage, picture, -2, -2) && is_shaded(&stage, picture, 2, -2));
    assert_false(is_shaded(&stage, picture, 0, -2));
    dio_renderer_stats stats = test_render_stats(&stage);
    assert_int_equal(stats.passes[DIO_PASS_OPAQUE].draw_calls, 3);
    assert_int_equal(stats.passes[DIO_PASS_SHADOW].draw_calls, 2);
    test_close(&stage);
}

TEST(a_model_and_its_shadow_stay_drawn_when_a_clip_carries_it_away) {
    test_stage stage = test_open_app();
    lay_floor(&stage, 5, 30);
    dio_entity entity = test_show(&stage, test_load_rig(&stage));
    dio_entity_set_position(stage.scene, entity, (dio_dvec3){0, 1, 0});
    stage.environment->sun_direction = (dio_vec3){0, 1, 1};
    for (int metres = 0; metres <= 10; metres += 5) {
        test_pose(&stage, entity, "walk", metres / 10.0f);
        *stage.camera = (dio_camera){.eye = {metres, 7, 2}, .target = {metres, 0, -1}};
        assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, metres - 0.5, 1.5, 0), 0xFF0000);
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
        assert_true(is_shaded(&stage, picture, metres, -1.6));
        assert_false(is_shaded(&stage, picture, metres + 2, -1.6));
        assert_place(dio_entity_bounds(stage.scene, entity).min, metres - 1, 0, 0);
    }
    test_close(&stage);
}

/* Shadows must leave alone the floor beside and before the box, and the box's own top. */
static void assert_no_stripes(test_stage *stage, dio_pixels shadowed, dio_pixels plain) {
    for (int across = -18; across <= 18; across++) {
        for (int along = -18; along <= 18; along++) {
            bool on_top = abs(across) < 5 && abs(along) < 5;
            if (on_top || across > 6 || abs(along) > 6) {
                dio_dvec3 place = {across / 10.0, on_top, along / 10.0};
                assert_near(test_color_at(stage, shadowed, place).g, test_color_at(stage, plain, place).g, 1);
            }
        }
    }
}

TEST(a_sun_at_any_height_leaves_no_stripes_and_the_shadow_touches_the_box) {
    static const float DEGREES[] = {5, 10, 20, 30, 45, 60, 75, 90};
    const float view_metres = 8;
    const double one_pixel = view_metres / TEST_SIDE;
    test_stage stage = test_open_app();
    dio_render_settings settings = dio_render_defaults(DIO_QUALITY_LOW);
    settings.antialiasing = DIO_ANTIALIAS_NONE;
    dio_renderer_configure(dio_app_renderer(stage.app), &settings);
    lay_floor(&stage, 0, 8);
    dio_material_desc material = test_matte(WHITE);
    material.double_sided = true;
    test_box(&stage, (dio_dvec3){0, 0.5, 0}, (dio_vec3){1, 1, 1}, material);
    /* Too much bias shows first behind something thin. */
    test_box(&stage, (dio_dvec3){-0.48, 0.5, 2.5}, (dio_vec3){0.04f, 1, 0.5f}, material);
    look_down(&stage, 0, 6);
    stage.camera->lens.ortho_height = view_metres;
    for (size_t i = 0; i < DIO_COUNT(DEGREES); i++) {
        float angle = DEGREES[i] * DIO_DEGREES;
        stage.environment->sun_direction = (dio_vec3){cosf(angle), sinf(angle), 0};
        stage.environment->shadow_distance = 0;
        dio_pixels plain = test_capture(&stage, DIO_CHANNEL_COLOR);
        stage.environment->shadow_distance = 40;
        dio_pixels shadowed = test_capture(&stage, DIO_CHANNEL_COLOR);
        assert_no_stripes(&stage, shadowed, plain);
        assert_false(is_shaded(&stage, plain, -0.5 - one_pixel / 2, 0));
        assert_int_equal(is_shaded(&stage, shadowed, -0.5 - one_pixel / 2, 0), DEGREES[i] < 90);
        assert_int_equal(is_shaded(&stage, shadowed, -0.5 - one_pixel / 2, 2.5), DEGREES[i] < 90);
    }
    test_close(&stage);
}

TEST(a_wide_floor_has_no_stripes_in_any_cascade) {
    test_stage stage = test_open_app();
    lay_floor(&stage, 0, 600);
    *stage.camera = (dio_camera){.eye = {0, 3, 0}, .target = {5, 0, -12}};
    dio_render_settings settings = dio_render_defaults(DIO_QUALITY_LOW);
    settings.shadow_cascades = DIO_MAX_CASCADES;
    dio_renderer_configure(dio_app_renderer(stage.app), &settings);
    for (int degrees = 5; degrees <= 90; degrees += 17) {
        float angle = degrees * DIO_DEGREES;
        stage.environment->sun_direction = (dio_vec3){0.6f * cosf(angle), sinf(angle), 0.8f * cosf(angle)};
        stage.environment->shadow_distance = 0;
        dio_pixels plain = test_capture(&stage, DIO_CHANNEL_COLOR);
        stage.environment->shadow_distance = 200;
        assert_int_equal(test_differences(plain, test_capture(&stage, DIO_CHANNEL_COLOR), 1), 0);
        assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_SHADOW].draw_calls, DIO_MAX_CASCADES);
    }
    test_close(&stage);
}

/* A card with two clear quarters, flat and high above the floor. */
static dio_entity hang_leaf_card(test_stage *stage, double x) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_add_texture(&gltf, (const uint32_t[]){0x00FF00FF, 0, 0, 0x00FF00FF});
    test_gltf_add(&gltf, TEST_SQUARE_SCENE ",'materials':[{'alphaMode':'MASK','doubleSided':true,"
                                           "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    dio_entity card = test_show(stage, test_load(stage, &gltf));
    dio_entity_set_position(stage->scene, card, (dio_dvec3){x, 8, 0});
    dio_entity_set_rotation(stage->scene, card, dio_quat_axis_angle((dio_vec3){1, 0, 0}, -DIO_PI / 2));
    return card;
}

/* Looks from the camera's eye straight at a place, so that it is the same place whatever the camera. */
static int brightness_at(test_stage *stage, dio_dvec3 place) {
    uint8_t rgba[4];
    dio_camera camera = *stage->camera;
    camera.target = place;
    dio_view view = {&camera, .width = 1, .height = 1};
    assert_true(dio_renderer_capture(dio_app_renderer(stage->app), stage->scene, &view, rgba, NULL));
    return rgba[1];
}

TEST(shadow_edges_far_from_the_origin_hold_still_as_the_camera_moves_and_zooms) {
    enum {
        PLACES = 12,
        MOVES = 6
    };
    const double far_out = 500;
    test_stage stage = test_open_app();
    lay_floor(&stage, far_out, 400); /* too large for one fixed cascade, so they follow the camera */
    hang_leaf_card(&stage, far_out);
    stage.environment->sun_direction = (dio_vec3){0.01f, 1, 0.013f};
    stage.environment->sun_intensity = 2;
    int first[PLACES];
    int soft_places = 0;
    for (int move = 0; move < 2 * MOVES; move++) {
        look_down(&stage, far_out + 0.017 * DIO_MIN(move, MOVES), 5);
        stage.camera->lens.fov = (20 + 15 * DIO_MAX(move - MOVES, 0)) * DIO_DEGREES;
        for (int i = 0; i < PLACES; i++) {
            int brightness = brightness_at(&stage, (dio_dvec3){far_out - 0.26 + 0.03 * i, 0, 0.4});
            first[i] = move == 0 ? brightness : first[i];
            soft_places += move == 0 && brightness > DARK && brightness < first[0] - DARK;
            assert_near(brightness, first[i], 2);
        }
    }
    assert_true(first[PLACES - 1] < DARK);
    assert_true(soft_places > 0); /* where the slightest slide would show */
    test_close(&stage);
}

TEST(clear_texels_hidden_entities_and_those_told_not_to_cast_no_shadow) {
    test_stage stage = test_open_app();
    lay_floor(&stage, 0, 8);
    dio_entity card = hang_leaf_card(&stage, 0);
    look_down(&stage, 0, 5);
    stage.environment->sun_direction = (dio_vec3){0, 1, 0};
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_true(is_shaded(&stage, picture, 0.5, 0.5));
    assert_false(is_shaded(&stage, picture, -0.5, 0.5));

    dio_entity_set_casts_shadow(stage.scene, card, false);
    assert_false(is_shaded(&stage, test_capture(&stage, DIO_CHANNEL_COLOR), 0.5, 0.5));
    dio_entity_set_casts_shadow(stage.scene, card, true);
    assert_true(is_shaded(&stage, test_capture(&stage, DIO_CHANNEL_COLOR), 0.5, 0.5));
    dio_entity_set_visible(stage.scene, card, false);
    assert_false(is_shaded(&stage, test_capture(&stage, DIO_CHANNEL_COLOR), 0.5, 0.5));
    test_close(&stage);
}

TEST(hooks_move_and_cut_the_shadow_too) {
    test_stage stage = test_open_app();
    lay_floor(&stage, 0, 8);
    dio_material_desc material = test_matte(WHITE);
    material.alpha_mode = DIO_ALPHA_MASK;
    material.hooks[0] = dio_hook_create(
        stage.assets, &(dio_hook_desc){.vertex = "vertex.offset.x += 1.5;",
                                       .surface = "surface.alpha = step(0.0, surface.position.z);",
                                       .reach = 1.5f});
    test_box(&stage, (dio_dvec3){0, 8, 0}, (dio_vec3){1, 1, 2}, material);
    look_down(&stage, 0, 5);
    stage.environment->sun_direction = (dio_vec3){0, 1, 0};
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_true(is_shaded(&stage, picture, 1.5, 0.5));
    assert_false(is_shaded(&stage, picture, 1.5, -0.5));
    assert_false(is_shaded(&stage, picture, 0, 0.5));
    test_close(&stage);
}

TEST(a_shadow_catcher_shows_only_the_shadow) {
    test_stage stage = test_open_app();
    dio_material_desc catcher = test_matte(WHITE);
    catcher.shading = DIO_SHADING_SHADOW_CATCHER;
    catcher.opacity = 0.5f;
    test_box(&stage, (dio_dvec3){0, 0, -1}, (dio_vec3){8, 8, 0.1f}, catcher);
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 0.1f}, test_matte(WHITE));
    stage.environment->sun_direction = (dio_vec3){1, 0, 1};
    assert_near(test_look(&stage, DIO_CHANNEL_COLOR, -1).a, 128, 2);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_COLOR, 1).a, 0);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1).a, 0);
    test_close(&stage);
}

RUN_TESTS(CASE(a_model_of_two_materials_casts_both_their_shadows_in_one_draw),
          CASE(a_model_and_its_shadow_stay_drawn_when_a_clip_carries_it_away),
          CASE(a_sun_at_any_height_leaves_no_stripes_and_the_shadow_touches_the_box),
          CASE(a_wide_floor_has_no_stripes_in_any_cascade),
          CASE(shadow_edges_far_from_the_origin_hold_still_as_the_camera_moves_and_zooms),
          CASE(clear_texels_hidden_entities_and_those_told_not_to_cast_no_shadow),
          CASE(hooks_move_and_cut_the_shadow_too), CASE(a_shadow_catcher_shows_only_the_shadow))
