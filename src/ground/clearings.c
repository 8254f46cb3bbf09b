#include "ground/clearings.h"

#include "base/error.h"

#include <string.h>

enum {
    SIDE = SWARD_CLEARING_SIDE,
    ROW_TILES = 1 << SWARD_CLEARING_ROW_SHIFT,
    WIDTH = SIDE * ROW_TILES,
    MAX_TILES = SWARD_MAX_IMAGE_SIDE / SIDE * ROW_TILES,
};

static sward_rect texels_of(int32_t tile)
{
    return sward_rect_at(tile % ROW_TILES * SIDE, tile / ROW_TILES * SIDE, SIDE, SIDE);
}

static void write_tile(sward_clearings *clearings, int32_t tile, const sward_clearing *source)
{
    uint8_t *texels = sward_texture_change(&clearings->texture, texels_of(tile));
    for (size_t row = 0; row < SIDE; ++row) {
        memcpy(texels + row * WIDTH, source->texels[row], SIDE);
    }
}

// Shaders never read a free tile, so its link need not reach the GPU.
static void *link_of(const sward_clearings *clearings, int32_t tile)
{
    sward_rect texels = texels_of(tile);
    return (uint8_t *)clearings->texture.texels + (ptrdiff_t)texels.low[1] * WIDTH + texels.low[0];
}

bool sward_clearings_create(sward_pool *pool, sward_clearings *clearings, sward_error *error)
{
    *clearings = (sward_clearings){.used = SWARD_CLEARED_TILE + 1};
    if (!sward_pool_create_texture(pool, SWARD_TEXEL_R8_UNORM, WIDTH, SIDE, &clearings->texture,
                                   error)) {
        return false;
    }
    sward_clearing open;
    write_tile(clearings, SWARD_OPEN_TILE, memset(&open, UINT8_MAX, sizeof open));
    return true;
}

static bool make_room(sward_pool *pool, sward_clearings *clearings, sward_error *error)
{
    sward_texture *texture = &clearings->texture;
    if (clearings->first_free || texels_of(clearings->used).low[1] < (int32_t)texture->height) {
        return true;
    }
    if (clearings->used == MAX_TILES) {
        return SWARD_FAIL(
            error, SWARD_ERROR_MEMORY,
            "the edges of exclusion shapes cross more than %d cells round one observer", MAX_TILES);
    }
    sward_texture larger;
    void *texels = sward_pool_create_texture(pool, SWARD_TEXEL_R8_UNORM, WIDTH, 2 * texture->height,
                                             &larger, error);
    if (texels) {
        memcpy(texels, texture->texels, texture->size);
        sward_pool_destroy_texture(pool, texture);
        *texture = larger;
    }
    return texels;
}

int32_t sward_clearings_add(sward_pool *pool, sward_clearings *clearings,
                            const sward_exclusions *exclusions, int32_t cell_x, int32_t cell_z,
                            sward_error *failure)
{
    sward_clearing drawn;
    sward_clearance clearance = sward_exclusions_draw(exclusions, cell_x, cell_z, &drawn);
    if (clearance != SWARD_CELL_PARTLY_CLEARED) {
        return clearance == SWARD_CELL_OPEN ? SWARD_OPEN_TILE : SWARD_CLEARED_TILE;
    }
    sward_error cause;
    if (!make_room(pool, clearings, &cause)) {
        sward_keep_failure(failure, &cause);
        return SWARD_CLEARED_TILE;
    }
    int32_t tile = clearings->first_free;
    if (tile) {
        memcpy(&clearings->first_free, link_of(clearings, tile), sizeof tile);
    } else {
        tile = clearings->used++;
    }
    write_tile(clearings, tile, &drawn);
    return tile;
}

void sward_clearings_remove(sward_clearings *clearings, int32_t tile)
{
    if (tile > SWARD_CLEARED_TILE) {
        memcpy(link_of(clearings, tile), &clearings->first_free, sizeof tile);
        clearings->first_free = tile;
    }
}
