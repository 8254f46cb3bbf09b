// A species with what it grows from: its meshes, or its roots on patches.
#ifndef SWARD_GRASS_LAYER_H
#define SWARD_GRASS_LAYER_H

#include "grass/patch.h"
#include "plants/kit_source.h"

typedef struct sward_layer {
    sward_species species;
    sward_kit *kit; // NULL for blades, and until a provider first answers.
    sward_plant_request request;

    sward_patch *patches;
    uint32_t root_count;
    uint32_t group_count;
    bool patches_changed;
    sward_texture roots;  // The patches as of the last update,
    uint32_t root_groups; // and their groups.
} sward_layer;

// Replaces the species, or leaves it as it was.
bool sward_layer_describe(sward_texture_store *store, const sward_task_hook *hook,
                          sward_layer *layer, uint32_t key, const sward_species_desc *desc,
                          sward_error *error);
void sward_layer_destroy(sward_texture_store *store, const sward_task_hook *hook,
                         sward_layer *layer);

static inline bool sward_layer_is_modelled(const sward_layer *layer)
{
    return layer->species.desc.look == SWARD_LOOK_MODELLED;
}

// Fails with SWARD_ERROR_NOT_LOADED for a modelled species that has no meshes yet.
bool sward_layer_check_loaded(const sward_layer *layer, sward_error *error);

// All but what depends on a view: the density grid is empty.
sward_species_params sward_layer_params(const sward_layer *layer);

bool sward_layer_add_patch(sward_texture_store *store, sward_layer *layer, uint64_t number,
                           const sward_patch_desc *desc, sward_error *error);

// Returns whether the layer had it.
bool sward_layer_remove_patch(sward_texture_store *store, sward_layer *layer, uint64_t number);

// Brings the texture of roots up to date.
bool sward_layer_pack_roots(sward_texture_store *store, sward_layer *layer, sward_error *error);

#endif
