// The text of a spreadsheet's cells, both ways, in any locale.
#ifndef SWARD_IO_LISTS_CELLS_H
#define SWARD_IO_LISTS_CELLS_H

#include <stdbool.h>
#include <stdio.h>

// Takes the spaces from both ends.
char *sward_trim_cell(char *text);

// Blank, or one of the ways to say that there is no value.
bool sward_cell_is_missing(const char *text);

// Takes a decimal point or comma. The other, a space or an apostrophe may group its digits.
bool sward_cell_number(const char *text, double *value);

// What a number shows of its file's decimal mark, as a bit for a point and the next for a comma.
typedef struct sward_cell_marks {
    unsigned certain;
    unsigned doubtful; // As in 2.250, where the mark might group digits.
} sward_cell_marks;

sward_cell_marks sward_cell_marks_of(const char *number);

// Whether it labels a row of sums.
bool sward_cell_is_total(const char *text);

// Without the apostrophe that keeps a name from being a formula.
const char *sward_cell_name(const char *text);

// Each writes a comma and then a cell.
void sward_put_number(FILE *file, double value, int digits);
void sward_put_name(FILE *file, const char *name);

#endif
