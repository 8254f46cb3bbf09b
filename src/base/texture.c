#include "base/texture.h"

#include "base/memory.h"

#include <sward/shader/packed.h>

// Each tile keeps the revision of its last change, so any number of renderers can catch up.
enum {
    TILE_SHIFT = 4,
    TILE_SIDE = 1 << TILE_SHIFT,
    COPY_COST =
        32 << 10, // A GPU copies this many more bytes in the time that it takes to start a copy.
};

static size_t tiles_along(uint32_t texels)
{
    return (texels + TILE_SIDE - 1) / TILE_SIDE;
}

static size_t changes_size(uint32_t width, uint32_t height)
{
    return tiles_along(width) * tiles_along(height) * sizeof(uint64_t);
}

size_t sward_texel_size(sward_texel_format format)
{
    static const size_t sizes[] = {
        [SWARD_TEXEL_R8_UNORM] = 1,  [SWARD_TEXEL_RGBA8_UNORM] = 4,   [SWARD_TEXEL_RGBA8_SRGB] = 4,
        [SWARD_TEXEL_R32_FLOAT] = 4, [SWARD_TEXEL_RGBA32_FLOAT] = 16, [SWARD_TEXEL_R32_UINT] = 4,
        [SWARD_TEXEL_RG32_UINT] = 8, [SWARD_TEXEL_RGBA32_UINT] = 16,
    };
    return sizes[format];
}

size_t sward_texture_cost(sward_texel_format format, uint32_t width, uint32_t height)
{
    return changes_size(width, height) + sward_texel_size(format) * width * height;
}

size_t sward_texture_level_size(const sward_texture *texture, uint32_t level)
{
    return sward_texel_size(texture->format) * (texture->width >> level) *
           (texture->height >> level) * (texture->layers ? texture->layers : 1);
}

void *sward_texture_allocate(sward_texture_store *store, sward_texture *texture, sward_error *error)
{
    for (uint32_t level = 0; level < texture->levels; ++level) {
        texture->size += sward_texture_level_size(texture, level);
    }
    size_t head = changes_size(texture->width, texture->height);
    texture->changes = sward_allocate(&store->allocator, head + texture->size, error);
    if (!texture->changes) {
        *texture = (sward_texture){0};
        return NULL;
    }
    texture->identity = sward_new_identity(store);
    texture->texels = (char *)texture->changes + head;
    return (void *)texture->texels;
}

void *sward_texture_create(sward_texture_store *store, sward_texel_format format, uint32_t width,
                           uint32_t height, sward_texture *texture, sward_error *error)
{
    *texture = (sward_texture){.width = width, .height = height, .levels = 1, .format = format};
    return sward_texture_allocate(store, texture, error);
}

sward_packed_record *sward_texture_create_packed(sward_texture_store *store, size_t count,
                                                 sward_texture *texture, sward_error *error)
{
    return sward_texture_create(store, SWARD_TEXEL_RGBA32_UINT, 1 << SWARD_PACKED_ROW_SHIFT,
                                (uint32_t)(count >> SWARD_PACKED_ROW_SHIFT) + 1, texture, error);
}

void sward_texture_destroy(sward_texture_store *store, sward_texture *texture)
{
    sward_release(&store->allocator, texture->changes);
    *texture = (sward_texture){0};
}

void *sward_texture_change(sward_texture *texture, sward_rect texels)
{
    ++texture->revision;
    sward_rect tiles = sward_rect_coarser(texels, TILE_SHIFT);
    SWARD_FOR_EACH_IN (tiles, x, y) {
        texture->changes[(size_t)y * tiles_along(texture->width) + (size_t)x] = texture->revision;
    }
    size_t first = (size_t)texels.low[1] * texture->width + (size_t)texels.low[0];
    return (char *)texture->texels + first * sward_texel_size(texture->format);
}

// From the first tile that changed in a row of them, to the last.
static sward_rect changes_in_row(const sward_texture *texture, uint64_t since, int32_t row)
{
    const uint64_t *changes = texture->changes + (size_t)row * tiles_along(texture->width);
    int32_t first = 0;
    int32_t end = (int32_t)tiles_along(texture->width);
    while (first < end && changes[first] <= since) {
        ++first;
    }
    while (first < end && changes[end - 1] <= since) {
        --end;
    }
    return sward_rect_at(first, row, end - first, 1);
}

static size_t bytes_in(const sward_texture *texture, sward_rect tiles)
{
    return sward_rect_side(tiles, 0) * sward_rect_side(tiles, 1) * TILE_SIDE * TILE_SIDE *
           sward_texel_size(texture->format);
}

bool sward_texture_next_change(const sward_texture *texture, uint64_t since,
                               sward_texel_rect *change)
{
    const int32_t rows = texture->revision > since ? (int32_t)tiles_along(texture->height) : 0;
    sward_rect tiles = {0};
    for (int32_t row = (int32_t)tiles_along(change->y + change->height); row < rows; ++row) {
        const sward_rect more = changes_in_row(texture, since, row);
        const sward_rect both = sward_rect_union(tiles, more);
        if (bytes_in(texture, both) >
            bytes_in(texture, tiles) + bytes_in(texture, more) + COPY_COST) {
            break;
        }
        tiles = both;
    }
    const sward_rect texels =
        sward_rect_overlap(sward_rect_finer(tiles, TILE_SHIFT),
                           sward_rect_at(0, 0, (int32_t)texture->width, (int32_t)texture->height));
    *change = (sward_texel_rect){(uint32_t)texels.low[0], (uint32_t)texels.low[1],
                                 (uint32_t)sward_rect_side(texels, 0),
                                 (uint32_t)sward_rect_side(texels, 1)};
    return change->width > 0;
}

static float fetch_texel(void *source, int32_t column, int32_t row)
{
    const sward_texture *texture = source;
    return ((const float *)texture->texels)[(size_t)row * texture->width + (size_t)column];
}

sward_samples sward_texture_samples(const sward_texture *texture)
{
    return (sward_samples){fetch_texel, (void *)texture};
}
