#include "io/lists/sheet.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/lists/cells.h"
#include "io/lists/text_file.h"
#include "io/places/projection.h"
#include "io/text.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_CELL_BYTES = 1 << 20,
    MAX_TEXT_BYTES = 1000,
};

// The best heading so far for a column.
typedef struct claim {
    size_t cell; // Counted from 1, or 0.
    int rank;
    sward_heading heading;
    bool is_repeated;
} claim;

typedef struct reader {
    const sward_sheet *sheet;
    bool takes_rows; // Otherwise it only looks for the header.
    char delimiter;
    claim claims[SWARD_MAX_SHEET_COLUMNS];
    size_t header_cells; // 0 until there is a header.
    uint32_t ever_found; // Columns that any row has named.
    size_t row, cell;    // Those that are done.
    bool row_has_text;
    bool row_is_total;
    bool after_return;
    uint32_t has_numbers;                   // A bit for each column.
    unsigned certain_marks, grouping_marks; // As in sward_cell_marks.
    char doubts[2][40]; // The first number whose point, and whose comma, might group digits.

    sward_row current;
    char texts[SWARD_MAX_SHEET_COLUMNS][MAX_TEXT_BYTES + 1];
    sward_error failure;
} reader;

// Of two that rank alike, such as dbh2008 and dbh2018, the later in order wins.
static void offer(reader *file, size_t column, const sward_heading *heading, int rank,
                  sward_unit unit)
{
    claim *best = &file->claims[column];
    const int order = !best->cell          ? 1
                      : rank != best->rank ? best->rank - rank
                                           : strcmp(heading->key, best->heading.key);
    best->is_repeated |= order == 0;
    if (order > 0) {
        *best = (claim){file->cell, rank, *heading, false};
        file->current.columns |= 1u << column;
        file->current.units[column] = unit;
    }
}

static void note_heading(reader *file, const char *text)
{
    const sward_sheet *sheet = file->sheet;
    const sward_heading heading = sward_read_heading(text);
    bool is_given = false;
    for (size_t i = 0; i < sheet->column_count; ++i) {
        if (sheet->headings[i] &&
            strcmp(sward_read_heading(sheet->headings[i]).key, heading.key) == 0) {
            offer(file, i, &heading, 1, heading.unit);
            is_given = true;
        }
    }
    for (size_t i = 0; !is_given && i < sheet->column_count; ++i) {
        sward_unit unit;
        const int rank = sward_rank_heading(&heading, &sheet->columns[i], &unit);
        if (rank && !sheet->headings[i] && !(sheet->ignored >> i & 1)) {
            offer(file, i, &heading, rank, unit);
        }
    }
}

static void check_marks(reader *file, const char *name, const char *number, double *value)
{
    const sward_cell_marks marks = sward_cell_marks_of(number);
    file->certain_marks |= marks.certain;
    file->grouping_marks |= marks.grouping;
    if (marks.doubtful & file->grouping_marks & ~file->certain_marks) {
        *value = round(*value * 1000.0);
        return;
    }
    for (size_t mark = 0; mark < 2; ++mark) {
        char *doubt = file->doubts[mark];
        if (marks.doubtful >> mark & 1 && !*doubt) {
            snprintf(doubt, sizeof file->doubts[mark], "%s \"%s\"", name, number);
        }

        // Commas between cells speak for decimal points.
        if (*doubt && (file->certain_marks >> !mark & 1 || (mark && file->delimiter == ','))) {
            sward_set_error(&file->failure, SWARD_ERROR_AMBIGUOUS,
                            "the %s in %s could group digits or begin a fraction: save the "
                            "numbers ungrouped, and all with decimal points",
                            mark ? "comma" : "point", doubt);
        }
    }
}

// A cell's own unit is the column's if it is the first, and is otherwise converted to that.
static bool read_number(reader *file, size_t index, const char *text, double *value)
{
    const sward_column *column = &file->sheet->columns[index];
    if (sward_cell_number(text, value)) {
        check_marks(file, column->name, text, value);
        return true;
    }
    if (column->quantity != SWARD_LENGTHS) {
        return column->quantity == SWARD_ANGLES && sward_cell_degrees(text, value);
    }
    char number[64];
    const sward_unit own = sward_cell_length(text, number);
    sward_unit *unit = &file->current.units[index];
    if (!own || !sward_cell_number(number, value)) {
        return false;
    }
    *unit = *unit || file->has_numbers >> index & 1 ? *unit : own;
    check_marks(file, column->name, number, value);
    *value *= sward_metres_in(own) / sward_metres_in(*unit);
    return *unit || own == SWARD_UNIT_METRES;
}

static void read_cell(reader *file, size_t index, const char *text)
{
    const sward_column *column = &file->sheet->columns[index];
    double value;
    if (column->quantity != SWARD_NAMES && read_number(file, index, text, &value)) {
        file->current.values[index] = value;
        file->has_numbers |= 1u << index;
    } else if (column->quantity != SWARD_NAMES && !(file->sheet->lenient >> index & 1)) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "%s is \"%.40s\", which is no number",
                        column->name, text);
    } else if (strlen(text) > MAX_TEXT_BYTES) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "its %s has more than %d bytes",
                        column->name, MAX_TEXT_BYTES);
    } else {
        sward_copy_cell_name(text, file->texts[index]);
        file->current.texts[index] = file->texts[index];
    }
}

static void take_cell(void *bytes, size_t size, void *user)
{
    reader *file = user;
    const char *text = size ? sward_trim_cell(bytes) : "";
    ++file->cell;
    if (file->failure.status != SWARD_OK || sward_cell_is_missing(text)) {
        return;
    }
    file->row_is_total |= !file->row_has_text && sward_cell_is_total(text);
    file->row_has_text = true;
    if (!file->header_cells) {
        note_heading(file, text);
    } else if (file->takes_rows && file->cell > file->header_cells) {
        sward_set_error(&file->failure, SWARD_ERROR_AMBIGUOUS,
                        "it has more cells than the header: put quotes round any that has '%c'",
                        file->delimiter);
    } else if (file->takes_rows && !file->row_is_total) {
        for (size_t column = 0; column < file->sheet->column_count; ++column) {
            if (file->claims[column].cell == file->cell) {
                read_cell(file, column, text);
            }
        }
    }
}

// The first heading that the user gave and that is not among these columns, or NULL.
static const char *absent_heading(const sward_sheet *sheet, uint32_t columns)
{
    for (size_t i = 0; i < sheet->column_count; ++i) {
        if (sheet->headings[i] && !(columns >> i & 1)) {
            return sheet->headings[i];
        }
    }
    return NULL;
}

static void try_as_header(reader *file)
{
    const sward_sheet *sheet = file->sheet;
    file->ever_found |= file->current.columns;
    if (!sheet->is_header(file->current.columns) || absent_heading(sheet, file->current.columns)) {
        memset(file->claims, 0, sizeof file->claims);
        file->current = (sward_row){0};
        return;
    }
    file->header_cells = file->cell;
    for (size_t i = 0; i < sheet->column_count; ++i) {
        if (file->claims[i].is_repeated) {
            sward_set_error(&file->failure, SWARD_ERROR_AMBIGUOUS, "two columns are named %s",
                            file->claims[i].heading.key);
        }
    }
}

static void take_row(int ending, void *user)
{
    reader *file = user;
    if (file->failure.status == SWARD_OK && !file->header_cells) {
        try_as_header(file);
    } else if (file->failure.status == SWARD_OK && file->takes_rows && file->row_has_text) {
        file->current.number = file->row + 1;
        file->sheet->take(&file->current, file->sheet->user, &file->failure);
    }

    // The line feed of a CRLF ends no row of its own.
    bool is_row = ending != '\n' || file->cell > 0 || !file->after_return;
    file->row += file->failure.status == SWARD_OK && is_row;
    file->after_return = ending == '\r';
    file->cell = 0;
    file->row_has_text = file->row_is_total = false;
    for (size_t column = 0; column < SWARD_MAX_SHEET_COLUMNS; ++column) {
        file->current.values[column] = NAN;
        file->current.texts[column] = NULL;
    }
}

// From the text's block on, or only that if it takes no rows.
static void parse(reader *file, sward_text_file *text)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)file->delimiter);
    csv_set_blk_size(&parser, SWARD_TEXT_BLOCK_BYTES);
    do {
        if (csv_parse(&parser, text->block, text->size, take_cell, take_row, file) != text->size ||
            csv_get_buffer_size(&parser) > MAX_CELL_BYTES) {
            sward_set_error(&file->failure, SWARD_ERROR_FILE,
                            "a cell has more than %d bytes, or a quote is never closed",
                            MAX_CELL_BYTES);
        }
    } while (file->takes_rows && file->failure.status == SWARD_OK &&
             sward_next_block(text, &file->failure) && text->size > 0);
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_cell, take_row, file) != 0 && file->failure.status == SWARD_OK) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "a quote is never closed");
    }
    csv_free(&parser);
}

// The header must be in the first block.
static bool read_text(sward_text_file *text, const sward_sheet *sheet, reader *file,
                      sward_error *error)
{
    uint32_t ever_found = 0;
    for (const char *delimiter = ",;\t|"; *delimiter; ++delimiter) {
        *file = (reader){sheet, .delimiter = *delimiter};
        parse(file, text);
        ever_found |= file->ever_found;
        if (!file->header_cells) {
            continue;
        }
        *file = (reader){sheet, true, .delimiter = *delimiter};
        parse(file, text);
        if (file->failure.status != SWARD_OK) {
            sward_prefix_error(&file->failure, "row %zu", file->row + 1);
        }
        return sward_report_failure(&file->failure, error);
    }
    if (memchr(text->block, 0, text->size)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "it is not text: save it as CSV UTF-8");
    }
    const char *absent = absent_heading(sheet, ever_found);
    return absent ? SWARD_FAIL(error, SWARD_ERROR_FILE, "no column is named \"%.60s\"", absent)
                  : SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS, "no row names the columns %s",
                               sheet->header);
}

bool sward_read_sheet(const char *path, const sward_sheet *sheet, sward_error *error)
{
    enum {
        MAX_TITLE_ROWS = 1000
    };
    reader *file = sward_allocate(&(sward_allocator){0}, sizeof *file, error);
    sward_text_file *text =
        file ? sward_open_text(path, (uint64_t)sheet->max_rows + MAX_TITLE_ROWS, error) : NULL;
    const bool read = text && read_text(text, sheet, file, error);
    sward_close_text(text);
    free(file);
    if (!read) {
        sward_prefix_error(error, "%s", path);
    }
    return read;
}
