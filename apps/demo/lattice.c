#include "demo/lattice.h"

#include "host/fail.h"

lattice lattice_create(size_t samples, size_t step)
{
    const size_t side = (samples - 1) / step + 4;
    return (lattice){step, side, host_allocate(side * side, sizeof(float))};
}

// A Catmull-Rom spline through each four values that are `apart`, a share of the way from the
// second to the third.
static void interpolate(const float *values, size_t apart, float share, size_t count,
                        float *restrict results, size_t step)
{
    const float rest = 1.0f - share;
    const float weights[] = {
        -0.5f * share * rest * rest, 1.0f + share * share * (1.5f * share - 2.5f),
        1.0f + rest * rest * (1.5f * rest - 2.5f), -0.5f * rest * share * share};
    for (size_t i = 0; i < count; ++i) {
        results[i * step] = weights[0] * values[i] + weights[1] * values[i + apart] +
                            weights[2] * values[i + 2 * apart] + weights[3] * values[i + 3 * apart];
    }
}

void lattice_read_row(const lattice *grid, size_t row, float *scratch, float *samples)
{
    const size_t step = grid->step;
    interpolate(grid->values + row / step * grid->side, grid->side,
                (float)(row % step) / (float)step, grid->side, scratch, 1);
    for (size_t phase = 0; phase < step; ++phase) {
        interpolate(scratch, 1, (float)phase / (float)step, grid->side - 3, samples + phase, step);
    }
}
