// One piece of work for the task hook, and the clock that budgets the caller's own.
#ifndef SWARD_BASE_TASK_H
#define SWARD_BASE_TASK_H

#include <sward/maps.h>

#include <stdatomic.h>

// Work that failed waits this long before it is tried again.
enum {
    SWARD_RETRY_UPDATES = 60
};

typedef struct sward_task sward_task;

// Whoever owns a task puts its own fields after these, and leaves them alone while it is busy.
struct sward_task {
    sward_answer (*run)(sward_task *task);
    bool busy; // From the start until it is joined.
    bool enqueued;
    void *handle;
    atomic_bool done;
    atomic_bool cancelled;
    sward_answer answer;
    sward_error error;
};

bool sward_check_task_hook(const sward_task_hook *hook, sward_error *error);

// With no hook, or a hook of NULL, runs it at once.
void sward_task_start(const sward_task_hook *hook, sward_task *task,
                      sward_answer (*run)(sward_task *task));

static inline bool sward_task_is_done(const sward_task *task)
{
    return task->busy && atomic_load(&task->done);
}

// Waits for a busy task.
void sward_task_join(const sward_task_hook *hook, sward_task *task);

enum {
    SWARD_MAX_SHARES = 16
};

// Calls `run` for each share, the first on this thread, and returns when all have run.
void sward_run_shares(const sward_task_hook *hook, uint32_t shares,
                      void (*run)(void *work, uint32_t share), void *work);

// Where a share of `count` things starts.
static inline uint32_t sward_share_start(uint32_t count, uint32_t share, uint32_t shares)
{
    return (uint32_t)((uint64_t)count * share / shares);
}

// ns since 1970.
uint64_t sward_date(void);

// s, from any start.
double sward_clock(void);

#endif
