// A canvas's trees: which stands a view takes, and the buffer that its passes work in.
#ifndef SWARD_RENDER_TREE_VIEW_H
#define SWARD_RENDER_TREE_VIEW_H

#include "render/tree_models.h"
#include "trees/tree_passes.h"

// One species in the view that was last prepared.
typedef struct sward_tree_layer {
    sward_tree_pass_params params;
    sward_gpu_range uniforms;
    const sward_model_copy *model;
    uint32_t first_wave, last_wave;
    float least_size, greatest_size; // As in sward_stand.
} sward_tree_layer;

typedef struct sward_seen_stand {
    float distance; // m along the ground from the LOD eye
    sward_species_id species;
    uint32_t number;
    uint32_t page_count;
    const uint32_t *pages; // In the pool, which the portable tier does not use.
} sward_seen_stand;

typedef struct sward_tree_view {
    sward_tree_layer layers[SWARD_MAX_SPECIES];
    uint32_t layer_count;
    float reach; // As in sward_stats.

    sward_gpu_object *work;
    size_t work_words;
    sward_seen_stand *stands;
    uint32_t stand_count, stand_capacity;
    uint32_t *words; // Room to lay out an upload.
    uint32_t word_capacity;
} sward_tree_view;

static inline float sward_tree_view_radius(const sward_tree_view *trees,
                                           const sward_tree_model *model)
{
    return fminf(model->params.radius, fmaxf(trees->reach, 1e-3f));
}

// Lists the view's stands, nearest first. In the compute tiers it goes on to their layers, and
// records the uploads that they need.
void sward_gather_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame);
void sward_tree_view_release(sward_gpu *gpu, sward_tree_view *trees);

#endif
