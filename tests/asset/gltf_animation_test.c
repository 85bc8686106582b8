#include "support/stage.h"

#define HALF_ROOT_TWO 0.70710678f

/* Adds the one clip, which moves one thing. */
static void add_clip(test_gltf *gltf, int node, const char *path, const char *interpolation, int times,
                     int values) {
    test_gltf_add(gltf,
                  "'animations':[{'samplers':[{'input':%d,'output':%d,'interpolation':'%s'}],"
                  "'channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}]}]",
                  times, values, interpolation, node, path);
}

/* An "arm" that the clip moves, with a "hand" a metre along X. */
static dio_entity show_arm(test_stage *stage, test_gltf *gltf, const char *path, const char *interpolation,
                           int times, int values) {
    test_gltf_add(gltf, "'nodes':[{'name':'arm','children':[1]},{'name':'hand','translation':[1,0,0]}]");
    add_clip(gltf, 0, path, interpolation, times, values);
    return test_show(stage, test_load(stage, gltf));
}

static dio_dvec3 place_at(test_stage *stage, dio_entity entity, const char *node, float time) {
    test_pose(stage, entity, "0", time);
    return dio_entity_world_position(stage->scene, dio_entity_find(stage->scene, entity, node));
}

TEST(a_head_follows_the_whole_chain_above_it) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    int times = test_gltf_floats(&gltf, "SCALAR", 0, 1);
    int turns = test_gltf_floats(&gltf, "VEC4", 0, 0, 0, 1, 0, 0, HALF_ROOT_TWO, HALF_ROOT_TWO);
    test_gltf_add(&gltf, "'nodes':[{'name':'head','translation':[0,1,0]},"
                         "{'name':'torso','translation':[0,2,0],'children':[0]},"
                         "{'name':'body','translation':[5,0,3],'children':[1]}]");
    add_clip(&gltf, 1, "rotation", "LINEAR", times, turns);
    dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
    assert_place(place_at(&stage, entity, "head", 0), 5, 3, 3);
    assert_place(place_at(&stage, entity, "head", 0.5f), 5 - HALF_ROOT_TWO, 2 + HALF_ROOT_TWO, 3);
    assert_place(place_at(&stage, entity, "head", 1), 4, 2, 3);
    test_close(&stage);
}

TEST(linear_keys_may_be_uneven_and_hold_at_both_ends) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    int times = test_gltf_floats(&gltf, "SCALAR", 1, 1.5f, 2, 10);
    int values = test_gltf_floats(&gltf, "VEC3", 1, 0, 0, 2, 0, 0, 4, 0, 0, 12, 0, 0);
    dio_entity entity = show_arm(&stage, &gltf, "translation", "LINEAR", times, values);
    assert_place(place_at(&stage, entity, "arm", 0.5f), 1);
    assert_place(place_at(&stage, entity, "arm", 1.75f), 3);
    assert_place(place_at(&stage, entity, "arm", 3), 5);
    assert_place(place_at(&stage, entity, "arm", 11), 12);
    test_close(&stage);
}

TEST(step_keys_change_exactly_at_their_times) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    int times = test_gltf_floats(&gltf, "SCALAR", 0, 1, 2);
    int values = test_gltf_floats(&gltf, "VEC3", 1, 1, 1, 2, 2, 2, 3, 3, 3);
    dio_entity entity = show_arm(&stage, &gltf, "scale", "STEP", times, values);
    assert_place(place_at(&stage, entity, "hand", 0.999f), 1);
    assert_place(place_at(&stage, entity, "hand", 1), 2);
    assert_place(place_at(&stage, entity, "hand", 2), 3);
    test_close(&stage);
}

TEST(cubic_tangents_are_scaled_by_the_time_between_keys) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    /* x = t^3 and y = t, with values in the unused tangents that would show. */
    int times = test_gltf_floats(&gltf, "SCALAR", 0, 2);
    int values = test_gltf_floats(&gltf, "VEC3", 9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9);
    dio_entity entity = show_arm(&stage, &gltf, "translation", "CUBICSPLINE", times, values);
    assert_place(place_at(&stage, entity, "arm", 0.5f), 0.125, 0.5);
    assert_place(place_at(&stage, entity, "arm", 1.5f), 3.375, 1.5);
    assert_place(place_at(&stage, entity, "arm", 2), 8, 2);
    test_close(&stage);
}

TEST(quantised_rotations_take_the_short_way_at_constant_speed) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    int times = test_gltf_floats(&gltf, "SCALAR", 0, 3);
    int values = test_gltf_accessor(&gltf, "VEC4", TEST_SHORT, true,
                                    TEST_ARRAY(int16_t, 0, 0, 0, 32767, 0, 0, -23170, -23170));
    dio_entity entity = show_arm(&stage, &gltf, "rotation", "LINEAR", times, values);
    assert_place(place_at(&stage, entity, "hand", 1), sqrt(0.75), 0.5);
    test_close(&stage);
}

TEST(a_clip_of_one_key_holds_its_pose) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    int times = test_gltf_floats(&gltf, "SCALAR", 0);
    int values = test_gltf_floats(&gltf, "VEC3", 0, 7, 0);
    dio_entity entity = show_arm(&stage, &gltf, "translation", "LINEAR", times, values);
    assert_true(dio_entity_play(stage.scene, entity, &(dio_play_desc){"0"}));
    dio_scene_update(stage.scene, 1);
    assert_place(dio_entity_world_position(stage.scene, dio_entity_find(stage.scene, entity, "arm")), 0, 7);
    test_close(&stage);
}

TEST(morph_weights_come_from_the_mesh_then_the_node_then_the_clip) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    int right = test_gltf_floats(&gltf, "VEC3", 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0);
    int up = test_gltf_floats(&gltf, "VEC3", 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0);
    int times = test_gltf_floats(&gltf, "SCALAR", 0, 1);
    int weights = test_gltf_floats(&gltf, "SCALAR", 0, 0, -2, 4);
    test_gltf_add(&gltf,
                  "'meshes':[{'weights':[1,0],'primitives':[{" TEST_SQUARE
                  ",'targets':[{'POSITION':%d},{'POSITION':%d}]}]}],"
                  "'nodes':[{'name':'plain','mesh':0},{'mesh':0,'weights':[0,1]}]",
                  right, up);
    add_clip(&gltf, 1, "weights", "LINEAR", times, weights);
    dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
    assert_true(test_is_solid_at(&stage, 4, 0));
    assert_true(test_is_solid_at(&stage, 0, 4));
    assert_false(test_is_solid_at(&stage, 0, 0));

    test_pose(&stage, entity, "0", 0.5f);
    assert_true(test_is_solid_at(&stage, -4, 8));
    assert_false(test_is_solid_at(&stage, 0, 4));

    dio_entity plain = dio_entity_find(stage.scene, entity, "plain");
    assert_true(dio_entity_set_morph(stage.scene, plain, 1, -1));
    assert_true(test_is_solid_at(&stage, 4, -4));
    assert_false(dio_entity_set_morph(stage.scene, plain, 2, 1));
    assert_contains(dio_scene_error(stage.scene)->message, "has 2 morph targets");
    test_close(&stage);
}

RUN_TESTS(CASE(a_head_follows_the_whole_chain_above_it),
          CASE(linear_keys_may_be_uneven_and_hold_at_both_ends),
          CASE(step_keys_change_exactly_at_their_times),
          CASE(cubic_tangents_are_scaled_by_the_time_between_keys),
          CASE(quantised_rotations_take_the_short_way_at_constant_speed),
          CASE(a_clip_of_one_key_holds_its_pose),
          CASE(morph_weights_come_from_the_mesh_then_the_node_then_the_clip))
