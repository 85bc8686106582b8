#include "support/stage.h"

#include <diorama/builder.h>
#include <diorama/variants.h>

#include <stdio.h>

static const char *const NAMES[] = {"age", "ageGroup", "retired", NULL};

static dio_rules *rules_for(const char *rule, dio_error *error) {
    char text[256];
    snprintf(text, sizeof text, "{\"version\": 1, \"show\": {\"IF_A\": \"%s\"}}", rule);
    dio_document *document = dio_document_parse("rules.json", dio_text_bytes(text));
    dio_rules *rules = dio_rules_create(dio_document_root(document), NAMES, error);
    dio_document_destroy(document);
    return rules;
}

TEST(rules_compare_numbers_and_bind_and_before_or) {
    static const char *const CASES[][2] = {
        /* which of the ages 0 to 5 pass */
        {"age<3", "111000"},
        {" age <= 3 ", "111100"},
        {"age > 2.5 and age != 4", "000101"},
        {"age == 0 or age >= 2 and age < 4", "101100"},
        {"age > 9 and age > 0 or ageGroup == -1 and age", "011111"},
        {"retired", "000000"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_rules *rules = rules_for(CASES[i][0], NULL);
        assert_non_null(rules);
        char passes[7] = "";
        for (int age = 0; age < 6; age++) {
            passes[age] = dio_rules_hold(rules, "IF_A", (const double[]){age, -1, 0}) ? '1' : '0';
        }
        assert_string_equal(passes, CASES[i][1]);
        assert_string_equal(dio_rules_name(rules, 0), "IF_A");
        assert_null(dio_rules_name(rules, 1));
        dio_rules_destroy(rules);
    }
}

TEST(a_bad_rule_is_refused_with_its_place) {
    static const char *const CASES[][2] = {
        {"wealth > 3", "rules.json: /show/IF_A: expected one of age, ageGroup, retired at \"wealth > 3\""},
        {"age > three", "expected a number at \"three\""},
        {"age = 3", "or the end at \"= 3\""},
        {"age < 3 and", "expected one of"},
        {"", "expected one of"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_error error;
        assert_null(rules_for(CASES[i][0], &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

/* Red cards in a row, at X = -1.5, -0.5, 0.5 and 1.5. The second hangs from the first. */
static dio_model open_room(test_stage *stage) {
    static const char *const NODES[] = {"WALLS.001", "WALLSIDE", "IF_A.002", "IF_UNRULED"};
    dio_builder *builder = dio_builder_create();
    dio_material_desc red = test_matte((dio_color){1, 0, 0});
    dio_builder_material(builder, "red", &red);
    for (int i = 0; i < 4; i++) {
        dio_builder_node(builder, &(dio_node_desc){NODES[i], i == 1 ? NODES[0] : NULL});
        dio_builder_card(builder, &(dio_piece){NODES[i], "red", {(float)i - 1.5f}}, 1, 1);
    }
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    dio_model model = test_open(stage, &(dio_model_desc){"room", glb, size});
    dio_free(glb);
    dio_builder_destroy(builder);
    return model;
}

TEST(one_instance_is_varied_by_name_and_the_other_is_not) {
    test_stage stage = test_open_app();
    dio_model model = open_room(&stage);
    dio_spawn(stage.scene, &(dio_spawn_desc){.model = model, .position = {0, 1.5, 0}});
    dio_entity room = test_show(&stage, model);
    dio_rules *rules = rules_for("age < 3", NULL);
    dio_entity_recolor(stage.scene, room, "WALLS", (dio_color){0, 1, 0});
    uint32_t materials = dio_assets_get_stats(stage.assets).materials;
    assert_int_equal(dio_entity_recolor(stage.scene, room, "WALLS", (dio_color){0, 0, 1}), 1);
    assert_int_equal(dio_entity_recolor(stage.scene, room, "FLOOR", (dio_color){0, 0, 1}), 0);
    assert_int_equal(dio_assets_get_stats(stage.assets).materials, materials);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1.5, 0), 0x0000FF);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.5, 0), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1.5, 1.5), 0xFF0000);

    for (int age = 3; age >= 2; age--) {
        dio_entity_apply_rules(stage.scene, room, rules, (const double[]){age, 0, 0});
        assert_int_equal(test_is_solid_at(&stage, 0.5, 0), age < 3);
        assert_false(test_is_solid_at(&stage, 1.5, 0));
        assert_true(test_is_solid_at(&stage, -0.5, 0) && test_is_solid_at(&stage, 0.5, 1.5));
    }
    dio_rules_destroy(rules);
    test_close(&stage);
}

TEST(rules_from_a_file_that_failed_to_load_are_refused) {
    dio_error error;
    assert_null(dio_rules_create(NULL, (const char *const[]){NULL}, &error));
    assert_contains(error.message, "no document");
}

RUN_TESTS(CASE(rules_from_a_file_that_failed_to_load_are_refused),
          CASE(rules_compare_numbers_and_bind_and_before_or), CASE(a_bad_rule_is_refused_with_its_place),
          CASE(one_instance_is_varied_by_name_and_the_other_is_not))
