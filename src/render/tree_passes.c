// The passes for trees, in order. docs/architecture.md says what each is for.
#include "render/canvas.h"

enum {
    TEXTURE_WIND_NOISE,
    TEXTURE_RECORDS,
    TEXTURE_MATERIALS,
    TEXTURE_IMPOSTOR,
    TEXTURE_HOST_DEPTH,
};

// `stage` is the wave of a compute pass, and the LOD of a draw.
static void bind(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                 const sward_tree_layer *layer, uint32_t stage, uint32_t band)
{
    const bool reads_host_depth = pipeline == canvas->copy_host_depth;
    const sward_gpu_bindings own = {
        .uniforms[SWARD_UNIFORM_LAYER] = layer->uniforms,
        .storage = {[SWARD_STORAGE_WORK] = canvas->trees.work,
                    [SWARD_STORAGE_PLANTS] = canvas->renderer->tree_pool.buffer},
        .textures =
            {
                [TEXTURE_WIND_NOISE] = canvas->wind_noise,
                [TEXTURE_RECORDS] = layer->model->packed,
                [TEXTURE_MATERIALS] = layer->model->materials,
                [TEXTURE_IMPOSTOR] = layer->model->impostor,
                [TEXTURE_HOST_DEPTH] = reads_host_depth ? canvas->host_depth : NULL,
            },
    };
    sward_bind_pass(canvas, pipeline, own, (sward_pass_part){.band = band, .route = stage});
}

static void wait_for_passes(sward_gpu *gpu)
{
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE, SWARD_GPU_COMPUTE);
}

static void copy_host_depth(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    bind(canvas, canvas->copy_host_depth, canvas->trees.layers, 0, 0);
    gpu->api->dispatch(gpu, sward_groups_for(canvas->scratch.width, 8),
                       sward_groups_for(canvas->scratch.height, 8));
}

// The compute tier has no bands, and runs once.
static void build_pyramid(const sward_canvas *canvas, bool first)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    wait_for_passes(gpu);
    for (uint32_t band = 0; band == 0 || band < canvas->scratch.band_count; ++band) {
        bind(canvas, canvas->renderer->tree_passes.build_pyramid[canvas->host_depth != NULL],
             canvas->trees.layers, !first, band);
        gpu->api->dispatch(gpu, canvas->scratch.bin_columns,
                           sward_bin_rows(&canvas->scratch, band));
    }
}

static bool is_in_wave(const sward_tree_layer *layer, uint32_t wave)
{
    return layer->nearest < sward_wave_start(wave + 1) && layer->farthest >= sward_wave_start(wave);
}

// Species have their own lists, so they need not wait for each other.
static void run_queues(const sward_canvas *canvas, const sward_gpu_object *pipeline, uint32_t wave,
                       uint32_t queue, uint32_t band)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_tree_view *trees = &canvas->trees;
    for (const sward_tree_layer *layer = trees->layers; layer < trees->layers + trees->layer_count;
         ++layer) {
        if (is_in_wave(layer, wave)) {
            bind(canvas, pipeline, layer, wave, band);
            gpu->api->dispatch_indirect(
                gpu, trees->work,
                (layer->params.counters + sward_queue_word(wave, queue) + SWARD_QUEUE_GROUPS) *
                    sizeof(uint32_t));
        }
    }
}

static void run_in_bands(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                         uint32_t wave, uint32_t queue)
{
    for (uint32_t band = 0; band < canvas->scratch.band_count; ++band) {
        run_queues(canvas, pipeline, wave, queue, band);
    }
}

static void record_wave(const sward_canvas *canvas, uint32_t wave)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_tree_passes *passes = &canvas->renderer->tree_passes;
    const sward_tree_view *trees = &canvas->trees;
    wait_for_passes(gpu);
    for (const sward_tree_layer *layer = trees->layers; layer < trees->layers + trees->layer_count;
         ++layer) {
        if (is_in_wave(layer, wave)) {
            bind(canvas, passes->cull_leaves, layer, wave, 0);
            gpu->api->dispatch(
                gpu,
                sward_groups_for(layer->params.page_count * SWARD_PAGE_LEAVES, SWARD_TREE_GROUP),
                1);
        }
    }
    wait_for_passes(gpu);
    run_queues(canvas, passes->cull_trees, wave, SWARD_LEAF_QUEUE, 0);
    if (canvas->renderer->tier == SWARD_TIER_RASTER) {
        wait_for_passes(gpu);
        run_queues(canvas, passes->cull_clusters, wave, SWARD_CLUSTER_QUEUE, 0);
        wait_for_passes(gpu);
        run_in_bands(canvas, passes->raster_faces, wave, SWARD_KEPT_QUEUE);
        wait_for_passes(gpu);
        run_in_bands(canvas, passes->raster_tiles, wave, SWARD_TILE_QUEUE);
        run_in_bands(canvas, passes->raster_impostors, wave, SWARD_IMPOSTOR_QUEUE);
    }
}

void sward_record_tree_prepare(const sward_canvas *canvas)
{
    const sward_tree_view *trees = &canvas->trees;
    const bool occlusion = trees->layers->params.occlusion;
    if (occlusion && canvas->host_depth) {
        wait_for_passes(canvas->renderer->gpu);
        copy_host_depth(canvas);
    }
    bool first = true;
    for (uint32_t wave = 0; wave < SWARD_WAVES; ++wave) {
        bool has_trees = false;
        for (uint32_t i = 0; i < trees->layer_count; ++i) {
            has_trees |= is_in_wave(&trees->layers[i], wave);
        }
        if (has_trees && occlusion && (first || canvas->scratch.band_count > 0)) {
            build_pyramid(canvas, first);
        }
        if (has_trees) {
            record_wave(canvas, wave);
            first = false;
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
                     lod < layer->params.model.mesh_lods ? canvas->tree_meshes : canvas->impostors,
                     layer, lod, 0);
                gpu->api->draw_indexed_indirect(gpu, layer->model->indices, sizeof(uint32_t),
                                                trees->work, word * sizeof(uint32_t));
            }
        }
    }
}
