#include "host/clock.h"

#include <time.h>

double host_now(void)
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
