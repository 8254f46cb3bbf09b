// All of a world file but its chunks: the scene, and where its maps lie.
#ifndef SWARD_IO_WORLD_FILE_DESCRIPTION_H
#define SWARD_IO_WORLD_FILE_DESCRIPTION_H

#include "io/world_file/database.h"

typedef struct sward_stored_map {
    sward_map_desc desc;
    bool baked; // It has every chunk. Otherwise one that is missing is flat, or full.
} sward_stored_map;

// There is a map for the heights, and then one for each species.
typedef struct sward_description {
    const sward_scene *scene;
    const sward_stored_map *maps;
    uint32_t map_count;
} sward_description;

bool sward_description_write(sqlite3 *database, const sward_description *description,
                             sward_error *error);

// Destroy the scene, which owns the maps too, even after a failure.
bool sward_description_read(sqlite3 *database, uint64_t memory_limit,
                            sward_description *description, sward_error *error);

// A world with all but the maps' providers.
sward_world *sward_description_create_world(const sward_description *description,
                                            sward_world_desc desc, sward_error *error);

// The stride of a map's overview, and its samples along an axis that has this many.
uint32_t sward_overview_stride(const sward_map_desc *desc);

static inline uint32_t sward_overview_side(uint32_t samples, uint32_t stride)
{
    return samples ? (samples + stride - 2) / stride + 1 : 1;
}

#endif
