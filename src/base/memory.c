#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_plainly(const sward_allocator *allocator, size_t size, sward_error *error)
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

// Comes before metered memory.
typedef union receipt {
    uint64_t cost;
    max_align_t alignment;
} receipt;

static void *allocate_within(sward_meter *meter, size_t size, sward_error *error)
{
    const uint64_t cost = sizeof(receipt) + (uint64_t)size;
    receipt *memory = NULL;
    if (atomic_fetch_add(&meter->held, cost) + cost <= meter->limit && cost <= SIZE_MAX) {
        memory = allocate_plainly(&meter->source, (size_t)cost, error);
    } else {
        sward_set_error(error, SWARD_ERROR_MEMORY,
                        "the world's memory_limit of %llu bytes has no room for %zu more",
                        (unsigned long long)meter->limit, size);
    }
    if (!memory) {
        atomic_fetch_sub(&meter->held, cost);
        return NULL;
    }
    memory->cost = cost;
    return memory + 1;
}

static void *allocate_metered(size_t size, void *meter)
{
    return allocate_within(meter, size, NULL);
}

static void release_metered(void *memory, void *user)
{
    sward_meter *meter = user;
    const receipt *start = (receipt *)memory - 1;
    atomic_fetch_sub(&meter->held, start->cost);
    sward_release(&meter->source, start);
}

sward_allocator sward_metered(sward_meter *meter)
{
    return (sward_allocator){allocate_metered, release_metered, meter};
}

// An allocator cannot say why it fails, so a meter is asked directly.
void *sward_allocate_uncleared(const sward_allocator *allocator, size_t size, sward_error *error)
{
    return allocator->allocate == allocate_metered ? allocate_within(allocator->user, size, error)
                                                   : allocate_plainly(allocator, size, error);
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
