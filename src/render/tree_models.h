// The GPU's copies of trees' models. Species that share a model share its copy.
#ifndef SWARD_RENDER_TREE_MODELS_H
#define SWARD_RENDER_TREE_MODELS_H

#include "render/tree_sets.h"

typedef struct sward_model_copy {
    uint64_t identity;         // Of its packed texture; 0 for a free place.
    sward_gpu_object *indices; // Each mesh's, and then a group of quads.

    // For the portable tier.
    sward_gpu_object *packed, *materials, *impostor;

    // For the others.
    sward_model_set *set;
    sward_set_place place;
    bool is_written;
} sward_model_copy;

enum {
    SWARD_MODEL_COPIES = 2 * SWARD_MAX_SPECIES // All may change between two sweeps.
};

typedef struct sward_model_copies {
    sward_model_copy copies[SWARD_MODEL_COPIES];
    sward_model_set sets[SWARD_MODEL_COPIES];
    uint32_t copy_end, set_end;                   // Past the last that has been used.
    uint16_t usual_copies[1 + SWARD_MAX_SPECIES]; // Where each species' was last found.
} sward_model_copies;

// Both take a species' model that has its impostor, and record any upload that it needs. The first
// gives it textures of its own, and the second a place in a set. NULL after a failure.
const sward_model_copy *sward_fetch_tree_model(sward_gpu *gpu, sward_model_copies *models,
                                               sward_species_id species,
                                               const sward_tree_model *model);
const sward_model_copy *sward_fetch_tree_model_in_set(sward_gpu *gpu, sward_model_copies *models,
                                                      const sward_world *world,
                                                      sward_species_id species,
                                                      const sward_tree_model *model);

// Releases those that no species of the world has, or with NULL all.
void sward_sweep_tree_models(sward_gpu *gpu, sward_model_copies *models, const sward_world *world);

#endif
