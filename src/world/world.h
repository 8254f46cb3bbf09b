#ifndef SWARD_WORLD_WORLD_H
#define SWARD_WORLD_WORLD_H

#include "grass/layer.h"

struct sward_world {
    sward_texture_store store;
    uint32_t seed;
    double time;
    sward_map ground;
    sward_wind wind;
    sward_texture wind_noise;
    uint32_t layer_count;
    sward_layer layers[SWARD_MAX_SPECIES];
};

bool sward_world_check_species(const sward_world *world, sward_species_id species,
                               sward_error *error);

#endif
