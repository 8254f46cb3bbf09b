#include "io/lists/cells.h"

#include "base/error.h"

#include <csv.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool sward_cell_is_missing(const char *text)
{
    static const char *const words[] = {"",    "NA",  "na",   "N/A",  "n/a",  "#N/A",
                                        "NaN", "nan", "NULL", "null", "None", "-"};
    for (size_t i = 0; i < SWARD_COUNT_OF(words); ++i) {
        if (strcmp(text, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool sward_cell_number(const char *text, double *value)
{
    const char *point = strrchr(text, '.');
    const char *comma = strrchr(text, ',');
    const char mark = comma && (!point || comma > point) ? ',' : '.';
    char plain[64];
    size_t length = 0;
    for (; *text && length + 1 < sizeof plain; ++text) {
        if (*text == mark) {
            plain[length++] = *localeconv()->decimal_point;
        } else if (*text != '.' && *text != ',') {
            plain[length++] = *text;
        }
    }
    plain[length] = '\0';
    char *end;
    *value = strtod(plain, &end);
    return !*text && end != plain && !*end && isfinite(*value);
}

static bool needs_guard(const char *name)
{
    name += strspn(name, "'");
    return *name && strchr("=+-@\t\r", *name);
}

const char *sward_cell_name(const char *text)
{
    return text + (*text == '\'' && needs_guard(text));
}

void sward_put_number(FILE *file, double value, int digits)
{
    char text[40];
    snprintf(text, sizeof text, ",%.*g", digits, value + 0.0);
    char *mark = strchr(text + 1, *localeconv()->decimal_point);
    if (mark) {
        *mark = '.';
    }
    fputs(text, file);
}

void sward_put_name(FILE *file, const char *name)
{
    char text[1024];
    snprintf(text, sizeof text, "%s%s", needs_guard(name) ? "'" : "", name);
    fputc(',', file);
    if (strpbrk(text, ",;\"\t\r\n ")) {
        csv_fwrite(file, text, strlen(text));
    } else {
        fputs(text, file);
    }
}
