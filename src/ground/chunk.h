// A chunk's two forms. Nothing here allocates, so that it can run in any task.
#ifndef SWARD_GROUND_CHUNK_H
#define SWARD_GROUND_CHUNK_H

#include "ground/values.h"

// A quadtree node is a wide value, or else SWARD_FIRST_MARK plus the number of a group of four
// nodes: low X and Z, high X, high Z, and both high.
struct sward_chunk {
    const sward_allocator *allocator;
    sward_value_type type;
    uint32_t shift; // The side is 2^this samples.
    bool is_quadtree;
    uint32_t root;
    void *data; // The groups, or the array.
    size_t size;
    size_t capacity; // What a map asked its pool for.
};

static inline int32_t sward_chunk_side(const sward_chunk *chunk)
{
    return 1 << chunk->shift;
}

static inline size_t sward_chunk_samples(const sward_chunk *chunk)
{
    return (size_t)1 << (2 * chunk->shift);
}

static inline sward_rect sward_chunk_rect(const sward_chunk *chunk)
{
    return sward_rect_at(0, 0, sward_chunk_side(chunk), sward_chunk_side(chunk));
}

static inline size_t sward_chunk_array_size(const sward_chunk *chunk)
{
    return sward_chunk_samples(chunk) * sward_value_size(chunk->type);
}

static inline const uint32_t *sward_chunk_children(const sward_chunk *chunk, uint32_t node)
{
    return node < SWARD_FIRST_MARK
               ? NULL
               : (const uint32_t *)chunk->data + 4 * (size_t)(node - SWARD_FIRST_MARK);
}

// A chunk with one value throughout, and no memory.
bool sward_uniform_chunk(uint32_t side, sward_value_type type, uint32_t wide,
                         const sward_allocator *allocator, sward_chunk *chunk, sward_error *error);

// Makes the chunk's smaller form in `memory`, which has room for its array.
void sward_chunk_pack(sward_chunk *chunk, const uint32_t *wide, void *memory);

// `wide` is where the first sample of `part` goes.
void sward_chunk_expand(const sward_chunk *chunk, sward_rect part, uint32_t *wide, size_t stride);

static inline void sward_chunk_expand_whole(const sward_chunk *chunk, uint32_t *wide)
{
    sward_chunk_expand(chunk, sward_chunk_rect(chunk), wide, (size_t)sward_chunk_side(chunk));
}

// The first `count` samples of a row, in the chunk's own type.
void sward_chunk_read_row(const sward_chunk *chunk, int32_t row, size_t count, void *values);

static inline uint32_t sward_chunk_fetch(const sward_chunk *chunk, int32_t column, int32_t row)
{
    if (!chunk->is_quadtree) {
        return sward_wide_at(chunk->data, chunk->type,
                             ((size_t)row << chunk->shift) + (size_t)column);
    }
    uint32_t node = chunk->root;
    for (uint32_t bit = chunk->shift - 1; node >= SWARD_FIRST_MARK; --bit) {
        node = sward_chunk_children(chunk, node)[(row >> bit & 1) * 2 + (column >> bit & 1)];
    }
    return node;
}

#endif
