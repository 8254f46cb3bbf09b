// What a species of trees, bushes or rocks looks like, and how it is scattered.
#ifndef SWARD_TREE_MODELS_H
#define SWARD_TREE_MODELS_H

#include "models.h"

#define SWARD_MAX_TREE_RADIUS 6000      // m from the eye, and at most 4,096 spacings
#define SWARD_MAX_TREE_SIZE 200         // m from a model's root to any vertex, on any axis
#define SWARD_MAX_TREE_TRIANGLES 300000 // In one LOD, which also has at most that many vertices.
#define SWARD_MAX_TREE_CROWDING 0.58    // A species' density times the square of its spacing.

typedef enum sward_tree_shape {
    SWARD_TREE_BROADLEAF, // 13 m tall
    SWARD_TREE_CONIFER,   // 17 m
    SWARD_TREE_BUSH,      // 1.8 m
    SWARD_TREE_OAK,       // 15 m, and as wide
    SWARD_TREE_BIRCH,     // 15 m
} sward_tree_shape;

typedef struct sward_tree_desc {
    // Finest first, with the root at the origin. Given only the first, Sward makes two more. An
    // impostor always follows the last. Textures are kept at up to 1024 a side.
    sward_model lods[SWARD_MODEL_LODS];
    sward_tree_shape shape; // The built-in model, for when there are no LODs. Default broadleaf.

    // The number of another species of trees, whose model then serves for both. Default 0, none.
    uint32_t same_model_as;

    // m that scattered trees keep apart, 0.25..30. Those of two species keep the mean of their
    // spacings, and the species that was added later gives way. Default 3.
    float spacing;
    float min_scale; // 0.01..max_scale. Default 0.75.
    float max_scale; // At most 100. Default 1.25.
    float alignment; // 0 stands upright, and 1 square to the ground. Default 0.
    float detail;    // Multiplies the distances at which LODs change, 0.01..1e6. Default 1.
} sward_tree_desc;

#endif
