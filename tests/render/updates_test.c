/* Meshes, textures and materials that change at run time, and render targets. */
#include "support/stage.h"

static const dio_vec3 CORNERS[] = {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}, {-2, 2, 0}};
static const dio_vec2 UVS[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};

/* Fills the view with a texture, unlit and unfiltered. */
static dio_material show_screen(test_stage *stage, dio_texture texture) {
    dio_material_desc desc = test_unlit((dio_color){1, 1, 1});
    desc.slots[DIO_SLOT_BASE_COLOR].texture = texture;
    desc.slots[DIO_SLOT_BASE_COLOR].sampler.magnify = DIO_FILTER_NEAREST;
    dio_material material = dio_material_create(stage->assets, &desc);
    dio_mesh_desc square = {
        4, CORNERS, .uvs = UVS, .index_count = 6, .indices = INDICES, .material = material};
    dio_spawn(stage->scene, &(dio_spawn_desc){.mesh = dio_mesh_create(stage->assets, &square)});
    return material;
}

TEST(a_mesh_may_move_grow_change_its_streams_and_empty) {
    const dio_vec3 away[] = {{50, 0, 0}, {51, 0, 0}, {51, 1, 0}};
    const dio_vec4 reds[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    test_stage stage = test_open_app();
    dio_mesh mesh = dio_mesh_create(stage.assets, &(dio_mesh_desc){3, away});
    dio_spawn(stage.scene, &(dio_spawn_desc){.mesh = mesh});
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_COLOR)), 0);

    assert_true(
        dio_mesh_update(stage.assets, mesh, &(dio_mesh_desc){4, CORNERS, .colors = reds, 6, INDICES}));
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1, 1), 0xFF0000);
    assert_true(test_is_solid_at(&stage, -1, 1));

    uint64_t allocations = dio_memory_get_stats().allocations;
    assert_true(dio_mesh_update(stage.assets, mesh, &(dio_mesh_desc){3, CORNERS}));
    assert_int_equal(dio_memory_get_stats().allocations, allocations);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1, -1), 0xFFFFFF);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1, 1).a, 0);

    assert_true(dio_mesh_update(stage.assets, mesh, &(dio_mesh_desc){0}));
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_COLOR)), 0);
    assert_true(dio_bounds_empty(dio_entity_bounds(stage.scene, (dio_entity){0})));
    test_close(&stage);
}

TEST(texture_and_material_updates_show_in_the_next_frame) {
    test_stage stage = test_open_app();
    dio_texture texture = dio_texture_create(stage.assets, &(dio_texture_desc){4, 4});
    dio_material material = show_screen(&stage, texture);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0.5, 0.5), 0x000000);

    assert_true(
        dio_texture_update(stage.assets, texture, (dio_rect){0, 3, 1, 1}, (const uint8_t[]){255, 0, 0, 255}));
    assert_true(dio_texture_update(stage.assets, texture, (dio_rect){2, 1, 1, 1},
                                   (const uint8_t[]){0, 255, 255, 255}));
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){-1.5, -1.5}), 0xFF0000);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){0.5, 0.5}), 0x00FFFF);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){-0.5, 0.5}), 0x000000);

    dio_material_desc desc = dio_material_get_desc(stage.assets, material);
    desc.base_color = (dio_color){0, 0, 1};
    assert_true(dio_material_update(stage.assets, material, &desc));
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0.5, 0.5), 0x0000FF);
    test_close(&stage);
}

TEST(a_render_target_shows_another_scene_the_right_way_up) {
    test_stage stage = test_open_app();
    test_stage other = {.assets = stage.assets, .scene = dio_scene_create(stage.assets)};
    *dio_scene_environment(other.scene) = *stage.environment;
    test_box(&other, (dio_dvec3){-1, 1}, (dio_vec3){1, 1, 1}, test_unlit(dio_srgb(0x4080C0)));
    dio_texture target = dio_texture_create(stage.assets, &(dio_texture_desc){16, 16, .render_target = true});
    show_screen(&stage, target);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 1), 0x000000);
    for (int channel = DIO_CHANNEL_COLOR; channel <= DIO_CHANNEL_BASE_COLOR; channel++) {
        dio_view view = {stage.camera, target, .channel = channel};
        assert_true(dio_renderer_draw(dio_app_renderer(stage.app), other.scene, &view, NULL));
        assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 1), 0x4080C0);
        assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, -1), 0x000000);
    }
    dio_scene_destroy(other.scene);
    test_close(&stage);
}

TEST(a_screen_may_show_the_scene_that_it_stands_in) {
    test_stage stage = test_open_app();
    dio_texture target = dio_texture_create(stage.assets, &(dio_texture_desc){32, 32, .render_target = true});
    show_screen(&stage, target);
    dio_entity box =
        test_box(&stage, (dio_dvec3){1, 1, 1}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0, 1, 0}));
    for (int frame = 0; frame < 2; frame++) {
        assert_true(
            dio_renderer_draw(dio_app_renderer(stage.app), stage.scene, &(dio_view){.target = target}, NULL));
        dio_entity_set_visible(stage.scene, box, false);
    }
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1, 1), 0x00FF00);

    dio_error error;
    dio_view plain = {.target = dio_texture_create(stage.assets, &(dio_texture_desc){2, 2})};
    assert_false(dio_renderer_draw(dio_app_renderer(stage.app), stage.scene, &plain, &error));
    assert_contains(error.message, "render_target");
    test_close(&stage);
}

RUN_TESTS(CASE(a_mesh_may_move_grow_change_its_streams_and_empty),
          CASE(texture_and_material_updates_show_in_the_next_frame),
          CASE(a_render_target_shows_another_scene_the_right_way_up),
          CASE(a_screen_may_show_the_scene_that_it_stands_in))
