// The compute tiers keep trees' models in sets that share three textures, so that one dispatch
// serves all the species of a set.
#ifndef SWARD_RENDER_TREE_SETS_H
#define SWARD_RENDER_TREE_SETS_H

#include "gpu/gpu.h"

#include <sward/stands.h>

// How much of each texture is taken, and so where the next model starts.
typedef struct sward_set_place {
    uint32_t rows;   // Of records.
    uint32_t layers; // Of materials.
    uint32_t models;
} sward_set_place;

typedef struct sward_model_set {
    sward_gpu_object *packed, *materials, *impostors;
    uint32_t side; // px of its materials; 0 for a free set
    sward_set_place end;
    bool is_full; // It has turned a model of its side away.
} sward_model_set;

// Before the set has its textures. Returns false if the model belongs in another; the first never
// does.
bool sward_set_admit(const sward_gpu *gpu, sward_model_set *set, const sward_tree_model *model,
                     sward_set_place *place);

// The model has its impostor. The first one to be written makes the textures.
void sward_set_write(sward_gpu *gpu, sward_model_set *set, const sward_tree_model *model,
                     sward_set_place place);
void sward_set_release(sward_gpu *gpu, sward_model_set *set);

#endif
