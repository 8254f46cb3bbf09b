// The `world` case: baking a world of 16 km from image files, and opening it. It needs no GPU.
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include "times.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct bench_world_result {
    uint32_t side; // m
    double bake_ms;
    uint64_t height_bytes, density_bytes;
    bench_times open; // From opening the file to the first frame's data, in several places.
    bench_times save; // Of one small edit.
} bench_world_result;

// Works in the current folder, and leaves nothing there. A quick run takes a world of 4 km.
bench_world_result bench_run_world(bool quick);

#endif
