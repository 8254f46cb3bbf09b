// An observer's texture of clearing tiles. It grows as needed, and reuses the tiles that are freed.
#ifndef SWARD_GROUND_CLEARINGS_H
#define SWARD_GROUND_CLEARINGS_H

#include "ground/exclusions.h"

typedef struct sward_clearings {
    sward_texture texture;
    int32_t used;       // Tiles that have ever been handed out.
    int32_t first_free; // 0 for none. A free tile starts with the number of the next.
} sward_clearings;

bool sward_clearings_create(sward_pool *pool, sward_clearings *clearings, sward_error *error);

// Returns the cell's tile. With no room for one, the whole cell is cleared and `failure` says why.
int32_t sward_clearings_add(sward_pool *pool, sward_clearings *clearings,
                            const sward_exclusions *exclusions, int32_t cell_x, int32_t cell_z,
                            sward_error *failure);
void sward_clearings_remove(sward_clearings *clearings, int32_t tile);

#endif
