// The `demo` case: whole frames of the built-in valley, as the viewer draws them.
#ifndef BENCH_DEMO_H
#define BENCH_DEMO_H

#include "forces.h"
#include "host/scenery.h"

enum {
    BENCH_DEMO_ROWS = HOST_STEPS + 5
};

// The whole frame on the device, and each step. Then the whole on the CPU, with no waiting, and its
// parts: the world's update, the renderer's calls, and the host's own work.
void bench_run_demo(host_device *host, const bench_settings *settings,
                    bench_force_result results[BENCH_DEMO_ROWS]);

#endif
