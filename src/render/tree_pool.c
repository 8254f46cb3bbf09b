#include "render/tree_pool.h"

#include "base/memory.h"
#include "trees/tree_passes.h"

#include <assert.h>
#include <string.h>

typedef struct page {
    float leaves[SWARD_PAGE_LEAF_FLOATS];
    sward_tree_record records[SWARD_PAGE_TREES];
} page;

static_assert(sizeof(page) == SWARD_PAGE_WORDS * sizeof(uint32_t), "as the passes read it");

enum {
    FIRST_PAGES = 256,
    STAGED_PAGES = 64,
    MAX_PAGES = (1 << SWARD_TREE_INDEX_BITS) / SWARD_PAGE_TREES,
};

static void shrink_to(sward_tree_pool *pool, sward_pooled_stand *copy, uint32_t pages)
{
    while (copy->page_count > pages) {
        pool->free_pages[pool->free_count++] = copy->pages[--copy->page_count];
    }
}

static void evict_unneeded(sward_tree_pool *pool, uint64_t frame)
{
    for (size_t species = 0; species < SWARD_MAX_SPECIES; ++species) {
        for (size_t i = 0; i < pool->stand_capacities[species]; ++i) {
            // Another view of this frame may be yet to ask for what it had in the last.
            if (pool->stands[species][i].frame + 1 < frame) {
                shrink_to(pool, &pool->stands[species][i], 0);
            }
        }
    }
}

// So that the pages that one frame takes are neighbours, and go in few copies.
static void sort_free_pages(sward_tree_pool *pool)
{
    uint8_t is_free[MAX_PAGES / 8] = {0};
    for (uint32_t i = 0; i < pool->free_count; ++i) {
        is_free[pool->free_pages[i] / 8] |= (uint8_t)(1 << pool->free_pages[i] % 8);
    }
    pool->free_count = 0;
    for (uint32_t number = pool->page_count; number-- > 0;) {
        if (is_free[number / 8] >> number % 8 & 1) {
            pool->free_pages[pool->free_count++] = number;
        }
    }
}

static void enlarge(sward_gpu *gpu, sward_tree_pool *pool)
{
    size_t count = pool->page_count ? 2 * (size_t)pool->page_count : FIRST_PAGES;
    count = count < MAX_PAGES ? count : MAX_PAGES;
    count = count < gpu->max_storage_bytes / sizeof(page) ? count
                                                          : gpu->max_storage_bytes / sizeof(page);
    uint32_t *free_pages = sward_grow(&gpu->allocator, pool->free_pages, sizeof *free_pages,
                                      &pool->free_capacity, count, &gpu->failure);
    pool->free_pages = free_pages ? free_pages : pool->free_pages;
    sward_gpu_object *buffer =
        free_pages && count > pool->page_count
            ? gpu->api->create_buffer(gpu, count * sizeof(page), SWARD_GPU_MEMORY_DEVICE)
            : NULL;
    if (!buffer) {
        return;
    }
    if (pool->buffer) {
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_TRANSFER);
        gpu->api->copy(gpu, (sward_gpu_range){pool->buffer, 0, pool->page_count * sizeof(page)},
                       buffer, 0);
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_TRANSFER);
    }
    gpu->api->release(gpu, pool->buffer);
    pool->buffer = buffer;
    for (size_t number = count; number > pool->page_count;) {
        pool->free_pages[pool->free_count++] = (uint32_t)--number;
    }
    pool->page_count = (uint32_t)count;
}

static bool make_room(sward_gpu *gpu, sward_tree_pool *pool, uint64_t frame, uint32_t pages)
{
    if (pool->free_count < pages) {
        evict_unneeded(pool, frame);
        sort_free_pages(pool);
        if (pool->free_count < pages + pool->page_count / 4) {
            enlarge(gpu, pool);
        }
    }
    if (pool->free_count < pages) {
        evict_unneeded(pool, frame + 1);
    }
    return pool->free_count >= pages;
}

// Neighbours in the pool go in one copy, as each has a cost of its own.
void sward_tree_pool_flush(sward_gpu *gpu, sward_tree_pool *pool)
{
    if (pool->staged_count > 0) {
        gpu->api->copy(
            gpu, gpu->api->upload_for_frame(gpu, pool->staged, pool->staged_count * sizeof(page)),
            pool->buffer, pool->first_staged * sizeof(page));
    }

    // Stands that were staged would pass for uploaded.
    if (pool->staged_count > 0 && sward_gpu_failed(gpu)) {
        evict_unneeded(pool, UINT64_MAX);
    }
    pool->staged_count = 0;
}

static void stage_page(sward_gpu *gpu, sward_tree_pool *pool, const sward_stand *stand,
                       size_t number, uint32_t place)
{
    if (place != pool->first_staged + pool->staged_count || pool->staged_count == STAGED_PAGES) {
        sward_tree_pool_flush(gpu, pool);
    }
    pool->first_staged = place - pool->staged_count;
    page *contents = (page *)pool->staged + pool->staged_count++;
    size_t left = stand->count - number * SWARD_PAGE_TREES;
    memcpy(contents->leaves, stand->leaves + number * SWARD_PAGE_LEAF_FLOATS,
           sizeof contents->leaves);
    memcpy(contents->records, stand->records + number * SWARD_PAGE_TREES,
           (left < SWARD_PAGE_TREES ? left : SWARD_PAGE_TREES) * sizeof *stand->records);
}

const uint32_t *sward_tree_pool_keep(sward_tree_pool *pool, uint64_t frame,
                                     sward_species_id species, const sward_stand_outline *stand)
{
    if (stand->number >= pool->stand_capacities[species.number - 1]) {
        return NULL;
    }
    sward_pooled_stand *copy = &pool->stands[species.number - 1][stand->number];
    copy->frame = frame;
    const bool is_current = copy->identity == stand->identity &&
                            copy->revision == stand->revision &&
                            copy->page_count == sward_pages_for(stand->count);
    return is_current ? copy->pages : NULL;
}

const uint32_t *sward_tree_pool_fetch(sward_gpu *gpu, sward_tree_pool *pool, uint64_t frame,
                                      sward_species_id species, uint32_t number,
                                      const sward_stand *stand)
{
    const size_t shelf = species.number - 1;
    sward_pooled_stand *copies =
        sward_grow(&gpu->allocator, pool->stands[shelf], sizeof *copies,
                   &pool->stand_capacities[shelf], number + 1, &gpu->failure);
    if (!copies) {
        return NULL;
    }
    pool->stands[shelf] = copies;
    sward_pooled_stand *copy = &copies[number];
    const uint32_t count = sward_pages_for(stand->count);
    copy->frame = frame;
    shrink_to(pool, copy, copy->identity == stand->identity ? count : 0);
    uint32_t *pages = sward_grow(&gpu->allocator, copy->pages, sizeof *pages, &copy->page_capacity,
                                 count, &gpu->failure);
    copy->pages = pages ? pages : copy->pages;
    pool->staged =
        pool->staged ? pool->staged
                     : sward_allocate(&gpu->allocator, STAGED_PAGES * sizeof(page), &gpu->failure);
    if (!pages || !pool->staged || !make_room(gpu, pool, frame, count - copy->page_count)) {
        return NULL;
    }

    for (uint32_t i = 0; i < count && !sward_gpu_failed(gpu); ++i) {
        bool is_new = i == copy->page_count;
        if (is_new) {
            pages[copy->page_count++] = pool->free_pages[--pool->free_count];
        }
        if (is_new || stand->page_revisions[i] > copy->revision) {
            stage_page(gpu, pool, stand, i, pages[i]);
        }
    }
    copy->identity = sward_gpu_failed(gpu) ? 0 : stand->identity;
    copy->revision = stand->revision;
    return copy->identity ? pages : NULL;
}

void sward_tree_pool_release(sward_gpu *gpu, sward_tree_pool *pool)
{
    for (size_t species = 0; species < SWARD_MAX_SPECIES; ++species) {
        for (size_t i = 0; i < pool->stand_capacities[species]; ++i) {
            sward_release(&gpu->allocator, pool->stands[species][i].pages);
        }
        sward_release(&gpu->allocator, pool->stands[species]);
    }
    sward_release(&gpu->allocator, pool->free_pages);
    sward_release(&gpu->allocator, pool->staged);
    gpu->api->release(gpu, pool->buffer);
}
