// Dealing boxes into the cells of a coarse grid, in one pass over them. Nothing is counted first,
// so each share of the boxes keeps a pile for each bucket, as a chain of pages.
#ifndef SWARD_FOREST_BUCKETS_H
#define SWARD_FOREST_BUCKETS_H

#include "base/sort.h"
#include "forest/cluster_tree.h"
#include "forest/hilbert.h"

#include <simde/x86/sse.h>

enum {
    SWARD_MAX_BUCKET_BITS = 5, // Of each axis. More would write to too many places at once.
    SWARD_MAX_BUCKETS = 1 << (2 * SWARD_MAX_BUCKET_BITS),
};

// An instance travels with its box, which would miss the cache if it were fetched later.
typedef struct sward_card {
    sward_bounds box;
    sward_keyed item; // With the box's number.
} sward_card;

// Into the second-level cache.
static inline void sward_prefetch(const void *memory)
{
    simde_mm_prefetch((const char *)memory, SIMDE_MM_HINT_T1);
}

typedef struct sward_pile {
    uint32_t count;
    uint32_t last_page;
} sward_pile;

typedef struct sward_buckets {
    sward_key_grid grid;
    uint32_t shares;
    uint32_t page_cards;  // A power of two.
    uint32_t share_pages; // A share's first pages start its piles, in the order of the buckets.
    sward_card *cards;    // A card is known by its slot here.
    uint32_t *next_pages;
    sward_pile *piles; // By share, and then by bucket.
} sward_buckets;

// The memory that dealing the tree's instances takes.
uint64_t sward_buckets_size(const sward_cluster_tree *tree);

// Fails on a box that is not sound.
bool sward_deal_boxes(const sward_cluster_tree *tree, const sward_bounds *boxes, void *memory,
                      sward_buckets *buckets, sward_error *error);

uint32_t sward_bucket_count(const sward_buckets *buckets, uint32_t bucket);

// Writes its cards' slots, in the order of their numbers.
void sward_list_bucket(const sward_buckets *buckets, uint32_t bucket, uint32_t *slots);

#endif
