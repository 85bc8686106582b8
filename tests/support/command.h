/* Runs programs in the test's folder, and reads what they write. */
#ifndef DIO_TESTS_COMMAND_H
#define DIO_TESTS_COMMAND_H

#include "base/json.h"

#include <sys/types.h>

#define TEST_DIO (TEST_PROGRAMS "/dio")
#define TEST_COMPARE_PICTURE (TEST_PROGRAMS "/compare-picture")

enum {
    TEST_OUTPUT_BYTES = 1 << 14
};

typedef struct test_result {
    int status;
    char out[TEST_OUTPUT_BYTES]; /* the start of each stream */
    char err[TEST_OUTPUT_BYTES];
} test_result;

#define TEST_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define test_run(...) test_finish(test_start(TEST_ARGUMENTS(__VA_ARGS__)))

pid_t test_start(const char *const *arguments);

/* Waits for a program. A crash, or a sanitizer's report, fails the test. The result lasts until the next. */
const test_result *test_finish(pid_t process);

/* How many files the test's folder holds. */
int test_count_files(void);

typedef struct test_document {
    dio_arena arena;
    dio_json root;
} test_document;

/* Both fail the test unless given JSON. */
test_document test_parse_json(const char *text);
test_document test_read_json(const char *path);

/* Fails the test if any value was asked for as the wrong type. */
void test_close_json(test_document *document);

#endif
