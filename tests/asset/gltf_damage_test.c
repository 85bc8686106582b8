/* No damage to a file, and no failed allocation, may crash or leak. */
#include "base/noise.h"
#include "support/stage.h"

static dio_buffer make_rig(void) {
    test_gltf gltf = {0};
    test_add_rig(&gltf, TEST_UNSIGNED_BYTE);
    return test_gltf_glb(&gltf);
}

/* Loads the bytes and, if they are accepted, uses the model in every way. Returns whether they were. */
static bool try_model(test_stage *stage, const uint8_t *bytes, size_t size) {
    dio_model model = test_open(stage, &(dio_model_desc){test_path("rig.glb"), bytes, size});
    bool ready = dio_model_state(stage->assets, model) == DIO_LOAD_READY;
    if (ready) {
        dio_entity entity = dio_spawn(stage->scene, &(dio_spawn_desc){.model = model});
        dio_entity_play(stage->scene, entity, &(dio_play_desc){"0"});
        dio_entity_play(stage->scene, entity, &(dio_play_desc){"1", .blend = true});
        dio_scene_update(stage->scene, 0.1f);
        dio_bounds bounds = dio_entity_bounds(stage->scene, entity);
        assert_true(dio_bounds_empty(bounds) || isfinite(dio_vec3_length(dio_bounds_extent(bounds))));
        test_is_solid_at(stage, 0, 0);
        assert_true(!stage->app || dio_app_draw(stage->app, NULL));
        dio_despawn(stage->scene, entity);
    } else {
        assert_int_equal(dio_model_state(stage->assets, model), DIO_LOAD_FAILED);
        assert_contains(dio_assets_error(stage->assets)->message, "rig.glb: ");
    }
    dio_release(stage->assets, model);
    return ready;
}

TEST(every_truncated_prefix_is_refused) {
    test_stage stage = test_open_scene();
    dio_buffer glb = make_rig();
    for (size_t size = 0; size < glb.size; size++) {
        assert_false(try_model(&stage, glb.data, size));
        if (size >= strlen("glTF")) {
            assert_contains(dio_assets_error(stage.assets)->message, "truncated");
        }
    }
    assert_true(try_model(&stage, glb.data, glb.size));
    dio_buffer_free(&glb);
    test_close(&stage);
}

/* Most random bytes only break the JSON. A digit for a digit, or a letter for a letter, reaches deeper. */
static uint8_t mutated(dio_splitmix *random, uint8_t byte) {
    if (byte >= '0' && byte <= '9') {
        return (uint8_t)('0' + dio_splitmix_below(random, 10));
    }
    return byte >= 'a' && byte <= 'z' ? 'x' : (uint8_t)dio_splitmix_bits(random);
}

TEST(mutated_bytes_are_refused_or_safe_to_draw) {
    const int rounds = test_count(4000, 100000);
    test_stage stage = test_open_app();
    dio_buffer glb = make_rig();
    dio_splitmix random = {1};
    int accepted = 0;
    for (int round = 0; round < rounds; round++) {
        uint8_t *copy = dio_copy(glb.data, glb.size);
        for (int change = 0; change <= round % 3; change++) {
            uint32_t place = dio_splitmix_below(&random, (uint32_t)glb.size);
            copy[place] = mutated(&random, copy[place]);
        }
        accepted += try_model(&stage, copy, glb.size);
        dio_free(copy);
    }
    assert_in_range(accepted, rounds / 20, rounds - rounds / 20);
    dio_buffer_free(&glb);
    test_close(&stage);
}

TEST(any_allocation_of_a_load_may_fail_and_says_so) {
    test_gltf gltf = {0};
    test_add_rig(&gltf, TEST_UNSIGNED_BYTE);
    test_write("rig.bin", gltf.binary.data, gltf.binary.size);
    dio_buffer json = test_gltf_json(&gltf, "rig.bin");
    const char *path = test_write("rig.gltf", json.data, json.size);
    dio_buffer_free(&json);
    test_gltf_free(&gltf);
    long count = 0;
    for (bool failed = true; failed; count++) {
        test_stage stage = test_open_scene();
        test_fail_allocation(count);
        dio_model model = test_open(&stage, &(dio_model_desc){path});
        failed = test_fail_allocation(-1);
        if (failed) {
            assert_int_not_equal(dio_model_state(stage.assets, model), DIO_LOAD_READY);
            assert_int_equal(dio_assets_error(stage.assets)->status, DIO_ERROR_MEMORY);
            model = test_open(&stage, &(dio_model_desc){path});
        }
        assert_place(dio_entity_bounds(stage.scene, test_show(&stage, model)).max, 1, 1);
        test_close(&stage);
    }
    assert_true(count > 10);
}

TEST(any_allocation_of_a_spawn_may_fail_and_leaves_nothing_behind) {
    long count = 0;
    for (bool failed = true; failed; count++) {
        test_stage stage = test_open_scene();
        dio_spawn_desc desc = {"rig", .model = test_load_rig(&stage), .clip = "walk", .hidden = true,
                               .light.intensity = 1};
        test_fail_allocation(count);
        dio_entity entity = dio_spawn(stage.scene, &desc);
        failed = test_fail_allocation(-1);
        assert_int_equal(dio_is_null(entity), failed);
        if (failed) {
            assert_int_equal(dio_scene_error(stage.scene)->status, DIO_ERROR_MEMORY);
            assert_int_equal(dio_scene_count(stage.scene), 0);
            dio_spawn(stage.scene, &desc);
        }
        assert_false(dio_is_null(dio_scene_find(stage.scene, "rig/tip")));
        test_close(&stage);
    }
    assert_true(count > 10);
}

static test_stage open_with_rig(void) {
    test_stage stage = test_open_app();
    test_show(&stage, test_load_rig(&stage));
    return stage;
}

TEST(any_allocation_of_a_frame_may_fail_and_the_next_frame_is_right) {
    test_stage reference = open_with_rig();
    dio_pixels expected = test_capture(&reference, DIO_CHANNEL_COLOR);
    long count = 0;
    for (bool failed = true; failed; count++) {
        test_stage stage = open_with_rig();
        dio_error error = {0};
        test_fail_allocation(count);
        bool drawn = dio_app_draw(stage.app, &error);
        failed = test_fail_allocation(-1);
        assert_int_equal(error.status, drawn ? DIO_OK : DIO_ERROR_MEMORY);
        assert_int_equal(test_differences(expected, test_capture(&stage, DIO_CHANNEL_COLOR), 0), 0);
        test_close(&stage);
    }
    assert_true(count > 10);
    test_close(&reference);
}

RUN_TESTS(CASE(every_truncated_prefix_is_refused), CASE(mutated_bytes_are_refused_or_safe_to_draw),
          CASE(any_allocation_of_a_load_may_fail_and_says_so),
          CASE(any_allocation_of_a_spawn_may_fail_and_leaves_nothing_behind),
          CASE(any_allocation_of_a_frame_may_fail_and_the_next_frame_is_right))
