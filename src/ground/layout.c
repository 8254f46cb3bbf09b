#include "ground/layout.h"

#include "base/error.h"
#include "ground/values.h"

#include <string.h>

// An endless map ends here, a little past anything that an observer can see.
static const double world_edge = SWARD_MAX_COORDINATE + 1e4;

// How far off the grid a block may lie, in samples, to allow for a host's floats.
static const double block_tolerance = 0.05;

int32_t sward_cell_of(double coordinate)
{
    return (int32_t)floor(coordinate / SWARD_CELL_SIZE);
}

static uint32_t steps_into_cell(double coordinate)
{
    double steps = floor(coordinate / SWARD_CELL_SIZE * SWARD_CELL_STEPS);
    return (uint32_t)(int64_t)steps & 0xffffu;
}

sward_spot sward_spot_of(double x, double z)
{
    return (sward_spot){sward_cell_of(x), sward_cell_of(z), steps_into_cell(x), steps_into_cell(z)};
}

sward_rect sward_cells_round(const double centre[2], double reach)
{
    return (sward_rect){
        {sward_cell_of(centre[0] - reach), sward_cell_of(centre[1] - reach)},
        {sward_cell_of(centre[0] + reach) + 1, sward_cell_of(centre[1] + reach) + 1}};
}

sward_rect sward_cells_square(const double centre[2], double reach)
{
    const int32_t side = (int32_t)ceil(2.0 * reach / SWARD_CELL_SIZE) + 1;
    return sward_rect_at(sward_cell_of(centre[0] - reach), sward_cell_of(centre[1] - reach), side,
                         side);
}

bool sward_marks_from_origin(sward_rect cells, const double origin[3], int32_t *x, int32_t *z)
{
    const int32_t farthest = 1 << 20;
    const sward_rect moved =
        sward_rect_moved(cells, -sward_cell_of(origin[0]), -sward_cell_of(origin[2]));
    if (!sward_rect_covers(sward_rect_at(-farthest, -farthest, 2 * farthest, 2 * farthest),
                           moved)) {
        return false;
    }
    *x = moved.low[0] * SWARD_MARK_SIDE;
    *z = moved.low[1] * SWARD_MARK_SIDE;
    return true;
}

bool sward_check_place(const char *name, const double *coordinates, size_t count,
                       sward_error *error)
{
    bool valid = sward_check_given(coordinates, name, error);
    for (size_t i = 0; valid && i < count; ++i) {
        valid = fabs(coordinates[i]) <= SWARD_MAX_COORDINATE ||
                sward_check_ranges(&(sward_range_check){name, coordinates[i], -SWARD_MAX_COORDINATE,
                                                        SWARD_MAX_COORDINATE},
                                   1, error);
    }
    return valid;
}

bool sward_check_area(sward_map_area area, const char *name, sward_error *error)
{
    const sward_range_check checks[] = {
        {"its least x", area.origin[0], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"its least z", area.origin[1], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"its width", area.extent[0], 0.001, SWARD_MAX_COORDINATE},
        {"its depth", area.extent[1], 0.001, SWARD_MAX_COORDINATE},
    };
    const bool valid = sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
    if (!valid) {
        sward_prefix_error(error, "%s", name);
    }
    return valid;
}

bool sward_check_box(const double min[2], const double max[2], sward_error *error)
{
    return sward_check_given(min, "the box's least corner", error) &&
           sward_check_given(max, "the box's greatest corner", error) &&
           ((min[0] <= max[0] && min[1] <= max[1]) ||
            SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the box from %g, %g to %g, %g is not in order",
                       min[0], min[1], max[0], max[1]));
}

// From the start of a sample's square to the sample, in samples.
static double inset_of(const sward_map_desc *desc)
{
    return desc->position == SWARD_SAMPLES_IN_CENTRES ? 0.5 : 0.0;
}

static int32_t cell_at(const sward_layout *layout, int axis, double sample)
{
    double coordinate = sward_layout_coordinate(layout, axis, sample + inset_of(&layout->desc));
    return sward_cell_of(fmin(fmax(coordinate, -world_edge), world_edge));
}

static bool make_axis(sward_layout *layout, int axis, uint32_t count, sward_error *error)
{
    const sward_map_desc *desc = &layout->desc;
    double inset = inset_of(desc);
    const sward_range_check checks[] = {
        {"the map's side in samples", count, desc->columns || desc->rows ? 2 - 2 * inset : 0,
         SWARD_MAX_MAP_REACH},
        {"the map's spacing", desc->spacing[axis], SWARD_MIN_MAP_SPACING, SWARD_MAX_MAP_SPACING},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    layout->samples.low[axis] = count ? 0 : -SWARD_MAX_MAP_REACH;
    layout->samples.high[axis] = count ? (int32_t)count : SWARD_MAX_MAP_REACH;
    layout->cells.low[axis] = cell_at(layout, axis, layout->samples.low[axis] - inset);
    layout->cells.high[axis] = cell_at(layout, axis, layout->samples.high[axis] - 1 + inset) + 1;

    layout->origin_cell[axis] = sward_cell_of(desc->origin[axis]);
    double corner = sward_coordinate_of(layout->origin_cell[axis], 0) - desc->origin[axis];
    layout->phase[axis] = llround(ldexp(corner / desc->spacing[axis] - inset, 32));
    layout->step[axis] = llround(ldexp(SWARD_CELL_SIZE / desc->spacing[axis], 32));
    return true;
}

bool sward_make_layout(const sward_map_desc *desc, sward_layout *layout, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the map's sample position", desc->position, 0, SWARD_SAMPLES_IN_CENTRES},
        {"the map's triangulation", desc->triangulation, 0, SWARD_SPLIT_NONE},
    };
    layout->desc = *desc;
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_place("the map's origin", desc->origin, 2, error) &&
           make_axis(layout, 0, desc->columns, error) && make_axis(layout, 1, desc->rows, error);
}

static int64_t corner_of(const sward_layout *layout, int axis, int32_t cell)
{
    return layout->phase[axis] + (int64_t)(cell - layout->origin_cell[axis]) * layout->step[axis];
}

// Clamped to the map.
static int32_t sample_before(const sward_layout *layout, int axis, int64_t place)
{
    return sward_clamp_int((int32_t)(place >> 32), layout->samples.low[axis],
                           layout->samples.high[axis] - 1);
}

sward_rect sward_samples_under(const sward_layout *layout, sward_rect cells)
{
    cells = sward_rect_overlap(cells, layout->cells);
    sward_rect samples = {0};
    for (int axis = 0; axis < 2 && !sward_rect_is_empty(cells); ++axis) {
        int64_t end = corner_of(layout, axis, cells.high[axis]) + ((int64_t)1 << 32);
        samples.low[axis] = sample_before(layout, axis, corner_of(layout, axis, cells.low[axis]));
        samples.high[axis] = sample_before(layout, axis, end) + 1;
    }
    return samples;
}

sward_rect sward_cells_over(const sward_layout *layout, sward_rect samples)
{
    // Half a sample more each way covers all rounding.
    return (sward_rect){
        {cell_at(layout, 0, samples.low[0] - 1.5), cell_at(layout, 1, samples.low[1] - 1.5)},
        {cell_at(layout, 0, samples.high[0] + 0.5) + 1,
         cell_at(layout, 1, samples.high[1] + 0.5) + 1}};
}

static double samples_from_origin(const sward_layout *layout, int axis, double coordinate)
{
    double samples = (coordinate - layout->desc.origin[axis]) / layout->desc.spacing[axis];
    return fmin(fmax(samples, -1.5 * SWARD_MAX_MAP_REACH), 1.5 * SWARD_MAX_MAP_REACH);
}

sward_rect sward_samples_within(const sward_layout *layout, const double min[2],
                                const double max[2])
{
    // A bound that is meant to lie on a sample must not miss it by a rounding.
    double inset = inset_of(&layout->desc) + 1e-6;
    sward_rect samples;
    for (int axis = 0; axis < 2; ++axis) {
        samples.low[axis] = (int32_t)ceil(samples_from_origin(layout, axis, min[axis]) - inset);
        samples.high[axis] = (int32_t)ceil(samples_from_origin(layout, axis, max[axis]) - inset);
    }
    return sward_rect_overlap(samples, layout->samples);
}

bool sward_locate_block(const sward_layout *layout, const sward_block *block, sward_rect *samples,
                        sward_error *error)
{
    if (!sward_check_given(block, "the block", error) ||
        !sward_check_values(&block->values, layout->desc.type, error)) {
        return false;
    }
    int32_t first[2];
    for (int axis = 0; axis < 2; ++axis) {
        double place = samples_from_origin(layout, axis, block->origin[axis]);
        if (!isfinite(block->origin[axis]) || fabs(place - round(place)) > block_tolerance) {
            return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                              "a block starts at %c = %g, but must start at the map's origin, %g, "
                              "plus a whole number of spacings of %g",
                              "xz"[axis], block -> origin[axis], layout -> desc.origin[axis],
                              layout->desc.spacing[axis]);
        }
        first[axis] = (int32_t)round(place);
    }
    *samples = sward_rect_at(first[0], first[1], (int32_t)block->values.columns,
                             (int32_t)block->values.rows);
    return true;
}

static sward_grid_axis make_grid_axis(const sward_layout *layout, int axis, sward_rect cells,
                                      sward_rect samples)
{
    int64_t phase =
        corner_of(layout, axis, cells.low[axis]) - samples.low[axis] * ((int64_t)1 << 32);
    double steepest = layout->desc.spacing[axis] * SWARD_MAX_SLOPE * SWARD_HEIGHT_STEPS;
    return (sward_grid_axis){
        .first_cell = cells.low[axis],
        .cells = (uint32_t)sward_rect_side(cells, axis),
        .phase = (int32_t)(phase >> 16),
        .phase_fraction = (uint32_t)(phase & 0xffff),
        .cell_step = (uint32_t)(layout->step[axis] >> 16),
        .step_fraction = (uint32_t)(layout->step[axis] & 0xffff),
        .margin = (int32_t)ldexp(inset_of(&layout->desc), 16),
        .steepest_rise = (int32_t)fmin(steepest, 1e9),
        .first_sample = samples.low[axis],
        .last_sample = (int32_t)sward_rect_side(samples, axis) - 1,
        .first_texel = samples.low[axis],
        .texels = INT32_MAX,
        .records = 1,
    };
}

sward_grid sward_make_grid(const sward_layout *layout, sward_rect cells)
{
    cells = sward_rect_overlap(cells, layout->cells);
    if (sward_rect_is_empty(cells)) {
        return SWARD_EMPTY_GRID;
    }
    sward_rect samples = sward_samples_under(layout, cells);
    return (sward_grid){
        .x = make_grid_axis(layout, 0, cells, samples),
        .z = make_grid_axis(layout, 1, cells, samples),
        .triangulation = layout->desc.triangulation,
    };
}

sward_map_desc sward_default_map_desc(sward_map_id map)
{
    bool heights = map.number == sward_map_of_heights().number;
    return (sward_map_desc){
        .spacing = {1.0, 1.0},
        .type = heights ? SWARD_VALUE_HEIGHT : SWARD_VALUE_DENSITY8,
        .position = heights ? SWARD_SAMPLES_ON_CORNERS : SWARD_SAMPLES_IN_CENTRES,
        .chunk_side = 256,
    };
}

void sward_map_fit(sward_map_desc *desc, sward_map_area area, uint32_t columns, uint32_t rows)
{
    double shared = 1.0 - 2.0 * inset_of(desc);
    memcpy(desc->origin, area.origin, sizeof desc->origin);
    desc->columns = columns;
    desc->rows = rows;
    desc->spacing[0] = area.extent[0] / (columns - shared);
    desc->spacing[1] = area.extent[1] / (rows - shared);
}

sward_map_area sward_map_area_of(const sward_map_desc *desc)
{
    double shared = 1.0 - 2.0 * inset_of(desc);
    if (!desc->columns) {
        return (sward_map_area){0};
    }
    return (sward_map_area){
        {desc->origin[0], desc->origin[1]},
        {(desc->columns - shared) * desc->spacing[0], (desc->rows - shared) * desc->spacing[1]}};
}
