// The `stream` case: a player who rushes over a world file, and then teleports. It needs no GPU.
#ifndef BENCH_STREAM_H
#define BENCH_STREAM_H

#include "times.h"

#include <stdint.h>

enum {
    BENCH_STREAM_METHODS = 3
};

typedef struct bench_stream_result {
    const char *method;
    bench_times times;     // Of the caller in sward_world_update.
    double load_ms;        // From placing the observer to the first frame's data.
    int late_frames;       // On the way, with ground missing within 150 m ahead.
    int teleport_frames;   // Until all is loaded again.
    int allocating_frames; // After the first kilometre.
    uint64_t first_bytes;  // The most in use in the first two kilometres,
    uint64_t last_bytes;   // and after them.
} bench_stream_result;

void bench_run_stream(bench_stream_result results[BENCH_STREAM_METHODS]);

#endif
