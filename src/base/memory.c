#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *sward_allocate_uncleared(const sward_allocator *allocator, size_t size, sward_error *error)
{
    if (!allocator->allocate != !allocator->release) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "an allocator needs both its functions");
        return NULL;
    }
    void *memory = allocator->allocate ? allocator->allocate(size, allocator->user) : malloc(size);
    if (!memory) {
        sward_set_error(error, SWARD_ERROR_MEMORY, "out of memory for %zu bytes", size);
    }
    return memory;
}

void *sward_allocate(const sward_allocator *allocator, size_t size, sward_error *error)
{
    void *memory = sward_allocate_uncleared(allocator, size, error);
    return memory ? memset(memory, 0, size) : NULL;
}

void *sward_grow(const sward_allocator *allocator, void *items, size_t item_size,
                 uint32_t *capacity, size_t needed, sward_error *error)
{
    if (items && needed <= *capacity) {
        return items;
    }
    size_t room = needed + needed / 2 + 8;
    void *larger = sward_allocate(allocator, room * item_size, error);
    if (larger && items) {
        memcpy(larger, items, *capacity * item_size);
        sward_release(allocator, items);
    }
    *capacity = larger ? (uint32_t)room : *capacity;
    return larger;
}

void sward_release(const sward_allocator *allocator, const void *memory)
{
    if (memory && allocator->release) {
        allocator->release((void *)memory, allocator->user);
    } else {
        free((void *)memory);
    }
}
