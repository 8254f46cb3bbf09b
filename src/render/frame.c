// What grass and trees share of a frame: the buffers that it starts from, and the composite.
#include "render/canvas.h"

#include <string.h>

static uint32_t band_top(const sward_scratch *scratch, uint32_t band)
{
    uint32_t top = band * (scratch->band_count ? scratch->band_height : scratch->height);
    return top < scratch->height ? top : scratch->height;
}

uint32_t sward_bin_rows(const sward_scratch *scratch, uint32_t band)
{
    return sward_groups_for(band_top(scratch, band + 1) - band_top(scratch, band), SWARD_BIN_SIZE);
}

void sward_bind_frame(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                      sward_gpu_bindings bindings)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    bindings.uniforms[SWARD_UNIFORM_FRAME] = canvas->frame_uniforms;
    bindings.textures[SWARD_TEXTURE_SLOT_COUNT] = canvas->loans[SWARD_LOAN_SHADOWS];

    // Any slot that is left gets the wind's noise, which its own slot needs.
    for (size_t slot = 0; slot < SWARD_GPU_TEXTURE_SLOTS; ++slot) {
        bindings.textures[slot] =
            bindings.textures[slot] ? bindings.textures[slot] : canvas->wind_noise;
    }
    gpu->api->bind(gpu, pipeline, &bindings);
}

void sward_bind_pass(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                     sward_gpu_bindings bindings, sward_pass_part part)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_scratch *scratch = &canvas->scratch;
    const sward_part_params params = {
        .band_top = (int32_t)band_top(scratch, part.band),
        .band_bottom = (int32_t)band_top(scratch, part.band + 1),
        .route = part.route,
        .blend_pass = part.blend_pass,
    };
    bindings.uniforms[SWARD_UNIFORM_PART] = gpu->api->upload_for_frame(gpu, &params, sizeof params);
    bindings.storage[SWARD_STORAGE_CONTROL] = scratch->control;

    // With no samples, a pass that could read them still needs some buffer there.
    bindings.storage[SWARD_STORAGE_SAMPLES] =
        scratch->band_count ? scratch->bands[part.band] : scratch->list;
    sward_bind_frame(canvas, pipeline, bindings);
}

void sward_begin_pass(sward_pass_chain *chain, const sward_gpu_object *pipeline,
                      sward_gpu_bindings bindings, sward_pass_part part)
{
    sward_gpu *gpu = chain->gpu;
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE, SWARD_GPU_COMPUTE);
    if (memcmp(&chain->bindings, &bindings, sizeof bindings) == 0 &&
        memcmp(&chain->part, &part, sizeof part) == 0) {
        gpu->api->switch_pipeline(gpu, pipeline);
    } else {
        sward_bind_pass(chain->canvas, pipeline, bindings, part);
    }
    chain->bindings = bindings;
    chain->part = part;
}

static void merge_samples(sward_pass_chain *chain)
{
    const sward_canvas *canvas = chain->canvas;
    sward_gpu *gpu = chain->gpu;
    const sward_gpu_bindings own = {.textures[SWARD_TEXTURE_HEIGHT] =
                                        canvas->loans[SWARD_LOAN_OCCLUDERS]};
    for (uint32_t band = 0; band < canvas->scratch.band_count; ++band) {
        sward_begin_pass(chain, canvas->pipelines.merge, own, (sward_pass_part){.band = band});
        gpu->api->dispatch(gpu, sward_bin_rows(&canvas->scratch, band),
                           canvas->scratch.bin_columns);
    }
}

void sward_record_prepare(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    gpu->api->clear(gpu, canvas->scratch.control);
    for (uint32_t band = 0; band < canvas->scratch.band_count; ++band) {
        gpu->api->clear(gpu, canvas->scratch.bands[band]);
    }
    sward_pass_chain chain = {.canvas = canvas, .gpu = gpu};
    if (canvas->layer_count > 0) {
        sward_record_grass_prepare(&chain);
    }
    if (canvas->trees.layer_count > 0) {
        sward_record_tree_prepare(&chain);
    }
    if (canvas->is_merged) {
        merge_samples(&chain);
    }
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE,
                      SWARD_GPU_TRANSFER | SWARD_GPU_DRAW);
}

void sward_record_draw(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_scratch *scratch = &canvas->scratch;
    const sward_pipelines *pipelines = &canvas->pipelines;

    // Triangles are opaque, so they go before the composite, which may blend.
    sward_record_grass_draw(canvas);
    sward_record_tree_draw(canvas);
    for (uint32_t band = 0; band < scratch->band_count; ++band) {
        for (uint32_t pass = 0; pass < (canvas->is_merged ? 1 : pipelines->composite_passes);
             ++pass) {
            sward_bind_pass(
                canvas, canvas->is_merged ? pipelines->merged_composite : pipelines->composite,
                (sward_gpu_bindings){0}, (sward_pass_part){.band = band, .blend_pass = pass});
            gpu->api->draw(gpu, 6 * scratch->bin_columns * sward_bin_rows(scratch, band));
        }
    }
}
