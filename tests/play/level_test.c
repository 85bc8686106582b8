#include "support/command.h"
#include "support/level.h"

#define BOX "'primitive': {'kind': 'box'}"

static void expect(const dio_report *report, dio_severity severity, const char *whose, const char *cause) {
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    for (size_t i = 0; i < count; i++) {
        if (problems[i].severity == severity && strstr(problems[i].cause, whose) &&
            strstr(problems[i].cause, cause)) {
            return;
        }
    }
    fail_msg("nothing about %s says \"%s\" in:\n%s", whose, cause, test_log());
}

TEST(every_authoring_mistake_is_refused_at_once_by_entity_id) {
    const char *path = test_write_level(
        "'entities': [{'id': 'twin', " BOX "}, {'id': 'twin', " BOX
        "}, {'id': 'orphan', 'parent': 'nobody', " BOX "},"
        "{'id': 'hen', 'parent': 'egg', " BOX "}, {'id': 'egg', 'parent': 'hen', " BOX "}, {'id': 'ghost'},"
        "{'id': 'rock', " BOX ", 'collider': {'body': 'dynamic', 'shape': {'kind': 'trimesh'}}},"
        "{'id': 'euler', " BOX ", 'transform': {'rotation': [0, 1.57, 0]}},"
        "{'id': 'zero', " BOX ", 'transform': {'rotation': [0, 0, 0, 0]}},"
        "{'id': 'object', " BOX ", 'transform': {'rotation': {'x': 0, 'y': 0, 'z': 0, 'w': 1}}},"
        "{'id': 'stranger', 'modelAssetId': 'dragon'}, {'id': 'dancer', 'modelAssetId': 'figure', "
        "'animation': {'play': 'waltz'}},"
        "{'id': 'hat', 'parent': 'dancer', 'socket': 'brim', " BOX
        "}, {'id': 'lost', 'modelAssetId': 'gone'},"
        "{'id': 'feather', " BOX
        ", 'collider': {'body': 'dynamic', 'mass': -1, 'shape': {'kind': 'sphere', 'radius': 1}}},"
        "{'id': 'paint', 'primitive': {'kind': 'box', 'color': 'red'}}]",
        "{'id': 'gone', 'path': 'models/gone.glb'}, {'id': 'remote', 'path': 'https://example.com/a.glb'}");
    static const char *const EXPECTED[][2] = {
        {"\"twin\"", "duplicate id"},
        {"\"orphan\"", "missing parent"},
        {"\"hen\"", "circular"},
        {"\"egg\"", "circular"},
        {"\"ghost\"", "draws nothing"},
        {"\"rock\"", "trimesh"},
        {"\"euler\"", "malformed quat"},
        {"\"zero\"", "malformed quat"},
        {"\"object\"", "malformed quat"},
        {"\"stranger\"", "has figure, gone"},
        {"\"dancer\"", "1 \"jog\""},
        {"\"hat\"", "no socket or bone"},
        {"model \"gone\"", "file not found"},
        {"model \"remote\"", "relative path"},
        {"\"feather\"", "mass"},
        {"\"paint\"", "not a colour"},
    };
    test_stage stage = test_open_scene();
    dio_level level = test_open_level(stage.assets, (dio_level_desc){path});
    assert_int_equal(dio_level_state(stage.assets, level), DIO_LOAD_FAILED);
    for (size_t i = 0; i < DIO_COUNT(EXPECTED); i++) {
        expect(dio_level_report(stage.assets, level), DIO_ERROR, EXPECTED[i][0], EXPECTED[i][1]);
    }
    assert_int_equal(dio_report_total(dio_level_report(stage.assets, level), DIO_ERROR), DIO_COUNT(EXPECTED));
    test_close(&stage);

    const test_result *check = test_run(TEST_DIO, "check", path);
    assert_int_equal(check->status, 1);
    assert_contains(check->out, "16 errors");
    assert_contains(check->err, "main.json: /entities/2/parent: entity \"orphan\"");
    assert_int_equal(test_run(TEST_DIO, "view", path, "--shot", test_path("never.png"))->status, 1);
}

TEST(a_stale_mapping_warns_until_a_character_needs_it) {
    const char *models = "{'id': 'old', 'path': 'models/figure.glb', 'animations': {'die': 'Death'}}";
    test_stage stage = test_open_scene();
    dio_level level = test_open_level(
        stage.assets,
        (dio_level_desc){test_write_level("'entities': [{'id': 'hero', 'modelAssetId': 'old'}]", models)});
    assert_int_equal(dio_level_state(stage.assets, level), DIO_LOAD_READY);
    expect(dio_level_report(stage.assets, level), DIO_WARNING, "model \"old\"", "no clip \"Death\"");
    level = test_open_level(
        stage.assets, (dio_level_desc){test_write_level(
                          TEST_FOLLOW ", 'entities': [{'id': 'hero', 'modelAssetId': 'old'}]", models)});
    expect(dio_level_report(stage.assets, level), DIO_ERROR, "entity \"hero\"", "no clip \"Death\"");
    test_close(&stage);
}

TEST(a_level_is_found_from_its_scene_by_an_unlisted_id_and_in_untidy_folders) {
    const char *manifest =
        test_write_level("'entities': [" TEST_HERO "]", "{'id': 'loud', 'path': '/MODELS\\\\Figure.GLB'}");
    const char *bonus = test_write_json(
        "public/scenes3d/bonus.json", "\xEF\xBB\xBF{'schemaVersion': 1.0, 'extra': null,\r\n"
                                      "'entities': [{'id': 'a', 'modelAssetId': 'loud', 'collider': null}]}");
    test_save_rig("flat/my rig.glb");
    test_write_json("flat/manifest.json", "{'models': [{'id': 'rig', 'path': 'my%20rig.glb'}]}");
    const char *flat = test_write_json("flat/one.json", "{'entities': [{'id': 'a', 'modelAssetId': 'rig'}]}");
    const char *alone = test_write_json("alone/scene.json", "{'entities': [" TEST_GROUND "]}");
    const dio_level_desc descs[] = {{manifest}, {manifest, "bonus"}, {bonus}, {flat}, {alone}};
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(descs); i++) {
        assert_int_equal(dio_level_state(stage.assets, test_open_level(stage.assets, descs[i])),
                         DIO_LOAD_READY);
    }
    assert_string_equal(test_log(), "");
    assert_int_equal(dio_assets_get_stats(stage.assets).failed, 0);

    test_open_level(stage.assets, (dio_level_desc){manifest, "nowhere"});
    assert_contains(dio_assets_error(stage.assets)->message, "nowhere.json: file not found");
    test_open_level(stage.assets,
                    (dio_level_desc){test_write_json("v2.json", "{'schemaVersion': 2, 'entities': []}")});
    assert_int_equal(dio_assets_error(stage.assets)->status, DIO_ERROR_UNSUPPORTED);
    test_open_level(stage.assets, (dio_level_desc){test_write_json("other.json", "{'name': 'a package'}")});
    assert_contains(dio_assets_error(stage.assets)->message, "neither a scene3d scene");
    test_close(&stage);
}

TEST(a_library_lends_its_clips_only_to_a_rig_with_its_bones) {
    test_write_json("bare.model.json",
                    "{'version': 1, 'pieces': [{'node': 'hips', 'group': [{'box': [1, 1, 1]}]}]}");
    test_save_rig("public/rig.glb");
    assert_int_equal(
        test_run(TEST_DIO, "bake", test_path("bare.model.json"), "-o", test_path("public/bare.glb"))->status,
        0);
    test_write_json("blob.model.json", "{'version': 1, 'pieces': [{'box': [1, 1, 1]}]}");
    assert_int_equal(
        test_run(TEST_DIO, "bake", test_path("blob.model.json"), "-o", test_path("public/blob.glb"))->status,
        0);
    const char *path = test_write_level("'entities': [{'id': 'a', 'modelAssetId': 'bare', 'animation': "
                                        "{'play': 'jog'}}, {'id': 'b', 'modelAssetId': 'blob'}]",
                                        "{'id': 'bare', 'path': 'bare.glb', 'clipsFrom': 'figure'}, {'id': "
                                        "'blob', 'path': 'blob.glb', 'clipsFrom': 'figure'}");
    test_stage stage = test_open_scene();
    const dio_report *report =
        dio_level_report(stage.assets, test_open_level(stage.assets, (dio_level_desc){path}));
    expect(report, DIO_ERROR, "model \"blob\"", "no bone matches");
    assert_int_equal(dio_report_total(report, DIO_ERROR), 1);
    test_close(&stage);
}

/* Each value in turn becomes one of another type. Whatever loads must also play. */
TEST(no_value_of_the_wrong_kind_breaks_the_loader_or_the_game) {
    static const char SCENE[] =
        "{'gravity': {'y': -9}, 'environment': {'fog': {'near': 1}, 'sky': {'clouds': 0}}, 'lights': [{'id': "
        "'l', 'kind': 'spot', 'angle': 1}],"
        "'camera': {'kind': 'follow', 'target': 'a', 'offset': {'y': 3}, 'fov': 50}, 'entities': ["
        "{'id': 'a', 'name': 'n', 'primitive': {'kind': 'capsule', 'size': {'x': 1, 'y': 2}}, 'character': "
        "{'radius': 0.4, 'speed': 1}},"
        "{'id': 'b', 'parent': 'a', 'transform': {'position': {'x': 1}, 'scale': {'y': 2}}, 'primitive': "
        "{'kind': 'box'}, 'motion': {'by': {'y': 1},"
        "'seconds': 1, 'spin': {'y': 1}}, 'collider': {'body': 'kinematic', 'mass': 1, 'offset': {'x': 1}, "
        "'shape': {'kind': 'convex'}}, 'data': 1}]}";
    static const char *const VALUES[] = {"null", "0", "-1", "1e38", "'x'", "[]", "{}", "true"};
    dio_app *app = dio_app_create(&(dio_app_desc){.headless = true, .width = 8, .height = 8}, NULL);
    assert_non_null(app);
    const char *path = test_write_json("scene.json", "{'entities': []}");
    int played = 0;
    for (const char *colon = SCENE; (colon = strchr(colon, ':')); colon++) {
        const char *end = colon;
        for (int depth = 0; depth > 0 || !strchr(",}", *end); end++) {
            depth += (*end == '{' || *end == '[') - (*end == '}' || *end == ']');
        }
        for (size_t i = 0; i < DIO_COUNT(VALUES); i++) {
            dio_buffer text = {0};
            dio_buffer_format(&text, "%.*s%s%s", (int)(colon + 1 - SCENE), SCENE, VALUES[i], end);
            for (uint8_t *c = text.data; *c; c++) {
                *c = *c == '\'' ? '"' : *c;
            }
            dio_level level = test_open_level(dio_app_assets(app),
                                              (dio_level_desc){path, .scene_text = dio_buffer_bytes(&text)});
            dio_error error = {0};
            dio_game *game = dio_game_create(app, &(dio_game_desc){level}, &error);
            assert_true(game || *error.message);
            if (game) {
                dio_game_update(game, 0.1f);
                played++;
            }
            dio_game_destroy(game);
            dio_release(dio_app_assets(app), level);
            dio_buffer_free(&text);
        }
    }
    assert_in_range(played, 50, 200);
    assert_int_equal(dio_scene_count(dio_app_scene(app)), 0);
    dio_app_destroy(app);
}

TEST(a_load_survives_any_failed_allocation) {
    test_save_rig("rig.glb");
    test_write_json("manifest.json", "{'scenes': [{'id': 'a', 'file': 'a.json'}], 'models': [{'id': 'rig', "
                                     "'path': 'rig.glb', 'animations': {'idle': 'walk'}}]}");
    test_write_json("a.json", "{'entities': [" TEST_GROUND ", {'id': 'a', 'modelAssetId': 'rig'}]}");
    const char *path = test_path("manifest.json");
    for (long count = 0, failed = true; failed; count++) {
        test_stage stage = test_open_scene();
        test_fail_allocation(count);
        dio_level level = test_open_level(stage.assets, (dio_level_desc){path});
        failed = test_fail_allocation(-1);
        assert_int_not_equal(dio_level_state(stage.assets, level), DIO_LOAD_PENDING);
        assert_true(dio_level_state(stage.assets, level) != DIO_LOAD_READY ||
                    !dio_is_null(dio_level_model(stage.assets, level, "rig")));
        test_close(&stage);
    }
}

TEST(scenes_that_the_manifest_does_not_list_are_checked_too) {
    const char *manifest = "public/scenes3d/manifest.json";
    test_write_level("'entities': []", "");
    test_write_json("public/scenes3d/hub.json", "{'schemaVersion': 1, 'entities': []}");
    test_write_json("public/scenes3d/route.json", "[[0, 0], [1, 2]]");
    assert_int_equal(test_run(TEST_DIO, "check", manifest)->status, 0);
    test_write_json("public/scenes3d/hub.json",
                    "{'schemaVersion': 1, 'entities': [{'id': 'imp', 'modelAssetId': 'absent'}]}");
    test_write_json("public/scenes3d/Cave.JSON", "{'schemaVersion': 1, 'entities': [,");
    const test_result *result = test_run(TEST_DIO, "check", manifest, "--json");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "absent");
    assert_contains(result->out, "Cave");
}

RUN_TESTS(CASE(scenes_that_the_manifest_does_not_list_are_checked_too),
          CASE(every_authoring_mistake_is_refused_at_once_by_entity_id),
          CASE(a_stale_mapping_warns_until_a_character_needs_it),
          CASE(a_level_is_found_from_its_scene_by_an_unlisted_id_and_in_untidy_folders),
          CASE(a_library_lends_its_clips_only_to_a_rig_with_its_bones),
          CASE(no_value_of_the_wrong_kind_breaks_the_loader_or_the_game),
          CASE(a_load_survives_any_failed_allocation))
