// The memory that the budget covers. Blocks are kept for reuse, so steady streaming allocates none.
#ifndef SWARD_BASE_POOL_H
#define SWARD_BASE_POOL_H

#include "base/texture.h"

enum {
    SWARD_POOL_CLASSES = 34
};

typedef struct sward_pool {
    sward_texture_store *store;
    size_t budget;
    size_t held;  // From the allocator,
    size_t spare; // and of that, waiting for reuse.
    void *spare_blocks[SWARD_POOL_CLASSES];
} sward_pool;

// The size of the block that serves a request.
size_t sward_pool_block_size(size_t size);

// Not cleared. NULL past the budget.
void *sward_pool_take(sward_pool *pool, size_t size, sward_error *error);

// Accepts NULL.
void sward_pool_give(sward_pool *pool, void *block, size_t size);

// Releases the spare blocks.
void sward_pool_trim(sward_pool *pool);

// As sward_texture_create and sward_texture_destroy, within the budget.
void *sward_pool_create_texture(sward_pool *pool, sward_texel_format format, uint32_t width,
                                uint32_t height, sward_texture *texture, sward_error *error);
void sward_pool_destroy_texture(sward_pool *pool, sward_texture *texture);

#endif
