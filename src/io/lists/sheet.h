// Named columns of numbers from a CSV file, as spreadsheets save it.
#ifndef SWARD_IO_LISTS_SHEET_H
#define SWARD_IO_LISTS_SHEET_H

#include "io/lists/headings.h"

#define SWARD_MAX_SHEET_COLUMNS 24

typedef struct sward_row {
    size_t number;                              // As a spreadsheet shows it.
    uint32_t columns;                           // A bit for each that the file has.
    sward_unit units[SWARD_MAX_SHEET_COLUMNS];  // That the headings give, or the first cells.
    double values[SWARD_MAX_SHEET_COLUMNS];     // NaN where missing, and for names.
    const char *texts[SWARD_MAX_SHEET_COLUMNS]; // Names, and what is no number. Otherwise NULL.
} sward_row;

typedef struct sward_sheet {
    const sward_column *columns;
    size_t column_count;
    const char *headings[SWARD_MAX_SHEET_COLUMNS]; // That the user has given, or NULL.

    // A bit for each column that is not looked for, and for each where text is no failure.
    uint32_t ignored, lenient;
    bool (*is_header)(uint32_t columns);
    const char *header; // What it must name, for the message.
    uint32_t max_rows;
    void (*take)(const sward_row *row, void *user, sward_error *failure); // Fails by setting that.
    void *user;
} sward_sheet;

// An error names the file and the row.
bool sward_read_sheet(const char *path, const sward_sheet *sheet, sward_error *error);

#endif
