#include <sward/plant_list.h>

#include "base/error.h"
#include "base/memory.h"
#include "groves/record.h"
#include "io/lists/cells.h"
#include "io/system.h"
#include "io/text.h"

#include <csv.h>

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum column {
    X,
    Y,
    Z,
    HEIGHT,
    YAW,
    SCALE,
    SCALE_X,
    SCALE_Z,
    UP_X,
    UP_Y,
    UP_Z,
    RED,
    GREEN,
    BLUE,
    SPECIES,
    COLUMNS
};

static const char *const column_names[COLUMNS] = {
    "x",    "y",    "z",    "height", "yaw",   "scale", "scale_x", "scale_z",
    "up_x", "up_y", "up_z", "red",    "green", "blue",  "species"};

enum {
    BLOCK_BYTES = 65536, // The header must be in the first block.
    MAX_CELL_BYTES = 1 << 20,
    MAX_NAME_BYTES = 1000,
};

static const sward_allocator heap = {0};

typedef struct owned_list {
    sward_plant_list list;
    uint32_t capacity, name_capacity;
    json_t *numbers; // Of the names, which are its keys.
} owned_list;

typedef struct reader {
    owned_list *owner;      // NULL while only looking for the header.
    size_t places[COLUMNS]; // Each column's cell, counted from 1, or 0.
    bool has_header;
    const char *repeated; // A name that this row has twice.
    char delimiter;
    size_t row, cell; // Those that are done.
    bool row_has_text;
    bool row_is_total;
    bool after_return;
    unsigned certain_marks; // As in sward_cell_marks.
    char doubts[2][24];     // The first number whose point, and whose comma, might group digits.

    double values[COLUMNS]; // NaN where missing.
    sward_error failure;
} reader;

static void note_heading(reader *file, const char *text)
{
    for (size_t column = 0; column < COLUMNS; ++column) {
        const char *unit = sward_text_after(text, column_names[column]);
        if (unit && (!*unit || strcmp(unit, column == YAW ? " (deg)" : " (m)") == 0)) {
            file->repeated = file->places[column] ? column_names[column] : file->repeated;
            file->places[column] = file->cell;
        }
    }
}

static void read_name(reader *file, const char *name)
{
    owned_list *owner = file->owner;
    json_t *number = json_object_get(owner->numbers, name);
    if (!number) {
        const char **names =
            sward_grow(&heap, (void *)owner->list.names, sizeof *names, &owner->name_capacity,
                       owner->list.name_count + 1, &file->failure);
        if (!names) {
            return;
        }
        owner->list.names = names;
        number = json_integer(owner->list.name_count + 1);
        if (json_object_set_new(owner->numbers, name, number) != 0 ||
            strlen(name) > MAX_NAME_BYTES) {
            sward_set_error(
                &file->failure, SWARD_ERROR_FILE,
                "a species must be UTF-8, of at most %d bytes: save the file as CSV UTF-8",
                MAX_NAME_BYTES);
            return;
        }
        names[owner->list.name_count++] =
            json_object_iter_key(json_object_iter_at(owner->numbers, name));
    }
    file->values[SPECIES] = (double)json_integer_value(number);
}

static void read_number(reader *file, size_t column, const char *text)
{
    if (!sward_cell_number(text, &file->values[column])) {
        sward_set_error(&file->failure, SWARD_ERROR_FILE, "%s is \"%.40s\", which is no number",
                        column_names[column], text);
        return;
    }
    const sward_cell_marks marks = sward_cell_marks_of(text);
    file->certain_marks |= marks.certain;
    for (size_t mark = 0; mark < 2; ++mark) {
        char *doubt = file->doubts[mark];
        if (marks.doubtful >> mark & 1 && !*doubt) {
            snprintf(doubt, sizeof file->doubts[mark], "%s \"%s\"", column_names[column], text);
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
    for (size_t column = 0; file->owner && !file->row_is_total && column < COLUMNS; ++column) {
        if (file->places[column] == file->cell && column == SPECIES) {
            read_name(file, sward_cell_name(text));
        } else if (file->places[column] == file->cell) {
            read_number(file, column, text);
        }
    }
}

static float value_or(const reader *file, size_t column, float otherwise)
{
    return isnan(file->values[column]) ? otherwise : (float)file->values[column];
}

// With no Z column, the list is a map, and its Y runs along the ground.
static sward_tree tree_of_row(const reader *file)
{
    const double *values = file->values;
    sward_tree tree = sward_default_tree();
    tree.on_ground = !file->places[Z] || isnan(values[Y]);
    tree.position[0] = values[X];
    tree.position[1] = tree.on_ground ? 0.0 : values[Y];
    tree.position[2] = values[file->places[Z] ? Z : Y];
    tree.yaw = value_or(file, YAW, 0.0f) * (SWARD_TAU / 360.0f);
    tree.scale[1] = value_or(file, SCALE, 1.0f);
    tree.scale[0] = value_or(file, SCALE_X, tree.scale[1]);
    tree.scale[2] = value_or(file, SCALE_Z, tree.scale[1]);
    for (size_t i = 0; i < 3; ++i) {
        tree.up[i] = value_or(file, UP_X + i, tree.up[i]);
        tree.tint[i] = value_or(file, RED + i, 1.0f);
    }
    tree.height = isnan(values[SCALE]) ? fmaxf(value_or(file, HEIGHT, 0.0f), 0.0f) : 0.0f;
    tree.species.number = isnan(values[SPECIES]) ? 0 : (uint32_t)values[SPECIES];
    tree.vary = (isnan(values[YAW]) ? SWARD_VARY_YAW : 0u) |
                (isnan(values[SCALE]) && tree.height == 0.0f ? SWARD_VARY_SCALE : 0u) |
                (isnan(values[RED]) ? SWARD_VARY_TINT : 0u);
    return tree;
}

static void add_row(reader *file)
{
    sward_plant_list *list = &file->owner->list;
    const sward_tree tree = tree_of_row(file);
    if (isnan(tree.position[0]) || isnan(tree.position[2])) {
        ++list->skipped;
        return;
    }
    sward_tree *trees =
        sward_check_tree(&tree, &file->failure) &&
                sward_check_ranges(&(sward_range_check){"the number of rows", list->count + 1, 0,
                                                        SWARD_MAX_LIST_ROWS},
                                   1, &file->failure)
            ? sward_grow(&heap, (void *)list->trees, sizeof tree, &file->owner->capacity,
                         list->count + 1, &file->failure)
            : NULL;
    if (trees) {
        trees[list->count++] = tree;
        list->trees = trees;
    }
}

static void take_row(int ending, void *user)
{
    reader *file = user;
    if (file->failure.status == SWARD_OK && !file->has_header) {
        file->has_header = file->places[X] && (file->places[Y] || file->places[Z]);
        if (!file->has_header) {
            memset(file->places, 0, sizeof file->places);
        } else if (file->repeated) {
            sward_set_error(&file->failure, SWARD_ERROR_AMBIGUOUS, "two columns are named %s",
                            file->repeated);
        }
    } else if (file->failure.status == SWARD_OK && file->owner && file->row_has_text) {
        add_row(file);
    }

    // The line feed of a CRLF ends no row of its own.
    bool is_row = ending != '\n' || file->cell > 0 || !file->after_return;
    file->row += file->failure.status == SWARD_OK && is_row;
    file->after_return = ending == '\r';
    file->cell = 0;
    file->row_has_text = file->row_is_total = false;
    file->repeated = NULL;
    for (size_t column = 0; column < COLUMNS; ++column) {
        file->values[column] = NAN;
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

static bool read_stream(FILE *stream, owned_list *owner, char *block, sward_error *error)
{
    size_t size = fread(block, 1, BLOCK_BYTES, stream);
    for (const char *delimiter = ",;\t"; *delimiter; ++delimiter) {
        reader file = {.delimiter = *delimiter};
        parse(&file, block, size, NULL);
        if (!file.has_header) {
            continue;
        }
        file = (reader){owner, .delimiter = *delimiter};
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
    return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s",
                      memchr(block, 0, size) ? "it is not UTF-8 text: save it as CSV UTF-8"
                                             : "no row names the columns x and z, or x and y");
}

sward_plant_list *sward_plant_list_read(const char *path, sward_error *error)
{
    FILE *stream = sward_open_file(path, SWARD_READ);
    bool read = stream || SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", strerror(errno));
    owned_list *owner = read ? sward_allocate(&heap, sizeof *owner, error) : NULL;
    char *block = owner ? sward_allocate(&heap, BLOCK_BYTES, error) : NULL;
    if (block) {
        owner->numbers = json_object();
    }
    read = block && read_stream(stream, owner, block, error);
    free(block);
    if (stream) {
        fclose(stream);
    }
    if (!read) {
        sward_prefix_error(error, "%s", path);
        sward_plant_list_destroy((sward_plant_list *)owner);
        return NULL;
    }
    return &owner->list;
}

void sward_plant_list_destroy(sward_plant_list *list)
{
    if (list) {
        json_decref(((owned_list *)list)->numbers);
        free((void *)list->trees);
        free((void *)list->names);
        free(list);
    }
}
