// The textures that a world owns.
#ifndef SWARD_BASE_TEXTURE_H
#define SWARD_BASE_TEXTURE_H

#include "base/rect.h"

#include <stdatomic.h>
#include <sward/shader_data.h>

typedef struct sward_texture_store {
    sward_allocator allocator;
    atomic_uint_least64_t last_identity; // Tasks make textures too.
} sward_texture_store;

static inline uint64_t sward_new_identity(sward_texture_store *store)
{
    return atomic_fetch_add(&store->last_identity, 1) + 1;
}

// Bytes that such a texture takes.
size_t sward_texture_cost(sward_texel_format format, uint32_t width, uint32_t height);

// Returns the zeroed texels to fill, or NULL.
void *sward_texture_create(sward_texture_store *store, sward_texel_format format, uint32_t width,
                           uint32_t height, sward_texture *texture, sward_error *error);

// The same for any shape, which the texture already has. Every level is at least a texel each way.
void *sward_texture_allocate(sward_texture_store *store, sward_texture *texture,
                             sward_error *error);

// A texture of at least `count` records: see shader/packed.h.
typedef uint32_t sward_packed_record[4];
sward_packed_record *sward_texture_create_packed(sward_texture_store *store, size_t count,
                                                 sward_texture *texture, sward_error *error);

void sward_texture_destroy(sward_texture_store *store, sward_texture *texture);

// Notes a change to the rectangle, and returns its first texel to write to.
void *sward_texture_change(sward_texture *texture, sward_rect texels);

// The first channel of a float texture.
sward_samples sward_texture_samples(const sward_texture *texture);

#endif
