// Turns the world's species into the layers of one view.
#include "render/canvas.h"

static void add_layer(sward_canvas *canvas, const sward_view *view, sward_species_id species,
                      const sward_species_params *params, uint32_t kind)
{
    sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = renderer->gpu;
    sward_observer_id observer = sward_world_observer_for(renderer->world, view, NULL);
    sward_view_layer *layer = &canvas->layers[canvas->layer_count];
    *layer = (sward_view_layer){
        .species = species,
        .kind = kind,
        .masked = params->look == SWARD_LOOK_STYLISED || params->model.textured,
        .params = sward_make_layer_pass_params(canvas, view, params),
        .indices = {renderer->strip_indices, sizeof(uint16_t)},
    };
    ++canvas->layer_count;
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        layer->textures[slot] =
            sward_mirror_fetch(gpu, &renderer->mirror, renderer->world, observer, species, slot);
    }
    if (canvas->loans[SWARD_LOAN_TRAILS]) {
        layer->textures[SWARD_TEXTURE_TRAIL_IMAGE] = canvas->loans[SWARD_LOAN_TRAILS];
    }
    if (kind == SWARD_MODELS) {
        sward_model_indices *indices = &renderer->model_indices[species.number - 1];
        sward_refresh_model_indices(
            gpu, sward_world_texture(renderer->world, observer, species, SWARD_TEXTURE_PLANTS),
            &params->model, indices);
        layer->indices = (sward_gpu_indices){indices->buffer, sizeof(uint32_t)};
        for (size_t lod = 0; lod < SWARD_LODS; ++lod) {
            layer->params.lods[lod] = indices->lods[lod];
        }
    }
    layer->uniforms = gpu->api->upload_for_frame(gpu, &layer->params, sizeof layer->params);
}

void sward_gather_layers(sward_canvas *canvas, const sward_view *view,
                         const sward_gpu_object *previous_trails)
{
    const sward_world *world = canvas->renderer->world;
    canvas->layer_count = 0;
    for (sward_species_id species = {1}; species.number <= sward_world_species_count(world);
         ++species.number) {
        if (!sward_view_shows(view, species)) {
            continue;
        }
        sward_species_params params;
        sward_world_species_params(world, view, species, &params, NULL);
        if (params.rank_limit > 0 && params.density_grid.x.cells > 0) {
            add_layer(canvas, view, species, &params,
                      params.look == SWARD_LOOK_MODELLED ? SWARD_MODELS : SWARD_BLADES);
        }
        if (params.root_groups > 0) {
            add_layer(canvas, view, species, &params, SWARD_ROOTED_BLADES);
        }
    }

    // Surfaces read a texture of whole numbers in this slot, even if they have no use for it.
    for (uint32_t i = 0; canvas->tier == SWARD_TIER_PORTABLE && i < canvas->layer_count; ++i) {
        const sward_gpu_object **textures = canvas->layers[i].textures;
        textures[SWARD_TEXTURE_DENSITY_CELLS] =
            previous_trails ? previous_trails : textures[SWARD_TEXTURE_TRAILS];
    }
}
