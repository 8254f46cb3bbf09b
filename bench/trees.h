// The cases of the cluster tree. They need no GPU.
#ifndef BENCH_TREES_H
#define BENCH_TREES_H

#include "times.h"

#include <stdbool.h>

enum {
    BENCH_TREE_METHODS = 5
};

typedef struct bench_tree_result {
    const char *method;
    bench_times times;
    double ranges;  // The mean over a cull's views; 0 for a build.
    double surplus; // Instances that it gives and that do not show, as a share of those that do.
} bench_tree_result;

// The name is tree-build or tree-cull, and then -10m, -clumped, -cliff or nothing. Returns how many
// results it filled in. The product's is the first.
size_t bench_run_trees(const char *name, bool quick, bench_tree_result results[BENCH_TREE_METHODS]);

#endif
