/* Does one piece of work again and again, with each of its allocations and file calls failing in turn. */
#ifndef DIO_TESTS_SWEEP_H
#define DIO_TESTS_SWEEP_H

#include "support/trials.h"

#include <diorama/buffer.h>

/* The work writes here, in the test's folder, and nowhere else. */
#define SWEEP_FOLDER "out/"

typedef struct sweep {
    void (*prepare)(void);                  /* fills the empty folder as it is before the work. May be NULL */
    bool (*work)(dio_error *error);         /* false, with the cause, if it has failed */
    void (*describe)(dio_buffer *contents); /* as lines, for files whose bytes differ between equal saves */
    test_effort effort;
    bool keeps_memory; /* between calls, so that a leak shows only when the test ends */
} sweep;

/* Work that succeeds must leave all that it would have without the fault. Work that fails must give the true
 * cause, leave each file as it was or as it would have been, and succeed when it is tried again. Neither may
 * leak. */
void sweep_faults(sweep s);

#endif
