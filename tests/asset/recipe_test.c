#include "support/stage.h"

#include <diorama/recipe.h>

#include <stdio.h>

/* Tests write ' for ", and leave out the version. */
static const char *write_recipe(const char *name, const char *members) {
    char text[4096];
    snprintf(text, sizeof text, "\xEF\xBB\xBF{'version': 1.0,\r\n%s}", members);
    for (char *c = text; (c = strchr(c, '\''));) {
        *c = '"';
    }
    return test_write_text(name, text);
}

static dio_model open_recipe(test_stage *stage, const char *members) {
    size_t size;
    dio_error error = {0};
    void *glb = dio_recipe_bake(&(dio_recipe_desc){write_recipe("art/a.model.json", members)}, &size, &error);
    assert_string_equal(error.message, "");
    dio_model model = test_open(stage, &(dio_model_desc){"baked", glb, size, .strict = true});
    dio_free(glb);
    return model;
}

TEST(every_shape_has_its_triangles_and_its_size) {
    static const struct {
        const char *piece;
        uint64_t triangles;
        dio_dvec3 max;
    } CASES[] = {
        {"'box': [2, 4, 6], 'on': [1, 1, 0]", 12, {2, 5, 3}},
        {"'box': 2, 'bevel': 0.1", 44, {1, 1, 1}},
        {"'box': [2, 4, 6], 'turn': 90, 'omit': ['bottom', 'back']", 8, {3, 2, 1}},
        {"'cylinder': [1, 4], 'sides': 4", 16, {1, 2, 1}},
        {"'cylinder': [1, 4, 0], 'sides': 4, 'on': [0, 0, 0]", 8, {1, 4, 1}},
        {"'sphere': 1, 'sides': 4, 'scale': [1, 2, 3]", 8, {1, 2, 3}},
        {"'card': [2, 4]", 2, {1, 2, 0}},
        {"'tile': [2, 4]", 2, {1, 0, 2}},
        {"'lathe': [[1, 0], [2, 3]], 'sides': 4", 8, {2, 3, 2}},
        {"'extrude': [[0, 0], [2, 0], [0, 3]], 'depth': 2", 8, {2, 3, 1}},
        {"'polygon': [[0, 0], [2, 0], [1, 1], [2, 3], [0, 3]]", 3, {2, 3, 0}},
        {"'box': 2, 'at': [-5, 0, -1], 'mirror': 'xz', 'repeat': 3, 'step': [0, 2, 0]", 144, {6, 5, 2}},
        {"'box': 2, 'at': [0, 0, 3], 'repeat': 2, 'step_turn': 90", 24, {4, 1, 4}},
        {"'scale': [3, 1, 1], 'group': [{'box': 2, 'turn': [0, 0, 45]}]", 12, {3 * M_SQRT2, M_SQRT2, 1}},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, "'pieces': [{%s}]", CASES[i].piece);
        dio_model model = open_recipe(&stage, text);
        assert_int_equal(dio_model_triangles(stage.assets, model), CASES[i].triangles);
        dio_dvec3 max = CASES[i].max;
        assert_place(dio_entity_bounds(stage.scene, test_show(&stage, model)).max, max.x, max.y, max.z);
    }
    assert_string_equal(test_log(), "");
    test_close(&stage);
}

#define PAINTED                                                                                              \
    "'include': ['..\\\\Kit.parts.json', './../kit.parts.json'], 'colors': {'cloth': '#00f'}, 'pieces': ["   \
    "{'part': 'flag', 'at': [-1.5, 1, 0]}, {'part': 'flag', 'at': [0, 1, 0], 'with': {'cloth': 'black'}},"   \
    "{'with': {'black': '#0f0'}, 'group': [{'part': 'flag', 'at': [1.5, 1, 0], 'with': {'cloth': "           \
    "'black'}}]},"                                                                                           \
    "{'node': 'sign', 'card': [1, 1], 'at': [0, -1, 0], 'material': 'neon'},"                                \
    "{'card': [1, 2], 'at': [1.5, -1, 0], 'color': ['#f00', '#00f']}], 'clips': {'go': {'sign': {'turn': "   \
    "[0, 360]}}}"

static void write_kit(void) {
    write_recipe("kit.parts.json",
                 "'colors': {'cloth': '#f00', 'black': '#000000'},"
                 "'materials': {'neon': {'color': 'black', 'emissive': '#ff0'}, 'unused': {}},"
                 "'parts': {'flag': [{'card': [1, 1], 'color': 'cloth'}]}");
}

TEST(shared_parts_take_the_colours_around_them) {
    test_stage stage = test_open_app();
    write_kit();
    dio_model model = open_recipe(&stage, PAINTED);
    assert_int_equal(dio_model_count(stage.assets, model, DIO_MODEL_MATERIALS), 2);
    test_show(&stage, model);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1.5, 1), 0x0000FF);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 1), 0x000000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1.5, 1), 0x00FF00);
    test_color neon = test_look(&stage, DIO_CHANNEL_COLOR, 0, -1);
    assert_true(neon.r == 255 && neon.b < 60);
    test_color foot = test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1.5, -1.9);
    test_color top = test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1.5, -0.1);
    assert_true(foot.r > 2 * foot.b && top.b > 2 * top.r);
    test_close(&stage);
}

TEST(nodes_pivot_where_they_stand_and_clips_move_them_from_rest) {
    test_stage stage = test_open_scene();
    dio_entity mill = test_show(
        &stage,
        open_recipe(&stage,
                    "'pieces': [{'node': 'hub', 'joint': true, 'at': [0, 2, 0], 'scale': 2, 'group': ["
                    "{'node': 'tip#', 'at': [1, 0, 0], 'mirror': 'x'}, {'box': 0.2, 'at': [1, 0, 0]}]}],"
                    "'clips': {'spin': {'hub': {'seconds': 4, 'turn': [[0, 0, 0], [0, 0, 360]],"
                    "'move': [[0, 0, 0], [0, 0, 4]]}}}"));
    assert_place(dio_entity_world_position(stage.scene, dio_entity_find(stage.scene, mill, "tip2")), -2, 2,
                 0);
    assert_true(test_is_solid_at(&stage, 2, 2));
    test_pose(&stage, mill, "spin", 3);
    assert_place(dio_entity_world_position(stage.scene, dio_entity_find(stage.scene, mill, "tip1")), 0, 0, 3);
    assert_true(test_is_solid_at(&stage, 0.05, 0) && !test_is_solid_at(&stage, 2, 2));
    test_close(&stage);
}

TEST(mistakes_are_named_once_with_file_place_and_cause) {
    static const char *const CASES[][2] = {
        {"'pieces': [{'box': [1, 0, 1], 'repeat': 5}]",
         "a.model.json: /pieces/0: a piece of \"mesh\" needs a size"},
        {"'pieces': [{'box': 1, 'sphere': 1}]", "/pieces/0: a piece needs exactly one of"},
        {"'pieces': [{'box': 1, 'color': '#12'}]", "/pieces/0/color: \"#12\" is not a colour"},
        {"'colors': {'oak': '#123'}, 'pieces': [{'box': 1, 'color': 'ash'}]",
         "among the colors; there are oak"},
        {"'colors': {'a': 'b', 'b': 'a'}, 'pieces': [{'box': 1, 'color': 'a'}]", "/colors/a: a cycle"},
        {"'parts': {'a': [{'part': 'b'}], 'b': [{'part': 'a'}]}, 'pieces': [{'part': 'a'}]",
         "/parts/b/0/part: a cycle"},
        {"'include': ['sub/../a.model.json'], 'pieces': [{'box': 1}]", "/include/0: a cycle"},
        {"'include': ['/kit.json']", "only relative paths"},
        {"'include': ['none.json']", "none.json: file not found"},
        {"'include': ['new.json']", "new.json: /version: this is version 2"},
        {"'include': ['bad.json'], 'pieces': [{'part': 'p', 'repeat': 3}]",
         "bad.json: /parts/p/0/at: expected 3"},
        {"'pieces': [{'repeat': 9999, 'group': [{'repeat': 9999, 'group': []}]}]", "limit of 200000 pieces"},
        {"'pieces': [{'box': 1}], 'clips': {'c': {'arm': {}}}", "/clips/c/arm: there is no node \"arm\""},
        {"'pieces': [{'box': 1, 'node': 'n'}], 'clips': {'c': {'n': {'turn': [0, 1e30]}}}",
         "limit of 65536 keys"},
        {"'pieces': [],", "line 2"},
    };
    test_write_text("new.json", "{\"version\": 2}");
    write_recipe("bad.json", "'parts': {'p': [{'box': 1, 'at': [1]}]}");
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        const char *path = write_recipe("a.model.json", CASES[i][0]);
        dio_report *report = dio_report_create(path);
        size_t size;
        dio_error error;
        assert_null(dio_recipe_bake(&(dio_recipe_desc){path, .report = report}, &size, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_int_equal(dio_report_total(report, DIO_ERROR), 1);
        dio_report_destroy(report);
    }
}

TEST(files_may_be_given_in_memory_and_unknown_keys_only_warn) {
    const char *recipe = "{\"version\": 1, \"include\": [\"../kit\"], \"pieces\": [{\"part\": \"p\"}]}";
    const char *kit = "{\"version\": 1, \"parts\": {\"p\": [{\"box\": 1, \"colour\": \"#fff\"}]}}";
    const dio_recipe_file files[] = {{"./art/a", recipe, strlen(recipe)}, {"kit", kit, strlen(kit)}};
    size_t size;
    void *glb = dio_recipe_bake(&(dio_recipe_desc){"art/a", files, 2}, &size, NULL);
    assert_non_null(glb);
    assert_contains(test_log(), "kit: /parts/p/0/colour: unknown key");
    dio_free(glb);
}

TEST(running_out_of_memory_anywhere_is_an_error) {
    write_kit();
    const dio_recipe_desc desc = {write_recipe("art/a.model.json", PAINTED)};
    bool failed = true;
    for (long count = 0; failed; count++) {
        size_t size;
        dio_error error = {0};
        test_fail_allocation(count);
        void *glb = dio_recipe_bake(&desc, &size, &error);
        failed = test_fail_allocation(-1);
        assert_true(glb ? error.status == DIO_OK : failed && error.status != DIO_OK);
        dio_free(glb);
    }
}

RUN_TESTS(CASE(every_shape_has_its_triangles_and_its_size), CASE(shared_parts_take_the_colours_around_them),
          CASE(nodes_pivot_where_they_stand_and_clips_move_them_from_rest),
          CASE(mistakes_are_named_once_with_file_place_and_cause),
          CASE(files_may_be_given_in_memory_and_unknown_keys_only_warn),
          CASE(running_out_of_memory_anywhere_is_an_error))
