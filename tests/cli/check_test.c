/* The dio program itself, and dio check. */
#include "support/command.h"
#include "support/stage.h"

TEST(help_goes_to_stdout_and_wrong_usage_exits_with_2) {
    const test_result *result = test_run(TEST_DIO, "--help");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "view");
    assert_contains(test_run(TEST_DIO, "check", "--help")->out, "--json");
    assert_contains(test_run(TEST_DIO, "--version")->out, DIO_VERSION);

    static const char *const WRONG[][5] = {
        {"Usage", TEST_DIO},
        {"unknown verb 'fly'", TEST_DIO, "fly"},
        {"FILE is required", TEST_DIO, "check"},
        {"unknown option --jsno", TEST_DIO, "check", "--jsno"},
    };
    for (size_t i = 0; i < DIO_COUNT(WRONG); i++) {
        result = test_finish(test_start(WRONG[i] + 1));
        assert_int_equal(result->status, 2);
        assert_contains(result->err, WRONG[i][0]);
        assert_string_equal(result->out, "");
    }
}

TEST(a_sound_file_passes_and_a_missing_one_does_not) {
    test_save_rig("-my rig.GLB");
    const test_result *result = test_run(TEST_DIO, "check", "--", "-my rig.GLB");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "valid, 0 errors, 0 warnings");
    assert_string_equal(result->err, "");

    result = test_run(TEST_DIO, "check", "gone.glb");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "gone.glb: file not found");
}

TEST(every_problem_is_listed_as_text_or_as_json) {
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'images':[{'uri':'gone.png'}],'nodes':[{'mesh':3},{'rotation':[0,0,0,2]}]");
    test_gltf_save(&gltf, "bad.glb");
    const test_result *result = test_run(TEST_DIO, "check", "bad.glb");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "error: bad.glb: /images/0/uri: \"gone.png\": file not found");
    assert_contains(result->err, "error: bad.glb: /nodes/0/mesh: ");
    assert_contains(result->err, "warning: bad.glb: /nodes/1/rotation: ");

    result = test_run(TEST_DIO, "check", "bad.glb", "--json");
    assert_int_equal(result->status, 1);
    test_document report = test_parse_json(result->out);
    assert_false(dio_json_bool(&report.root, "valid", true));
    assert_near(dio_json_number(&report.root, "errors", 0), 2, 0);
    dio_json problems = dio_json_array(&report.root, "problems");
    assert_int_equal(dio_json_length(&problems), 3);
    dio_json first = dio_json_first(&problems);
    assert_string_equal(dio_json_string(&first, "status", ""), "not_found");
    assert_string_equal(dio_json_string(&first, "place", ""), "/images/0/uri");
    test_close_json(&report);
}

TEST(text_from_a_file_or_a_file_name_cannot_drive_the_terminal) {
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'extensionsUsed':['%%s\\u001b[2J\\u009b2J'],"
                         "'meshes':[{'primitives':[{'attributes':{'\\u001b[2J\\u009b2J':9}}]}]");
    const char *path = test_gltf_save(&gltf, "\x1B[2J.glb");
    static const char *const VERBS[] = {"check", "view"};
    for (size_t i = 0; i < DIO_COUNT(VERBS); i++) {
        const test_result *result = test_run(TEST_DIO, VERBS[i], path, i == 0 ? NULL : "--frames=1");
        assert_contains(result->err, "?[2J.glb: /meshes/0/primitives/0/attributes/?[2J?");
        assert_null(strpbrk(result->err, "\x1B\x9B"));
        assert_null(strpbrk(result->out, "\x1B\x9B"));
    }
}

RUN_TESTS(CASE(help_goes_to_stdout_and_wrong_usage_exits_with_2),
          CASE(a_sound_file_passes_and_a_missing_one_does_not),
          CASE(every_problem_is_listed_as_text_or_as_json),
          CASE(text_from_a_file_or_a_file_name_cannot_drive_the_terminal))
