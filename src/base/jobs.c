#include "base/jobs.h"

#include "base/memory.h"

#include <pthread.h>
#include <unistd.h>

enum {
    MAX_WORKERS = 63
};

struct dio_jobs {
    pthread_mutex_t lock;
    pthread_cond_t queued;
    pthread_cond_t finished;
    dio_task *first;
    dio_task *last;
    bool stopping;
    uint32_t worker_count;
    pthread_t workers[MAX_WORKERS];
};

uint32_t dio_cpu_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

/* Called with the lock held, which it gives up while the task runs. */
static void run_first_task(dio_jobs *jobs) {
    dio_task *task = jobs->first;
    jobs->first = task->next;
    pthread_mutex_unlock(&jobs->lock);
    task->run(task->user);
    pthread_mutex_lock(&jobs->lock);
    task->pending = false;
    pthread_cond_broadcast(&jobs->finished);
}

static void *work(void *user) {
    dio_jobs *jobs = user;
    pthread_mutex_lock(&jobs->lock);
    while (jobs->first || !jobs->stopping) {
        if (jobs->first) {
            run_first_task(jobs);
        } else {
            pthread_cond_wait(&jobs->queued, &jobs->lock);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

dio_jobs *dio_jobs_create(uint32_t workers) {
    dio_jobs *jobs = dio_new(dio_jobs);
    if (!jobs) {
        return NULL;
    }
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->queued, NULL);
    pthread_cond_init(&jobs->finished, NULL);
    while (jobs->worker_count < DIO_MIN(workers, MAX_WORKERS) &&
           pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs) == 0) {
        jobs->worker_count++;
    }
    return jobs;
}

void dio_jobs_destroy(dio_jobs *jobs) {
    if (!jobs) {
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->queued);
    pthread_mutex_unlock(&jobs->lock);
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        pthread_join(jobs->workers[i], NULL);
    }
    pthread_cond_destroy(&jobs->finished);
    pthread_cond_destroy(&jobs->queued);
    pthread_mutex_destroy(&jobs->lock);
    dio_free(jobs);
}

void dio_jobs_submit(dio_jobs *jobs, dio_task *task, void (*run)(void *user), void *user) {
    *task = (dio_task){.run = run, .user = user, .pending = jobs->worker_count > 0};
    if (jobs->worker_count == 0) {
        run(user);
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    *(jobs->first ? &jobs->last->next : &jobs->first) = task;
    jobs->last = task;
    pthread_cond_signal(&jobs->queued);
    pthread_mutex_unlock(&jobs->lock);
}

void dio_jobs_wait(dio_jobs *jobs, dio_task *task) {
    pthread_mutex_lock(&jobs->lock);
    while (task->pending) {
        if (jobs->first) {
            run_first_task(jobs);
        } else {
            pthread_cond_wait(&jobs->finished, &jobs->lock);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
}

typedef struct range_loop {
    void (*run)(void *user, size_t begin, size_t end);
    void *user;
    size_t count;
    size_t grain;
    atomic_size_t next;
} range_loop;

static void run_ranges(void *user) {
    range_loop *loop = user;
    for (size_t begin; (begin = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;) {
        loop->run(loop->user, begin, DIO_MIN(begin + loop->grain, loop->count));
    }
}

void dio_jobs_for(dio_jobs *jobs, size_t count, size_t grain,
                  void (*run)(void *user, size_t begin, size_t end), void *user) {
    range_loop loop = {run, user, count, DIO_MAX(grain, 1), 0};
    dio_task helpers[MAX_WORKERS];
    size_t helper_count = DIO_MIN(jobs->worker_count, count / loop.grain);
    for (size_t i = 0; i < helper_count; i++) {
        dio_jobs_submit(jobs, &helpers[i], run_ranges, &loop);
    }
    run_ranges(&loop);
    for (size_t i = 0; i < helper_count; i++) {
        dio_jobs_wait(jobs, &helpers[i]);
    }
}
