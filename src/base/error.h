#ifndef SWARD_BASE_ERROR_H
#define SWARD_BASE_ERROR_H

#include <sward/base.h>

#define SWARD_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void sward_set_error(sward_error *error, sward_status status, const char *format, ...);

// Puts words and a colon before the error's message, if there is one.
void sward_prefix_error(sward_error *error, const char *format, ...);

// Fills the error, if there is one, and yields false.
#define SWARD_FAIL(...) (sward_set_error(__VA_ARGS__), false)

// For work that goes on after a failure. The first is kept until it is reported, which returns
// whether there was none.
void sward_keep_failure(sward_error *first, const sward_error *failure);
bool sward_report_failure(sward_error *first, sward_error *error);

typedef struct sward_range_check {
    const char *name;
    double value, low, high;
} sward_range_check;

// Fails on the first value that is out of its range or NaN.
bool sward_check_ranges(const sward_range_check *checks, size_t count, sward_error *error);

// An image may be absent.
bool sward_check_pixels(sward_pixels image, const char *name, sward_error *error);

static inline bool sward_check_given(const void *pointer, const char *name, sward_error *error)
{
    return pointer || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "%s is NULL", name);
}

#endif
