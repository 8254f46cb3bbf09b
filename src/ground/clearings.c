#include "ground/clearings.h"

#include "base/error.h"

#include <string.h>

bool sward_clearings_create(sward_pool *pool, sward_atlas *clearings, sward_error *error)
{
    const sward_atlas_shape shape = {SWARD_TEXEL_R8_UNORM, SWARD_CLEARING_SHIFT,
                                     SWARD_CLEARING_ROW_SHIFT, "the edges of exclusion shapes"};
    if (!sward_atlas_create(pool, shape, SWARD_CLEARED_TILE + 1, clearings, error)) {
        return false;
    }
    sward_clearing open;
    sward_atlas_write(clearings, SWARD_OPEN_TILE, memset(&open, UINT8_MAX, sizeof open));
    return true;
}

int32_t sward_clearings_add(sward_pool *pool, sward_atlas *clearings,
                            const sward_exclusions *exclusions, int32_t cell_x, int32_t cell_z,
                            sward_error *failure)
{
    sward_clearing drawn;
    sward_clearance clearance = sward_exclusions_draw(exclusions, cell_x, cell_z, &drawn);
    if (clearance != SWARD_CELL_PARTLY_CLEARED) {
        return clearance == SWARD_CELL_OPEN ? SWARD_OPEN_TILE : SWARD_CLEARED_TILE;
    }
    sward_error cause;
    const int32_t tile = sward_atlas_take(pool, clearings, &cause);
    if (!tile) {
        sward_keep_failure(failure, &cause);
        return SWARD_CLEARED_TILE;
    }
    sward_atlas_write(clearings, tile, &drawn);
    return tile;
}

void sward_clearings_remove(sward_atlas *clearings, int32_t tile)
{
    if (tile > SWARD_CLEARED_TILE) {
        sward_atlas_give(clearings, tile);
    }
}
