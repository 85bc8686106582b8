#include "support/test.h"

#include "base/decimal.h"
#include "base/memory.h"
#include "base/noise.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_reads_as_strtod(const char *text) {
    char *expected_end;
    char *end;
    double expected = strtod(text, &expected_end);
    double value = dio_strtod(text, &end);
    if (value != expected || signbit(value) != signbit(expected) || end != expected_end) {
        fail_msg("\"%s\" gives %a, not %a", text, value, expected);
    }
}

TEST(odd_and_borderline_text_reads_as_strtod_reads_it) {
    const char *const texts[] = {
        "",
        "-",
        "-0",
        "0.0",
        "1.",
        ".5",
        "1.2.3",
        "1e",
        "1e-",
        "1e+3",
        "1E-3x",
        "1e-400",
        "1e-0000003",
        "0x10",
        "+1",
        "9007199254740993",
        "9007199254740993.001",
        "4503599627370496.5",
        "4503599627370497.5",
        "9999999999999999999",
        "18446744073709551616",
        "0.000000000000000000000000001",
        "0.0000000000000000000000000001",
        "1e-27",
        "1e-270",
    };
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        assert_reads_as_strtod(texts[i]);
    }
}

TEST(random_numbers_read_as_strtod_reads_them) {
    dio_splitmix random = {7};
    for (int i = 0; i < test_count(100000, 5000000); i++) {
        double magnitude = pow(10, dio_splitmix_range(&random, -14, 20));
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + (int)dio_splitmix_below(&random, 21),
                 magnitude * dio_splitmix_range(&random, -1, 1));
        assert_reads_as_strtod(text);
    }
}

RUN_TESTS(CASE(odd_and_borderline_text_reads_as_strtod_reads_it),
          CASE(random_numbers_read_as_strtod_reads_them))
