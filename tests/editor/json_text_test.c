#include "support/editor.h"

/* A NULL path appends to the root. */
typedef struct edit {
    const char *before, *path, *json, *after;
} edit;

static void check(const edit *edits, size_t count) {
    for (const edit *e = edits; e < edits + count; e++) {
        dio_buffer text = test_quoted(e->before);
        dio_buffer json = test_quoted(e->json ? e->json : "");
        dio_buffer after = test_quoted(e->after);
        dio_text_habits habits = dio_text_habits_of(dio_buffer_text(&text));
        if (e->path) {
            dio_text_set(&text, 0, e->path, e->json ? dio_buffer_text(&json) : NULL, &habits);
        } else {
            dio_text_append(&text, 0, dio_buffer_text(&json), &habits);
        }
        assert_string_equal(dio_buffer_text(&text), dio_buffer_text(&after));
        dio_buffer_free(&text);
        dio_buffer_free(&json);
        dio_buffer_free(&after);
    }
}

TEST(only_the_value_at_the_path_is_replaced) {
    static const edit EDITS[] = {
        {"{'ab':1,'a' : 2.0 ,'b':{'a':3}}", "a", "7", "{'ab':1,'a' : 7 ,'b':{'a':3}}"},
        {"{'s':'\\\\','t':'\\'a\\':}','a':1}", "a", "2", "{'s':'\\\\','t':'\\'a\\':}','a':2}"},
        {"{'p':[1, 2,\n3]}", "p.z", "4", "{'p':[1, 2,\n4]}"},
        {"{'p':null}", "p.x", "4", "{'p':{'x':4}}"},
    };
    check(EDITS, DIO_COUNT(EDITS));
}

TEST(what_is_added_is_laid_out_as_the_file_is) {
    static const edit EDITS[] = {
        {"{'a':1}", "b.c", "[1, 2]", "{'a':1,'b':{'c':[1,2]}}"},
        {"{ 'a': 1 }", "b.c", "[1,2]", "{ 'a': 1, 'b': { 'c': [1, 2] } }"},
        {"{\r\n\t'a': 1\r\n}", "b.c", "2", "{\r\n\t'a': 1,\r\n\t'b': {\r\n\t\t'c': 2\r\n\t}\r\n}"},
        {"{\n  'a': {'x': 1}\n}", "b.x", "2", "{\n  'a': {'x': 1},\n  'b': {'x': 2}\n}"},
        {"{\n  'a': {}\n}", "a.x", "2", "{\n  'a': {\n    'x': 2\n  }\n}"},
        {"[\n  {'a': 1}\n]", NULL, "{'b':{'c':2}}", "[\n  {'a': 1},\n  {'b': {'c': 2}}\n]"},
        {"[\n {\n  'a': {'x': 1}\n }\n]", NULL, "{'b':{'c':2}}",
         "[\n {\n  'a': {'x': 1}\n },\n {\n  'b': {'c': 2}\n }\n]"},
        {"[ ]", NULL, "{'b': 2}", "[{'b':2}]"},
    };
    check(EDITS, DIO_COUNT(EDITS));
}

TEST(a_removed_member_takes_one_comma_with_it) {
    static const edit EDITS[] = {
        {"{\n 'a': 1,\n 'b': 2\n}", "a", NULL, "{\n 'b': 2\n}"},
        {"{\n 'a': 1,\n 'b': 2\n}", "b", NULL, "{\n 'a': 1\n}"},
        {"{'a': { 'x': 1 }}", "a.x", NULL, "{'a': {}}"},
        {"{'a': 1}", "a.x", NULL, "{'a': 1}"},
        {"{'a': 1}", "b", NULL, "{'a': 1}"},
    };
    check(EDITS, DIO_COUNT(EDITS));
}

RUN_TESTS(CASE(only_the_value_at_the_path_is_replaced), CASE(what_is_added_is_laid_out_as_the_file_is),
          CASE(a_removed_member_takes_one_comma_with_it))
