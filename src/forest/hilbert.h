// Square grids, and the way that a Hilbert curve takes through their cells.
#ifndef SWARD_FOREST_HILBERT_H
#define SWARD_FOREST_HILBERT_H

#include <stdint.h>

enum {
    SWARD_KEY_BITS = 16,     // A key is a place on two axes, with V above U.
    SWARD_MAX_GRID_BITS = 6, // Of each axis.
    SWARD_MAX_GRID_CELLS = 1 << (2 * SWARD_MAX_GRID_BITS),
};

// Takes some bits from each half of a key.
typedef struct sward_key_grid {
    uint32_t bits;
    uint32_t cell_count;
    uint32_t mask, factor, shift;
} sward_key_grid;

// `left` is the bits of each axis that coarser grids have not taken. The factor moves V's bits to
// the top of a word, and U's just under them.
static inline sward_key_grid sward_grid_of(uint32_t bits, uint32_t left)
{
    const uint32_t mask = ((1u << bits) - 1) << (left - bits);
    const uint32_t factor = (1u << (SWARD_KEY_BITS - bits) | 1) << (SWARD_KEY_BITS - left);
    return (sward_key_grid){bits, 1u << (2 * bits), mask << SWARD_KEY_BITS | mask, factor,
                            (32 - 2 * bits) % 32};
}

static inline uint32_t sward_cell_of_key(sward_key_grid grid, uint32_t key)
{
    return (key & grid.mask) * grid.factor >> grid.shift;
}

// A turn is how the curve lies in a cell, beside how it lies in the whole.
enum {
    SWARD_TURN_SWAPPED = 1,
    SWARD_TURN_FLIPPED = 2
};

typedef struct sward_curve_step {
    uint16_t cells[2]; // As it is, and with the axes swapped.
    uint16_t turn;
} sward_curve_step;

// Each size of grid has its steps after those of the smaller ones.
typedef struct sward_curves {
    sward_curve_step steps[4 * SWARD_MAX_GRID_CELLS / 3];
} sward_curves;

// For grids of up to that many bits.
void sward_trace_curves(uint32_t bits, sward_curves *curves);

static inline const sward_curve_step *sward_curve_through(const sward_curves *curves,
                                                          sward_key_grid grid)
{
    return curves->steps + grid.cell_count / 3;
}

static inline uint32_t sward_cell_of_step(sward_key_grid grid, const sward_curve_step *step,
                                          uint32_t turn)
{
    return step->cells[turn & SWARD_TURN_SWAPPED] ^
           (turn & SWARD_TURN_FLIPPED ? grid.cell_count - 1 : 0);
}

#endif
