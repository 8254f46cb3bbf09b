#ifndef SWARD_BASE_MEMORY_H
#define SWARD_BASE_MEMORY_H

#include <sward/base.h>

// Returns zeroed memory, or NULL with the error set.
void *sward_allocate(const sward_allocator *allocator, size_t size, sward_error *error);

// Accepts NULL, and an allocator that lives inside the memory.
void sward_release(const sward_allocator *allocator, const void *memory);

#endif
