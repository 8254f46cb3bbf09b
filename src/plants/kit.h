// A modelled species' meshes, ready for queries, for Sward's renderer and for a host's.
#ifndef SWARD_PLANTS_KIT_H
#define SWARD_PLANTS_KIT_H

#include "plants/draft.h"
#include "plants/species.h"

typedef struct sward_kit_plant {
    sward_slot slot;
    uint32_t prototype;
    float height, width; // m, before scaling
} sward_kit_plant;

typedef struct sward_kit {
    sward_kit_plant plants[SWARD_MAX_CELL_PLANTS]; // Those that the most LODs keep come first.
    uint32_t plant_count;
    sward_cell_mesh meshes[SWARD_MODEL_LODS];
    sward_texture packed;
    sward_texture texture;
    sward_texture gradient; // Its mean colour at each height, for a host's ground to match.

    sward_model_params params;         // All that the meshes alone decide.
    float density;                     // plants/m2 under a full map
    float mean_height;                 // m, before scaling
    float screen_share, screen_height; // As in sward_species_params, before scaling.
    float leaf_area;                   // m2 in a square metre, seen from the side, before scaling
    float leaf_width;                  // m, of a typical triangle
} sward_kit;

// Takes the set in place of the description's own. Safe in a task.
sward_kit *sward_kit_create(sward_texture_store *store, const sward_species_desc *desc,
                            const sward_plant_set *set, sward_error *error);

// Accepts NULL.
void sward_kit_destroy(sward_texture_store *store, sward_kit *kit);

void sward_kit_complete_params(const sward_kit *kit, const sward_modelled_desc *desc,
                               sward_species_params *params);

// kit_packing.c. The draft's plants are in their final order.
bool sward_kit_merge_cells(sward_texture_store *store, const sward_draft *draft, sward_kit *kit,
                           sward_error *error);
bool sward_kit_pack(sward_texture_store *store, const sward_draft *draft, sward_kit *kit,
                    sward_error *error);

static inline uint32_t sward_last_lod(sward_slot slot)
{
    return slot.lod_rank & 0xffu;
}

#endif
