// What a view must know of every stand, kept side by side. In the world each is a cache miss away.
#ifndef SWARD_RENDER_TREE_OUTLINES_H
#define SWARD_RENDER_TREE_OUTLINES_H

#include "gpu/gpu.h"

#include <sward/stands.h>

// The fields are as in sward_stand.
typedef struct sward_stand_outline {
    sward_bounds bounds;
    int32_t cell[2]; // Its origin.
    uint32_t number, count;
    float least_size, greatest_size;
    uint64_t identity, revision;
} sward_stand_outline;

// Of one species' stands that have trees.
typedef struct sward_outlines {
    sward_stand_outline *stands;
    uint32_t count, capacity;
    uint64_t revision;
} sward_outlines;

// After a failure there are none.
void sward_refresh_outlines(sward_gpu *gpu, const sward_world *world, sward_species_id species,
                            sward_outlines *outlines);

#endif
