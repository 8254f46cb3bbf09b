// A few threads behind Sward's task hook, as an engine's job system would be.
#ifndef HOST_WORKERS_H
#define HOST_WORKERS_H

#include <sward/base.h>

typedef struct host_workers host_workers;

// They go by themselves if the work that made them fails under host_try.
host_workers *host_workers_create(uint32_t threads);

// Destroy the worlds that use them first.
void host_workers_destroy(host_workers *workers);

sward_task_hook host_workers_hook(host_workers *workers);

// Returns when they have nothing left to do.
void host_workers_wait(host_workers *workers);

#endif
