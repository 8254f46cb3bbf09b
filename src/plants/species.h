// A kind of grass, apart from where it grows and from a modelled one's meshes.
#ifndef SWARD_PLANTS_SPECIES_H
#define SWARD_PLANTS_SPECIES_H

#include "base/texture.h"

typedef struct sward_species {
    sward_species_desc desc;     // Its pointers are stale, and only the provider's may be used.
    sward_species_params params; // All that needs no view and no meshes.
    sward_texture gradient;
    sward_texture mask;
    sward_texture color_map;
} sward_species;

bool sward_species_create(sward_texture_store *store, uint32_t key, const sward_species_desc *desc,
                          sward_species *species, sward_error *error);
void sward_species_destroy(sward_texture_store *store, sward_species *species);

// The rank limit of blades at this many a square metre.
static inline uint32_t sward_rank_limit_of(float density)
{
    return (uint32_t)lround(
        ldexp((double)density * SWARD_CELL_SIZE * SWARD_CELL_SIZE, SWARD_RANK_BITS));
}

#endif
