#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void sward_set_error(sward_error *error, sward_status status, const char *format, ...)
{
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    // Names and keys from files end up here, and the message must stay one plain line.
    for (char *letter = error->message; *letter; ++letter) {
        if ((unsigned char)*letter < ' ') {
            *letter = ' ';
        }
    }
}

void sward_prefix_error(sward_error *error, const char *format, ...)
{
    if (!error) {
        return;
    }
    const sward_error cause = *error;
    char prefix[sizeof cause.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    sward_set_error(error, cause.status, "%s: %s", prefix, cause.message);
}

void sward_keep_failure(sward_error *first, const sward_error *failure)
{
    if (first->status == SWARD_OK) {
        *first = *failure;
    }
}

bool sward_report_failure(sward_error *first, sward_error *error)
{
    bool failed = first->status != SWARD_OK;
    if (failed && error) {
        *error = *first;
    }
    first->status = SWARD_OK;
    return !failed;
}

bool sward_check_ranges(const sward_range_check *checks, size_t count, sward_error *error)
{
    for (const sward_range_check *check = checks; check < checks + count; ++check) {
        // A limit typed as a float may round to either side of the same limit as a double.
        bool on_limit = check->value == (float)check->low || check->value == (float)check->high;
        if (!on_limit && !(check->value >= check->low && check->value <= check->high)) {
            // A value just past a large limit must not print as the limit.
            int digits = fabs(check->value) < 1e9 ? 6 : 12;
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "%s is %.*g, but must be from %g to %g",
                              check->name, digits, check->value, check->low, check->high);
        }
    }
    return true;
}

bool sward_check_pixels(sward_pixels image, const char *name, sward_error *error)
{
    return !image.data ||
           (image.width - 1 < SWARD_MAX_IMAGE_SIDE && image.height - 1 < SWARD_MAX_IMAGE_SIDE) ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                      "%s is %u by %u pixels, but must be from 1 to %d a side", name, image.width,
                      image.height, SWARD_MAX_IMAGE_SIDE);
}
