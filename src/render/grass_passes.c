// The grass frame, in order. docs/architecture.md says what each pass is for.
#include "render/canvas.h"

#include <stddef.h>
#include <string.h>
#include <sward/shader/model.h>

enum {
    UNIFORM_FRAME,
    UNIFORM_LAYER,
    UNIFORM_PART
};
enum {
    STORAGE_CONTROL,
    STORAGE_BATCHES,
    STORAGE_LIST,
    STORAGE_SAMPLES
};

// The part of the work that a command is for.
typedef struct pass_part {
    uint32_t layer;
    uint32_t band;
    uint32_t route;
    uint32_t blend_pass;
} pass_part;

static uint32_t band_top(const sward_scratch *scratch, uint32_t band)
{
    uint32_t top = band * scratch->band_height;
    return top < scratch->height ? top : scratch->height;
}

static void bind(const sward_canvas *canvas, const sward_gpu_object *pipeline, pass_part part)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_scratch *scratch = &canvas->scratch;
    const sward_part_params params = {
        .band_top = (int32_t)band_top(scratch, part.band),
        .band_bottom = (int32_t)band_top(scratch, part.band + 1),
        .route = part.route,
        .blend_pass = part.blend_pass,
    };
    sward_gpu_bindings bindings = {
        .uniforms =
            {
                [UNIFORM_FRAME] = canvas->frame_uniforms,
                [UNIFORM_LAYER] = canvas->layers[part.layer].uniforms,
                [UNIFORM_PART] = gpu->api->upload_for_frame(gpu, &params, sizeof params),
            },
        .storage =
            {
                [STORAGE_CONTROL] = scratch->control,
                [STORAGE_BATCHES] = scratch->batches,
                [STORAGE_LIST] = scratch->list,
                [STORAGE_SAMPLES] = scratch->bands[part.band],
            },
    };
    memcpy(bindings.textures, canvas->layers[part.layer].textures, sizeof bindings.textures);
    gpu->api->bind(gpu, pipeline, &bindings);
}

// Every pass works on the control buffer, so each waits for the one before.
static void begin_pass(const sward_canvas *canvas, const sward_gpu_object *pipeline, pass_part part)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE, SWARD_GPU_COMPUTE);
    bind(canvas, pipeline, part);
}

// Where a field of a layer's state lies in the control buffer.
static size_t state_offset(uint32_t layer, size_t field)
{
    return offsetof(sward_control, layers) + layer * sizeof(sward_layer_state) + field;
}

static void run_over_cells(const sward_canvas *canvas, const sward_gpu_object *pipeline,
                           uint32_t layer)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_view_layer *work = &canvas->layers[layer];
    uint32_t side = 2 * work->cell_reach + 1;
    uint32_t threads = work->kind == SWARD_MODELS ? side * SWARD_SQUARES : side;
    begin_pass(canvas, pipeline, (pass_part){.layer = layer});
    if (work->kind == SWARD_ROOTED_BLADES) {
        gpu->api->dispatch(gpu, sward_groups_for(work->root_groups, SWARD_CELL_GROUP), 1);
    } else {
        gpu->api->dispatch(gpu, sward_groups_for(threads, SWARD_CELL_GROUP), side);
    }
}

// The compute tier has no bands, and runs once.
static void run_in_bands(const sward_canvas *canvas,
                         sward_gpu_object *const pipelines[SWARD_MASKINGS], uint32_t layer,
                         size_t command_field)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_gpu_object *pipeline = pipelines[canvas->layers[layer].masked];
    for (uint32_t band = 0; pipeline && (band == 0 || band < canvas->scratch.band_count); ++band) {
        begin_pass(canvas, pipeline, (pass_part){.layer = layer, .band = band});
        gpu->api->dispatch_indirect(gpu, canvas->scratch.control,
                                    state_offset(layer, command_field));
    }
}

void sward_record_grass_prepare(const sward_canvas *canvas)
{
    const sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = renderer->gpu;

    // The canvas's last view may still be drawing from these buffers.
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE | SWARD_GPU_DRAW,
                      SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE);
    gpu->api->clear(gpu, canvas->scratch.control);
    for (uint32_t band = 0; band < canvas->scratch.band_count; ++band) {
        gpu->api->clear(gpu, canvas->scratch.bands[band]);
    }

    for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
        run_over_cells(canvas, renderer->passes[canvas->layers[layer].kind].survey, layer);
    }
    begin_pass(canvas, renderer->plan, (pass_part){0});
    gpu->api->dispatch(gpu, 1, 1);

    // The layers take turns with the batch buffer.
    for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
        sward_layer_kind kind = canvas->layers[layer].kind;
        run_over_cells(canvas, renderer->passes[kind].list, layer);
        run_in_bands(canvas, renderer->passes[kind].grow, layer, offsetof(sward_layer_state, grow));
        if (kind != SWARD_MODELS) {
            run_in_bands(canvas, renderer->raster_segments, layer,
                         offsetof(sward_layer_state, segments));
        }
    }
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE,
                      SWARD_GPU_TRANSFER | SWARD_GPU_DRAW);
}

static void draw_triangles(const sward_canvas *canvas, uint32_t layer, uint32_t route)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_view_layer *work = &canvas->layers[layer];
    bool models = work->kind == SWARD_MODELS;
    uint32_t strip_routes = canvas->renderer->tier == SWARD_TIER_RASTER ? 1 : SWARD_ROUTES;
    if (!models && route >= strip_routes) {
        return;
    }
    size_t field =
        (models ? offsetof(sward_layer_state, lods) : offsetof(sward_layer_state, routes)) +
        route * sizeof(sward_route_state) + offsetof(sward_route_state, draw);
    sward_gpu_object *const *strips = route == 0 ? canvas->near_strips : canvas->far_strips;
    bind(canvas, (models ? canvas->models : strips)[work->masked],
         (pass_part){.layer = layer, .route = route});
    gpu->api->draw_indexed_indirect(gpu, work->indices,
                                    models ? sizeof(uint32_t) : sizeof(uint16_t),
                                    canvas->scratch.control, state_offset(layer, field));
}

static void draw_band(const sward_canvas *canvas, uint32_t band)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_scratch *scratch = &canvas->scratch;
    uint32_t height = band_top(scratch, band + 1) - band_top(scratch, band);
    uint32_t bins = scratch->bin_columns * sward_groups_for(height, SWARD_BIN_SIZE);
    for (uint32_t pass = 0; pass < canvas->composite_passes; ++pass) {
        bind(canvas, canvas->composite, (pass_part){.band = band, .blend_pass = pass});
        gpu->api->draw(gpu, 6 * bins);
    }
}

void sward_record_grass_draw(const sward_canvas *canvas)
{
    const sward_renderer *renderer = canvas->renderer;
    const sward_scratch *scratch = &canvas->scratch;
    renderer->gpu->api->set_viewport(renderer->gpu, canvas->viewport_x, canvas->viewport_y,
                                     scratch->width, scratch->height);

    // Triangles are opaque, so they go before the composite, which may blend.
    for (uint32_t route = 0; route < SWARD_LODS; ++route) {
        for (uint32_t layer = 0; layer < canvas->layer_count; ++layer) {
            draw_triangles(canvas, layer, route);
        }
    }
    for (uint32_t band = 0; band < scratch->band_count; ++band) {
        draw_band(canvas, band);
    }
}
