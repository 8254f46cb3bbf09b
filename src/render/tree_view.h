// A canvas's trees: which stands a view takes, and the buffer that its passes work in.
#ifndef SWARD_RENDER_TREE_VIEW_H
#define SWARD_RENDER_TREE_VIEW_H

#include "base/sort.h"
#include "render/tree_models.h"
#include "trees/tree_passes.h"

typedef struct sward_seen_stand {
    float distance; // m along the ground from the LOD eye
    sward_species_id species;
    uint32_t number;
    uint32_t tree_count;

    // Only for the compute tiers.
    const uint32_t *pages; // In the pool.
    uint32_t cell;         // As a listed page has it.
} sward_seen_stand;

// The species of one set of models, which share their passes.
typedef struct sward_tree_layer {
    const sward_model_set *set;
    sward_tree_pass_params params;
    sward_gpu_range uniforms;
    uint32_t first_wave, last_wave;
    size_t clusters;                // If every tree were in view, at two LODs.
    sward_gpu_indices quad_indices; // Any model's will do,
    uint32_t first_quad_index;      // from here.
    uint32_t written_pages;
} sward_tree_layer;

// What the compute tiers know of a species' stands in view.
typedef struct sward_seen_species {
    uint32_t page_count;             // 0 if it has none.
    float nearest, farthest;         // m from the camera
    float least_size, greatest_size; // As in sward_stand.

    uint32_t place; // Among the view's species.
    uint32_t mesh_lods;
    sward_tree_layer *layer;
    const sward_model_copy *model;
} sward_seen_species;

// As the view that was last prepared left it.
typedef struct sward_tree_view {
    sward_seen_stand *stands; // Nearest first.
    uint32_t stand_count, stand_capacity;
    float reach; // As in sward_stats.

    sward_seen_species species[SWARD_MAX_SPECIES]; // The first is species 1.
    uint32_t species_count;                        // The world's.
    sward_tree_layer layers[SWARD_MAX_SPECIES];
    uint32_t layer_count;

    sward_gpu_object *work;
    size_t work_words;
    sward_keyed *order; // Room to sort stands, or the trees of one.
    uint32_t order_capacity;
    uint32_t *words; // Room to lay out an upload.
    uint32_t word_capacity;
} sward_tree_view;

// To the metre, which takes a sort only two passes.
static inline sward_keyed sward_with_distance(float distance, uint32_t payload)
{
    return sward_with_key((uint32_t)distance, payload);
}

static inline float sward_tree_view_radius(const sward_tree_view *trees,
                                           const sward_tree_model *model)
{
    return fminf(model->params.radius, fmaxf(trees->reach, 1e-3f));
}

// Lists the view's stands, nearest first. In the compute tiers it goes on to their layers, and
// records the uploads that they need.
void sward_gather_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame);

// tree_layers.c: the second half of that.
void sward_lay_out_trees(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame);

bool sward_reserve_order(sward_gpu *gpu, sward_tree_view *trees, size_t count);
void sward_tree_view_release(sward_gpu *gpu, sward_tree_view *trees);

#endif
