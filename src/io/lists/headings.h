// Telling a column by its heading, whatever its case, punctuation and unit.
#ifndef SWARD_IO_LISTS_HEADINGS_H
#define SWARD_IO_LISTS_HEADINGS_H

#include <sward/places.h>

typedef enum sward_quantity {
    SWARD_NAMES,
    SWARD_FACTORS,
    SWARD_LENGTHS,
    SWARD_ANGLES,
    SWARD_TIMES,
} sward_quantity;

typedef struct sward_column {
    const char *name;
    sward_quantity quantity;

    // Other headings, the best first, with bars between: letters in lower case, digits, * for
    // anything and # for a year.
    const char *aliases;
} sward_column;

typedef struct sward_heading {
    char key[64];    // Its letters, in lower case, and its digits.
    sward_unit unit; // That its last word names.
} sward_heading;

sward_heading sward_read_heading(const char *text);

// 0 if it is not the column's. Otherwise 1 for the column's name, and more for each later alias.
// Gives any unit of length that follows that.
int sward_rank_heading(const sward_heading *heading, const sward_column *column, sward_unit *unit);

// As a heading or a cell may spell it.
sward_unit sward_unit_named(const char *text, size_t length);

#endif
