#include "io/lists/cells.h"

#include "base/error.h"
#include "io/lists/headings.h"
#include "io/text.h"

#include <csv.h>
#include <proj.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_BYTES = 40
};

// The size of a space at the start of the text, of any of the widths that group digits, or 0.
static size_t space_at(const char *text)
{
    static const char *const spaces[] = {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"};
    for (size_t i = 0; (*text <= ' ' || *text > '~') && i < SWARD_COUNT_OF(spaces); ++i) {
        if (sward_text_after(text, spaces[i])) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

char *sward_trim_cell(char *text)
{
    while (space_at(text)) {
        text += space_at(text);
    }
    char *end = text;
    for (char *letter = text; *letter;) {
        const size_t space = space_at(letter);
        letter += space ? space : 1;
        end = space ? end : letter;
    }
    *end = '\0';
    return text;
}

bool sward_cell_is_missing(const char *text)
{
    return !*text || (!sward_is_digit(*text) &&
                      sward_find_word("na|n/a|#n/a|nan|null|none|-|<null>", text, strlen(text)));
}

// The last point or comma, unless there are two of it.
static char decimal_mark_of(const char *text)
{
    const char *point = strrchr(text, '.');
    const char *comma = strrchr(text, ',');
    const bool is_comma = comma && (!point || comma > point);
    const bool is_repeated = is_comma ? strchr(text, ',') != comma : strchr(text, '.') != point;
    return is_comma != is_repeated ? ',' : '.';
}

// The size of a mark before a group of three digits, or 0.
static size_t grouping_at(const char *text)
{
    const size_t size = *text && strchr(".,'", *text)            ? 1
                        : sward_text_after(text, "\xe2\x80\x99") ? 3
                                                                 : space_at(text);
    return size && strspn(text + size, "0123456789") == 3 ? size : 0;
}

bool sward_cell_number(const char *text, double *value)
{
    const char mark = decimal_mark_of(text);
    char plain[64];
    size_t length = 0;
    if (sward_text_after(text, "\xe2\x88\x92")) {
        plain[length++] = '-';
        text += 3;
    }
    while (*text && length + 1 < sizeof plain) {
        if (*text == mark) {
            plain[length++] = *localeconv()->decimal_point;
            ++text;
        } else if (sward_is_digit(*text) || strchr("+-eE", *text)) {
            plain[length++] = *text++;
        } else if (length > 0 && grouping_at(text)) {
            text += grouping_at(text);
        } else {
            return false;
        }
    }
    plain[length] = '\0';
    char *end;
    *value = strtod(plain, &end);
    return !*text && end != plain && !*end && isfinite(*value);
}

sward_unit sward_cell_length(const char *text, char number[64])
{
    const size_t size = strspn(text, "0123456789+-., ");
    snprintf(number, 64, "%.*s", (int)size, text);
    sward_trim_cell(number);
    return size < 64 ? sward_unit_named(text + size, strlen(text + size)) : SWARD_UNIT_UNSTATED;
}

bool sward_cell_degrees(const char *text, double *value)
{
    char plain[64] = "";
    size_t length = 0;
    for (; *text && length + 1 < sizeof plain; ++text) {
        const bool is_sign = sward_text_after(text, "\xc2\xb0");
        const bool follows_unit = length > 0 && !sward_is_digit(plain[length - 1]);
        if (*text != ' ' || (!follows_unit && sward_is_digit(text[1]))) {
            plain[length++] = (char)(is_sign ? 'd' : *text == ',' ? '.' : *text);
        }
        text += is_sign;
    }
    char *end = plain;
    *value = proj_todeg(proj_dmstor(plain, &end));
    return !*text && !*end && sward_is_digit(plain[*plain == '-']) && isfinite(*value);
}

sward_cell_marks sward_cell_marks_of(const char *number)
{
    static const char digits[] = "0123456789";
    number += strspn(number, "+-");
    const char mark = decimal_mark_of(number);
    const unsigned bit = !strpbrk(number, ".,") ? 0u : mark == '.' ? 1u : 2u;
    const size_t whole = strspn(number, digits);
    const bool might_group = whole >= 1 && whole <= 3 && *number != '0' && number[whole] == mark &&
                             strspn(number + whole + 1, digits) == 3 && !number[whole + 4];
    return might_group ? (sward_cell_marks){.doubtful = bit}
                       : (sward_cell_marks){
                             .certain = bit,
                             .grouping = strchr(number, mark == '.' ? ',' : '.') ? 3u - bit : 0u};
}

bool sward_cell_is_total(const char *text)
{
    const size_t length = strlen(text);
    return sward_find_word("total|totals|grand total|subtotal|sum", text,
                           length - (length > 0 && text[length - 1] == ':'));
}

// A spreadsheet that splits the file at other marks than commas finds more cells in a name.
static bool needs_guard(const char *name, const char *rest)
{
    const char *first = rest + strspn(rest, "' \"");
    return (rest == name || strchr(";\t\r\n", rest[-1])) &&
           ((*first && strchr("=+-@\t\r\n", *first)) ||
            (rest == name && sward_cell_is_missing(first)));
}

void sward_copy_cell_name(const char *text, char *name)
{
    for (const char *rest = text; *rest; ++rest) {
        if (*rest != '\'' || !needs_guard(text, rest)) {
            *name++ = *rest;
        }
    }
    *name = '\0';
}

// As "%.*g" for a size from 0.0001 that needs no exponent, and many times faster. Returns false for
// others, and for one so near halfway between two texts that a double's rounding could decide.
static bool spell_number(double value, int digits, char text[NUMBER_BYTES])
{
    static const double tens[] = {1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                  1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    if (digits < 1 || digits > 14) {
        return false;
    }
    const double size = fabs(value);
    int places = 0;
    while (places < digits + 3 && size * tens[places] < tens[digits - 1]) {
        ++places;
    }
    const double scaled = size * tens[places];
    if (size != 0.0 && !(scaled >= tens[digits - 1] && scaled < tens[digits] - 1.0)) {
        return false;
    }
    uint64_t whole = (uint64_t)scaled;
    const double rest = scaled - (double)whole;
    if (fabs(rest - 0.5) < 0.02) {
        return false;
    }
    for (whole += rest > 0.5; places > 0 && whole % 10 == 0; whole /= 10) {
        --places;
    }
    char reversed[NUMBER_BYTES];
    size_t length = 0;
    for (int place = -places; whole > 0 || place <= 0; ++place, whole /= 10) {
        reversed[length++] = (char)('0' + whole % 10);
        if (place == -1) {
            reversed[length++] = '.';
        }
    }
    if (value < 0.0) {
        *text++ = '-';
    }
    while (length > 0) {
        *text++ = reversed[--length];
    }
    *text = '\0';
    return true;
}

void sward_put_number(FILE *file, double value, int digits)
{
    char text[1 + NUMBER_BYTES] = ",";
    if (!spell_number(value, digits, text + 1)) {
        snprintf(text + 1, NUMBER_BYTES, "%.*g", digits, value);
        char *mark = strchr(text + 1, *localeconv()->decimal_point);
        if (mark) {
            *mark = '.';
        }
    }
    fputs(text, file);
}

void sward_put_name(FILE *file, const char *name)
{
    char text[2048] = "";
    size_t length = 0;
    for (const char *rest = name; *rest && length + 2 < sizeof text; ++rest) {
        if (needs_guard(name, rest)) {
            text[length++] = '\'';
        }
        text[length++] = *rest;
    }
    fputc(',', file);
    if (strpbrk(text, ",;\"\t\r\n ")) {
        csv_fwrite(file, text, strlen(text));
    } else {
        fputs(text, file);
    }
}
