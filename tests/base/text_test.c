#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

TEST(base64_takes_either_alphabet_any_padding_and_line_breaks) {
    static const char *const CASES[][2] = {
        {"", ""},           {"Zg==", "f"}, {"Zm8", "fo"}, {"Zm9v\r\nYmFy", "foobar"}, {"+/8=", "\xFB\xFF"},
        {"-_8", "\xFB\xFF"}};
    dio_buffer out = {0};
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        assert_true(dio_base64_decode(CASES[i][0], &out));
        assert_string_equal(dio_buffer_text(&out), CASES[i][1]);
        dio_buffer_free(&out);
    }
    assert_false(dio_base64_decode("Zm*v", &out));
    dio_buffer_free(&out);
}

TEST(a_stray_percent_sign_stays) {
    dio_buffer out = {0};
    dio_percent_decode("a%20b%2f%zz%2%", &out);
    assert_string_equal(dio_buffer_text(&out), "a b/%zz%2%");
    dio_buffer_free(&out);
}

TEST(overlong_surrogate_and_cut_utf8_is_not_valid) {
    static const char *const INVALID[] = {"\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"};
    for (size_t i = 0; i < DIO_COUNT(INVALID); i++) {
        assert_int_equal(dio_utf8_length(INVALID[i]), 0);
    }
    assert_int_equal(dio_utf8_length("\xE2\x82\xAC"), 3);
}

TEST(messages_keep_letters_and_lose_control_characters) {
    dio_error error;
    dio_fail(&error, DIO_ERROR_IO, "%s", "\xC3\xA9\xC2\xA3\n\x1B[\xC2\x9B[\xFF");
    assert_string_equal(error.message, "\xC3\xA9\xC2\xA3 ?[??"
                                       "[?");
}

TEST(whole_numbers_are_written_as_printf_writes_them) {
    static const double VALUES[] = {0, -0.0, 7, -7, 10, 999999999, 1e9, 123456789, 2147483648.0, 1e300};
    for (size_t i = 0; i < DIO_COUNT(VALUES); i++) {
        for (int digits = 1; digits <= 17; digits++) {
            dio_buffer ours = {0};
            dio_buffer theirs = {0};
            dio_append_number(&ours, VALUES[i], digits);
            dio_buffer_format(&theirs, "%.*g", digits, VALUES[i]);
            assert_string_equal(dio_buffer_text(&ours), dio_buffer_text(&theirs));
            dio_buffer_free(&ours);
            dio_buffer_free(&theirs);
        }
    }
}

TEST(encoding_does_not_make_an_absolute_path_or_a_url_relative) {
    static const char *const RELATIVE[] = {"a", "../a", "a/b:c", "100%", "a%2Fb"};
    static const char *const OTHERS[] = {"", "/a", "\\a", "%2fa", "%5Ca", "C:a", "file%3A///a", "a/b%00"};
    for (size_t i = 0; i < sizeof RELATIVE / sizeof *RELATIVE; i++) {
        assert_true(dio_is_relative_reference(RELATIVE[i]));
    }
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++) {
        assert_false(dio_is_relative_reference(OTHERS[i]));
    }
}

RUN_TESTS(CASE(encoding_does_not_make_an_absolute_path_or_a_url_relative),
          CASE(whole_numbers_are_written_as_printf_writes_them),
          CASE(base64_takes_either_alphabet_any_padding_and_line_breaks), CASE(a_stray_percent_sign_stays),
          CASE(overlong_surrogate_and_cut_utf8_is_not_valid),
          CASE(messages_keep_letters_and_lose_control_characters))
