// Named columns of numbers from a CSV file, as spreadsheets save it.
#ifndef SWARD_IO_LISTS_SHEET_H
#define SWARD_IO_LISTS_SHEET_H

#include <sward/base.h>

#define SWARD_MAX_SHEET_COLUMNS 16

typedef struct sward_column {
    const char *name;
    const char *unit; // That a heading may add in brackets; NULL for a column of names.
} sward_column;

typedef struct sward_row {
    size_t number;                          // As a spreadsheet shows it.
    uint32_t columns;                       // A bit for each that the file has.
    double values[SWARD_MAX_SHEET_COLUMNS]; // NaN where missing.
} sward_row;

// The functions fail by setting `failure`.
typedef struct sward_sheet {
    const sward_column *columns;
    size_t column_count;
    bool (*is_header)(uint32_t columns);
    const char *header; // What it must name, for the message.
    double (*number_of_name)(const char *name, void *user, sward_error *failure);
    void (*take)(const sward_row *row, void *user, sward_error *failure);
    void *user;
} sward_sheet;

// An error names the file and the row.
bool sward_read_sheet(const char *path, const sward_sheet *sheet, sward_error *error);

#endif
