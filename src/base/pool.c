#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    SMALLEST_BLOCK = 64
};

static size_t class_of(size_t size)
{
    size_t number = 0;
    while ((size_t)SMALLEST_BLOCK << number < size) {
        ++number;
    }
    return number;
}

size_t sward_pool_block_size(size_t size)
{
    return (size_t)SMALLEST_BLOCK << class_of(size);
}

static bool make_room(sward_pool *pool, size_t size, sward_error *error)
{
    if (size > pool->budget - pool->held) {
        sward_pool_trim(pool);
    }
    return size <= pool->budget - pool->held ||
           SWARD_FAIL(error, SWARD_ERROR_MEMORY,
                      "the world's memory_budget of %zu bytes has no room for %zu more",
                      pool->budget, size);
}

void *sward_pool_take(sward_pool *pool, size_t size, sward_error *error)
{
    void **spare = &pool->spare_blocks[class_of(size)];
    void *block = *spare;
    size = sward_pool_block_size(size);
    if (block) {
        *spare = *(void **)block;
        pool->spare -= size;
    } else if (make_room(pool, size, error)) {
        block = sward_allocate_uncleared(&pool->store->allocator, size, error);
        pool->held += block ? size : 0;
    }
    return block;
}

void sward_pool_give(sward_pool *pool, void *block, size_t size)
{
    if (block) {
        *(void **)block = pool->spare_blocks[class_of(size)];
        pool->spare_blocks[class_of(size)] = block;
        pool->spare += sward_pool_block_size(size);
    }
}

void sward_pool_trim(sward_pool *pool)
{
    for (size_t i = 0; i < SWARD_POOL_CLASSES; ++i) {
        while (pool->spare_blocks[i]) {
            void *block = pool->spare_blocks[i];
            pool->spare_blocks[i] = *(void **)block;
            sward_release(&pool->store->allocator, block);
        }
    }
    pool->held -= pool->spare;
    pool->spare = 0;
}

void *sward_pool_create_texture(sward_pool *pool, sward_texel_format format, uint32_t width,
                                uint32_t height, sward_texture *texture, sward_error *error)
{
    size_t cost = sward_texture_cost(format, width, height);
    void *texels = make_room(pool, cost, error)
                       ? sward_texture_create(pool->store, format, width, height, texture, error)
                       : NULL;
    pool->held += texels ? cost : 0;
    return texels;
}

void sward_pool_destroy_texture(sward_pool *pool, sward_texture *texture)
{
    pool->held -= sward_texture_cost(texture->format, texture->width, texture->height);
    sward_texture_destroy(pool->store, texture);
}
