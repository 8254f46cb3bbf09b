// All that is drawn of a tree: its meshes, their textures and its impostor. Species can share one.
#ifndef SWARD_PLANTS_TREES_KIT_H
#define SWARD_PLANTS_TREES_KIT_H

#include "plants/trees/impostor.h"

typedef struct sward_tree_kit {
    uint32_t users;
    sward_tree_params params; // At a detail of 1 and a stiffness of 1, and with no radius.
    float height;             // m, of the finest mesh
    sward_tree_mesh lods[SWARD_MODEL_LODS];
    sward_texture materials;
    sward_texture packed;
    sward_impostor impostor;
    uint64_t retry_at; // The update before which a bake that failed is not tried again.
} sward_tree_kit;

// It has one user.
sward_tree_kit *sward_tree_kit_create(sward_texture_store *store, const sward_tree_desc *desc,
                                      sward_error *error);

// Takes a user away, and destroys it with the last. Accepts NULL.
void sward_tree_kit_leave(sward_texture_store *store, const sward_task_hook *hook,
                          sward_tree_kit *kit);

static inline bool sward_tree_kit_is_baked(const sward_tree_kit *kit)
{
    return !kit->impostor.task.busy && kit->impostor.texture.texels;
}

// Starts the impostor's bake, or takes it in. Keeps its first failure.
void sward_tree_kit_bake(sward_tree_kit *kit, const sward_task_hook *hook, uint64_t update,
                         bool blocking, sward_error *failure);

// packing.c
bool sward_pack_tree_kit(sward_texture_store *store, sward_tree_kit *kit, sward_error *error);

// What a species draws the kit with.
sward_tree_params sward_tree_kit_params(const sward_tree_kit *kit, const sward_species_desc *desc);

#endif
