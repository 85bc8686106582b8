#include "base/json.h"
#include "base/json_writer.h"
#include "base/memory.h"
#include "support/test.h"

static dio_json parse(const char *text, dio_arena *arena) {
    return dio_json_parse(dio_text_bytes(text), arena, dio_report_create("f"));
}

/* Frees the document, and returns its first error. */
static dio_error finish(dio_json root, dio_arena *arena) {
    dio_error error = {0};
    dio_report_passed(root.report, &error);
    dio_report_destroy(root.report);
    dio_arena_free(arena);
    return error;
}

TEST(what_is_written_reads_back_whatever_the_text_or_locale) {
    const char *text = "\"quoted\" \\ \n\t\x01 \xC3\xA9 </script>";
    test_use_decimal_comma();
    dio_json_writer writer = {0};
    dio_json_open(&writer, NULL, '{');
    dio_json_write_string(&writer, text, text);
    dio_json_write_string(&writer, "latin1", "caf\xE9");
    dio_json_write_number(&writer, "far", 2400000.123456);
    dio_json_write_number(&writer, "lost", NAN);
    dio_json_write_floats(&writer, "floats", (const float[]){0.1f, -1e-20f}, 2);
    dio_json_close(&writer, '}');
    char *written = dio_json_finish(&writer);
    assert_null(strchr(written, '\xE9'));

    dio_arena arena = {0};
    dio_json root = parse(written, &arena);
    float floats[2];
    assert_string_equal(dio_json_string(&root, text, ""), text);
    assert_near(dio_json_number(&root, "far", 0), 2400000.123456, 0);
    assert_near(dio_json_number(&root, "lost", 7), 7, 0);
    assert_true(dio_json_floats(&root, "floats", floats, 2));
    assert_true(floats[0] == 0.1f && floats[1] == -1e-20f);
    assert_int_equal(finish(root, &arena).status, DIO_OK);
    dio_free(written);
}

TEST(a_wrong_value_gives_the_fallback_and_is_reported_by_pointer) {
    dio_arena arena = {0};
    dio_json root = parse("{\"a/b~\": [2.0, 2.5]}", &arena);
    dio_json list = dio_json_array(&root, "a/b~");
    dio_json_each (item, &list) {
        assert_int_equal(dio_json_uint(&item, NULL, 9, 7), item.index == 0 ? 2 : 7);
    }
    dio_error error = finish(root, &arena);
    assert_contains(error.message, "f: /a~1b~0/1: expected a whole number");
}

TEST(syntax_errors_give_their_line_and_column) {
    dio_arena arena = {0};
    dio_error error = finish(parse("{\r\n  \"a\": ?}", &arena), &arena);
    assert_contains(error.message, "line 2, column 8");
    error = finish(parse("{} {}", &arena), &arena);
    assert_contains(error.message, "text follows");
}

TEST(common_mistakes_are_named_but_not_seen_inside_strings) {
    static const char *const CASES[][2] = {
        {"{\"a\": 1,\n}", "a comma"}, {"[1, ]", "a comma"},     {"// note\n{}", "comments"},
        {"{/* note */}", "comments"}, {"[\"//\", NaN]", "NaN"}, {"[\",]\", -Infinity]", "Infinity"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_arena arena = {0};
        dio_error error = finish(parse(CASES[i][0], &arena), &arena);
        assert_contains(error.message, CASES[i][1]);
    }
}

TEST(nesting_is_allowed_up_to_its_limit) {
    for (size_t depth = DIO_JSON_MAX_NESTING; depth <= DIO_JSON_MAX_NESTING + 1; depth++) {
        dio_buffer text = {0};
        memset(dio_buffer_extend(&text, depth), '[', depth);
        dio_buffer_append_text(&text, "\"[\\\"[\"");
        memset(dio_buffer_extend(&text, depth), ']', depth);
        dio_arena arena = {0};
        dio_error error = finish(parse(dio_buffer_text(&text), &arena), &arena);
        assert_int_equal(error.status, depth > DIO_JSON_MAX_NESTING ? DIO_ERROR_LIMIT : DIO_OK);
        dio_buffer_free(&text);
    }
}

TEST(stepping_past_the_end_of_a_list_gives_absent_values) {
    dio_document *document = dio_document_parse("a", dio_text_bytes("[]"));
    dio_json item = dio_json_first(dio_document_root(document));
    dio_json_next(&item);
    assert_int_equal(dio_json_uint(&item, NULL, 9, 7), 7);
    dio_document_destroy(document);
}

RUN_TESTS(CASE(stepping_past_the_end_of_a_list_gives_absent_values),
          CASE(what_is_written_reads_back_whatever_the_text_or_locale),
          CASE(a_wrong_value_gives_the_fallback_and_is_reported_by_pointer),
          CASE(syntax_errors_give_their_line_and_column),
          CASE(common_mistakes_are_named_but_not_seen_inside_strings),
          CASE(nesting_is_allowed_up_to_its_limit))
