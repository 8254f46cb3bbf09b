// A square of a map's samples, held as a plain array or as a quadtree that merges equal areas,
// whichever is smaller. Worlds make their own; these calls are for providers and tools.
#ifndef SWARD_CHUNK_H
#define SWARD_CHUNK_H

#include "base.h"

#define SWARD_MIN_CHUNK_SIDE 16  // samples
#define SWARD_MAX_CHUNK_SIDE 512 // samples
#define SWARD_MAX_HEIGHT 1e5     // m above or below zero

// The two kinds of density convert to each other, to the nearest value.
typedef enum sward_value_type {
    SWARD_VALUE_DENSITY8,  // uint8_t: 0 is bare and 255 the species' density
    SWARD_VALUE_DENSITY16, // uint16_t: 0 is bare and 65535 the species' density
    SWARD_VALUE_HEIGHT,    // float: metres within SWARD_MAX_HEIGHT, or NaN for a hole
} sward_value_type;

static inline size_t sward_value_size(sward_value_type type)
{
    return (size_t)1 << type;
}

// A borrowed rectangle of samples. Columns run along +X and rows along +Z.
typedef struct sward_values {
    const void *data; // NULL for all bare, or all holes.
    sward_value_type type;
    uint32_t columns, rows;
    size_t stride; // Values from one row to the next. 0, the default, is `columns`.
} sward_values;

typedef struct sward_chunk sward_chunk;

// The image is square, and its side a power of two within the limits above. `allocator` may be
// NULL.
SWARD_API sward_chunk *sward_chunk_create(const sward_values *image,
                                          const sward_allocator *allocator, sward_error *error);

// Accepts NULL.
SWARD_API void sward_chunk_destroy(sward_chunk *chunk);

typedef struct sward_chunk_info {
    uint32_t side; // samples
    sward_value_type type;
    bool is_quadtree;
    size_t bytes; // That the samples take in memory.
} sward_chunk_info;

SWARD_API sward_chunk_info sward_chunk_describe(const sward_chunk *chunk);

// Fills side * side values of the chunk's own type.
SWARD_API void sward_chunk_read(const sward_chunk *chunk, void *values);

// Replaces the samples from (column, row) on. What falls outside the chunk is left out.
SWARD_API bool sward_chunk_write(sward_chunk *chunk, int32_t column, int32_t row,
                                 const sward_values *values, sward_error *error);

// The most bytes that a chunk with this side encodes to.
SWARD_API size_t sward_chunk_encoded_limit(uint32_t side);

// Writes the chunk losslessly, the same on every machine and laid out to compress well. `bytes`
// has room for sward_chunk_encoded_limit. Returns their number, or 0.
SWARD_API size_t sward_chunk_encode(const sward_chunk *chunk, void *bytes, sward_error *error);

// Safe on any bytes.
SWARD_API sward_chunk *sward_chunk_decode(const void *bytes, size_t size,
                                          const sward_allocator *allocator, sward_error *error);

#endif
