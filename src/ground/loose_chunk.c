// The chunks of sward/chunk.h, which belong to the caller and not to a world.
#include "base/error.h"
#include "base/memory.h"
#include "ground/chunk_codec.h"

#include <string.h>

typedef struct loose_chunk {
    sward_chunk chunk;
    sward_allocator allocator;
} loose_chunk;

static sward_chunk *create_like(const sward_chunk *shape, sward_error *error)
{
    const sward_allocator allocator = shape->allocator ? *shape->allocator : (sward_allocator){0};
    loose_chunk *loose = sward_allocate(&allocator, sizeof *loose, error);
    if (!loose) {
        return NULL;
    }
    *loose = (loose_chunk){*shape, allocator};
    loose->chunk.allocator = &loose->allocator;
    return &loose->chunk;
}

// Room for the chunk's wide values twice over.
static uint32_t *allocate_scratch(const sward_chunk *chunk, sward_error *error)
{
    return sward_allocate_uncleared(chunk->allocator,
                                    2 * sward_chunk_samples(chunk) * sizeof(uint32_t), error);
}

// Takes the new samples from the first half of the scratch.
static bool replace_samples(sward_chunk *chunk, uint32_t *scratch, sward_error *error)
{
    sward_chunk fresh = *chunk;
    sward_chunk_pack(&fresh, scratch, scratch + sward_chunk_samples(chunk));
    void *data = sward_allocate_uncleared(chunk->allocator, fresh.size + 1, error);
    if (!data) {
        return false;
    }
    fresh.data = memcpy(data, fresh.data, fresh.size);
    sward_release(chunk->allocator, chunk->data);
    *chunk = fresh;
    return true;
}

static sward_chunk *keep_if(bool whole, sward_chunk *chunk)
{
    if (!whole) {
        sward_chunk_destroy(chunk);
        return NULL;
    }
    return chunk;
}

sward_chunk *sward_chunk_create(const sward_values *image, const sward_allocator *allocator,
                                sward_error *error)
{
    sward_chunk shape;
    if (!sward_check_given(image, "the image", error) ||
        !sward_uniform_chunk(image->columns, image->type, 0, allocator, &shape, error) ||
        !sward_check_ranges(
            &(sward_range_check){"the number of rows", image->rows, image->columns, image->columns},
            1, error)) {
        return NULL;
    }
    sward_chunk *chunk = create_like(&shape, error);
    return keep_if(chunk && sward_chunk_write(chunk, 0, 0, image, error), chunk);
}

sward_chunk *sward_chunk_decode(const void *bytes, size_t size, const sward_allocator *allocator,
                                sward_error *error)
{
    sward_chunk shape;
    sward_chunk *chunk = sward_decode_shape(bytes, size, allocator, &shape, error)
                             ? create_like(&shape, error)
                             : NULL;
    uint32_t *scratch = chunk ? allocate_scratch(chunk, error) : NULL;
    if (!scratch) {
        return keep_if(false, chunk);
    }
    bool whole = sward_decode_samples(bytes, size, chunk, scratch,
                                      scratch + sward_chunk_samples(chunk), error) &&
                 replace_samples(chunk, scratch, error);
    sward_release(chunk->allocator, scratch);
    return keep_if(whole, chunk);
}

void sward_chunk_destroy(sward_chunk *chunk)
{
    if (chunk) {
        sward_release(chunk->allocator, chunk->data);
        sward_release(chunk->allocator, chunk);
    }
}

sward_chunk_info sward_chunk_describe(const sward_chunk *chunk)
{
    return (sward_chunk_info){(uint32_t)sward_chunk_side(chunk), chunk->type, chunk->is_quadtree,
                              chunk->size};
}

void sward_chunk_read(const sward_chunk *chunk, void *values)
{
    int32_t side = sward_chunk_side(chunk);
    char *row = values;
    for (int32_t z = 0; z < side; ++z, row += (size_t)side * sward_value_size(chunk->type)) {
        sward_chunk_read_row(chunk, z, (size_t)side, row);
    }
}

bool sward_chunk_write(sward_chunk *chunk, int32_t column, int32_t row, const sward_values *values,
                       sward_error *error)
{
    if (!sward_check_given(values, "the values", error) ||
        !sward_check_values(values, chunk->type, error)) {
        return false;
    }
    uint32_t *scratch = allocate_scratch(chunk, error);
    if (!scratch) {
        return false;
    }
    sward_chunk_expand_whole(chunk, scratch);
    bool written = sward_overlay_values(values, column, row, chunk->type, scratch,
                                        sward_chunk_side(chunk), error) &&
                   replace_samples(chunk, scratch, error);
    sward_release(chunk->allocator, scratch);
    return written;
}
