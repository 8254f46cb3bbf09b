// The places where a species may stand in any one tile. They wrap round, so tiles meet with no
// seam, and no two are closer than its spacing.
#ifndef SWARD_GROVES_PATTERN_H
#define SWARD_GROVES_PATTERN_H

#include <sward/base.h>

enum {
    SWARD_TILE_SPACINGS = 64, // Along a tile's side.
    SWARD_PATTERN_POINTS = 2400,
    SWARD_PATTERN_BYTES = SWARD_PATTERN_POINTS / 8, // At a bit each.
    SWARD_PATTERN_GRID = 96, // Squares along a side. None can hold two points.
};

typedef struct sward_pattern {
    // X and Z in 65536ths of the tile, along a Hilbert curve, so that a stand needs no sorting.
    uint16_t points[SWARD_PATTERN_POINTS][2];
    uint16_t squares[SWARD_PATTERN_GRID]
                    [SWARD_PATTERN_GRID]; // By Z and X: a point's number plus 1.
} sward_pattern;

void sward_make_pattern(uint32_t key, sward_pattern *pattern);

#endif
