// The GPU's copies of the stands that views have needed, in pages of one buffer.
#ifndef SWARD_RENDER_TREE_POOL_H
#define SWARD_RENDER_TREE_POOL_H

#include "render/tree_outlines.h"

typedef struct sward_pooled_stand {
    uint64_t identity, revision;
    uint64_t frame; // The last that needed it.
    uint32_t *pages;
    uint32_t page_count, page_capacity;
} sward_pooled_stand;

typedef struct sward_tree_pool {
    sward_gpu_object *buffer;
    uint32_t page_count;
    uint32_t *free_pages; // With room for all.
    uint32_t free_count, free_capacity;
    void *staged;                                  // Pages on their way,
    uint32_t first_staged, staged_count;           // which are neighbours in the pool.
    sward_pooled_stand *stands[SWARD_MAX_SPECIES]; // By their numbers.
    uint32_t stand_capacities[SWARD_MAX_SPECIES];
} sward_tree_pool;

static inline uint32_t sward_pages_for(uint32_t trees)
{
    return (trees + SWARD_PAGE_TREES - 1) / SWARD_PAGE_TREES;
}

// Keeps the stand's copy, if it has one, from making way for others in this frame. Returns its
// pages' numbers if it is up to date, and otherwise NULL.
const uint32_t *sward_tree_pool_keep(sward_tree_pool *pool, uint64_t frame,
                                     sward_species_id species, const sward_stand_outline *stand);

// Returns its pages' numbers. NULL after a failure, or if this frame's stands fill the largest
// buffer. The uploads that it needs are not all recorded until a flush.
const uint32_t *sward_tree_pool_fetch(sward_gpu *gpu, sward_tree_pool *pool, uint64_t frame,
                                      sward_species_id species, uint32_t number,
                                      const sward_stand *stand);
void sward_tree_pool_flush(sward_gpu *gpu, sward_tree_pool *pool);
void sward_tree_pool_release(sward_gpu *gpu, sward_tree_pool *pool);

#endif
