#include "forest/hilbert.h"

// A curve is four turned copies of the one that is half as wide.
void sward_trace_curves(uint32_t bits, sward_curves *curves)
{
    static const struct {
        uint32_t u, v, turn;
    } quarters[] = {{0, 0, SWARD_TURN_SWAPPED},
                    {0, 1, 0},
                    {1, 1, 0},
                    {1, 0, SWARD_TURN_SWAPPED | SWARD_TURN_FLIPPED}};
    sward_curve_step *next = curves->steps;
    *next++ = (sward_curve_step){0};
    for (uint32_t half = 0; half < bits; ++half) {
        const sward_key_grid grid = sward_grid_of(half, SWARD_KEY_BITS);
        const sward_curve_step *steps = sward_curve_through(curves, grid);
        for (uint32_t quarter = 0; quarter < 4; ++quarter) {
            const uint32_t turn = quarters[quarter].turn;
            for (uint32_t i = 0; i < grid.cell_count; ++i) {
                const uint32_t cell = sward_cell_of_step(grid, &steps[i], turn);
                const uint32_t u = quarters[quarter].u << half | cell % (1u << half);
                const uint32_t v = quarters[quarter].v << half | cell >> half;
                *next++ = (sward_curve_step){
                    {(uint16_t)(v << (half + 1) | u), (uint16_t)(u << (half + 1) | v)},
                    (uint16_t)(steps[i].turn ^ turn)};
            }
        }
    }
}
