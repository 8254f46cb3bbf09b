#ifndef SWARD_BASE_SORT_H
#define SWARD_BASE_SORT_H

#include <sward/base.h>

// A key in the high half, and in the low half whatever travels with it.
typedef uint64_t sward_keyed;

static inline sward_keyed sward_with_key(uint32_t key, uint32_t payload)
{
    return (uint64_t)key << 32 | payload;
}

static inline uint32_t sward_key_of(sward_keyed item)
{
    return (uint32_t)(item >> 32);
}

// A stable radix sort by key. Returns whichever of the two arrays holds the result.
sward_keyed *sward_sort(sward_keyed *items, sward_keyed *spare, uint32_t count);

#endif
