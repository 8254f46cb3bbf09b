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

enum {
    SWARD_GROUP_STANDS = 16
};

// Holds a run of stands. Those with neighbouring numbers mostly lie together.
typedef struct sward_stand_group {
    double min[3], max[3]; // m
} sward_stand_group;

// Of one species' stands that have trees.
typedef struct sward_outlines {
    sward_stand_outline *stands;
    uint32_t count, capacity;
    sward_stand_group *groups;
    uint32_t group_capacity;
    uint64_t revision;
} sward_outlines;

// After a failure there are none.
void sward_refresh_outlines(sward_gpu *gpu, const sward_world *world, sward_species_id species,
                            sward_outlines *outlines);
void sward_release_outlines(const sward_gpu *gpu, const sward_outlines *outlines);

#endif
