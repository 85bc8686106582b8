#include "support/stage.h"

#include <diorama/effects.h>

static const dio_ink RED = {{1, 0, 0}};

static uint32_t covered_in_column(dio_pixels picture, uint32_t x) {
    uint32_t sum = 0;
    for (size_t y = 0; y < picture.height; y++) {
        sum += picture.rgba[(y * picture.width + x) * 4 + 3];
    }
    return (sum + 127) / 255;
}

TEST(a_line_keeps_its_width_in_pixels_or_shrinks_in_metres) {
    test_stage stage = test_open_app();
    stage.camera->lens = (dio_lens){.fov = 2 * atanf(0.2f)}; /* 4 m tall at Z = 0, and 8 m at Z = -10 */
    for (int far = 0; far < 2; far++) {
        for (int in_metres = 0; in_metres < 2; in_metres++) {
            dio_scene_clear_drawings(stage.scene);
            dio_line_style style = {RED, in_metres ? 1 : 7, in_metres};
            dio_draw_line(stage.scene, (dio_dvec3){-1, 0, far * -10}, (dio_dvec3){1, 0, far * -10}, &style);
            assert_int_equal(covered_in_column(test_capture(&stage, DIO_CHANNEL_COLOR), TEST_SIDE / 2),
                             !in_metres ? 7
                             : far      ? 8
                                        : 16);
        }
    }
    test_close(&stage);
}

TEST(a_line_that_passes_the_camera_stays_on_its_own_side) {
    test_stage stage = test_open_app();
    stage.camera->lens = (dio_lens){0};
    dio_draw_line(stage.scene, (dio_dvec3){0.5, 0, -20}, (dio_dvec3){0.5, 0, 30}, &(dio_line_style){RED, 4});
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_int_equal(covered_in_column(picture, TEST_SIDE - 2), 4);
    assert_int_equal(covered_in_column(picture, TEST_SIDE / 4), 0);
    test_close(&stage);
}

TEST(a_billboard_faces_the_camera_upright_and_unmirrored) {
    test_stage stage = test_open_app();
    uint8_t rgba[8][8][4];
    for (int i = 0; i < 64; i++) {
        memcpy(rgba[i / 8][i % 8], (uint8_t[]){i % 8 < 4 ? 255 : 0, i / 8 < 4 ? 255 : 0, 0, 255}, 4);
    }
    dio_texture texture = dio_texture_create(stage.assets, &(dio_texture_desc){8, 8, (uint8_t *)rgba});
    stage.camera->eye = (dio_dvec3){10, 0, 0};
    dio_draw_billboard(stage.scene, &(dio_billboard){.size = {3}, .ink = {{1, 1, 1}}, .texture = texture});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0, 1, 1), 0xFFFF00);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0, -1, 1), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0, 1, -1), 0x00FF00);
    test_close(&stage);
}

TEST(sprites_are_sorted_hidden_by_meshes_and_batched) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){-1, 0, 0}, (dio_vec3){2, 4, 1}, test_unlit((dio_color){0, 0, 1}));
    dio_draw_line(stage.scene, (dio_dvec3){-2, 0, -3}, (dio_dvec3){2, 0, -3}, &(dio_line_style){RED, 8});
    dio_draw_line(stage.scene, (dio_dvec3){1, -2, -5}, (dio_dvec3){1, 2, -5},
                  &(dio_line_style){{{0, 1, 0}}, 8});
    dio_draw_line(stage.scene, (dio_dvec3){-2, 1, -9}, (dio_dvec3){2, 1, -9},
                  &(dio_line_style){{{1, 0, 0}, .additive = true, .on_top = true}, 8});
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 0, 0), 0x0000FF);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1, 0, 0), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 1, 0), 0xFF00FF);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_SPRITES].draw_calls, 1);
    dio_app_step(stage.app, TEST_FRAME_SECONDS);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 1, 0), 0x0000FF);
    test_close(&stage);
}

TEST(a_box_has_twelve_edges_and_a_flat_one_four) {
    test_stage stage = test_open_app();
    dio_draw_box(stage.scene, (dio_dvec3){0}, (dio_quat){0}, (dio_vec3){1, 1, 1}, &(dio_line_style){RED});
    dio_draw_box(stage.scene, (dio_dvec3){0}, (dio_quat){0}, (dio_vec3){2, 0, 2}, &(dio_line_style){RED});
    assert_false(dio_draw_line(stage.scene, (dio_dvec3){NAN}, (dio_dvec3){0}, &(dio_line_style){RED}));
    test_capture(&stage, DIO_CHANNEL_COLOR);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_SPRITES].instances, 16);
    test_close(&stage);
}

static void run(test_stage *stage, int frames) {
    while (frames-- > 0) {
        dio_app_step(stage->app, TEST_FRAME_SECONDS);
    }
}

TEST(an_emitter_reaches_a_steady_count_and_outlives_its_entity) {
    test_stage stage = test_open_app();
    dio_entity torch = dio_spawn(stage.scene, &(dio_spawn_desc){.position = {0, -1.5, 0}});
    dio_particles_desc flame = {.rate = 300, .velocity = {0, 2, 0}, .size = 0.5f, .ink = RED};
    assert_true(dio_entity_set_emitter(stage.scene, torch, &flame));
    run(&stage, 240);
    assert_in_range(dio_scene_particle_count(stage.scene), 285, 320);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0, -0.5, 0), 0xFF0000);
    assert_int_equal(covered_in_column(test_capture(&stage, DIO_CHANNEL_COLOR), TEST_SIDE / 4), 0);
    uint64_t allocations = dio_memory_get_stats().allocations;
    run(&stage, 60);
    assert_int_equal(dio_memory_get_stats().allocations, allocations);
    dio_despawn(stage.scene, torch);
    run(&stage, 30);
    assert_in_range(dio_scene_particle_count(stage.scene), 120, 180);
    run(&stage, 50);
    assert_int_equal(dio_scene_particle_count(stage.scene), 0);
    test_close(&stage);
}

TEST(bursts_stop_at_the_limit_and_refuse_nonsense) {
    test_stage stage = test_open_scene();
    assert_true(
        dio_scene_burst(stage.scene, (dio_dvec3){0}, UINT32_MAX, &(dio_particles_desc){.scatter = 1}));
    assert_int_equal(dio_scene_particle_count(stage.scene), DIO_MAX_SPRITES);
    assert_false(dio_scene_burst(stage.scene, (dio_dvec3){0}, 1, &(dio_particles_desc){.lifetime = -1}));
    assert_false(dio_scene_burst(stage.scene, (dio_dvec3){0}, 1, &(dio_particles_desc){.velocity = {NAN}}));
    test_close(&stage);
}

RUN_TESTS(CASE(a_line_keeps_its_width_in_pixels_or_shrinks_in_metres),
          CASE(a_line_that_passes_the_camera_stays_on_its_own_side),
          CASE(a_billboard_faces_the_camera_upright_and_unmirrored),
          CASE(sprites_are_sorted_hidden_by_meshes_and_batched),
          CASE(a_box_has_twelve_edges_and_a_flat_one_four),
          CASE(an_emitter_reaches_a_steady_count_and_outlives_its_entity),
          CASE(bursts_stop_at_the_limit_and_refuse_nonsense))
