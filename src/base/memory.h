#ifndef SWARD_BASE_MEMORY_H
#define SWARD_BASE_MEMORY_H

#include <stdatomic.h>
#include <sward/base.h>

typedef struct sward_meter {
    sward_allocator source;
    uint64_t limit; // bytes
    _Atomic uint64_t held;
} sward_meter;

// Passes on the source's memory up to the limit, from any thread.
sward_allocator sward_metered(sward_meter *meter);

// Returns zeroed memory, or NULL with the error set.
void *sward_allocate(const sward_allocator *allocator, size_t size, sward_error *error);

void *sward_allocate_uncleared(const sward_allocator *allocator, size_t size, sward_error *error);

// Makes room for `needed` items in an array that holds `*capacity`, and returns it, or NULL with
// the array as it was. New items are zeroed.
void *sward_grow(const sward_allocator *allocator, void *items, size_t item_size,
                 uint32_t *capacity, size_t needed, sward_error *error);

// Accepts NULL, and an allocator that lives inside the memory.
void sward_release(const sward_allocator *allocator, const void *memory);

#endif
