#include "ground/outline.h"

#include <assert.h>
#include <float.h>

enum {
    SIDE = SWARD_CLEARING_SIDE
};
static_assert(SIDE == 32, "a row's inside is one word of bits");

static const float texel_size = SWARD_CELL_SIZE / SIDE;

// A little over half a texel's diagonal: the farthest that a root is from its texel's centre.
static const float texel_reach = 0.71f * SWARD_CELL_SIZE / SIDE;

// Rows are made ready when a segment first reaches them, as most shapes touch few.
typedef struct distance_field {
    float squares[SIDE][SIDE]; // m2, to the nearest segment
    uint32_t ready_rows;
    uint32_t inside[SIDE];
} distance_field;

static double reach_of(const sward_outline *outline)
{
    return (double)outline->radius + outline->soft_edge + texel_reach;
}

// The one after the last is the first.
static const double *point_at(const sward_outline *outline, size_t number)
{
    return outline->points + 2 * (number < outline->count ? number : 0);
}

// The point at which a run ends. A lone point is a segment to itself.
static size_t end_of_run(const sward_outline *outline, size_t run)
{
    size_t segments = outline->filled || outline->count == 1 ? outline->count : outline->count - 1;
    size_t end = (run + 1) * SWARD_RUN_SEGMENTS;
    return end < segments ? end : segments;
}

sward_rect sward_outline_measure(sward_outline *outline, sward_rect *runs)
{
    sward_rect cells = {0};
    for (size_t run = 0; run < sward_outline_runs(outline); ++run) {
        runs[run] = (sward_rect){0};
        for (size_t i = run * SWARD_RUN_SEGMENTS; i <= end_of_run(outline, run); ++i) {
            runs[run] = sward_rect_union(
                runs[run], sward_cells_round(point_at(outline, i), reach_of(outline)));
        }
        cells = sward_rect_union(cells, runs[run]);
    }
    outline->runs = runs;
    return cells;
}

// The first texel whose centre is at or past a place in the cell; SIDE if there is none.
static int32_t texel_from(double place)
{
    double texel = place / texel_size - 0.5;
    if (texel <= 0.0 || texel >= SIDE) {
        return texel <= 0.0 ? 0 : SIDE;
    }
    return (int32_t)texel + ((int32_t)texel < texel);
}

static float centre_of(int32_t texel)
{
    return ((float)texel + 0.5f) * texel_size;
}

// The ends are in metres from the cell's corner.
static void measure_segment(const double a[2], const double b[2], double reach,
                            distance_field *field)
{
    int32_t first = texel_from(fmin(a[1], b[1]) - reach);
    int32_t end = sward_least(texel_from(fmax(a[1], b[1]) + reach), SIDE);
    if (first == end || fmin(a[0], b[0]) - reach > SWARD_CELL_SIZE ||
        fmax(a[0], b[0]) + reach < 0) {
        return;
    }

    // Along and across the segment, so that a long one keeps its precision near the cell.
    double length = sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]));
    double way_x = length > 0.0 ? (b[0] - a[0]) / length : 1.0;
    double way_z = length > 0.0 ? (b[1] - a[1]) / length : 0.0;
    const float start = (float)(a[0] * way_x + a[1] * way_z);
    const float stop = (float)(b[0] * way_x + b[1] * way_z);
    const float offset = (float)(a[1] * way_x - a[0] * way_z);
    if (fabs(0.5 * SWARD_CELL_SIZE * (way_x - way_z) - offset) > reach + SWARD_CELL_SIZE) {
        return;
    }
    for (int32_t row = first; row < end; ++row) {
        float *squares = field->squares[row];
        for (int32_t column = 0; column < SIDE && !(field->ready_rows >> row & 1); ++column) {
            squares[column] = FLT_MAX;
        }
        field->ready_rows |= 1u << row;
        for (int32_t column = 0; column < SIDE; ++column) {
            float along = centre_of(column) * (float)way_x + centre_of(row) * (float)way_z;
            float across =
                centre_of(row) * (float)way_x - centre_of(column) * (float)way_z - offset;
            float on_segment = along > start ? along : start;
            float past = along - (on_segment < stop ? on_segment : stop);
            float square = past * past + across * across;
            squares[column] = square < squares[column] ? square : squares[column];
        }
    }
}

// Flips the texels to the right of where the edge crosses each row.
static void cross_rows(const double a[2], const double b[2], distance_field *field)
{
    int32_t end = texel_from(fmax(a[1], b[1]));
    for (int32_t row = texel_from(fmin(a[1], b[1])); row < end; ++row) {
        int32_t column = texel_from(a[0] + (b[0] - a[0]) * (centre_of(row) - a[1]) / (b[1] - a[1]));
        field->inside[row] ^= column < SIDE ? UINT32_MAX << column : 0;
    }
}

static void clear_row(const sward_outline *outline, const distance_field *field, int32_t row,
                      uint8_t *restrict texels)
{
    const float edge = outline->radius + texel_reach;
    const float gain = UINT8_MAX / fmaxf(outline->soft_edge, 1e-4f);
    for (int32_t column = 0; column < SIDE && (field->ready_rows >> row & 1); ++column) {
        float open = (sqrtf(field->squares[row][column]) - edge) * gain;
        open = open > 0.0f ? open : 0.0f;
        uint8_t value = (uint8_t)(int32_t)(open < UINT8_MAX ? open : UINT8_MAX);
        texels[column] = value < texels[column] ? value : texels[column];
    }
    for (int32_t column = 0; column < SIDE && field->inside[row] >> column; ++column) {
        texels[column] = field->inside[row] >> column & 1 ? 0 : texels[column];
    }
}

void sward_outline_draw(const sward_outline *outline, int32_t cell_x, int32_t cell_z,
                        sward_clearing *tile)
{
    const double corner[] = {sward_coordinate_of(cell_x, 0), sward_coordinate_of(cell_z, 0)};
    distance_field field;
    field.ready_rows = 0;
    for (int32_t row = 0; row < SIDE; ++row) {
        field.inside[row] = 0;
    }

    for (size_t run = 0; run < sward_outline_runs(outline); ++run) {
        sward_rect nearby = outline->runs[run];
        if (cell_z < nearby.low[1] || cell_z >= nearby.high[1]) {
            continue;
        }

        // A run that passes to one side crosses the rows as a line between its ends would.
        size_t first = run * SWARD_RUN_SEGMENTS;
        size_t end = end_of_run(outline, run);
        size_t step = sward_rect_holds(nearby, cell_x, cell_z) ? 1 : end - first;
        for (size_t i = first; i < end; i += step) {
            const double *from = point_at(outline, i);
            const double *to = point_at(outline, i + step);
            const double a[] = {from[0] - corner[0], from[1] - corner[1]};
            const double b[] = {to[0] - corner[0], to[1] - corner[1]};
            measure_segment(a, b, reach_of(outline), &field);
            if (outline->filled) {
                cross_rows(a, b, &field);
            }
        }
    }
    for (int32_t row = 0; row < SIDE; ++row) {
        clear_row(outline, &field, row, tile->texels[row]);
    }
}
