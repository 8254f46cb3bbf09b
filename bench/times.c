#include "times.h"

#include <stdlib.h>
#include <time.h>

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

double bench_now(void)
{
    struct timespec now;
#ifdef __MINGW32__
    // Its default C library has no timespec_get.
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    timespec_get(&now, TIME_UTC);
#endif
    return 1e3 * (double)(now.tv_sec % 10000000) + 1e-6 * (double)now.tv_nsec;
}
