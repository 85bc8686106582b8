/* What drawing costs: compiles, memory, uploads and draw calls. */
#include "render/renderer.h"
#include "support/stage.h"

static void run_frames(test_stage *stage, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_true(dio_app_step(stage->app, TEST_FRAME_SECONDS));
        assert_true(dio_app_draw(stage->app, NULL));
    }
}

TEST(a_new_material_and_a_new_light_compile_no_shader) {
    test_stage stage = test_open_app();
    dio_model rig = test_load_rig(&stage);
    test_box(&stage, (dio_dvec3){0, 0, -2}, (dio_vec3){4, 4, 1}, test_matte((dio_color){0.2f, 0.2f, 0.2f}));
    dio_app_step(stage.app, 0);
    uint32_t compiles = test_render_stats(&stage).shader_compiles;
    assert_true(compiles > 0);
    run_frames(&stage, test_count(10, 300));
    dio_pixels before = test_capture(&stage, DIO_CHANNEL_COLOR);

    dio_material_desc desc = dio_material_get_desc(stage.assets, dio_model_material(stage.assets, rig, 0));
    for (int mode = DIO_ALPHA_OPAQUE; mode <= DIO_ALPHA_BLEND; mode++) {
        desc.alpha_mode = mode;
        dio_material material = dio_material_create(stage.assets, &desc);
        dio_spawn(stage.scene, &(dio_spawn_desc){.model = rig, .material = material, .position.z = mode});
        dio_spawn(stage.scene, &(dio_spawn_desc){.light = {.type = mode, .intensity = 5}, .position.z = 3});
    }
    stage.environment->fog_density = 0.01f;
    stage.environment->background = DIO_BACKGROUND_SKY;
    dio_render_settings settings = dio_render_defaults(DIO_QUALITY_LOW);
    dio_renderer_configure(dio_app_renderer(stage.app), &settings);
    run_frames(&stage, 1);
    assert_true(test_differences(before, test_capture(&stage, DIO_CHANNEL_COLOR), 20) > TEST_SIDE);
    assert_int_equal(test_render_stats(&stage).shader_compiles, compiles);
    test_close(&stage);
}

TEST(loading_and_releasing_a_model_returns_all_its_memory) {
    test_stage stage = test_open_app();
    const char *path = test_save_rig("rig.glb");
    size_t cpu_bytes = 0;
    dio_renderer_stats start = {0};
    for (int round = 0; round <= test_count(40, 1000); round++) {
        dio_entity entity = test_show(&stage, test_open(&stage, &(dio_model_desc){path}));
        run_frames(&stage, 1);
        dio_renderer_stats shown = test_render_stats(&stage);
        dio_despawn(stage.scene, entity);
        run_frames(&stage, 1);
        dio_renderer_stats now = test_render_stats(&stage);
        if (round == 0) { /* it sizes the tables that all later rounds use */
            start = now;
            cpu_bytes = dio_memory_get_stats().live_bytes;
        }
        assert_true(shown.gpu_objects > now.gpu_objects);
        assert_int_equal(now.gpu_objects, start.gpu_objects);
        assert_int_equal(now.gpu_bytes, start.gpu_bytes);
        assert_int_equal(dio_memory_get_stats().live_bytes, cpu_bytes);
    }
    dio_assets_stats left = dio_assets_get_stats(stage.assets);
    assert_int_equal(left.models + left.meshes + left.materials + left.textures, 0);
    test_close(&stage);
}

TEST(a_renderer_gives_up_every_gpu_object_and_gets_the_same_picture_back) {
    test_stage stage = test_open_app();
    stage.environment->sky_intensity = 1;
    stage.environment->background = DIO_BACKGROUND_SKY;
    test_pose(&stage, test_show(&stage, test_load_rig(&stage)), "stretch", 0.3f);
    dio_pixels before = test_capture(&stage, DIO_CHANNEL_COLOR);
    dio_renderer_suspend(dio_app_renderer(stage.app));
    assert_int_equal(test_render_stats(&stage).gpu_objects, 0);
    assert_int_equal(test_render_stats(&stage).gpu_bytes, 0);
    dio_renderer_resume(dio_app_renderer(stage.app));
    assert_int_equal(test_differences(before, test_capture(&stage, DIO_CHANNEL_COLOR), 0), 0);
    test_close(&stage);
}

/* A square of copies that fills the view. Each has a tint of its own. */
static void spawn_grid(test_stage *stage, dio_spawn_desc desc, int side) {
    float spacing = 3.0f / side;
    desc.scale = (dio_vec3){spacing / 40, spacing / 40, spacing / 40};
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            desc.position = (dio_dvec3){column * spacing - 1.5, row * spacing - 1.5, 0};
            dio_entity entity = dio_spawn(stage->scene, &desc);
            dio_entity_set_tint(stage->scene, entity, (dio_color){1, row * spacing, column * spacing});
        }
    }
}

TEST(copies_of_a_mesh_or_a_skin_share_one_draw_in_each_pass) {
    const int side = 16;
    test_stage stage = test_open_app();
    dio_mesh mesh = dio_mesh_box(stage.assets, (dio_vec3){1, 1, 1}, (dio_material){0});
    spawn_grid(&stage, (dio_spawn_desc){.mesh = mesh}, side);
    spawn_grid(&stage, (dio_spawn_desc){.model = test_load_rig(&stage), .clip = "walk"}, side);
    run_frames(&stage, 2);
    dio_renderer_stats stats = test_render_stats(&stage);
    for (int pass = DIO_PASS_SHADOW; pass <= DIO_PASS_OPAQUE; pass++) {
        assert_int_equal(stats.passes[pass].draw_calls, 2);
        assert_int_equal(stats.passes[pass].instances, 2 * side * side);
        assert_int_equal(stats.passes[pass].triangles, (12 + 2) * side * side);
    }
    stage.camera->eye.x = 100;
    stage.camera->target.x = 100;
    run_frames(&stage, 1);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_OPAQUE].instances, 0);
    test_close(&stage);
}

TEST(skins_in_one_draw_keep_their_own_poses) {
    test_stage stage = test_open_app();
    dio_model rig = test_load_rig(&stage);
    dio_entity left = dio_spawn(stage.scene, &(dio_spawn_desc){.model = rig, .position = {-1, -1}});
    dio_entity right = dio_spawn(stage.scene, &(dio_spawn_desc){.model = rig, .position = {1, -1}});
    test_pose(&stage, left, "stretch", 1);
    test_pose(&stage, right, "stretch", 0);
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_OPAQUE].draw_calls, 1);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){-1.5, 1.5}), 0xFF0000);
    assert_int_equal(test_color_at(&stage, picture, (dio_dvec3){0.5, 1.5}).a, 0);
    test_close(&stage);
}

TEST(a_steady_frame_allocates_nothing) {
    test_stage stage = test_open_app();
    dio_model rig = test_load_rig(&stage);
    spawn_grid(&stage, (dio_spawn_desc){.model = rig, .clip = "walk"}, 8);
    dio_entity lamp = dio_spawn(stage.scene, &(dio_spawn_desc){.model = rig, .light.intensity = 3});
    dio_entity_set_opacity(stage.scene, lamp, 0.5f);
    run_frames(&stage, 2);
    uint64_t allocations = dio_memory_get_stats().allocations;
    for (int frame = 0; frame < test_count(20, 300); frame++) {
        dio_entity_play(stage.scene, lamp, &(dio_play_desc){frame % 8 < 4 ? "walk" : "stretch", 0.1f});
        dio_entity_set_position(stage.scene, lamp, (dio_dvec3){sin(frame)});
        stage.camera->eye.x = cos(frame);
        run_frames(&stage, 1);
    }
    assert_int_equal(dio_memory_get_stats().allocations, allocations);
    test_close(&stage);
}

TEST(still_instances_stay_on_the_gpu) {
    const int side = 60;
    test_stage stage = test_open_app();
    dio_entity mover = test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, test_matte((dio_color){1}));
    run_frames(&stage, 2);
    uint64_t alone = test_render_stats(&stage).uploaded_bytes;

    dio_mesh mesh = dio_mesh_plane(stage.assets, 1, 1, (dio_material){0});
    spawn_grid(&stage, (dio_spawn_desc){.mesh = mesh}, side);
    run_frames(&stage, 1);
    uint64_t first = test_render_stats(&stage).uploaded_bytes;
    stage.camera->eye.x = 0.1;
    run_frames(&stage, 1);
    assert_int_equal(test_render_stats(&stage).uploaded_bytes, alone);

    dio_entity_set_position(stage.scene, mover, (dio_dvec3){0.1});
    run_frames(&stage, 1);
    assert_in_range(test_render_stats(&stage).uploaded_bytes, alone + 1, first / 10);
    test_close(&stage);
}

TEST(the_widest_picture_is_scaled_down_to_what_the_gpu_takes) {
    enum {
        WIDEST = 16384,
        GPU_SIDE = 2048 /* the least that GL ES 3.0 allows */
    };
    static uint8_t rgba[WIDEST][4];
    for (int x = 0; x < WIDEST; x++) {
        rgba[x][x >= WIDEST / 2] = rgba[x][3] = 255;
    }
    test_stage stage = test_open_app();
    dio_app_renderer(stage.app)->gpu.max_side = GPU_SIDE;
    dio_material_desc desc = test_unlit((dio_color){1, 1, 1});
    dio_texture *texture = &desc.slots[DIO_SLOT_BASE_COLOR].texture;
    *texture = dio_texture_create(stage.assets, &(dio_texture_desc){WIDEST, 1, *rgba});
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 0.1f}, desc);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.5, 0, 0), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0.5, 0, 0), 0x00FF00);

    uint64_t before = dio_app_renderer(stage.app)->gpu.bytes;
    *texture = dio_texture_create(stage.assets, &(dio_texture_desc){WIDEST, 1, *rgba});
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 0.2f}, desc);
    test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_in_range(dio_app_renderer(stage.app)->gpu.bytes - before, GPU_SIDE * 4, sizeof rgba - 1);
    test_close(&stage);
}

RUN_TESTS(CASE(the_widest_picture_is_scaled_down_to_what_the_gpu_takes),
          CASE(a_new_material_and_a_new_light_compile_no_shader),
          CASE(loading_and_releasing_a_model_returns_all_its_memory),
          CASE(a_renderer_gives_up_every_gpu_object_and_gets_the_same_picture_back),
          CASE(copies_of_a_mesh_or_a_skin_share_one_draw_in_each_pass),
          CASE(skins_in_one_draw_keep_their_own_poses), CASE(a_steady_frame_allocates_nothing),
          CASE(still_instances_stay_on_the_gpu))
