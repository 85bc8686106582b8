/* Worker threads. With no workers, as in the browser, a task runs inside the call that submits it. */
#ifndef DIO_BASE_JOBS_H
#define DIO_BASE_JOBS_H

#include <diorama/base.h>

#include <stdatomic.h>

/* A browser's main thread must return to its event loop before a download or a decode can finish. */
#ifdef __EMSCRIPTEN__
#define DIO_CAN_BLOCK false
#else
#define DIO_CAN_BLOCK true
#endif

typedef struct dio_jobs dio_jobs;

/* The submitter owns a task, and leaves it and its data alone until it is done. */
typedef struct dio_task {
    void (*run)(void *user);
    void *user;
    atomic_bool pending;
    struct dio_task *next;
} dio_task;

uint32_t dio_cpu_count(void);

/* Starts up to `workers` threads. NULL when memory is out. */
dio_jobs *dio_jobs_create(uint32_t workers);

/* Finishes every submitted task first. */
void dio_jobs_destroy(dio_jobs *jobs);
void dio_jobs_submit(dio_jobs *jobs, dio_task *task, void (*run)(void *user), void *user);

/* Runs queued tasks on this thread, or sleeps, until `task` is done. */
void dio_jobs_wait(dio_jobs *jobs, dio_task *task);

/* Calls `run` on ranges of at most `grain` items that cover [0, count), on the workers and this thread, and
 * returns when all are done. The ranges do not depend on the number of workers. */
void dio_jobs_for(dio_jobs *jobs, size_t count, size_t grain,
                  void (*run)(void *user, size_t begin, size_t end), void *user);

/* A zeroed task counts as done. */
static inline bool dio_task_done(const dio_task *task) {
    return !task->pending;
}

#endif
