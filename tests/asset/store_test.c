/* Loading, sharing and reference counts. */
#include "asset/texture.h"
#include "support/stage.h"

static uint32_t count_alive(const test_stage *stage) {
    dio_assets_stats stats = dio_assets_get_stats(stage->assets);
    return stats.models + stats.meshes + stats.materials + stats.textures + stats.hooks;
}

TEST(an_open_path_is_shared_until_its_last_user_goes) {
    test_stage stage = test_open_scene();
    const dio_model_desc desc = {test_save_rig("rig.glb")};
    dio_model first = dio_model_open(stage.assets, &desc);
    assert_int_equal(dio_model_state(stage.assets, first), DIO_LOAD_PENDING);
    assert_null(dio_model_report(stage.assets, first));
    dio_model second = test_open(&stage, &desc);
    assert_true(dio_same(first, second));
    assert_int_equal(dio_assets_get_stats(stage.assets).requested, 1);

    dio_release(stage.assets, first);
    dio_entity entity = test_show(&stage, second);
    assert_string_equal(dio_model_name(stage.assets, first, DIO_MODEL_CLIPS, 1), "stretch");
    dio_despawn(stage.scene, entity);
    assert_int_equal(dio_model_state(stage.assets, first), DIO_LOAD_NONE);
    assert_int_equal(count_alive(&stage), 0);

    dio_model again = test_open(&stage, &desc);
    dio_release(stage.assets, first);
    assert_int_equal(dio_model_state(stage.assets, again), DIO_LOAD_READY);
    test_close(&stage);
}

static dio_model load_material(test_stage *stage, const uint32_t colors[4], const char *material) {
    test_gltf gltf = {0};
    test_add_texture(&gltf, colors);
    test_gltf_add(&gltf, "'materials':[{%s}]", material);
    return test_load(stage, &gltf);
}

static void assert_counts(const test_stage *stage, uint32_t textures, uint32_t materials) {
    assert_int_equal(dio_assets_get_stats(stage->assets).textures, textures);
    assert_int_equal(dio_assets_get_stats(stage->assets).materials, materials);
}

TEST(files_share_equal_textures_and_materials_and_nothing_else) {
    test_stage stage = test_open_scene();
    dio_model first = load_material(&stage, TEST_QUARTERS, "'name':'a','emissiveTexture':{'index':0}");
    load_material(&stage, TEST_QUARTERS,
                  "'name':'b','emissiveTexture':{'index':0,'texCoord':0},'alphaCutoff':0.9");
    assert_counts(&stage, 1, 1);
    load_material(&stage, TEST_QUARTERS, "'emissiveTexture':{'index':0},'doubleSided':true");
    assert_counts(&stage, 1, 2);
    load_material(&stage, TEST_QUARTERS, "'normalTexture':{'index':0}");
    assert_counts(&stage, 2, 3);
    load_material(&stage, (const uint32_t[4]){1}, "'emissiveTexture':{'index':0}");
    assert_counts(&stage, 3, 4);

    dio_material_desc changed = dio_material_defaults();
    assert_false(dio_material_update(stage.assets, dio_model_material(stage.assets, first, 0), &changed));
    assert_contains(dio_assets_error(stage.assets)->message, "shared");
    dio_release(stage.assets, first);
    assert_counts(&stage, 3, 4);
    test_close(&stage);
}

TEST(files_that_load_at_the_same_time_share_too) {
    test_stage stage = test_open_scene();
    dio_model_open(stage.assets, &(dio_model_desc){test_save_rig("a.glb")});
    test_open(&stage, &(dio_model_desc){test_save_rig("b.glb")});
    assert_int_equal(dio_assets_get_stats(stage.assets).meshes, 2);
    assert_counts(&stage, 1, 1);
    test_close(&stage);
}

TEST(a_model_or_its_store_may_go_at_any_point_of_the_load) {
    const dio_model_desc desc = {test_save_rig("rig.glb")};
    for (int updates = 0; updates < test_count(100, 2000); updates++) {
        test_stage stage = test_open_scene();
        dio_model released = dio_model_open(stage.assets, &desc);
        for (int i = 0;
             i < updates * updates / 4 && dio_model_state(stage.assets, released) == DIO_LOAD_PENDING; i++) {
            dio_assets_update(stage.assets);
        }
        dio_release(stage.assets, released);
        if (updates % 2) {
            dio_assets_wait(stage.assets);
            assert_int_equal(dio_assets_get_stats(stage.assets).settled, 1);
            assert_int_equal(count_alive(&stage), 0);
        }
        test_close(&stage);
    }
}

TEST(a_failed_path_is_tried_again) {
    test_stage stage = test_open_scene();
    const dio_model_desc desc = {test_path("late.glb")};
    assert_problem(&stage, test_open(&stage, &desc), DIO_ERROR, "", "not found");
    assert_contains(test_log(), "late.glb");
    test_save_rig("late.glb");
    assert_int_equal(dio_model_state(stage.assets, test_open(&stage, &desc)), DIO_LOAD_READY);
    assert_int_equal(dio_assets_get_stats(stage.assets).failed, 1);
    test_close(&stage);
}

TEST(a_missing_texture_gets_a_stand_in_unless_the_load_is_strict) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'images':[{'uri':'gone.png'}],'textures':[{'source':0}],"
                         "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    const char *path = test_gltf_save(&gltf, "a.glb");
    assert_problem(&stage, test_open(&stage, &(dio_model_desc){path}), DIO_WARNING, "/images/0/uri",
                   "gone.png");
    assert_counts(&stage, 1, 1);
    assert_problem(&stage, test_open(&stage, &(dio_model_desc){path, .strict = true}), DIO_ERROR,
                   "/images/0/uri", "gone.png");
    test_close(&stage);
}

TEST(a_picture_too_large_for_a_gpu_shrinks_by_averaging) {
    uint8_t rgba[] = {0, 0, 0, 0, 10, 20, 30, 40, 255, 255, 255, 255, 255, 255, 1, 255};
    dio_pixels small = dio_pixels_shrink(&(dio_pixels){4, 1, rgba}, 2);
    assert_int_equal(small.width, 2);
    assert_int_equal(small.height, 1);
    assert_memory_equal(small.rgba, ((uint8_t[]){5, 10, 15, 20, 255, 255, 128, 255}), 8);
    dio_free(small.rgba);
}

TEST(calls_with_bad_arguments_fail_and_say_why) {
    const dio_vec3 corners[3] = {{0}};
    const dio_vec3 lost[3] = {{NAN}};
    test_stage stage = test_open_scene();
    const char *message = dio_assets_error(stage.assets)->message;
    assert_true(dio_is_null(dio_mesh_create(stage.assets, &(dio_mesh_desc){2, corners})));
    assert_contains(message, "not a multiple of 3");
    assert_true(dio_is_null(dio_mesh_create(stage.assets, &(dio_mesh_desc){3, lost})));
    assert_contains(message, "position 0 is not finite");
    dio_mesh_desc past = {3, corners, .index_count = 3, .indices = (const uint32_t[]){0, 1, 3}};
    assert_true(dio_is_null(dio_mesh_create(stage.assets, &past)));
    assert_contains(message, "there are 3 vertices");
    assert_true(dio_is_null(dio_texture_create(stage.assets, &(dio_texture_desc){16385, 1})));
    assert_contains(message, "from 1 to 16384");

    dio_texture texture = dio_texture_create(stage.assets, &(dio_texture_desc){2, 2});
    assert_false(dio_texture_update(stage.assets, texture, (dio_rect){UINT32_MAX, 0, 2, 1}, (uint8_t[8]){0}));
    assert_contains(message, "outside a 2 x 2 texture");
    dio_release(stage.assets, texture);
    dio_material_desc desc = dio_material_defaults();
    desc.slots[DIO_SLOT_NORMAL].texture = texture;
    assert_true(dio_is_null(dio_material_create(stage.assets, &desc)));
    assert_contains(message, "was released");
    assert_int_equal(count_alive(&stage), 0);
    test_close(&stage);
}

TEST(a_picture_that_claims_more_pixels_than_it_could_hold_is_not_decoded) {
    const size_t size_offset = 16;
    test_stage stage = test_open_scene();
    dio_buffer png = test_png(TEST_QUARTERS);
    memcpy(png.data + size_offset, (uint8_t[]){0, 0, 64, 0, 0, 0, 64, 0}, 8);
    dio_texture_open(stage.assets, test_write("a.png", png.data, png.size), false);
    dio_assets_wait(stage.assets);
    assert_contains(dio_assets_error(stage.assets)->message, "cannot hold 16384 x 16384");
    dio_buffer_free(&png);
    test_close(&stage);
}

RUN_TESTS(CASE(a_picture_that_claims_more_pixels_than_it_could_hold_is_not_decoded),
          CASE(an_open_path_is_shared_until_its_last_user_goes),
          CASE(files_share_equal_textures_and_materials_and_nothing_else),
          CASE(files_that_load_at_the_same_time_share_too),
          CASE(a_model_or_its_store_may_go_at_any_point_of_the_load), CASE(a_failed_path_is_tried_again),
          CASE(a_missing_texture_gets_a_stand_in_unless_the_load_is_strict),
          CASE(a_picture_too_large_for_a_gpu_shrinks_by_averaging),
          CASE(calls_with_bad_arguments_fail_and_say_why))
