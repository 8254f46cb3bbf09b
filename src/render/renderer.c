#include "render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/strip_indices.h"
#include "sward_shaders.h"

#include <assert.h>

static_assert(SWARD_LAYERS == SWARD_MAX_SPECIES, "the control buffer holds every species");
static_assert((int)SWARD_GPU_TEXTURE_SLOTS == (int)SWARD_TEXTURE_SLOT_COUNT, "one binding a slot");

const char *sward_tier_name(sward_tier tier)
{
    switch (tier) {
    case SWARD_TIER_RASTER:
        return "raster";
    case SWARD_TIER_COMPUTE:
        return "compute";
    default:
        return "best";
    }
}

sward_renderer_desc sward_default_renderer_desc(void)
{
    return (sward_renderer_desc){.tier = SWARD_TIER_BEST, .frames_in_flight = 2};
}

static bool check_desc(const sward_renderer_desc *desc, const sward_gpu *gpu, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the renderer's tier", desc->tier, SWARD_TIER_BEST, SWARD_TIER_COMPUTE},
        {"frames_in_flight", desc->frames_in_flight, 1, SWARD_MAX_FRAMES_IN_FLIGHT},
    };
    if (desc->tier == SWARD_TIER_RASTER && !gpu->int64_atomics) {
        return SWARD_FAIL(error, SWARD_ERROR_UNSUPPORTED,
                          "the raster tier needs shaderInt64 and shaderBufferInt64Atomics");
    }
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static sward_gpu_object *create_pass(sward_gpu *gpu, sward_gpu_shader shader, uint32_t look,
                                     bool survey)
{
    const sward_gpu_pipeline_desc desc = {.compute = &shader, .constants = {look, survey}};
    return gpu->api->create_pipeline(gpu, &desc);
}

static void create_passes(sward_renderer *renderer)
{
    sward_gpu *gpu = renderer->gpu;
    renderer->survey = create_pass(gpu, SWARD_SHADER(cull_cells_comp), 0, true);
    renderer->plan = create_pass(gpu, SWARD_SHADER(plan_comp), 0, false);
    renderer->list_batches = create_pass(gpu, SWARD_SHADER(cull_cells_comp), 0, false);
    for (uint32_t look = 0; look < SWARD_LOOKS; ++look) {
        if (renderer->tier == SWARD_TIER_RASTER) {
            renderer->grow[look] = create_pass(gpu, SWARD_SHADER(grow_raster_comp), look, false);
            renderer->raster_segments[look] =
                create_pass(gpu, SWARD_SHADER(raster_segments_comp), look, false);
        } else {
            renderer->grow[look] = create_pass(gpu, SWARD_SHADER(grow_strips_comp), look, false);
        }
    }
}

sward_renderer *sward_renderer_create(const sward_world *world, const sward_renderer_desc *desc,
                                      sward_gpu *gpu, sward_error *error)
{
    sward_renderer *renderer = NULL;
    if (sward_check_given(world, "the world", error) && check_desc(desc, gpu, error)) {
        renderer = sward_allocate(&gpu->allocator, sizeof *renderer, error);
    }
    if (!renderer) {
        gpu->api->destroy(gpu);
        return NULL;
    }
    renderer->world = world;
    renderer->gpu = gpu;
    renderer->frames_in_flight = desc->frames_in_flight;
    renderer->tier = desc->tier != SWARD_TIER_COMPUTE && gpu->int64_atomics ? SWARD_TIER_RASTER
                                                                            : SWARD_TIER_COMPUTE;
    create_passes(renderer);
    if (!sward_gpu_check(gpu, error)) {
        sward_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

static sward_resident_texture *resident(sward_renderer *renderer, uint32_t layer, int slot)
{
    return slot < SWARD_TEXTURE_DENSITY
               ? &renderer->textures[slot]
               : &renderer->layers[layer].textures[slot - SWARD_TEXTURE_DENSITY];
}

void sward_renderer_destroy(sward_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    sward_gpu *gpu = renderer->gpu;
    sward_gpu_object *objects[] = {
        renderer->survey,
        renderer->plan,
        renderer->list_batches,
        renderer->grow[0],
        renderer->grow[1],
        renderer->raster_segments[0],
        renderer->raster_segments[1],
        renderer->strip_indices,
    };
    for (size_t i = 0; i < SWARD_COUNT_OF(objects); ++i) {
        gpu->api->release(gpu, objects[i]);
    }
    for (uint32_t layer = 0; layer < renderer->layer_count; ++layer) {
        for (int slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
            sward_resident_texture *texture = resident(renderer, layer, slot);
            gpu->api->release(gpu, texture->image);
            texture->image = NULL;
        }
    }
    sward_release(&gpu->allocator, renderer);
    gpu->api->destroy(gpu);
}

static void refresh_layer(sward_renderer *renderer, uint32_t layer)
{
    sward_gpu *gpu = renderer->gpu;
    sward_species_id species = {layer + 1};
    sward_world_species_params(renderer->world, species, &renderer->layers[layer].species, NULL);

    for (int slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        const sward_texture *source =
            sward_world_texture(renderer->world, species, (sward_texture_slot)slot);
        sward_resident_texture *texture = resident(renderer, layer, slot);
        if (texture->revision == source->revision) {
            continue;
        }
        gpu->api->release(gpu, texture->image);
        texture->image = gpu->api->upload_texture(gpu, source);
        texture->revision = texture->image ? source->revision : 0;
    }
}

bool sward_renderer_begin_frame(sward_renderer *renderer, sward_commands *commands,
                                sward_error *error)
{
    if (!sward_check_given(commands, "the command buffer", error)) {
        return false;
    }
    ++renderer->frame;
    if (renderer->frame > renderer->finished_frame + renderer->frames_in_flight) {
        renderer->finished_frame = renderer->frame - renderer->frames_in_flight;
    }
    sward_gpu *gpu = renderer->gpu;
    gpu->commands = commands;
    gpu->api->begin_frame(gpu, (uint32_t)(renderer->frame % renderer->frames_in_flight));

    if (!renderer->strip_indices) {
        renderer->strip_indices = sward_upload_strip_indices(gpu);
    }
    renderer->layer_count = sward_world_species_count(renderer->world);
    for (uint32_t layer = 0; layer < renderer->layer_count; ++layer) {
        refresh_layer(renderer, layer);
    }
    renderer->frame_ready = sward_gpu_check(gpu, error);
    return renderer->frame_ready;
}

void sward_renderer_notify_idle(sward_renderer *renderer)
{
    renderer->finished_frame = renderer->frame;
}

void sward_renderer_bind_textures(sward_renderer *renderer, uint32_t layer,
                                  sward_gpu_bindings *bindings)
{
    for (int slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
        bindings->textures[slot] = resident(renderer, layer, slot)->image;
    }
}
