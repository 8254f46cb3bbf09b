// The GPU's copies of trees' models. Species that share a model share its copy.
#ifndef SWARD_RENDER_TREE_MODELS_H
#define SWARD_RENDER_TREE_MODELS_H

#include "gpu/gpu.h"

#include <sward/stands.h>

typedef struct sward_model_copy {
    uint64_t identity; // Of its packed texture; 0 for a free place.
    sward_gpu_object *packed, *materials, *impostor;
    sward_gpu_object *indices; // Each mesh's, and then a group of quads.
} sward_model_copy;

typedef struct sward_model_copies {
    sward_model_copy copies[SWARD_MAX_SPECIES];
} sward_model_copies;

// The model has its impostor. Records any upload that it needs. NULL after a failure.
const sward_model_copy *sward_fetch_tree_model(sward_gpu *gpu, sward_model_copies *models,
                                               const sward_tree_model *model);

static inline void sward_bind_tree_model(const sward_model_copy *model, bool as_mesh,
                                         sward_gpu_bindings *bindings)
{
    bindings->textures[SWARD_TEXTURE_PLANTS] = model->packed;
    bindings->textures[SWARD_TEXTURE_MODEL] = as_mesh ? model->materials : model->impostor;
}

// Releases those that no species of the world has, or with NULL all.
void sward_sweep_tree_models(sward_gpu *gpu, sward_model_copies *models, const sward_world *world);

#endif
