/* What every test file starts from. */
#ifndef DIO_TESTS_TEST_H
#define DIO_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <diorama/buffer.h>

#include <math.h>
#include <string.h>

enum {
    TEST_SKIPPED = 77
};

/* Defines a test, and lists one. A listed test fails unless it ends with no live bytes. */
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, test_begin, test_end)

#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL) != 0;                                \
    }

#define assert_near(actual, expected, tolerance)                                                             \
    test_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

#ifdef __clang_analyzer__
/* A failed cmocka assertion does not return, but its header does not say so. */
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

int test_begin(void **state);
int test_end(void **state);
void test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line);
void test_contains(const char *text, const char *part, const char *file, int line);

/* `quick` in `./dio test`, and `full` in `./dio test --full`. */
int test_count(int quick, int full);

/* A path inside a folder that is removed when the test ends. The text lasts until then. */
const char *test_path(const char *name);

/* Writes a file there, making folders as needed, and returns its path. */
const char *test_write(const char *name, const void *bytes, size_t size);
const char *test_write_text(const char *name, const char *text);

/* Writes through the C library alone, so it is quick and meets no injected fault. */
void test_overwrite(const char *path, const void *bytes, size_t size);

/* A whole file, and a copy of some text with " for '. The caller frees each. */
dio_buffer test_read_file(const char *path);
dio_buffer test_quoted(const char *text);

/* Everything logged since the test began, one message to a line. */
const char *test_log(void);

/* Switches to a locale that writes one half as 0,5, until the test ends. */
void test_use_decimal_comma(void);

/* Makes the allocation after the next `count` fail, once. A negative count cancels that. Returns whether
 * the failure asked for by the previous call happened. */
bool test_fail_allocation(long count);

#endif
