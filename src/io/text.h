#ifndef SWARD_IO_TEXT_H
#define SWARD_IO_TEXT_H

#include <ctype.h>
#include <stddef.h>

// What follows `lower_case` at the start of the text, in any case, or NULL.
static inline const char *sward_text_after(const char *text, const char *lower_case)
{
    while (*lower_case && tolower((unsigned char)*text) == *lower_case) {
        ++lower_case;
        ++text;
    }
    return *lower_case ? NULL : text;
}

#endif
