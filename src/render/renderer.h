// What all canvases share: the world's textures on the GPU, and the compute pipelines.
#ifndef SWARD_RENDER_RENDERER_H
#define SWARD_RENDER_RENDERER_H

#include "render/indices.h"
#include "render/mirror.h"
#include "render/portable/stand_textures.h"
#include "render/tree_models.h"
#include "render/tree_outlines.h"
#include "render/tree_pool.h"

// Most pipelines come in two forms: for plants that a texture cuts out, and for others.
enum {
    SWARD_MASKINGS = 2
};

// A pass that a tier or a kind has no use for is NULL.
typedef struct sward_kind_passes {
    sward_gpu_object *survey;
    sward_gpu_object *list;
    sward_gpu_object *grow[SWARD_MASKINGS];
} sward_kind_passes;

typedef struct sward_tree_passes {
    sward_gpu_object *build_pyramid[2]; // Without the host's depth, and with it.
    sward_gpu_object *cull_leaves;
    sward_gpu_object *cull_trees;
    sward_gpu_object *cull_clusters;
    sward_gpu_object *store_faces;
    sward_gpu_object *raster_clusters;
    sward_gpu_object *raster_patches;
    sward_gpu_object *raster_impostors;
} sward_tree_passes;

struct sward_renderer {
    const sward_world *world;
    sward_gpu *gpu;
    sward_tier tier;
    bool may_fall_back; // To the portable tier, since no other was asked for by name.
    uint32_t frames_in_flight;
    uint64_t frame;          // The one being recorded, from 1.
    uint64_t finished_frame; // The newest that the GPU is known to have finished.
    bool frame_ready;        // Whether this frame began well.

    sward_gpu_object *plan;
    sward_gpu_object *probe_horizon, *raise_horizon;
    sward_kind_passes passes[SWARD_TREES];
    sward_gpu_object *raster_segments[SWARD_MASKINGS];
    sward_gpu_object *strip_indices;
    sward_model_indices model_indices[SWARD_MAX_SPECIES];
    sward_mirror mirror;

    sward_tree_passes tree_passes;
    sward_outlines outlines[SWARD_MAX_SPECIES];
    sward_tree_pool tree_pool;
    sward_stand_textures stand_textures;
    sward_model_copies tree_models;
};

// Takes the GPU, even on failure.
sward_renderer *sward_renderer_create(const sward_world *world, const sward_renderer_desc *desc,
                                      sward_gpu *gpu, sward_error *error);

// A context can list the extensions for compute, and yet refuse the shaders. If that has just
// happened, this forgets the failure and returns true.
bool sward_falls_back(sward_renderer *renderer);

static inline sward_vec4 sward_way_between(const double from[3], const double to[3])
{
    return (sward_vec4){(float)(to[0] - from[0]), (float)(to[1] - from[1]),
                        (float)(to[2] - from[2]), 0.0f};
}

#endif
