// The `trample`, `cut` and `fire` cases, which need no GPU, and frames with all three going on.
#ifndef BENCH_FORCES_H
#define BENCH_FORCES_H

#include "run.h"

enum {
    BENCH_FORCE_ROWS = 4
};

typedef struct bench_force_result {
    const char *method;
    bench_times times;
    const char *amount_name; // Of how much work it was.
    double amount;
} bench_force_result;

// Each returns how many results it filled in.
size_t bench_run_forces(const char *name, bench_force_result results[BENCH_FORCE_ROWS]);
size_t bench_run_disturbed(host_device *host, const bench_case *work,
                           const bench_settings *settings,
                           bench_force_result results[BENCH_FORCE_ROWS]);

#endif
