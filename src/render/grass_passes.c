// The passes for grass, in order. docs/architecture.md says what each is for.
#include "render/canvas.h"

#include <stddef.h>
#include <string.h>
#include <sward/shader/model.h>

static sward_gpu_bindings bindings_of(const sward_canvas *canvas, uint32_t layer)
{
    sward_gpu_bindings own = {
        .uniforms[SWARD_UNIFORM_LAYER] = canvas->layers[layer].uniforms,
        .storage = {[SWARD_STORAGE_WORK] = canvas->scratch.batches,
                    [SWARD_STORAGE_PLANTS] = canvas->scratch.list},
    };
    memcpy(own.textures, canvas->layers[layer].textures, sizeof canvas->layers->textures);
    return own;
}

static void begin_pass(sward_pass_chain *chain, const sward_gpu_object *pipeline, uint32_t layer,
                       uint32_t band)
{
    sward_begin_pass(chain, pipeline, bindings_of(chain->canvas, layer),
                     (sward_pass_part){.band = band});
}

// Where a field of a layer's state lies in the control buffer.
static size_t state_offset(uint32_t layer, size_t field)
{
    return sizeof(sward_control) + layer * sizeof(sward_layer_state) + field;
}

static void run_over_cells(sward_pass_chain *chain, const sward_gpu_object *pipeline,
                           uint32_t layer)
{
    sward_gpu *gpu = chain->gpu;
    const sward_view_layer *work = &chain->canvas->layers[layer];
    uint32_t side = 2 * (uint32_t)work->params.cell_reach + 1;
    uint32_t threads = work->kind == SWARD_MODELS ? side * SWARD_SQUARES : side;
    begin_pass(chain, pipeline, layer, 0);
    if (work->kind == SWARD_ROOTED_BLADES) {
        gpu->api->dispatch(gpu,
                           sward_groups_for(work->params.species.root_groups, SWARD_CELL_GROUP), 1);
    } else {
        gpu->api->dispatch(gpu, sward_groups_for(threads, SWARD_CELL_GROUP), side);
    }
}

// The compute tier has no bands, and runs once.
static void run_in_bands(sward_pass_chain *chain, sward_gpu_object *const pipelines[SWARD_MASKINGS],
                         uint32_t layer, size_t command_field)
{
    const sward_canvas *canvas = chain->canvas;
    const sward_gpu_object *pipeline = pipelines[canvas->layers[layer].masked];
    for (uint32_t band = 0; pipeline && (band == 0 || band < canvas->scratch.band_count); ++band) {
        begin_pass(chain, pipeline, layer, band);
        chain->gpu->api->dispatch_indirect(chain->gpu, canvas->scratch.control,
                                           state_offset(layer, command_field));
    }
}

// Each layer that probes for the horizon finds the ground too, so one is enough if none has the
// leaves to hide anything. Returns whether any did.
static bool survey(sward_pass_chain *chain)
{
    const float least_leaf_area = 0.15f; // m2 over each of ground
    const sward_canvas *canvas = chain->canvas;
    bool has_ground = false;
    for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
        const sward_view_layer *work = &canvas->layers[layer];
        const sward_species_params *species = &work->params.species;
        run_over_cells(chain, canvas->renderer->passes[work->kind].survey, layer);
        if (canvas->has_horizon && work->kind != SWARD_ROOTED_BLADES &&
            (!has_ground || species->leaf_area * (float)species->rank_limit > least_leaf_area)) {
            begin_pass(chain, canvas->renderer->probe_horizon, layer, 0);
            chain->gpu->api->dispatch(chain->gpu, SWARD_HORIZON_COLUMNS, 1);
            has_ground = true;
        }
    }
    return has_ground;
}

void sward_record_grass_prepare(sward_pass_chain *chain)
{
    const sward_canvas *canvas = chain->canvas;
    const sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = chain->gpu;
    const bool is_probed = survey(chain);
    begin_pass(chain, renderer->plan, 0, 0);
    gpu->api->dispatch(gpu, 1, 1);
    if (is_probed) {
        begin_pass(chain, renderer->raise_horizon, 0, 0);
        gpu->api->dispatch(gpu, SWARD_HORIZON_COLUMNS, 1);
    }

    // The layers take turns with the batch buffer.
    for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
        uint32_t kind = canvas->layers[layer].kind;
        run_over_cells(chain, renderer->passes[kind].list, layer);
        run_in_bands(chain, renderer->passes[kind].grow, layer, offsetof(sward_layer_state, grow));
        if (kind != SWARD_MODELS) {
            run_in_bands(chain, renderer->raster_segments, layer,
                         offsetof(sward_layer_state, segments));
        }
    }
}

static void draw_triangles(const sward_canvas *canvas, uint32_t layer, uint32_t route)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_view_layer *work = &canvas->layers[layer];
    bool models = work->kind == SWARD_MODELS;
    uint32_t strip_routes = canvas->tier == SWARD_TIER_RASTER ? 1 : SWARD_ROUTES;
    if (!models && route >= strip_routes) {
        return;
    }
    size_t field =
        (models ? offsetof(sward_layer_state, lods) : offsetof(sward_layer_state, routes)) +
        route * sizeof(sward_route_state) + offsetof(sward_route_state, draw);
    sward_bind_pass(canvas,
                    sward_pipeline_for(&canvas->pipelines, work->kind, work->masked, route > 0),
                    bindings_of(canvas, layer), (sward_pass_part){.route = route});
    gpu->api->draw_indexed_indirect(gpu, work->indices, canvas->scratch.control,
                                    state_offset(layer, field));
}

void sward_record_grass_draw(const sward_canvas *canvas)
{
    for (uint32_t route = 0; route < SWARD_LODS; ++route) {
        for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
            draw_triangles(canvas, layer, route);
        }
    }
}
