// A texture of equal square tiles. It grows as needed, and reuses the tiles that are freed.
#ifndef SWARD_BASE_ATLAS_H
#define SWARD_BASE_ATLAS_H

#include "base/pool.h"

typedef struct sward_atlas_shape {
    sward_texel_format format;
    uint32_t tile_shift; // A tile is 2^this texels a side,
    uint32_t row_shift;  // and 2^this of them make a row.
    const char *content; // What takes a tile each, for errors.
} sward_atlas_shape;

typedef struct sward_atlas {
    sward_atlas_shape shape;
    sward_texture texture;
    int32_t used;       // Tiles that have ever been handed out.
    int32_t first_free; // 0 for none. A free tile starts with the number of the next.
} sward_atlas;

// The first `kept` tiles, at least one, are the caller's for good.
bool sward_atlas_create(sward_pool *pool, sward_atlas_shape shape, int32_t kept, sward_atlas *atlas,
                        sward_error *error);

// Returns a tile's number, or 0.
int32_t sward_atlas_take(sward_pool *pool, sward_atlas *atlas, sward_error *error);
void sward_atlas_give(sward_atlas *atlas, int32_t tile);

// From packed rows.
void sward_atlas_write(sward_atlas *atlas, int32_t tile, const void *texels);

#endif
