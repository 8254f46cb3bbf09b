// A grid of samples over the ground, with coarse bounds for culling: heights or density.
#ifndef SWARD_GROUND_MAP_H
#define SWARD_GROUND_MAP_H

#include "base/texture.h"

#include <sward/shader/ground.h>

typedef struct sward_map {
    sward_grid grid;
    sward_texture samples;
    sward_texture bounds; // The least and greatest sample of each block.
} sward_map;

// These replace the map, or leave it as it was. NULL gives flat ground and full density.
bool sward_map_set_heights(sward_texture_store *store, sward_map *map,
                           const sward_heightmap *source, sward_error *error);
bool sward_map_set_density(sward_texture_store *store, sward_map *map,
                           const sward_density_map *source, sward_error *error);

void sward_map_destroy(sward_texture_store *store, sward_map *map);

static inline sward_samples sward_map_samples(const sward_map *map)
{
    return (sward_samples){map->samples.texels, map->samples.width};
}

// Coordinates are within SWARD_MAX_COORDINATE.
int32_t sward_cell_of(double coordinate);
sward_spot sward_spot_of(double x, double z);

#endif
