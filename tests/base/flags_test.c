#include "base/memory.h"
#include "support/test.h"

#include <diorama/flags.h>

typedef struct parsed {
    const char *file, *size, *fast;
    dio_flags_result result;
    dio_error error;
} parsed;

static parsed parse(char *const *arguments) {
    parsed p = {0};
    const dio_flag flags[] = {{NULL, "FILE", "", &p.file, true},
                              {"--size", "WxH", "", &p.size},
                              {"--fast", NULL, "", &p.fast},
                              {0}};
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    p.result = dio_flags_parse(&(dio_command){.flags = flags}, count, (char **)arguments, &p.error);
    return p;
}

#define PARSE(...) parse((char *const[]){"program", __VA_ARGS__, NULL})

TEST(values_follow_a_space_or_an_equals_sign_in_any_order) {
    parsed p = PARSE("--size", "-1", "a", "--fast");
    assert_int_equal(p.result, DIO_FLAGS_OK);
    assert_string_equal(p.size, "-1");
    assert_string_equal(p.file, "a");
    assert_non_null(p.fast);
    p = PARSE("--size=a=b", "--", "--help");
    assert_string_equal(p.size, "a=b");
    assert_string_equal(p.file, "--help");
    assert_null(p.fast);
    assert_int_equal(PARSE("-h").result, DIO_FLAGS_HELP);
}

TEST(each_mistake_is_named) {
    const parsed mistakes[] = {PARSE("--fast"), PARSE("a", "b"), PARSE("a", "--siz"),
                               PARSE("a", "--size", "--fast"), PARSE("a", "--fast=1")};
    static const char *const CAUSES[] = {"FILE is required", "unexpected argument 'b'",
                                         "unknown option --siz", "--size needs a value: WxH",
                                         "--fast takes no value"};
    for (size_t i = 0; i < DIO_COUNT(mistakes); i++) {
        assert_int_equal(mistakes[i].result, DIO_FLAGS_WRONG);
        assert_string_equal(mistakes[i].error.message, CAUSES[i]);
    }
}

TEST(numbers_must_be_whole_texts_in_range_whatever_the_locale) {
    static const char *const WRONG[] = {"", "1", "1,", "1,2,3", "1,2m", "1,nan", "1,inf", "1,1e999", "1,11"};
    double values[2];
    test_use_decimal_comma();
    assert_true(dio_flags_numbers("--at", "-1.5, 2e-1", ',', values, 2, -10, 10, NULL));
    assert_near(values[0], -1.5, 0);
    assert_near(values[1], 0.2, 0);
    for (size_t i = 0; i < DIO_COUNT(WRONG); i++) {
        dio_error error;
        assert_false(dio_flags_numbers("--at", WRONG[i], ',', values, 2, -10, 10, &error));
        assert_contains(error.message, "--at");
    }
}

RUN_TESTS(CASE(values_follow_a_space_or_an_equals_sign_in_any_order), CASE(each_mistake_is_named),
          CASE(numbers_must_be_whole_texts_in_range_whatever_the_locale))
