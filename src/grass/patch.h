// The roots of blades on one mesh, in groups that each lie in one cell.
#ifndef SWARD_GRASS_PATCH_H
#define SWARD_GRASS_PATCH_H

#include "plants/species.h"

#include <sward/patches.h>

// Both are as shader/packed.h lays them out.
typedef struct sward_root {
    uint32_t steps;
    int32_t height;
    uint32_t normal;
    uint32_t hash;
} sward_root;

typedef struct sward_root_group {
    int32_t cell[2];
    uint32_t first, count;
    int32_t low, high;
    uint32_t rank_limit;
    uint32_t hash;
} sward_root_group;

typedef struct sward_patch {
    struct sward_patch *next;
    uint64_t number;
    int32_t middle_cell[2];
    sward_root_group *groups;
    uint32_t group_count;
    uint32_t root_count;
    sward_root roots[];
} sward_patch;

// Fails if it would have more than `room` roots.
sward_patch *sward_patch_create(const sward_allocator *allocator, const sward_species *species,
                                const sward_patch_desc *desc, uint32_t room, sward_error *error);
void sward_patch_destroy(const sward_allocator *allocator, sward_patch *patch);

// The first of a cell's groups, which follow one another, or NULL.
const sward_root_group *sward_patch_find(const sward_patch *patch, int32_t cell_x, int32_t cell_z);

#endif
