#include "base/atlas.h"

#include "base/error.h"

#include <string.h>

static sward_rect texels_of(const sward_atlas *atlas, int32_t tile)
{
    const uint32_t row_shift = atlas->shape.row_shift;
    return sward_rect_finer(sward_rect_at(tile & ((1 << row_shift) - 1), tile >> row_shift, 1, 1),
                            atlas->shape.tile_shift);
}

void sward_atlas_write(sward_atlas *atlas, int32_t tile, const void *texels)
{
    const size_t texel_size = sward_texel_size(atlas->shape.format);
    const size_t row_size = texel_size << atlas->shape.tile_shift;
    char *rows = sward_texture_change(&atlas->texture, texels_of(atlas, tile));
    for (size_t row = 0; row >> atlas->shape.tile_shift == 0; ++row) {
        memcpy(rows + row * atlas->texture.width * texel_size,
               (const char *)texels + row * row_size, row_size);
    }
}

// Shaders never read a free tile, so its link need not reach the GPU.
static void *link_of(const sward_atlas *atlas, int32_t tile)
{
    const sward_rect texels = texels_of(atlas, tile);
    const size_t first = (size_t)texels.low[1] * atlas->texture.width + (size_t)texels.low[0];
    return (char *)atlas->texture.texels + first * sward_texel_size(atlas->shape.format);
}

static bool resize(sward_pool *pool, sward_atlas *atlas, int32_t height, sward_error *error)
{
    const sward_atlas_shape *shape = &atlas->shape;
    sward_texture larger;
    void *texels =
        sward_pool_create_texture(pool, shape->format, 1u << (shape->tile_shift + shape->row_shift),
                                  (uint32_t)height, &larger, error);
    if (texels && atlas->texture.texels) {
        memcpy(texels, atlas->texture.texels, atlas->texture.size);
        sward_pool_destroy_texture(pool, &atlas->texture);
    }
    atlas->texture = texels ? larger : atlas->texture;
    return texels;
}

bool sward_atlas_create(sward_pool *pool, sward_atlas_shape shape, int32_t kept, sward_atlas *atlas,
                        sward_error *error)
{
    *atlas = (sward_atlas){.shape = shape, .used = kept};
    return resize(pool, atlas, texels_of(atlas, kept).high[1], error);
}

int32_t sward_atlas_take(sward_pool *pool, sward_atlas *atlas, sward_error *error)
{
    const int32_t tile = atlas->first_free;
    if (tile) {
        memcpy(&atlas->first_free, link_of(atlas, tile), sizeof tile);
        return tile;
    }
    const int32_t height = (int32_t)atlas->texture.height;
    const bool full = texels_of(atlas, atlas->used).low[1] == height;
    if (full && height == SWARD_MAX_IMAGE_SIDE) {
        sward_set_error(error, SWARD_ERROR_MEMORY, "%s cross more than %d cells round one observer",
                        atlas->shape.content, atlas->used);
        return 0;
    }
    return !full || resize(pool, atlas, sward_least(2 * height, SWARD_MAX_IMAGE_SIDE), error)
               ? atlas->used++
               : 0;
}

void sward_atlas_give(sward_atlas *atlas, int32_t tile)
{
    memcpy(link_of(atlas, tile), &atlas->first_free, sizeof tile);
    atlas->first_free = tile;
}
