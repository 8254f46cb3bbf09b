#include "host/workers.h"

#include "host/fail.h"
#include "host/threads.h"

#include <stdlib.h>
#include <sward/grass.h>

enum {
    MAX_THREADS = 16,
    MAX_JOBS = SWARD_MAX_TASKS + SWARD_MAX_SPECIES // All that one world can have at once.
};

typedef struct job {
    void (*run)(void *task); // NULL while the slot is free.
    void *task;
    bool done;
} job;

struct host_workers {
    mtx_t lock;
    cnd_t queued;
    cnd_t finished;
    job jobs[MAX_JOBS];
    job *queue[MAX_JOBS];
    uint64_t added, taken, completed;
    bool closing;
    thrd_t threads[MAX_THREADS];
    uint32_t thread_count;
};

static int work(void *user)
{
    host_workers *workers = user;
    mtx_lock(&workers->lock);
    while (!workers->closing) {
        if (workers->taken == workers->added) {
            cnd_wait(&workers->queued, &workers->lock);
            continue;
        }
        job *next = workers->queue[workers->taken++ % MAX_JOBS];
        mtx_unlock(&workers->lock);
        next->run(next->task);
        mtx_lock(&workers->lock);
        next->done = true;
        ++workers->completed;
        cnd_broadcast(&workers->finished);
    }
    mtx_unlock(&workers->lock);
    return 0;
}

static void *enqueue(void (*run)(void *task), void *task, void *user)
{
    host_workers *workers = user;
    job *slot = workers->jobs;
    mtx_lock(&workers->lock);
    while (slot->run) {
        ++slot;
    }
    *slot = (job){run, task, false};
    workers->queue[workers->added++ % MAX_JOBS] = slot;
    mtx_unlock(&workers->lock);
    cnd_signal(&workers->queued);
    return slot;
}

static void finish(void *handle, void *user)
{
    host_workers *workers = user;
    job *slot = handle;
    mtx_lock(&workers->lock);
    while (!slot->done) {
        cnd_wait(&workers->finished, &workers->lock);
    }
    slot->run = NULL;
    mtx_unlock(&workers->lock);
}

static void abandon(void *workers)
{
    host_workers_destroy(workers);
}

host_workers *host_workers_create(uint32_t threads)
{
    host_workers *workers = host_allocate(1, sizeof *workers);
    bool started = mtx_init(&workers->lock, mtx_plain) == thrd_success &&
                   cnd_init(&workers->queued) == thrd_success &&
                   cnd_init(&workers->finished) == thrd_success;
    while (started && workers->thread_count < threads && workers->thread_count < MAX_THREADS) {
        started =
            thrd_create(&workers->threads[workers->thread_count++], work, workers) == thrd_success;
    }
    if (!started) {
        host_fail("cannot start a thread");
    }
    host_on_failure(abandon, workers);
    return workers;
}

void host_workers_destroy(host_workers *workers)
{
    mtx_lock(&workers->lock);
    workers->closing = true;
    mtx_unlock(&workers->lock);
    cnd_broadcast(&workers->queued);
    for (uint32_t i = 0; i < workers->thread_count; ++i) {
        thrd_join(workers->threads[i], NULL);
    }
    cnd_destroy(&workers->queued);
    cnd_destroy(&workers->finished);
    mtx_destroy(&workers->lock);
    free(workers);
}

sward_task_hook host_workers_hook(host_workers *workers)
{
    return (sward_task_hook){enqueue, finish, workers};
}

void host_workers_wait(host_workers *workers)
{
    mtx_lock(&workers->lock);
    while (workers->completed < workers->added) {
        cnd_wait(&workers->finished, &workers->lock);
    }
    mtx_unlock(&workers->lock);
}
