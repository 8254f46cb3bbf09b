// The `demo` case: whole frames of the built-in valley, as the viewer draws them.
#ifndef BENCH_DEMO_H
#define BENCH_DEMO_H

#include "forces.h"
#include "host/scenery.h"

enum {
    BENCH_DEMO_ROWS = HOST_STEPS + 2
};

// The whole frame on the device, then each step, then the world's update on the CPU.
void bench_run_demo(host_device *host, const bench_settings *settings,
                    bench_force_result results[BENCH_DEMO_ROWS]);

#endif
