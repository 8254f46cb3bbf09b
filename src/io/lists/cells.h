// The text of a spreadsheet's cells, both ways, in any locale.
#ifndef SWARD_IO_LISTS_CELLS_H
#define SWARD_IO_LISTS_CELLS_H

#include <stdbool.h>
#include <stdio.h>

// Blank, or one of the ways to say that there is no value.
bool sward_cell_is_missing(const char *text);

// Takes a decimal point or comma. Where a number has both, the first groups its digits.
bool sward_cell_number(const char *text, double *value);

// Without the apostrophe that keeps a name from being a formula.
const char *sward_cell_name(const char *text);

// Each writes a comma and then a cell.
void sward_put_number(FILE *file, double value, int digits);
void sward_put_name(FILE *file, const char *name);

#endif
