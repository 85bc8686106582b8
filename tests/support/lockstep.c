/* For tests that repeat one piece of work thousands of times. The linker sends two of the engine's calls
 * here. */
#include "base/jobs.h"

#include <diorama/land.h>

dio_jobs *__real_dio_jobs_create(uint32_t workers);
dio_jobs *__wrap_dio_jobs_create(uint32_t workers);
void __wrap_dio_plan_survey(const dio_land_plan *plan, dio_far_view *view);

/* Without workers, the same input makes the same calls in the same order. */
dio_jobs *__wrap_dio_jobs_create(uint32_t workers) {
    (void)workers;
    return __real_dio_jobs_create(0);
}

/* The far view stays flat. It would take most of the time that a realm needs to start. */
void __wrap_dio_plan_survey(const dio_land_plan *plan, dio_far_view *view) {
    (void)plan, (void)view;
}
