#ifndef BENCH_TIMES_H
#define BENCH_TIMES_H

#include <stddef.h>

typedef struct bench_times {
    int frames;
    double median_ms;
    double p99_ms;
    double worst_ms;
} bench_times;

// Sorts them.
bench_times bench_summarise(double *milliseconds, int frames);

#endif
