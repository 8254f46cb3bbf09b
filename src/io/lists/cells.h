// The text of a spreadsheet's cells, both ways, in any locale.
#ifndef SWARD_IO_LISTS_CELLS_H
#define SWARD_IO_LISTS_CELLS_H

#include <stdio.h>
#include <sward/places.h>

// Takes the spaces from both ends.
char *sward_trim_cell(char *text);

// Blank, or one of the ways to say that there is no value.
bool sward_cell_is_missing(const char *text);

// Takes a decimal point or comma. The other, a space or an apostrophe may group its digits.
bool sward_cell_number(const char *text, double *value);

// A number and then a unit of length, as in 12.5 m. `number` receives the first as text.
sward_unit sward_cell_length(const char *text, char number[64]);

// Degrees with a sign for them, minutes, seconds or a hemisphere, as in 49d15'10"N.
bool sward_cell_degrees(const char *text, double *value);

// What a number shows of its file's decimal mark, as a bit for a point and the next for a comma.
typedef struct sward_cell_marks {
    unsigned certain;
    unsigned grouping; // As the comma does in 1,234.5.
    unsigned doubtful; // As in 2.250, where the mark might group digits.
} sward_cell_marks;

sward_cell_marks sward_cell_marks_of(const char *number);

// Whether it labels a row of sums.
bool sward_cell_is_total(const char *text);

// Without the apostrophes that keep a name from being a formula, or missing.
void sward_copy_cell_name(const char *text, char *name);

// Each writes a comma and then a cell.
void sward_put_number(FILE *file, double value, int digits);
void sward_put_name(FILE *file, const char *name);

#endif
