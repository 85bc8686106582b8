#include "support/hands.h"
#include "support/level.h"

#include <stdlib.h>
#include <unistd.h>

#define CRATE(place)                                                                                         \
    "{'id': 'crate', 'transform': {'position': " place                                                       \
    "}, 'primitive': {'kind': 'box', 'size': {'x': 1, 'y': 1, 'z': 1}},"                                     \
    " 'collider': {'body': 'dynamic', 'shape': {'kind': 'box', 'halfExtents': {'x': 0.5, 'y': 0.5, 'z': "    \
    "0.5}}}}"

static const dio_vec2 NOWHERE;

static test_game *play(const char *scene, dio_game_desc desc) {
    return test_play(test_write_level(scene, ""), desc);
}

static void hold(test_game *g, dio_key key, int frames) {
    test_event(g->app, DIO_EVENT_KEY_DOWN, key, NOWHERE);
    test_steps(g->app, frames - 1);
    dio_app_feed(g->app, (dio_event){DIO_EVENT_KEY_UP, key});
}

static const char *hero_clip(test_game *g) {
    return dio_entity_clip(g->scene, g->player->entity, NULL);
}

TEST(a_crate_dropped_from_six_metres_rests_and_design_mode_moves_nothing) {
    const char *scene = "'entities': [" TEST_GROUND "," CRATE(
        "{'y': 6}") ", {'id': 'dancer', 'modelAssetId': 'figure',"
                    " 'transform': {'position': {'x': 5}}, 'animation': {'play': 'walk', 'loop': true}}]";
    uint32_t counts[2];
    for (int design = 0; design < 2; design++) {
        test_game *g = play(scene, (dio_game_desc){.design = design});
        test_steps(g->app, 240);
        counts[design] = dio_scene_count(g->scene);
        assert_near(test_place_of(g, "crate").y, design ? 6 : 0.5, 0.01);
        const char *clip = dio_entity_clip(g->scene, dio_scene_find(g->scene, "dancer"), NULL);
        assert_string_equal(clip ? clip : "none", design ? "none" : "jog");
        assert_int_equal(design ? dio_game_physics(g->game) != NULL
                                : dio_physics_body_count(dio_game_physics(g->game)),
                         design ? 0 : 2);
        dio_bounds ground = dio_entity_bounds(g->scene, dio_scene_find(g->scene, "ground"));
        assert_place(ground.max, 20, 0, 20); /* flat, under an authored rotation */
        test_stop(g);
    }
    assert_int_equal(counts[0], counts[1]);
}

TEST(shapes_from_what_is_drawn_take_its_scale_and_its_parents) {
    test_game *g =
        play("'entities': [{'id': 'base', 'transform': {'position': {'y': 1}, 'scale': {'x': 2, 'y': 2, 'z': "
             "2}}, 'primitive': {'kind': 'box'}, 'visible': false},"
             "{'id': 'mesh', 'parent': 'base', 'primitive': {'kind': 'box', 'size': {'x': 9, 'y': 1, 'z': "
             "9}}, 'collider': {'shape': {'kind': 'trimesh'}}},"
             "{'id': 'hull', 'parent': 'base', 'transform': {'position': {'y': 2}}, 'primitive': {'kind': "
             "'cylinder'},"
             " 'collider': {'body': 'dynamic', 'shape': {'kind': 'convex'}}},"
             "{'id': 'ball', 'transform': {'position': {'x': 4, 'y': 4}}, 'primitive': {'kind': 'sphere'},"
             " 'collider': {'body': 'dynamic', 'shape': {'kind': 'sphere', 'radius': 0.5}}}]",
             (dio_game_desc){0});
    test_steps(g->app, 180);
    assert_near(test_place_of(g, "hull").y, 3, 0.06);
    assert_near(test_place_of(g, "ball").y, 2.5, 0.02);
    test_stop(g);
}

TEST(the_player_walks_away_from_the_camera_and_the_gait_follows_the_state) {
    test_game *g = play(TEST_FOLLOW ", 'entities': [" TEST_GROUND "," TEST_HERO "]", (dio_game_desc){0});
    assert_place(dio_scene_camera(g->scene)->eye, 0, 3, 6);
    test_steps(g->app, 10);
    assert_string_equal(hero_clip(g), "idle");
    hold(g, DIO_KEY_W, 60);
    assert_string_equal(hero_clip(g), "jog");
    assert_near(test_place_of(g, "hero").z, -3.6, 0.4);
    assert_near(test_place_of(g, "hero").y, 0, 0.02);

    dio_boom_turn(dio_game_boom(g->game), (dio_vec2){DIO_PI / 2, 0}); /* now looking along +X */
    dio_app_feed(g->app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_KEY_LEFT_SHIFT});
    hold(g, DIO_KEY_UP, 60);
    assert_string_equal(hero_clip(g), "sprint");
    assert_true(test_place_of(g, "hero").x > 5);

    test_tap_key(g->app, DIO_KEY_SPACE); /* down and up within one frame */
    test_steps(g->app, 2);
    assert_string_equal(hero_clip(g), "jump");
    test_steps(g->app, 90);
    assert_string_equal(hero_clip(g), "idle");
    dio_game_teleport(g->game, g->player->entity, (dio_pose){{50, 0, 0}});
    test_steps(g->app, 30);
    assert_string_equal(hero_clip(g), "fall");
    test_steps(g->app, 120);
    assert_near(test_place_of(g, "hero").x, 0, 0.01);
    test_stop(g);
}

TEST(the_outcome_does_not_depend_on_the_frame_rate_and_a_rider_does_not_shake) {
    const char *scene = TEST_FOLLOW
        ", 'entities': [" TEST_HERO ", {'id': 'lift', 'transform': {'position': {'y': -0.5}},"
        " 'primitive': {'kind': 'box'}, 'motion': {'by': {'x': 1, 'y': 4}, 'seconds': 2, 'pause': 0.2},"
        " 'collider': {'body': 'kinematic', 'shape': {'kind': 'box', 'halfExtents': {'x': 2, 'y': 0.5, 'z': "
        "2}}}}]";
    const int rates[] = {20, 144};
    dio_dvec3 ends[2];
    for (int i = 0; i < 2; i++) {
        test_game *g = play(scene, (dio_game_desc){0});
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            dio_app_step(g->app, 1 / (float)rates[i]);
            assert_near(test_place_of(g, "hero").y - test_place_of(g, "lift").y, 0.5, 0.012);
        }
        ends[i] = test_place_of(g, "hero");
        test_stop(g);
    }
    assert_true(ends[0].y > 2);
    assert_near(dio_vec3_length(dio_dvec3_delta(ends[0], ends[1])), 0, 1e-3);
}

static void collect(void *user, dio_game *game, const dio_game_contact *contact) {
    if (contact->kind == DIO_SENSOR_BEGIN && strcmp(dio_game_tag(game, contact->a), "coin") == 0) {
        *(double *)user += dio_json_number(dio_game_data(game, contact->a), "worth", 0);
        assert_true(dio_game_attach(game, contact->a, contact->b, "hand"));
    }
}

TEST(a_sensor_reports_its_entity_and_a_socket_carries_it) {
    double worth = 0;
    test_game *g = play(TEST_FOLLOW ", 'entities': [" TEST_GROUND "," TEST_HERO "," CRATE(
                            "{'y': 0.5, 'z': -5}") ","
                                                   "{'id': 'gold', 'name': 'coin', 'data': {'worth': 5}, "
                                                   "'transform': {'position': {'y': 1, 'z': -2}},"
                                                   " 'primitive': {'kind': 'sphere'}, 'collider': {'sensor': "
                                                   "true, 'shape': {'kind': 'sphere', 'radius': 0.3}}}]",
                        (dio_game_desc){.contact = collect, .user = &worth});
    dio_entity copy = dio_game_spawn(g->game, "gold", (dio_pose){{9, 1, 9}});
    assert_true(
        dio_same(dio_game_next(g->game, "coin", dio_game_next(g->game, "coin", (dio_entity){0})), copy));
    hold(g, DIO_KEY_W, 150);
    assert_near(worth, 5, 0);
    assert_true(test_place_of(g, "crate").z < -6);
    dio_entity gold = dio_scene_find(g->scene, "gold");
    assert_near(dio_vec3_length(dio_dvec3_delta(test_place_of(g, "gold"), test_place_of(g, "hero/grip_r"))),
                0.5, 1e-3);
    assert_near(dio_quat_rotate(dio_entity_rotation(g->scene, gold), (dio_vec3){1, 0, 0}).y, 1,
                1e-4); /* Y, then X */
    dio_despawn(g->scene, copy);
    test_steps(g->app, 1);
    assert_int_equal(dio_physics_body_count(dio_game_physics(g->game)), 3);
    uint64_t allocations = dio_memory_get_stats().allocations;
    test_steps(g->app, 10);
    assert_int_equal(dio_memory_get_stats().allocations, allocations);
    test_stop(g);
}

TEST(the_camera_stays_on_the_players_side_of_a_wall_but_ignores_an_unseen_one) {
    for (int visible = 0; visible < 2; visible++) {
        dio_buffer scene = {0};
        dio_buffer_format(
            &scene,
            TEST_FOLLOW
            ", 'entities': [" TEST_GROUND "," TEST_HERO ", {'id': 'wall', 'visible': %s,"
            " 'transform': {'position': {'z': 2}}, 'primitive': {'kind': 'box'},"
            " 'collider': {'shape': {'kind': 'box', 'halfExtents': {'x': 20, 'y': 9, 'z': 0.1}}}}]",
            visible ? "true" : "false");
        test_game *g = play(dio_buffer_text(&scene), (dio_game_desc){0});
        dio_buffer_free(&scene);
        const dio_camera *camera = dio_scene_camera(g->scene);
        dio_actions_steer(dio_app_actions(g->app), (dio_vec2){0, -1});
        double farthest = 0;
        for (int frame = 0; frame < 400; frame++) {
            dio_boom_turn(dio_game_boom(g->game),
                          (dio_vec2){frame > 60 ? 0.11f : 0, sinf((float)frame / 9) / 8});
            test_steps(g->app, 1);
            farthest = fmax(farthest, camera->eye.z + camera->lens.near_plane);
            assert_true(camera->eye.y > camera->lens.near_plane && test_place_of(g, "hero").z < 1.9);
        }
        assert_true(visible ? farthest < 1.9 : farthest > 5);
        test_stop(g);
    }
}

TEST(the_corpus_characters_play_through_a_manifest_alone) {
    static const char *const CAST[][3] = {
        {"KayKitKnight/Knight.glb', 'importScale': 0.7, 'sockets': {'hand': {'bone': 'handslotr'}},"
         " 'animations': {'idle': 'Idle', 'walk': 'Running_A', 'jump': 'Jump_Start', 'fall': 'Jump_Idle'}",
         "Idle", "Running_A"},
        {"Fox/Fox.glb', 'importScale': 0.01, 'animations': {'idle': 'Survey', 'walk': 'Walk', 'run': 'Run'}",
         "Survey", "Walk"},
        {"KenneyCharacter/character.glb', 'importScale': 1, 'animations': {'idle': 'idle', 'walk': 'walk', "
         "'jump': 'jump'}",
         "idle", "walk"},
    };
    const char *corpus = getenv("DIO_CORPUS");
    if (!corpus) {
        skip();
        return;
    }
    test_write_level("", "");
    assert_int_equal(symlink(corpus, test_path("public/corpus")), 0);
    for (size_t i = 0; i < DIO_COUNT(CAST); i++) {
        dio_buffer model = {0};
        dio_buffer_format(&model, "{'id': 'guest', 'path': 'corpus/gltf/%s}", CAST[i][0]);
        test_game *g = test_play(test_write_level(TEST_FOLLOW ", 'entities': [" TEST_GROUND
                                                              ", {'id': 'hero', 'modelAssetId': 'guest',"
                                                              " 'transform': {'position': {'y': 1}}}]",
                                                  dio_buffer_text(&model)),
                                 (dio_game_desc){0});
        dio_buffer_free(&model);
        test_steps(g->app, 90);
        assert_string_equal(hero_clip(g), CAST[i][1]);
        assert_near(dio_entity_bounds(g->scene, g->player->entity).min.y, 0, 0.15);
        hold(g, DIO_KEY_D, 60);
        assert_string_equal(hero_clip(g), CAST[i][2]);
        assert_true(test_place_of(g, "hero").x > 1.5);
        assert_near(dio_quat_rotate(dio_entity_rotation(g->scene, g->player->entity), (dio_vec3){0, 0, 1}).x,
                    1, 1e-3);
        hold(g, DIO_KEY_SPACE, 25);
        assert_true(test_place_of(g, "hero").y > 0.8);
        assert_string_equal(test_log(), "");
        test_stop(g);
    }
}

RUN_TESTS(CASE(a_crate_dropped_from_six_metres_rests_and_design_mode_moves_nothing),
          CASE(shapes_from_what_is_drawn_take_its_scale_and_its_parents),
          CASE(the_player_walks_away_from_the_camera_and_the_gait_follows_the_state),
          CASE(the_outcome_does_not_depend_on_the_frame_rate_and_a_rider_does_not_shake),
          CASE(a_sensor_reports_its_entity_and_a_socket_carries_it),
          CASE(the_camera_stays_on_the_players_side_of_a_wall_but_ignores_an_unseen_one),
          CASE(the_corpus_characters_play_through_a_manifest_alone))
