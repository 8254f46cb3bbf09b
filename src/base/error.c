#include "base/error.h"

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
}

bool sward_check_ranges(const sward_range_check *checks, size_t count, sward_error *error)
{
    for (const sward_range_check *check = checks; check < checks + count; ++check) {
        // A limit typed as a float may round to either side of the same limit as a double.
        bool on_limit = check->value == (float)check->low || check->value == (float)check->high;
        if (!on_limit && !(check->value >= check->low && check->value <= check->high)) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g",
                              check->name, check->value, check->low, check->high);
        }
    }
    return true;
}
