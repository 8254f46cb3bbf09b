#include "base/task.h"

#include "base/error.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <time.h>
#endif

static void run_task(void *argument)
{
    sward_task *task = argument;
    task->error.status = SWARD_ERROR_PROVIDER;
    task->error.message[0] = '\0';
    task->answer = task->run(task);
    if (task->answer != SWARD_ANSWER_READY && task->answer != SWARD_ANSWER_NOT_YET) {
        task->answer = SWARD_ANSWER_FAILED;
        if (task->error.status == SWARD_OK || !task->error.message[0]) {
            sward_set_error(&task->error, SWARD_ERROR_PROVIDER, "its provider failed");
        }
    }
    atomic_store(&task->done, true);
}

bool sward_check_task_hook(const sward_task_hook *hook, sward_error *error)
{
    return !hook->enqueue == !hook->finish ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a task hook needs both its functions");
}

void sward_task_start(const sward_task_hook *hook, sward_task *task,
                      sward_answer (*run)(sward_task *task))
{
    task->run = run;
    task->busy = true;
    task->enqueued = hook && hook->enqueue;
    atomic_store(&task->done, false);
    atomic_store(&task->cancelled, false);
    if (hook && hook->enqueue) {
        task->handle = hook->enqueue(run_task, task, hook->user);
    } else {
        run_task(task);
    }
}

void sward_task_join(const sward_task_hook *hook, sward_task *task)
{
    if (task->enqueued) {
        hook->finish(task->handle, hook->user);
    }
    task->busy = false;
}

typedef struct share_task {
    void (*run)(void *work, uint32_t share);
    void *work;
    uint32_t share;
    void *handle;
} share_task;

static void run_share(void *task)
{
    const share_task *own = task;
    own->run(own->work, own->share);
}

void sward_run_shares(const sward_task_hook *hook, uint32_t shares,
                      void (*run)(void *work, uint32_t share), void *work)
{
    share_task tasks[SWARD_MAX_SHARES];
    for (uint32_t i = 1; i < shares; ++i) {
        tasks[i] = (share_task){run, work, i, NULL};
        tasks[i].handle = hook->enqueue(run_share, &tasks[i], hook->user);
    }
    run(work, 0);
    for (uint32_t i = 1; i < shares; ++i) {
        hook->finish(tasks[i].handle, hook->user);
    }
}

uint64_t sward_date(void)
{
#ifdef _WIN32
    // MinGW's default C library has no timespec_get.
    const uint64_t ticks_to_1970 = 116444736000000000u;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return (((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - ticks_to_1970) * 100;
#else
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
#endif
}

double sward_clock(void)
{
    return 1e-9 * (double)sward_date();
}
