// The columns of a CSV plant list. docs/files.md describes them.
#include "io/lists/survey.h"

#include "base/error.h"
#include "base/memory.h"
#include "groves/record.h"
#include "io/lists/sheet.h"
#include "io/places/projection.h"
#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>

enum column {
    X,
    Y,
    Z,
    EASTING,
    NORTHING,
    LONGITUDE,
    LATITUDE,
    PLOT_X,
    PLOT_Y,
    HEIGHT,
    DIAMETER,
    SCALE,
    SCALE_X,
    SCALE_Z,
    YAW,
    UP_X,
    UP_Y,
    UP_Z,
    RED,
    GREEN,
    BLUE,
    SPECIES,
    GENUS,
    COLUMNS
};

enum {
    PLACES = (1 << HEIGHT) - 1,
    SIZES = (1 << YAW) - 1 - PLACES,
};

#define AXIS(a) "pos" a "|" a "pos|position" a "|location" a "|point" a "|coord" a "|" a "coord*"
#define GRID(a, e) "utm*" a "|" a "utm*|utm*" e "|" e "utm*|nad*" a "|etrs*" a "|" a "proj*"

static const sward_column columns[COLUMNS] = {
    {"x", SWARD_LENGTHS, AXIS("x")},
    {"y", SWARD_LENGTHS, AXIS("y")},
    {"z", SWARD_LENGTHS, AXIS("z")},
    {"easting", SWARD_LENGTHS, "east|easting*|*easting|" GRID("x", "e") "|utm*east"},
    {"northing", SWARD_LENGTHS, "north|northing*|*northing|" GRID("y", "n") "|utm*north"},
    {"longitude", SWARD_ANGLES, "lon|long|lng|decimallongitude|longitude*|*longitude|lonwgs84"},
    {"latitude", SWARD_ANGLES, "lat|decimallatitude|latitude*|*latitude|latwgs84"},
    {"plot_x", SWARD_LENGTHS, "gx|px|xplot"},
    {"plot_y", SWARD_LENGTHS, "gy|py|yplot"},
    {"height", SWARD_LENGTHS, "treeheight|totalheight|height#|ht|hgt|h"},
    {"diameter", SWARD_LENGTHS, "dbh|dbh#|trunkdiameter|stemdiameter|treedbh|diam|dia|dbh1"},
    {"scale", SWARD_FACTORS, NULL},
    {"scale_x", SWARD_FACTORS, NULL},
    {"scale_z", SWARD_FACTORS, NULL},
    {"yaw", SWARD_ANGLES, NULL},
    {"up_x", SWARD_FACTORS, NULL},
    {"up_y", SWARD_FACTORS, NULL},
    {"up_z", SWARD_FACTORS, NULL},
    {"red", SWARD_FACTORS, NULL},
    {"green", SWARD_FACTORS, NULL},
    {"blue", SWARD_FACTORS, NULL},
    {"species", SWARD_NAMES,
     "speciesname|scientificname|latinname|botanicalname|speciescode|spcode|sp|spp|taxon|"
     "treespecies|commonname|model"},
    {"genus", SWARD_NAMES, "genusname"},
};

static const enum column pairs[SWARD_PAIRS][2] = {
    {X, Z}, {X, Y}, {EASTING, NORTHING}, {LONGITUDE, LATITUDE}, {PLOT_X, PLOT_Y}};

static bool has_pair(uint32_t found, size_t pair)
{
    return found >> pairs[pair][0] & found >> pairs[pair][1] & 1;
}

static bool is_header(uint32_t found)
{
    bool any = false;
    for (size_t pair = 0; pair < SWARD_PAIRS; ++pair) {
        any |= has_pair(found, pair);
    }
    return any;
}

static void take_header(sward_survey *survey, const sward_row *row)
{
    survey->stride = 1;
    for (size_t pair = 0; pair < SWARD_PAIRS; ++pair) {
        survey->offsets[pair] = has_pair(row->columns, pair) ? survey->stride : 0;
        survey->stride += has_pair(row->columns, pair) ? 2 : 0;
    }
    survey->has_sizes = row->columns & (1u << HEIGHT | 1u << DIAMETER);
}

static void take_units(sward_survey *survey, const sward_row *row)
{
    const sward_list_options *options = survey->options;
    for (size_t pair = 0; pair < SWARD_PAIRS; ++pair) {
        survey->units[pair] = row->units[pairs[pair][0]];
    }
    survey->height_unit = options->height_unit ? options->height_unit : row->units[HEIGHT];
    survey->diameter_unit = options->diameter_unit ? options->diameter_unit : row->units[DIAMETER];
}

static float value_or(const sward_row *row, size_t column, float otherwise)
{
    return isnan(row->values[column]) ? otherwise
                                      : (float)fmin(fmax(row->values[column], -1e30), 1e30);
}

// It is not yet placed, and its height is in the file's unit.
static sward_tree tree_of_row(const sward_row *row)
{
    const double *values = row->values;
    sward_tree tree = sward_default_tree();
    tree.id.number = row->number;
    tree.yaw = value_or(row, YAW, 0.0f) * (SWARD_TAU / 360.0f);
    tree.scale[1] = value_or(row, SCALE, 1.0f);
    tree.scale[0] = value_or(row, SCALE_X, tree.scale[1]);
    tree.scale[2] = value_or(row, SCALE_Z, tree.scale[1]);
    for (size_t i = 0; i < 3; ++i) {
        tree.up[i] = value_or(row, UP_X + i, tree.up[i]);
        tree.tint[i] = value_or(row, RED + i, 1.0f);
    }
    tree.height = isnan(values[SCALE]) ? fmaxf(value_or(row, HEIGHT, 0.0f), 0.0f) : 0.0f;
    tree.vary = (isnan(values[YAW]) ? SWARD_VARY_YAW : 0u) |
                (isnan(values[SCALE]) ? SWARD_VARY_SCALE : 0u) |
                (isnan(values[RED]) ? SWARD_VARY_TINT : 0u);
    return tree;
}

// A column of species beside one of genera has only the second half of each name.
static bool name_tree(sward_owned_list *owner, const sward_row *row, sward_tree *tree,
                      sward_error *failure)
{
    const char *species = row->texts[SPECIES];
    const char *genus = row->texts[GENUS];
    const char *name = species ? species : genus;
    char whole[1001];
    if (species && genus && !sward_text_after(species, genus)) {
        snprintf(whole, sizeof whole, "%s %s", genus, species);
        name = whole;
    }
    return !name || (tree->species.number = sward_number_of_name(owner, name, failure));
}

static bool has_place(sward_owned_list *owner, const sward_row *row)
{
    char cause[100] = "it has no place";
    for (size_t pair = 0; pair < SWARD_PAIRS; ++pair) {
        // Beside a column of Z, Y may be a height.
        const bool is_doubtful = pair == SWARD_X_AND_Y && row->texts[Z];
        if (!is_doubtful && !isnan(row->values[pairs[pair][0]] + row->values[pairs[pair][1]])) {
            return true;
        }
    }
    for (size_t column = HEIGHT; column-- > 0;) {
        if (row->texts[column]) {
            snprintf(cause, sizeof cause, "%s is \"%.40s\", which is no number",
                     columns[column].name, row->texts[column]);
        }
    }
    sward_skip_row(owner, row->number, cause);
    return false;
}

static void add_row(const sward_row *row, void *user, sward_error *failure)
{
    sward_survey *survey = user;
    sward_owned_list *owner = survey->owner;
    if (!survey->stride) {
        take_header(survey, row);
    }
    take_units(survey, row);
    sward_tree tree = tree_of_row(row);
    if (!has_place(owner, row) || !sward_check_tree(&tree, failure) ||
        !name_tree(owner, row, &tree, failure) || !sward_add_to_list(owner, &tree, failure)) {
        return;
    }
    double *cells = sward_grow(&(sward_allocator){0}, survey->cells, survey->stride * sizeof *cells,
                               &survey->capacity, owner->list.count, failure);
    if (!cells) {
        return;
    }
    survey->cells = cells;
    cells += (size_t)(owner->list.count - 1) * survey->stride;
    cells[0] = tree.vary & SWARD_VARY_SCALE ? row->values[DIAMETER] : NAN;
    for (size_t i = 0; i < 2 * (size_t)SWARD_PAIRS; ++i) {
        if (survey->offsets[i / 2]) {
            cells[survey->offsets[i / 2] + i % 2] = row->values[pairs[i / 2][i % 2]];
        }
    }
}

// Once the user has named a place, a size or the species, no other column competes with it.
static bool take_options(const sward_list_options *options, sward_sheet *sheet, sward_error *error)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < options->column_count; ++i) {
        const sward_name_pair *pair = &options->columns[i];
        size_t column = 0;
        while (column < COLUMNS && !sward_is_same_text(pair->name, columns[column].name)) {
            ++column;
        }
        if (column == COLUMNS) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "a list has no use for a column of \"%.40s\"; it takes x, y, z, "
                              "longitude, latitude, species, genus, height, diameter, scale, yaw "
                              "and others",
                              pair->name);
        }
        sheet->headings[column] = pair->value;
        named |= 1u << column;
    }
    const bool has_ground_y = named >> Y & 1 && !(named >> Z & 1);
    sheet->ignored = (named & PLACES ? PLACES : 0u) | (named & SIZES ? SIZES : 0u) |
                     (named >> SPECIES & 1) << GENUS | (named >> GENUS & 1) << SPECIES;
    for (size_t pair = 0; pair < SWARD_PAIRS; ++pair) {
        const uint32_t both = 1u << pairs[pair][0] | 1u << pairs[pair][1];
        if (named & both && !is_header(named) && !(has_ground_y && pair == SWARD_X_AND_Z)) {
            sheet->ignored &= ~both;
        }
    }
    const sward_range_check checks[] = {
        {"the unit of heights", options->height_unit, 0, SWARD_UNIT_INCHES},
        {"the unit of diameters", options->diameter_unit, 0, SWARD_UNIT_INCHES},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static void drop_unplaced(sward_owned_list *owner)
{
    sward_tree *trees = (sward_tree *)owner->list.trees;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < owner->list.count; ++i) {
        sward_error cause;
        if (isnan(trees[i].position[0] + trees[i].position[2])) {
            sward_skip_row(owner, trees[i].id.number, "it has no place");
        } else if (!sward_check_tree(&trees[i], &cause)) {
            sward_skip_row(owner, trees[i].id.number, cause.message);
        } else {
            trees[kept++] = trees[i];
        }
    }
    owner->list.count = kept;
}

bool sward_read_survey(sward_owned_list *owner, const sward_list_options *options,
                       const sward_scene_ground *ground, sward_error *error)
{
    sward_survey survey = {.owner = owner, .options = options};
    sward_sheet sheet = {
        .columns = columns,
        .column_count = COLUMNS,
        .lenient = PLACES | 1u << HEIGHT | 1u << DIAMETER,
        .is_header = is_header,
        .header = "x and z, x and y, easting and northing, or longitude and latitude: give "
                  "\"columns\"",
        .max_rows = SWARD_MAX_LIST_ROWS,
        .take = add_row,
        .user = &survey,
    };
    bool read =
        take_options(options, &sheet, error) && sward_read_sheet(owner->path, &sheet, error);
    if (read && owner->list.count > 0) {
        read = sward_place_survey(&survey, ground, error) && sward_size_survey(&survey, error);
        if (!read) {
            sward_prefix_error(error, "%s", owner->path);
        }
        drop_unplaced(owner);
    }
    free(survey.cells);
    return read;
}
