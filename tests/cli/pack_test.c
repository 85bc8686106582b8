#include "support/command.h"
#include "support/models.h"
#include "support/stage.h"

#include "base/hash.h"
#include "platform/file.h"

#include <diorama/pack.h>
#include <diorama/variants.h>

#include <stdlib.h>

#define pack_scenes(...) test_run(TEST_DIO, "pack", "scenes", "-o", __VA_ARGS__)

static uint64_t hash_of(const char *name) {
    dio_buffer file = {0};
    assert_true(dio_file_read(test_path(name), SIZE_MAX, &file, NULL));
    uint64_t hash = dio_hash(file.data, file.size, 0);
    dio_buffer_free(&file);
    return hash;
}

static void assert_fails(const test_result *result, const char *cause) {
    assert_contains(result->err, cause);
    assert_int_equal(result->status, 1);
}

TEST(a_blend_is_baked_once_and_draws_with_its_names_colours_and_modifiers) {
    test_write_text("scenes/home/notes.txt", "not a scene");
    assert_int_equal(test_run("blender", "--background", "--factory-startup", "--python-exit-code", "1",
                              "--python", (TEST_SUPPORT "/../cli/make_room.py"), "--",
                              test_path("scenes/home/my room.blend"))
                         ->status,
                     0);
    assert_contains(pack_scenes("a.pack", "--budget", "35")->out, "home/my room, baked, over budget");
    assert_contains(pack_scenes("b.pack")->out, "36 triangles");
    assert_true(hash_of("a.pack") == hash_of("b.pack"));

    setenv("DIO_BLENDER", "no-such-blender", 1);
    assert_contains(pack_scenes("a.pack")->out, "home/my room, unchanged\n");
    assert_fails(pack_scenes("c.pack"), "cannot run Blender");
    unsetenv("DIO_BLENDER");
    test_write_text("scenes/home/my room.blend", "half saved");
    assert_fails(pack_scenes("a.pack"), "my room.blend: Blender could not export it");
    assert_true(hash_of("a.pack") == hash_of("b.pack"));

    test_stage stage = test_open_app();
    dio_pack pack = dio_pack_open(stage.assets, test_path("a.pack"));
    dio_assets_wait(stage.assets);
    dio_entity room = dio_spawn(
        stage.scene, &(dio_spawn_desc){.model = dio_pack_model(stage.assets, pack, "home/my room")});
    dio_app_step(stage.app, 0);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1, 1), 0x0000FF);
    test_document document = test_parse_json("{\"version\": 1, \"show\": {\"IF_CRIB\": \"age < 3\"}}");
    dio_rules *rules = dio_rules_create(&document.root, (const char *[]){"age", NULL}, NULL);
    test_close_json(&document);
    dio_entity_apply_rules(stage.scene, room, rules, (const double[]){3});
    dio_rules_destroy(rules);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1, 1), 0xFF0000);
    dio_entity_recolor(stage.scene, room, "WALLS", (dio_color){0, 1, 0});
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1, 1), 0x00FF00);
    test_close(&stage);
}

TEST(a_missing_expected_id_warns_unless_strict) {
    test_save_rig("scenes/office.GLB");
    test_write_text("ids.txt", "\xEF\xBB\xBFoffice \r\n# home/attic\r\n\r\nhome/cellar\r\n");
    assert_fails(pack_scenes("a.pack", "--expect", "ids.txt", "--strict"), "1 of its ids have no scene");
    setenv("STRICT_LOCATIONS", "1", 1);
    assert_fails(pack_scenes("a.pack", "--expect", "ids.txt"), "home/cellar");
    unsetenv("STRICT_LOCATIONS");
    assert_false(dio_file_exists(test_path("a.pack")));
    const test_result *result = pack_scenes("a.pack", "--expect", "ids.txt");
    assert_string_equal(result->err, "warning: no scene for the expected id \"home/cellar\"\n");
    assert_int_equal(result->status, 0);
}

TEST(bad_scenes_and_outputs_are_refused_and_nothing_is_lost) {
    assert_fails(pack_scenes("a.pack"), "scenes: cannot read");
    test_save_rig("scenes/office.glb");
    assert_fails(pack_scenes("scenes/office.glb"), "is not a pack, so it is left alone");
    assert_int_equal(pack_scenes("a.pack")->status, 0);
    uint64_t before = hash_of("a.pack");
    test_write_text("scenes/yard.glb", "glTF");
    assert_fails(pack_scenes("a.pack"), "scenes/yard.glb: byte 4: the file is truncated");
    test_save_rig("scenes/office.Glb");
    assert_fails(pack_scenes("a.pack"), "two files give the id \"office\"");
    assert_true(hash_of("a.pack") == before);
}

TEST(view_and_check_open_packs) {
    test_save_rig("scenes/a.glb");
    test_save_rig("scenes/home/b.glb");
    assert_int_equal(pack_scenes("a.pack")->status, 0);
    assert_contains(test_run(TEST_DIO, "check", "a.pack")->out, "valid, 0 errors");
    assert_int_equal(test_run(TEST_DIO, "view", "a.pack", "--scene", "home/b", "--size=16x16", "--channel=id",
                              "--shot=packed.png")
                         ->status,
                     0);
    assert_int_equal(
        test_run(TEST_DIO, "view", "scenes/home/b.glb", "--size=16x16", "--channel=id", "--shot=loose.png")
            ->status,
        0);
    assert_true(hash_of("packed.png") == hash_of("loose.png"));
    assert_fails(test_run(TEST_DIO, "view", "a.pack", "--scene", "attic", "--shot=none.png"),
                 "is not in the pack; it has a, home/b");
    assert_false(dio_file_exists(test_path("none.png")));

    assert_true(dio_pack_write(test_path("bad.pack"), &(dio_pack_entry){"hall", "glTF", 4}, 1, NULL));
    assert_fails(test_run(TEST_DIO, "check", "bad.pack"), "bad.pack: hall: byte 4: the file is truncated");
}

RUN_TESTS(CASE(a_blend_is_baked_once_and_draws_with_its_names_colours_and_modifiers),
          CASE(a_missing_expected_id_warns_unless_strict),
          CASE(bad_scenes_and_outputs_are_refused_and_nothing_is_lost), CASE(view_and_check_open_packs))
