// The programs end on the first failure, with one line that names its cause.
#ifndef HOST_FAIL_H
#define HOST_FAIL_H

#include <sward/base.h>

enum {
    EXIT_USAGE = 2
};

_Noreturn void host_fail(const char *format, ...);
_Noreturn void host_fail_usage(const char *format, ...);

static inline void host_require(bool succeeded, const sward_error *error)
{
    if (!succeeded) {
        host_fail("%s", error->message);
    }
}

// Zeroed, and never NULL.
void *host_allocate(size_t count, size_t size);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
