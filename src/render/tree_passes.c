// The passes for trees, in order. docs/architecture.md says what each is for.
#include "render/canvas.h"

// `stage` is the wave of a compute pass, and the LOD of a draw.
static void bind(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                 const sward_tree_layer *layer, uint32_t stage, uint32_t band)
{
    const bool reads_impostor =
        pipeline == canvas->renderer->tree_passes.raster_impostors ||
        pipeline == sward_pipeline_for(&canvas->pipelines, SWARD_IMPOSTORS, true, false);
    sward_gpu_bindings own = {
        .uniforms[SWARD_UNIFORM_LAYER] = layer->uniforms,
        .storage = {[SWARD_STORAGE_WORK] = canvas->trees.work,
                    [SWARD_STORAGE_PLANTS] = canvas->renderer->tree_pool.buffer},
    };
    sward_bind_tree_model(layer->model, !reads_impostor, &own);
    if (pipeline == canvas->pipelines.copy_host_depth) {
        own.textures[SWARD_TEXTURE_HEIGHT] = canvas->loans[SWARD_LOAN_OCCLUDERS];
    }
    sward_bind_pass(canvas, pipeline, own, (sward_pass_part){.band = band, .route = stage});
}

// Every pass works in the one buffer, so each waits for the one before.
static void begin_pass(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                       const sward_tree_layer *layer, uint32_t wave, uint32_t band)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE, SWARD_GPU_COMPUTE);
    bind(canvas, pipeline, layer, wave, band);
}

static void copy_host_depth(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    begin_pass(canvas, canvas->pipelines.copy_host_depth, canvas->trees.layers, 0, 0);
    gpu->api->dispatch(gpu, sward_groups_for(canvas->scratch.width, 8),
                       sward_groups_for(canvas->scratch.height, 8));
}

// The compute tier has no bands, and runs once.
static void build_pyramid(const sward_canvas *canvas, bool first)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    for (uint32_t band = 0; band == 0 || band < canvas->scratch.band_count; ++band) {
        begin_pass(canvas,
                   canvas->renderer->tree_passes
                       .build_pyramid[canvas->loans[SWARD_LOAN_OCCLUDERS] != NULL],
                   canvas->trees.layers, !first, band);
        gpu->api->dispatch(gpu, canvas->scratch.bin_columns,
                           sward_bin_rows(&canvas->scratch, band));
    }
}

static void run_queue(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                      const sward_tree_layer *layer, uint32_t wave, uint32_t queue)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const uint32_t bands = queue >= SWARD_KEPT_QUEUE ? canvas->scratch.band_count : 1;
    for (uint32_t band = 0; band < bands; ++band) {
        begin_pass(canvas, pipeline, layer, wave, band);
        gpu->api->dispatch_indirect(
            gpu, canvas->trees.work,
            (layer->params.counters + sward_queue_word(wave, queue) + SWARD_QUEUE_GROUPS) *
                sizeof(uint32_t));
    }
}

static void record_wave(const sward_canvas *canvas, const sward_tree_layer *layer, uint32_t wave)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_tree_passes *passes = &canvas->renderer->tree_passes;
    const bool raster = canvas->tier == SWARD_TIER_RASTER;
    begin_pass(canvas, passes->cull_leaves, layer, wave, 0);
    gpu->api->dispatch(
        gpu, sward_groups_for(layer->params.page_count * SWARD_PAGE_LEAVES, SWARD_TREE_GROUP), 1);
    run_queue(canvas, passes->cull_trees, layer, wave, SWARD_LEAF_QUEUE);
    if (raster && wave <= layer->params.last_mesh_wave) {
        run_queue(canvas, passes->cull_clusters, layer, wave, SWARD_CLUSTER_QUEUE);
        run_queue(canvas, passes->raster_faces, layer, wave, SWARD_KEPT_QUEUE);
        run_queue(canvas, passes->raster_tiles, layer, wave, SWARD_TILE_QUEUE);
    }
    if (raster && wave >= layer->params.first_impostor_wave) {
        run_queue(canvas, passes->raster_impostors, layer, wave, SWARD_IMPOSTOR_QUEUE);
    }
}

void sward_record_tree_prepare(const sward_canvas *canvas)
{
    const sward_tree_view *trees = &canvas->trees;
    const bool occlusion = trees->layers->params.occlusion;
    if (occlusion && canvas->loans[SWARD_LOAN_OCCLUDERS]) {
        copy_host_depth(canvas);
    }
    bool first = true;
    for (uint32_t wave = 0; wave < SWARD_WAVES; ++wave) {
        bool needs_pyramid = occlusion && (first || canvas->scratch.band_count > 0);
        for (const sward_tree_layer *layer = trees->layers;
             layer < trees->layers + trees->layer_count; ++layer) {
            if (wave < layer->first_wave || wave > layer->last_wave) {
                continue;
            }
            if (needs_pyramid) {
                build_pyramid(canvas, first);
            }
            needs_pyramid = first = false;
            record_wave(canvas, layer, wave);
        }
    }
}

void sward_record_tree_draw(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_tree_view *trees = &canvas->trees;
    for (uint32_t lod = 0; lod < SWARD_TREE_LODS; ++lod) {
        for (const sward_tree_layer *layer = trees->layers;
             layer < trees->layers + trees->layer_count; ++layer) {
            if (lod <= layer->params.model.mesh_lods) {
                size_t word =
                    layer->params.counters + SWARD_FIRST_DRAW_WORD + lod * SWARD_DRAW_WORDS + 1;
                bind(canvas,
                     sward_pipeline_for(&canvas->pipelines,
                                        lod < layer->params.model.mesh_lods ? SWARD_TREES
                                                                            : SWARD_IMPOSTORS,
                                        true, false),
                     layer, lod, 0);
                gpu->api->draw_indexed_indirect(
                    gpu, (sward_gpu_indices){layer->model->indices, sizeof(uint32_t)}, trees->work,
                    word * sizeof(uint32_t));
            }
        }
    }
}
