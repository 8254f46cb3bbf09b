// The passes for trees, in order. docs/architecture.md says what each is for.
#include "render/canvas.h"

static sward_gpu_bindings bindings_of(const sward_canvas *canvas, const sward_tree_layer *layer)
{
    return (sward_gpu_bindings){
        .uniforms[SWARD_UNIFORM_LAYER] = layer->uniforms,
        .storage = {[SWARD_STORAGE_WORK] = canvas->trees.work,
                    [SWARD_STORAGE_PLANTS] = canvas->renderer->tree_pool.buffer},
        .textures = {[SWARD_TEXTURE_MASK] = layer->set->impostors,
                     [SWARD_TEXTURE_PLANTS] = layer->set->packed,
                     [SWARD_TEXTURE_MODEL] = layer->set->materials},
    };
}

// A layer's passes in one wave.
typedef struct wave_passes {
    sward_pass_chain *chain;
    const sward_tree_layer *layer;
    uint32_t wave;
} wave_passes;

static void begin_pass(const wave_passes *passes, const sward_gpu_object *pipeline, uint32_t band)
{
    sward_begin_pass(passes->chain, pipeline, bindings_of(passes->chain->canvas, passes->layer),
                     (sward_pass_part){.band = band, .route = passes->wave});
}

static void copy_host_depth(sward_pass_chain *chain)
{
    const sward_canvas *canvas = chain->canvas;
    sward_gpu *gpu = chain->gpu;
    sward_gpu_bindings own = bindings_of(canvas, canvas->trees.layers);
    own.textures[SWARD_TEXTURE_HEIGHT] = canvas->loans[SWARD_LOAN_OCCLUDERS];
    sward_begin_pass(chain, canvas->pipelines.copy_host_depth, own, (sward_pass_part){0});
    gpu->api->dispatch(gpu, sward_groups_for(canvas->scratch.width, 8),
                       sward_groups_for(canvas->scratch.height, 8));
}

// The compute tier has no bands, and runs once.
static void build_pyramid(const wave_passes *passes)
{
    const sward_canvas *canvas = passes->chain->canvas;
    sward_gpu *gpu = canvas->renderer->gpu;
    const bool has_depth = canvas->loans[SWARD_LOAN_OCCLUDERS];
    for (uint32_t band = 0; band == 0 || band < canvas->scratch.band_count; ++band) {
        begin_pass(passes, canvas->renderer->tree_passes.build_pyramid[has_depth], band);
        gpu->api->dispatch(gpu, canvas->scratch.bin_columns,
                           sward_bin_rows(&canvas->scratch, band));
    }
}

static void run_queue(const wave_passes *passes, const sward_gpu_object *pipeline, uint32_t queue,
                      uint32_t band)
{
    sward_gpu *gpu = passes->chain->gpu;
    const size_t word =
        passes->layer->params.counters + sward_queue_word(passes->wave, queue) + SWARD_QUEUE_GROUPS;
    begin_pass(passes, pipeline, band);
    gpu->api->dispatch_indirect(gpu, passes->chain->canvas->trees.work, word * sizeof(uint32_t));
}

static void record_wave(const wave_passes *passes)
{
    const sward_canvas *canvas = passes->chain->canvas;
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_tree_passes *pipelines = &canvas->renderer->tree_passes;
    const sward_tree_pass_params *params = &passes->layer->params;
    const uint32_t bands = canvas->scratch.band_count;
    const bool has_meshes = bands > 0 && passes->wave <= params->last_mesh_wave;
    begin_pass(passes, pipelines->cull_leaves, 0);
    gpu->api->dispatch(
        gpu, sward_groups_for(params->page_count * SWARD_PAGE_LEAVES, SWARD_TREE_GROUP), 1);
    run_queue(passes, pipelines->cull_trees, SWARD_LEAF_QUEUE, 0);
    if (has_meshes) {
        run_queue(passes, pipelines->cull_clusters, SWARD_CLUSTER_QUEUE, 0);
        run_queue(passes, pipelines->store_faces, SWARD_KEPT_QUEUE, 0);
    }
    for (uint32_t band = 0; band < bands; ++band) {
        if (has_meshes) {
            run_queue(passes, pipelines->raster_clusters, SWARD_LEFT_QUEUE, band);
            run_queue(passes, pipelines->raster_patches, SWARD_PATCH_QUEUE, band);
        }
        if (passes->wave >= params->first_impostor_wave) {
            run_queue(passes, pipelines->raster_impostors, SWARD_IMPOSTOR_QUEUE, band);
        }
    }
}

void sward_record_tree_prepare(sward_pass_chain *chain)
{
    const sward_canvas *canvas = chain->canvas;
    const sward_tree_view *trees = &canvas->trees;
    const sward_tree_pass_params *shared = &trees->layers->params;
    if (shared->occlusion && canvas->loans[SWARD_LOAN_OCCLUDERS]) {
        copy_host_depth(chain);
    }
    for (uint32_t wave = 0; wave < SWARD_WAVES; ++wave) {
        bool needs_pyramid =
            shared->occlusion && (wave == shared->first_wave || canvas->scratch.band_count > 0);
        for (const sward_tree_layer *layer = trees->layers;
             layer < trees->layers + trees->layer_count; ++layer) {
            if (wave < layer->first_wave || wave > layer->last_wave) {
                continue;
            }
            const wave_passes passes = {chain, layer, wave};
            if (needs_pyramid) {
                build_pyramid(&passes);
            }
            needs_pyramid = false;
            record_wave(&passes);
        }
    }
}

static void bind_triangles(const sward_canvas *canvas, const sward_tree_layer *layer, uint32_t kind,
                           uint32_t lod)
{
    sward_bind_pass(canvas, sward_pipeline_for(&canvas->pipelines, kind, true, false),
                    bindings_of(canvas, layer), (sward_pass_part){.route = lod});
}

static void draw(const sward_canvas *canvas, sward_gpu_indices indices, uint32_t word)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    gpu->api->draw_indexed_indirect(gpu, indices, canvas->trees.work,
                                    (word + SWARD_DRAW_COMMAND) * sizeof(uint32_t));
}

static void draw_meshes(const sward_canvas *canvas, const sward_tree_layer *layer, uint32_t lod)
{
    const sward_tree_view *trees = &canvas->trees;
    bool is_bound = false;
    for (const sward_seen_species *seen = trees->species;
         seen < trees->species + trees->species_count; ++seen) {
        if (seen->layer != layer || lod >= seen->mesh_lods) {
            continue;
        }
        if (!is_bound) {
            bind_triangles(canvas, layer, SWARD_TREES, lod);
        }
        is_bound = true;
        draw(canvas, (sward_gpu_indices){seen->model->indices, sizeof(uint32_t)},
             layer->params.mesh_draws + sward_mesh_draw_word(seen->place, lod));
    }
}

void sward_record_tree_draw(const sward_canvas *canvas)
{
    const sward_tree_view *trees = &canvas->trees;
    for (uint32_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        for (uint32_t i = 0; i < trees->layer_count; ++i) {
            draw_meshes(canvas, &trees->layers[i], lod);
        }
    }
    for (const sward_tree_layer *layer = trees->layers; layer < trees->layers + trees->layer_count;
         ++layer) {
        bind_triangles(canvas, layer, SWARD_IMPOSTORS, 0);
        draw(canvas, layer->quad_indices, layer->params.counters + SWARD_IMPOSTOR_DRAW_WORD);
    }
}
