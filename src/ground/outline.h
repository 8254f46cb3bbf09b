// Any shape as a line of points with a radius, and drawing it into a cell.
#ifndef SWARD_GROUND_OUTLINE_H
#define SWARD_GROUND_OUTLINE_H

#include "ground/layout.h"

enum {
    SWARD_CLEARING_SIDE = 1 << SWARD_CLEARING_SHIFT,
    SWARD_RUN_SEGMENTS = 64,
};

// The share of the density that is left in each part of a cell, of 255.
typedef struct sward_clearing {
    uint8_t texels[SWARD_CLEARING_SIDE][SWARD_CLEARING_SIDE];
} sward_clearing;

typedef struct sward_outline {
    const double *points; // X and Z of each
    uint32_t count;
    float radius;           // m
    float soft_edge;        // m
    bool filled;            // The line is closed, and what it goes round is inside too.
    const sward_rect *runs; // The cells near each SWARD_RUN_SEGMENTS of its segments.
} sward_outline;

static inline size_t sward_outline_runs(const sward_outline *outline)
{
    return (outline->count + SWARD_RUN_SEGMENTS - 1) / SWARD_RUN_SEGMENTS;
}

// Fills in the runs, and returns at least the cells that the outline changes.
sward_rect sward_outline_measure(sward_outline *outline, sward_rect *runs);

// Lowers the tile's texels. One that the shape touches at all becomes 0.
void sward_outline_draw(const sward_outline *outline, int32_t cell_x, int32_t cell_z,
                        sward_clearing *tile);

#endif
