#include "times.h"

#include <stdlib.h>

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bench_times bench_summarise(double *milliseconds, int frames)
{
    qsort(milliseconds, (size_t)frames, sizeof *milliseconds, compare_doubles);
    return (bench_times){
        .frames = frames,
        .median_ms = 0.5 * (milliseconds[(frames - 1) / 2] + milliseconds[frames / 2]),
        .p99_ms = milliseconds[(frames * 99 + 99) / 100 - 1],
        .worst_ms = milliseconds[frames - 1],
    };
}
