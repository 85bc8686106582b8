#include "support/command.h"
#include "support/test.h"

#include <diorama/random.h>

static const char SCRIPT[] = "const mulberry32 = (a) => () => {"
                             "  a = (a + 0x6d2b79f5) | 0;"
                             "  let t = Math.imul(a ^ (a >>> 15), 1 | a);"
                             "  t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;"
                             "  return ((t ^ (t >>> 14)) >>> 0) / 4294967296;"
                             "};"
                             "console.log(JSON.stringify([[0, -2], [42, 200003], [4294967295, 36500]].map("
                             "  ([seed, offset]) => Array.from({length: 200}, mulberry32(seed + offset)))));";

TEST(streams_equal_those_of_javascript_to_the_last_bit) {
    dio_random streams[] = {dio_random_stream(0, -2), dio_random_stream(42, 200003),
                            dio_random_stream(UINT32_MAX, 36500)};
    test_document expected = test_parse_json(test_run("node", "-e", SCRIPT)->out);
    int compared = 0;
    dio_json_each (stream, &expected.root) {
        dio_random whole = streams[stream.index];
        dio_json_each (value, &stream) {
            double number = dio_json_number(&value, NULL, -1);
            assert_true(dio_random_next(&streams[stream.index]) == number);
            assert_int_equal(dio_random_below(&whole, 7), floor(number * 7));
            compared++;
        }
    }
    assert_int_equal(compared, 600);
    test_close_json(&expected);
}

RUN_TESTS(CASE(streams_equal_those_of_javascript_to_the_last_bit))
