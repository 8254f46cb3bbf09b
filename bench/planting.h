// The `tree-edit` case: changing a forest of a million planted trees.
#ifndef BENCH_PLANTING_H
#define BENCH_PLANTING_H

#include "times.h"

enum {
    BENCH_PLANT,
    BENCH_MOVE,
    BENCH_FELL,
    BENCH_PLANT_GROUP,
    BENCH_FELL_GROUP,
    BENCH_UPDATE, // Each of those that follow the others.
    BENCH_EDITS
};

typedef struct bench_planting_result {
    bench_times times[BENCH_EDITS];
    double bytes_per_tree;
} bench_planting_result;

bench_planting_result bench_run_planting(void);

#endif
