#include "io/lists/cells.h"

#include "base/error.h"
#include "io/text.h"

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

static char decimal_mark_of(const char *text)
{
    const char *point = strrchr(text, '.');
    const char *comma = strrchr(text, ',');
    return comma && (!point || comma > point) ? ',' : '.';
}

bool sward_cell_number(const char *text, double *value)
{
    const char mark = decimal_mark_of(text);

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

sward_cell_marks sward_cell_marks_of(const char *number)
{
    static const char digits[] = "0123456789";
    number += strspn(number, "+-");
    const char mark = decimal_mark_of(number);
    const unsigned bit = !strchr(number, mark) ? 0u : mark == '.' ? 1u : 2u;
    const size_t whole = strspn(number, digits);
    const bool might_group = whole >= 1 && whole <= 3 && *number != '0' && number[whole] == mark &&
                             strspn(number + whole + 1, digits) == 3 && !number[whole + 4];
    return might_group ? (sward_cell_marks){.doubtful = bit} : (sward_cell_marks){.certain = bit};
}

bool sward_cell_is_total(const char *text)
{
    static const char *const words[] = {"total", "totals", "grand total", "subtotal", "sum"};
    for (size_t i = 0; i < SWARD_COUNT_OF(words); ++i) {
        const char *rest = sward_text_after(text, words[i]);
        if (rest && (!*rest || strcmp(rest, ":") == 0)) {
            return true;
        }
    }
    return false;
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
