// An observer's texture of clearing tiles.
#ifndef SWARD_GROUND_CLEARINGS_H
#define SWARD_GROUND_CLEARINGS_H

#include "base/atlas.h"
#include "ground/exclusions.h"

bool sward_clearings_create(sward_pool *pool, sward_atlas *clearings, sward_error *error);

// Returns the cell's tile. With no room for one, the whole cell is cleared and `failure` says why.
int32_t sward_clearings_add(sward_pool *pool, sward_atlas *clearings,
                            const sward_exclusions *exclusions, int32_t cell_x, int32_t cell_z,
                            sward_error *failure);
void sward_clearings_remove(sward_atlas *clearings, int32_t tile);

#endif
