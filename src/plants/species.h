// A kind of blade grass, apart from where it grows.
#ifndef SWARD_PLANTS_SPECIES_H
#define SWARD_PLANTS_SPECIES_H

#include "base/texture.h"

typedef struct sward_species {
    sward_species_params params; // All but the density grid.
    sward_texture gradient;
    sward_texture mask;
} sward_species;

// Replaces the species, or leaves it as it was.
bool sward_species_set(sward_texture_store *store, sward_species *species, uint32_t key,
                       const sward_species_desc *desc, sward_error *error);
void sward_species_destroy(sward_texture_store *store, sward_species *species);

#endif
