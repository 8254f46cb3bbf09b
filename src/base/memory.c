#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *sward_allocate(const sward_allocator *allocator, size_t size, sward_error *error)
{
    if (!allocator->allocate != !allocator->release) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "an allocator needs both its functions");
        return NULL;
    }
    void *memory = allocator->allocate ? allocator->allocate(size, allocator->user) : malloc(size);
    if (!memory) {
        sward_set_error(error, SWARD_ERROR_MEMORY, "out of memory for %zu bytes", size);
        return NULL;
    }
    return memset(memory, 0, size);
}

void sward_release(const sward_allocator *allocator, const void *memory)
{
    if (memory && allocator->release) {
        allocator->release((void *)memory, allocator->user);
    } else {
        free((void *)memory);
    }
}
