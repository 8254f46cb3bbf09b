// The textures that a world owns.
#ifndef SWARD_BASE_TEXTURE_H
#define SWARD_BASE_TEXTURE_H

#include <sward/shader_data.h>

typedef struct sward_texture_store {
    sward_allocator allocator;
    uint64_t last_revision;
} sward_texture_store;

// Returns the zeroed texels to fill, or NULL.
void *sward_texture_create(sward_texture_store *store, sward_texel_format format, uint32_t width,
                           uint32_t height, sward_texture *texture, sward_error *error);
void sward_texture_destroy(sward_texture_store *store, sward_texture *texture);

#endif
