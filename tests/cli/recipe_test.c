#include "support/command.h"
#include "support/stage.h"

#include "platform/file.h"

#define CRATE "{\"version\": 1, \"include\": [\"../my kit.parts.json\"], \"pieces\": [{\"part\": \"crate\"}]}"
#define KIT(piece) "{\"version\": 1, \"parts\": {\"crate\": [" piece "]}}"

static const char *pack_listing(void) {
    return test_run(TEST_DIO, "pack", "scenes", "-o", "a.pack", "--depfile", "a.d")->out;
}

TEST(the_manuals_example_bakes_to_a_valid_glb_and_shows) {
    dio_buffer manual = {0};
    assert_true(dio_file_read(TEST_SUPPORT "/../../docs/recipes.md", SIZE_MAX, &manual, NULL));
    const char *start = strstr(dio_buffer_text(&manual), "```json") + strlen("```json");
    test_write("a.model.json", start, (size_t)(strstr(start, "```") - start));
    dio_buffer_free(&manual);
    assert_contains(test_run(TEST_DIO, "check", "a.model.json")->out, "valid, 0 errors, 0 warnings");
    assert_int_equal(test_run(TEST_DIO, "bake", "a.model.json", "-o", "a.model.json")->status, 1);
    assert_int_equal(test_run(TEST_DIO, "bake", "a.model.json", "-o", "a.glb")->status, 0);
    const test_result *result = test_run("node", (TEST_SUPPORT "/validate-gltf.js"), "a.glb");
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, 0);
    assert_int_equal(test_run(TEST_DIO, "view", "a.model.json", "--size=16x16", "--shot=a.png")->status, 0);
}

TEST(a_pack_follows_a_changed_part_and_a_glb_overrides_a_recipe) {
    test_write_text("scenes/crate.model.json", CRATE);
    test_write_text("my kit.parts.json", KIT("{\"box\": 1}"));
    assert_contains(pack_listing(), " 12 triangles");
    assert_string_equal(test_run("cat", "a.d")->out, "a.pack: my\\ kit.parts.json scenes/crate.model.json\n");
    test_write_text("my kit.parts.json", KIT("{\"box\": 1, \"bevel\": 0.1}"));
    assert_contains(pack_listing(), " 44 triangles");

    test_write_text("my kit.parts.json", KIT("{\"box\": \"big\"}, {\"sphere\": -1}"));
    assert_string_equal(pack_listing(), "");
    assert_contains(test_run(TEST_DIO, "check", "scenes/crate.model.json")->out, "invalid, 2 errors");
    assert_int_equal(test_run(TEST_DIO, "check", "a.pack")->status, 0);

    test_save_rig("scenes/crate.glb");
    assert_contains(pack_listing(), "  crate\n");
}

TEST(run_refuses_what_is_not_a_world) {
    assert_contains(test_run(TEST_DIO, "run", "--help")->out, "dio run WORLD");
    const test_result *result = test_run(TEST_DIO, "run", "../bin");
    assert_contains(result->err, "there is no world '../bin'");
    assert_int_equal(result->status, 2);
}

RUN_TESTS(CASE(the_manuals_example_bakes_to_a_valid_glb_and_shows),
          CASE(a_pack_follows_a_changed_part_and_a_glb_overrides_a_recipe),
          CASE(run_refuses_what_is_not_a_world))
