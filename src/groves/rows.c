// Rows of trees inside a polygon.
#include "groves/forest.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

// Each row is tested against each side.
static const double max_tests = 2e8;

typedef struct orchard {
    const sward_rows_desc *desc;
    uint32_t key;
    double way[2];        // Along the rows.
    double (*corners)[2]; // In rows across, and in spacings along, from the first.
    double *crossings;    // Where the current row enters and leaves, in order.
    uint32_t crossing_count;
    uint32_t next_crossing;
    int64_t row, last_row;
    int64_t next, end; // Places in the row's current stretch.
    sward_tree tree;
} orchard;

sward_rows_desc sward_default_rows_desc(void)
{
    return (sward_rows_desc){.row_spacing = 6.0f, .spacing = 4.0f};
}

static bool check_rows(const sward_rows_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the rows' number of points", desc->point_count, 3, SWARD_MAX_SHAPE_POINTS},
        {"the rows' bearing", desc->bearing, -1e6, 1e6},
        {"the rows' row_spacing", desc->row_spacing, 0.01, 10000},
        {"the rows' spacing", desc->spacing, 0.01, 10000},
        {"the rows' jitter", desc->jitter, 0, 100},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_place("a corner of the rows", desc->points, 2 * (size_t)desc->point_count,
                             error);
}

// A corner that is meant to lie on a row or a tree must not miss it by a rounding.
static double snapped(double place)
{
    return fabs(place - round(place)) < 1e-4 ? round(place) : place;
}

// Returns the first row.
static int64_t measure_corners(orchard *rows)
{
    const sward_rows_desc *desc = rows->desc;
    double low = 0.0;
    double high = 0.0;
    for (size_t i = 0; i < desc->point_count; ++i) {
        const double x = desc->points[2 * i] - desc->points[0];
        const double z = desc->points[2 * i + 1] - desc->points[1];
        rows->corners[i][0] = snapped((x * rows->way[1] - z * rows->way[0]) / desc->row_spacing);
        rows->corners[i][1] = (x * rows->way[0] + z * rows->way[1]) / desc->spacing;
        low = fmin(low, rows->corners[i][0]);
        high = fmax(high, rows->corners[i][0]);
    }
    rows->last_row = (int64_t)high;
    return (int64_t)low;
}

static int compare_places(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void cross_row(orchard *rows)
{
    const double row = (double)rows->row;
    rows->crossing_count = rows->next_crossing = 0;
    for (size_t i = 0; i < rows->desc->point_count; ++i) {
        const double *a = rows->corners[i];
        const double *b = rows->corners[(i + 1) % rows->desc->point_count];
        if ((a[0] <= row) != (b[0] <= row)) {
            rows->crossings[rows->crossing_count++] =
                snapped(a[1] + (b[1] - a[1]) * (row - a[0]) / (b[0] - a[0]));
        }
    }
    qsort(rows->crossings, rows->crossing_count, sizeof(double), compare_places);
}

// Returns whether there is one.
static bool next_stretch(orchard *rows)
{
    while (rows->next_crossing == rows->crossing_count) {
        if (++rows->row > rows->last_row) {
            return false;
        }
        cross_row(rows);
    }
    rows->next = (int64_t)ceil(rows->crossings[rows->next_crossing++]);
    rows->end = (int64_t)ceil(rows->crossings[rows->next_crossing++]);
    return true;
}

static const sward_tree *next_tree(uint32_t index, void *user)
{
    (void)index;
    orchard *rows = user;
    const sward_rows_desc *desc = rows->desc;
    while (rows->next >= rows->end) {
        next_stretch(rows);
    }
    uint32_t hash = sward_hash_point(rows->key, (uint32_t)rows->row, (uint32_t)rows->next);
    double across = (double)rows->row * desc->row_spacing +
                    desc->jitter * (2.0 * sward_hash_byte(hash, 0) - 1.0);
    double along = (double)rows->next++ * desc->spacing +
                   desc->jitter * (2.0 * sward_hash_byte(hash, 1) - 1.0);
    rows->tree.position[0] = desc->points[0] + across * rows->way[1] + along * rows->way[0];
    rows->tree.position[2] = desc->points[1] - across * rows->way[0] + along * rows->way[1];
    return &rows->tree;
}

static bool count_trees(orchard rows, double *count, sward_error *error)
{
    const sward_range_check tests = {"the number of rows times that of corners",
                                     (double)(rows.last_row - rows.row) * rows.desc->point_count, 0,
                                     max_tests};
    if (!sward_check_ranges(&tests, 1, error)) {
        return false;
    }
    for (*count = 0.0; *count <= SWARD_MAX_TREE_GROUP && next_stretch(&rows);) {
        *count += (double)(rows.end - rows.next);
    }
    return *count <= SWARD_MAX_TREE_GROUP ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the rows hold more than %d trees",
                      SWARD_MAX_TREE_GROUP);
}

bool sward_plant_rows(const sward_forest *forest, sward_grove *grove, const sward_rows_desc *desc,
                      sward_tree_group *group, sward_error *error)
{
    double *memory = sward_check_given(desc, "the rows", error) && check_rows(desc, error)
                         ? sward_allocate(sward_grove_allocator(grove),
                                          sizeof(double[3]) * desc->point_count, error)
                         : NULL;
    if (!memory) {
        return false;
    }
    orchard rows = {
        .desc = desc,
        .key = grove->species->params.key,
        .way = {sin((double)desc->bearing), cos((double)desc->bearing)},
        .corners = (double(*)[2])memory,
        .crossings = memory + 2 * (size_t)desc->point_count,
        .tree = sward_default_tree(),
    };
    rows.tree.vary = SWARD_VARY_ALL;
    rows.row = measure_corners(&rows) - 1;
    double count;
    bool planted =
        count_trees(rows, &count, error) &&
        sward_plant_trees(forest, grove, next_tree, &rows, (uint32_t)count, group, error);
    sward_release(sward_grove_allocator(grove), memory);
    return planted;
}
