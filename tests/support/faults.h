/* Makes one call of some kind fail. A program that uses this links dio_test_faults, which has the linker send
 * the project's own file calls through it. */
#ifndef DIO_TESTS_FAULTS_H
#define DIO_TESTS_FAULTS_H

#include "support/test.h"

typedef enum test_fault {
    TEST_ALLOCATION,
    TEST_FILE_CALL,  /* opening, reading, writing, closing what was written, or renaming; SQLite's too */
    TEST_SHORT_CALL, /* a read or a write moves one byte, which is no failure */
    TEST_INTERRUPTED_CALL, /* a signal interrupts one, which is none either */
    TEST_FAULTS
} test_fault;

/* "failed allocation", and so on. */
const char *test_fault_name(test_fault fault);

/* The call after the next `count` meets the fault. */
void test_arm(test_fault fault, long count);

/* Or this is asked at each call, which it gets the number of among those of its kind. */
typedef bool test_fault_fn(test_fault fault, long call);
void test_arm_with(test_fault_fn *decide);

/* Returns how many such calls there have been since test_arm. */
long test_disarm(void);

/* For a test that intercepts more reads or writes. False if this one fails, with `cause` or EINTR in errno.
 * Otherwise it may have shrunk. */
bool test_may_transfer(size_t *size, int cause);

/* Whether a fault is one that the work must get past. */
static inline bool test_is_harmless(test_fault fault) {
    return fault >= TEST_SHORT_CALL;
}

#endif
