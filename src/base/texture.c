#include "base/texture.h"

#include "base/memory.h"

void *sward_texture_create(sward_texture_store *store, sward_texel_format format, uint32_t width,
                           uint32_t height, sward_texture *texture, sward_error *error)
{
    static const size_t texel_sizes[] = {
        [SWARD_TEXEL_R8_UNORM] = 1,
        [SWARD_TEXEL_RGBA8_UNORM] = 4,
        [SWARD_TEXEL_R32_FLOAT] = 4,
        [SWARD_TEXEL_RG32_FLOAT] = 8,
    };
    size_t size = texel_sizes[format] * width * height;
    void *texels = sward_allocate(&store->allocator, size, error);
    *texture = (sward_texture){
        .texels = texels,
        .size = size,
        .width = width,
        .height = height,
        .format = format,
        .revision = ++store->last_revision,
    };
    return texels;
}

void sward_texture_destroy(sward_texture_store *store, sward_texture *texture)
{
    sward_release(&store->allocator, texture->texels);
    *texture = (sward_texture){0};
}
