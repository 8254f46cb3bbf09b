// Where a map's samples lie among the world's cells.
#ifndef SWARD_GROUND_LAYOUT_H
#define SWARD_GROUND_LAYOUT_H

#include "base/rect.h"

#include <sward/maps.h>
#include <sward/shader/ground.h>

typedef struct sward_layout {
    sward_map_desc desc;
    sward_rect samples; // All that the map has,
    sward_rect cells;   // and the cells that they touch.

    // In samples as 32.32 fixed point: the corner of the origin's cell, and one cell's length.
    int32_t origin_cell[2];
    int64_t phase[2];
    int64_t step[2];
} sward_layout;

bool sward_make_layout(const sward_map_desc *desc, sward_layout *layout, sward_error *error);

// The samples that plants in these cells read,
sward_rect sward_samples_under(const sward_layout *layout, sward_rect cells);
// and at least the cells whose plants read these samples.
sward_rect sward_cells_over(const sward_layout *layout, sward_rect samples);

// Those with min <= (x, z) < max.
sward_rect sward_samples_within(const sward_layout *layout, const double min[2],
                                const double max[2]);

// The coordinate that lies `samples` from the map's origin.
static inline double sward_layout_coordinate(const sward_layout *layout, int axis, double samples)
{
    return layout->desc.origin[axis] + samples * layout->desc.spacing[axis];
}

// Checks the block, and gives the samples that it covers. They may reach off the map.
bool sward_locate_block(const sward_layout *layout, const sward_block *block, sward_rect *samples,
                        sward_error *error);

// Touches no cell, and reads only the first texel of any texture.
#define SWARD_EMPTY_GRID                                                                           \
    ((sward_grid){.x = {.texels = 1, .records = 1}, .z = {.texels = 1, .records = 1}})

// A grid for those of the cells that are on the map, whose texels are the map's sample numbers.
sward_grid sward_make_grid(const sward_layout *layout, sward_rect cells);

// Coordinates are within twice SWARD_MAX_COORDINATE.
int32_t sward_cell_of(double coordinate);
sward_spot sward_spot_of(double x, double z);
sward_rect sward_cells_round(const double centre[2], double reach);

// At least those cells, in a square whose side depends only on the reach.
sward_rect sward_cells_square(const double centre[2], double reach);

// Gives the first square of 25 cm in the cells, counted from the corner of the origin's cell.
// Returns false if that is too far off to matter.
bool sward_marks_from_origin(sward_rect cells, const double origin[3], int32_t *x, int32_t *z);

// Which of its cell's squares of 25 cm a spot is in, row by row.
static inline size_t sward_square_of(sward_spot spot)
{
    return (spot.z >> (16 - SWARD_MARK_SHIFT)) * SWARD_MARK_SIDE +
           (spot.x >> (16 - SWARD_MARK_SHIFT));
}

static inline double sward_coordinate_of(int32_t cell, uint32_t steps)
{
    return (cell + (double)steps / SWARD_CELL_STEPS) * SWARD_CELL_SIZE;
}

bool sward_check_place(const char *name, const double *coordinates, size_t count,
                       sward_error *error);
bool sward_check_area(sward_map_area area, const char *name, sward_error *error);

// A box may be endless, to take in a whole map.
bool sward_check_box(const double min[2], const double max[2], sward_error *error);

#endif
