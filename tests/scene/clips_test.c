/* Playing and mixing the rig's clips. "walk" moves its root, and "stretch" lifts its tip. */
#include "support/stage.h"

static void play(test_stage *stage, dio_entity rig, dio_play_desc desc) {
    assert_true(dio_entity_play(stage->scene, rig, &desc));
}

/* Moves time on, and returns where the tip then is. */
static dio_dvec3 tip_after(test_stage *stage, dio_entity rig, float seconds) {
    dio_scene_update(stage->scene, seconds);
    return dio_entity_world_position(stage->scene, dio_entity_find(stage->scene, rig, "tip"));
}

TEST(a_clip_loops_holds_or_runs_backwards) {
    test_stage stage = test_open_scene();
    dio_entity rig = test_show(&stage, test_load_rig(&stage));
    play(&stage, rig, (dio_play_desc){"walk"});
    assert_place(tip_after(&stage, rig, 2.25f), 2.5, 1);
    play(&stage, rig, (dio_play_desc){"walk", .speed = 2});
    assert_place(tip_after(&stage, rig, 0.25f), 7.5, 1);
    play(&stage, rig, (dio_play_desc){"walk", .once = true});
    assert_place(tip_after(&stage, rig, 2.25f), 10, 1);
    play(&stage, rig, (dio_play_desc){"walk", .speed = -1});
    assert_place(tip_after(&stage, rig, 1.25f), 7.5, 1);
    assert_true(dio_entity_stop(stage.scene, rig, NULL, 0));
    assert_place(tip_after(&stage, rig, 0), 0, 1);
    assert_null(dio_entity_clip(stage.scene, rig, NULL));
    test_close(&stage);
}

TEST(a_crossfade_trades_one_clip_for_the_other_without_a_jump) {
    test_stage stage = test_open_scene();
    dio_entity rig = test_show(&stage, test_load_rig(&stage));
    test_pose(&stage, rig, "walk", 1);
    play(&stage, rig, (dio_play_desc){"stretch", .fade_seconds = 2, .time = 1, .paused = true});
    assert_place(tip_after(&stage, rig, 0), 10, 1);
    assert_place(tip_after(&stage, rig, 0.5f), 7.5, 1.5);
    assert_string_equal(dio_entity_clip(stage.scene, rig, NULL), "stretch");

    play(&stage, rig, (dio_play_desc){"walk", .fade_seconds = 1, .time = 1, .paused = true});
    assert_place(tip_after(&stage, rig, 0), 7.5, 1.5);
    assert_place(tip_after(&stage, rig, 5), 10, 1);
    test_close(&stage);
}

TEST(blended_clips_give_their_weighted_mean) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_floats(&gltf, "SCALAR", 0);
    test_gltf_floats(&gltf, "VEC3", 8, 0, 0);
    test_gltf_floats(&gltf, "VEC3", 0, 8, 0);
    test_gltf_add(&gltf, "'nodes':[{'name':'tip','translation':[0,0,8]}],'animations':["
                         "{'samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,'target':{'node':0,'"
                         "path':'translation'}}]},"
                         "{'samplers':[{'input':0,'output':2}],'channels':[{'sampler':0,'target':{'node':0,'"
                         "path':'translation'}}]}]");
    dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
    play(&stage, entity, (dio_play_desc){"0", .weight = 0.25f});
    assert_place(tip_after(&stage, entity, 0), 2, 0, 6);
    play(&stage, entity, (dio_play_desc){"1", .weight = 1.75f, .blend = true});
    assert_place(tip_after(&stage, entity, 0), 1, 7, 0);
    assert_true(dio_entity_stop(stage.scene, entity, "1", 1));
    assert_place(tip_after(&stage, entity, 1), 2, 0, 6);
    test_close(&stage);
}

static dio_entity spawn_while_loading(test_stage *stage) {
    dio_model model = dio_model_open(stage->assets, &(dio_model_desc){test_save_rig("rig.glb")});
    dio_entity rig = dio_spawn(stage->scene, &(dio_spawn_desc){.model = model, .clip = "walk"});
    assert_true(dio_is_null(dio_entity_find(stage->scene, rig, "tip")));
    return rig;
}

TEST(the_latest_clip_asked_for_during_a_load_starts_when_it_ends) {
    test_stage stage = test_open_scene();
    dio_entity rig = spawn_while_loading(&stage);
    play(&stage, rig, (dio_play_desc){"stretch", .time = 0.5f});
    assert_true(dio_entity_stop(stage.scene, rig, "walk", 0));
    dio_assets_wait(stage.assets);
    assert_place(tip_after(&stage, rig, 0), 0, 2);
    test_close(&stage);
}

TEST(a_clip_stopped_during_a_load_never_starts) {
    test_stage stage = test_open_scene();
    dio_entity rig = spawn_while_loading(&stage);
    assert_true(dio_entity_stop(stage.scene, rig, "walk", 0));
    dio_assets_wait(stage.assets);
    dio_scene_update(stage.scene, 0);
    assert_place(tip_after(&stage, rig, 0.5f), 0, 1);
    test_close(&stage);
}

RUN_TESTS(CASE(a_clip_loops_holds_or_runs_backwards),
          CASE(a_crossfade_trades_one_clip_for_the_other_without_a_jump),
          CASE(blended_clips_give_their_weighted_mean),
          CASE(the_latest_clip_asked_for_during_a_load_starts_when_it_ends),
          CASE(a_clip_stopped_during_a_load_never_starts))
