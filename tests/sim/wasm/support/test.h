/* Stands in for tests/support/test.h where there is no cmocka, so that the rigid-body tests also run as wasm.
 * The first failure ends the program. Only a program that prints "passed" has passed. */
#ifndef DIO_TESTS_SIM_WASM_TEST_H
#define DIO_TESTS_SIM_WASM_TEST_H

#include <diorama/base.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void)
#define CASE(name) (name(), assert_true(dio_memory_get_stats().live_bytes == 0))
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        __VA_ARGS__;                                                                                         \
        puts("passed");                                                                                      \
    }

#define fail_msg(...) (printf(__VA_ARGS__), printf(" at %s:%d\n", __FILE__, __LINE__), abort())
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((int64_t)(a) == (int64_t)(b))
#define assert_near(actual, expected, tolerance)                                                             \
    assert_true(fabs((double)(actual) - (expected)) <= (tolerance))
#define assert_contains(text, part) assert_non_null(strstr(text, part))
#define test_count(quick, full) (quick)

#endif
