// The programs end on the first failure, with one line that names its cause, unless it is caught.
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

// Runs the work. A failure on this thread then ends only that, and gives false with its message.
bool host_try(void (*work)(void *user), void *user, sward_error *error);

// Has this called if the work that is being tried fails. The work must not release it itself.
// Outside host_try it does nothing.
void host_on_failure(void (*release)(void *thing), void *thing);

// Zeroed, and never NULL.
void *host_allocate(size_t count, size_t size);

// Returns the array, with room for so many items. New ones are not cleared.
void *host_grow(void *items, size_t *capacity, size_t needed, size_t size);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
