/* Tries one piece of work with a fault at each of its calls in turn. Link dio_test_faults. */
#ifndef DIO_TESTS_TRIALS_H
#define DIO_TESTS_TRIALS_H

#include "support/faults.h"

/* With `--full`, every call is tried unless `by_stack` is set. */
typedef struct test_effort {
    int cases;     /* the most of each fault in a plain run, each from another call stack. Zero tries all */
    bool by_stack; /* for work with too many calls: one from each call stack stands for the others */

    /* The work is done once, and at each call a copy of the process meets the fault. It must have no threads,
     * and may only add to the end of a file that it has open. */
    bool forks;
} test_effort;

typedef struct test_trials {
    const char *name;
    void (*prepare)(void); /* may be NULL */
    void (*work)(void);
    const char *(*judge)(test_fault fault); /* what is wrong, or NULL */
    const char *folder;                     /* where work that forks writes, if it does */
    test_effort effort;
} test_trials;

/* Does the work without a fault, to learn its calls. Returns how many allocations it makes. */
long test_survey(const test_trials *trials);

/* Follows a survey. Prints how many calls there are and how many it has tried, and each trial that is wrong.
 * Returns how many are. */
int test_try_faults(const test_trials *trials);

#endif
