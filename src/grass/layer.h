// A species together with where it grows.
#ifndef SWARD_GRASS_LAYER_H
#define SWARD_GRASS_LAYER_H

#include "ground/map.h"
#include "plants/species.h"

typedef struct sward_layer {
    sward_species species;
    sward_map density;
} sward_layer;

sward_species_params sward_layer_params(const sward_layer *layer);

bool sward_layer_visit(const sward_layer *layer, const sward_map *ground, const double min[2],
                       const double max[2], sward_plant_visitor *visit, void *user,
                       sward_error *error);

void sward_layer_destroy(sward_texture_store *store, sward_layer *layer);

#endif
