#include "support/stage.h"

TEST(joint_ids_of_8_and_16_bits_give_the_same_pose) {
    static const int COMPONENTS[] = {TEST_UNSIGNED_BYTE, TEST_UNSIGNED_SHORT};
    test_stage stage = test_open_app();
    dio_pixels pictures[2];
    for (int i = 0; i < 2; i++) {
        test_gltf gltf = {0};
        test_add_rig(&gltf, COMPONENTS[i]);
        dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
        test_pose(&stage, entity, "stretch", 0.25f);
        pictures[i] = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
        assert_place(dio_entity_bounds(stage.scene, entity).min, -1, -1, 0);
        assert_place(dio_entity_bounds(stage.scene, entity).max, 1, 1.5, 0);
        dio_despawn(stage.scene, entity);
    }
    assert_color(test_color_at(&stage, pictures[0], (dio_dvec3){0.5, 1.4}), 0x00FF00);
    assert_int_equal(test_differences(pictures[0], pictures[1], 0), 0);
    test_close(&stage);
}

/* The square on eight joints, with one weight on each. Only the last is moved: 8 m along X. */
static dio_model load_eight_weights(test_stage *stage, float weight) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    float weights[16];
    for (size_t i = 0; i < DIO_COUNT(weights); i++) {
        weights[i] = weight;
    }
    int shares = test_gltf_accessor(&gltf, "VEC4", TEST_FLOAT, false, weights, sizeof weights);
    int first = test_gltf_accessor(&gltf, "VEC4", TEST_UNSIGNED_BYTE, false,
                                   TEST_ARRAY(uint8_t, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3));
    int second = test_gltf_accessor(&gltf, "VEC4", TEST_UNSIGNED_BYTE, false,
                                    TEST_ARRAY(uint8_t, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7));
    test_gltf_add(&gltf,
                  "'meshes':[{'primitives':[{'indices':2,'attributes':{'POSITION':0,"
                  "'JOINTS_0':%d,'WEIGHTS_0':%d,'JOINTS_1':%d,'WEIGHTS_1':%d}}]}],"
                  "'nodes':[{},{},{},{},{},{},{},{'translation':[8,0,0]},"
                  "{'mesh':0,'skin':0,'translation':[0,50,0]}],"
                  "'skins':[{'joints':[0,1,2,3,4,5,6,7]}],'scenes':[{'nodes':[8]}]",
                  first, shares, second, shares);
    return test_load(stage, &gltf);
}

TEST(eight_weights_move_a_vertex_and_its_own_node_does_not) {
    test_stage stage = test_open_app();
    test_show(&stage, load_eight_weights(&stage, 0.125f));
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){1.9}), 0xFFFFFF);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){0.1}), 0xFFFFFF);
    assert_int_equal(test_color_at(&stage, picture, (dio_dvec3){-0.1}).a, 0);
    assert_true(test_is_solid_at(&stage, 1.9, 0));
    assert_false(test_is_solid_at(&stage, -0.1, 0));
    test_close(&stage);
}

TEST(weights_that_do_not_sum_to_one_are_normalised_with_a_warning) {
    test_stage stage = test_open_scene();
    dio_model model = load_eight_weights(&stage, 0.5f);
    assert_problem(&stage, model, DIO_WARNING, "/meshes/0/primitives/0", "do not sum to 1");
    test_show(&stage, model);
    assert_true(test_is_solid_at(&stage, 1.9, 0));
    assert_false(test_is_solid_at(&stage, 2.1, 0));
    test_close(&stage);
}

TEST(a_skin_follows_its_entity_even_into_a_mirror) {
    test_stage stage = test_open_app();
    dio_entity entity = test_show(&stage, load_eight_weights(&stage, 0.125f));
    dio_entity_set_position(stage.scene, entity, (dio_dvec3){0, 1, 0});
    dio_entity_set_scale(stage.scene, entity, (dio_vec3){-1, 1, 1});
    assert_color(test_look(&stage, DIO_CHANNEL_NORMAL, -1.9, 1.9), 0x8080FF);
    assert_true(test_is_solid_at(&stage, -1.9, 1.9));
    test_close(&stage);
}

TEST(morphs_apply_before_the_skin_and_turn_normals) {
    test_stage stage = test_open_app();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    int normals = test_gltf_floats(&gltf, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    int along_x = test_gltf_floats(&gltf, "VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0);
    int joints = test_gltf_accessor_json(&gltf, "'type':'VEC4','componentType':5121,'count':4");
    int weights =
        test_gltf_accessor(&gltf, "VEC4", TEST_UNSIGNED_BYTE, true,
                           TEST_ARRAY(uint8_t, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0));
    test_gltf_add(
        &gltf,
        "'meshes':[{'weights':[1],'primitives':[{'indices':2,'targets':[{'POSITION':%d,'NORMAL':%d}],"
        "'attributes':{'POSITION':0,'NORMAL':%d,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],"
        "'nodes':[{'rotation':[0,0,0.70710678,0.70710678]},{'mesh':0,'skin':0}],"
        "'skins':[{'joints':[0]}]",
        along_x, along_x, normals, joints, weights);
    test_show(&stage, test_load(&stage, &gltf));
    assert_color(test_look(&stage, DIO_CHANNEL_NORMAL, 0, 1.9), 0x80DADA);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_NORMAL, 0, -0.1).a, 0);
    test_close(&stage);
}

RUN_TESTS(CASE(joint_ids_of_8_and_16_bits_give_the_same_pose),
          CASE(eight_weights_move_a_vertex_and_its_own_node_does_not),
          CASE(weights_that_do_not_sum_to_one_are_normalised_with_a_warning),
          CASE(a_skin_follows_its_entity_even_into_a_mirror),
          CASE(morphs_apply_before_the_skin_and_turn_normals))
