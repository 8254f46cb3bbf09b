#include "io/lists/sheet.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/lists/cells.h"
#include "io/system.h"
#include "io/text.h"

#include <csv.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 65536, // The header must be in the first block.
    MAX_CELL_BYTES = 1 << 20,
};

typedef struct reader {
    const sward_sheet *sheet;
    bool takes_rows;                        // Otherwise it only looks for the header.
    size_t places[SWARD_MAX_SHEET_COLUMNS]; // Each column's cell, counted from 1, or 0.
    bool has_header;
    const char *repeated; // A name that this row has twice.
    char delimiter;
    size_t row, cell; // Those that are done.
    bool row_has_text;
    bool row_is_total;
    bool after_return;
    unsigned certain_marks; // As in sward_cell_marks.
    char doubts[2][24];     // The first number whose point, and whose comma, might group digits.

    sward_row current;
    sward_error failure;
} reader;

static void note_heading(reader *file, const char *text)
{
    for (size_t i = 0; i < file->sheet->column_count; ++i) {
        const sward_column *column = &file->sheet->columns[i];
        const char *rest = sward_text_after(text, column->name);
        char unit[16];
        snprintf(unit, sizeof unit, " (%s)", column->unit ? column->unit : "");
        if (rest && (!*rest || strcmp(rest, unit) == 0)) {
            file->repeated = file->places[i] ? column->name : file->repeated;
            file->places[i] = file->cell;
            file->current.columns |= 1u << i;
        }
    }
}

static void read_number(reader *file, size_t column, const char *text)
{
    if (!sward_cell_number(text, &file->current.values[column])) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "%s is \"%.40s\", which is no number",
                        file->sheet->columns[column].name, text);
        return;
    }
    const sward_cell_marks marks = sward_cell_marks_of(text);
    file->certain_marks |= marks.certain;
    for (size_t mark = 0; mark < 2; ++mark) {
        char *doubt = file->doubts[mark];
        if (marks.doubtful >> mark & 1 && !*doubt) {
            snprintf(doubt, sizeof file->doubts[mark], "%s \"%s\"",
                     file->sheet->columns[column].name, text);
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

static void take_cell(void *bytes, size_t size, void *user)
{
    reader *file = user;
    const char *text = size ? bytes : "";
    ++file->cell;
    if (file->failure.status != SWARD_OK || sward_cell_is_missing(text)) {
        return;
    }
    file->row_is_total |= !file->row_has_text && sward_cell_is_total(text);
    file->row_has_text = true;

    if (!file->has_header) {
        note_heading(file, text);
        return;
    }
    const sward_sheet *sheet = file->sheet;
    for (size_t column = 0; file->takes_rows && !file->row_is_total && column < sheet->column_count;
         ++column) {
        if (file->places[column] == file->cell && !sheet->columns[column].unit) {
            file->current.values[column] =
                sheet->number_of_name(sward_cell_name(text), sheet->user, &file->failure);
        } else if (file->places[column] == file->cell) {
            read_number(file, column, text);
        }
    }
}

static void take_row(int ending, void *user)
{
    reader *file = user;
    if (file->failure.status == SWARD_OK && !file->has_header) {
        file->has_header = file->sheet->is_header(file->current.columns);
        if (!file->has_header) {
            memset(file->places, 0, sizeof file->places);
            file->current.columns = 0;
        } else if (file->repeated) {
            sward_set_error(&file->failure, SWARD_ERROR_AMBIGUOUS, "two columns are named %s",
                            file->repeated);
        }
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
    file->repeated = NULL;
    for (size_t column = 0; column < SWARD_MAX_SHEET_COLUMNS; ++column) {
        file->current.values[column] = NAN;
    }
}

// `block` has the file's first `size` bytes. With no stream, that is all that is read.
static void parse(reader *file, char *block, size_t size, FILE *stream)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)file->delimiter);
    csv_set_blk_size(&parser, BLOCK_BYTES);
    size_t mark = size >= 3 && memcmp(block, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; size > 0 && file->failure.status == SWARD_OK;
         size = stream ? fread(block, 1, BLOCK_BYTES, stream) : 0, mark = 0) {
        if (csv_parse(&parser, block + mark, size - mark, take_cell, take_row, file) !=
                size - mark ||
            csv_get_buffer_size(&parser) > MAX_CELL_BYTES) {
            sward_set_error(&file->failure, SWARD_ERROR_FILE,
                            "a cell has more than %d bytes, or a quote is never closed",
                            MAX_CELL_BYTES);
        }
    }
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_cell, take_row, file) != 0 && file->failure.status == SWARD_OK) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "a quote is never closed");
    }
    csv_free(&parser);
}

static bool read_stream(FILE *stream, const sward_sheet *sheet, char *block, sward_error *error)
{
    size_t size = fread(block, 1, BLOCK_BYTES, stream);
    for (const char *delimiter = ",;\t"; *delimiter; ++delimiter) {
        reader file = {sheet, .delimiter = *delimiter};
        parse(&file, block, size, NULL);
        if (!file.has_header) {
            continue;
        }
        file = (reader){sheet, true, .delimiter = *delimiter};
        parse(&file, block, size, stream);
        if (file.failure.status != SWARD_OK) {
            sward_prefix_error(&file.failure, "row %zu", file.row + 1);
        }
        return sward_report_failure(&file.failure, error) &&
               (!ferror(stream) || SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", strerror(errno)));
    }
    if (size == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s",
                          ferror(stream) ? strerror(errno) : "the file is empty");
    }
    if (memchr(block, 0, size)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "it is not UTF-8 text: save it as CSV UTF-8");
    }
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "no row names the columns %s", sheet->header);
}

bool sward_read_sheet(const char *path, const sward_sheet *sheet, sward_error *error)
{
    FILE *stream = sward_open_file(path, SWARD_READ);
    bool read = stream || SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", strerror(errno));
    char *block = read ? sward_allocate(&(sward_allocator){0}, BLOCK_BYTES, error) : NULL;
    read = block && read_stream(stream, sheet, block, error);
    free(block);
    if (stream) {
        fclose(stream);
    }
    if (!read) {
        sward_prefix_error(error, "%s", path);
    }
    return read;
}
