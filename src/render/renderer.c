#include "render/renderer.h"

#include "base/error.h"
#include "base/memory.h"

#include "sward_shaders.h"

#include <assert.h>

static_assert(SWARD_LAYERS == 2 * SWARD_MAX_GRASS_SPECIES, "the control buffer holds every layer");
static_assert(SWARD_LODS == SWARD_MODEL_LODS, "and every LOD");
static_assert(SWARD_TREE_LODS == SWARD_MODEL_LODS + 1, "and a tree's");
static_assert(SWARD_GPU_TEXTURE_SLOTS == SWARD_TEXTURE_SLOT_COUNT + 1, "and one for shadows");
static_assert(SWARD_MAX_CASCADES == SWARD_MAX_SHADOW_CASCADES, "the frame holds every cascade");

const char *sward_tier_name(sward_tier tier)
{
    switch (tier) {
    case SWARD_TIER_RASTER:
        return "raster";
    case SWARD_TIER_COMPUTE:
        return "compute";
    case SWARD_TIER_PORTABLE:
        return "portable";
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
        {"the renderer's tier", desc->tier, SWARD_TIER_BEST, SWARD_TIER_PORTABLE},
        {"frames_in_flight", desc->frames_in_flight, 1, SWARD_MAX_FRAMES_IN_FLIGHT},
    };
    if (desc->tier == SWARD_TIER_RASTER && !gpu->int64_atomics) {
        return SWARD_FAIL(
            error, SWARD_ERROR_UNSUPPORTED,
            "the raster tier needs Vulkan with shaderInt64 and shaderBufferInt64Atomics");
    }
    if (desc->tier == SWARD_TIER_COMPUTE && !gpu->compute) {
        return SWARD_FAIL(error, SWARD_ERROR_UNSUPPORTED,
                          "the compute tier needs OpenGL 4.3, or its extensions for compute");
    }
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static sward_gpu_object *create_pass(sward_gpu *gpu, sward_gpu_shader shader, uint32_t kind,
                                     uint32_t masked, bool survey)
{
    const sward_gpu_pipeline_desc desc = {.compute = &shader, .constants = {masked, survey, kind}};
    return gpu->api->create_pipeline(gpu, &desc);
}

static sward_kind_passes create_kind_passes(sward_gpu *gpu, uint32_t kind, bool raster)
{
    bool models = kind == SWARD_MODELS;
    sward_gpu_shader cull =
        models ? SWARD_SHADER(cull_squares_comp) : SWARD_SHADER(cull_cells_comp);
    sward_gpu_shader blades =
        raster ? SWARD_SHADER(grow_raster_comp) : SWARD_SHADER(grow_strips_comp);
    sward_kind_passes passes = {.survey = create_pass(gpu, cull, kind, 0, true)};
    passes.list = create_pass(gpu, cull, kind, 0, false);
    for (uint32_t masked = 0; masked < SWARD_MASKINGS && (raster || !models); ++masked) {
        passes.grow[masked] = create_pass(gpu, models ? SWARD_SHADER(raster_models_comp) : blades,
                                          kind, masked, false);
    }
    return passes;
}

static sward_gpu_object *create_tree_pass(sward_gpu *gpu, sward_gpu_shader shader, bool raster,
                                          bool variant)
{
    return gpu->api->create_pipeline(
        gpu, &(sward_gpu_pipeline_desc){.compute = &shader, .constants = {raster, variant}});
}

static void create_tree_passes(sward_gpu *gpu, bool raster, sward_tree_passes *passes)
{
    passes->build_pyramid[0] =
        create_tree_pass(gpu, SWARD_SHADER(build_pyramid_comp), raster, false);
    passes->build_pyramid[1] =
        create_tree_pass(gpu, SWARD_SHADER(build_pyramid_comp), raster, true);
    passes->cull_leaves = create_tree_pass(gpu, SWARD_SHADER(cull_leaves_comp), raster, false);
    passes->cull_trees = create_tree_pass(gpu, SWARD_SHADER(cull_trees_comp), raster, false);
    if (raster) {
        passes->cull_clusters =
            create_tree_pass(gpu, SWARD_SHADER(cull_clusters_comp), raster, false);
        passes->store_faces = create_tree_pass(gpu, SWARD_SHADER(store_faces_comp), raster, false);
        passes->raster_clusters =
            create_tree_pass(gpu, SWARD_SHADER(raster_clusters_comp), raster, false);
        passes->raster_patches =
            create_tree_pass(gpu, SWARD_SHADER(raster_patches_comp), raster, false);
        passes->raster_impostors =
            create_tree_pass(gpu, SWARD_SHADER(raster_impostors_comp), raster, false);
    }
}

static void release_tree_passes(sward_gpu *gpu, const sward_tree_passes *passes)
{
    gpu->api->release(gpu, passes->build_pyramid[0]);
    gpu->api->release(gpu, passes->build_pyramid[1]);
    gpu->api->release(gpu, passes->cull_leaves);
    gpu->api->release(gpu, passes->cull_trees);
    gpu->api->release(gpu, passes->cull_clusters);
    gpu->api->release(gpu, passes->store_faces);
    gpu->api->release(gpu, passes->raster_clusters);
    gpu->api->release(gpu, passes->raster_patches);
    gpu->api->release(gpu, passes->raster_impostors);
}

static void release_passes(sward_renderer *renderer)
{
    sward_gpu *gpu = renderer->gpu;
    for (const sward_kind_passes *passes = renderer->passes;
         passes < renderer->passes + SWARD_TREES; ++passes) {
        gpu->api->release(gpu, passes->survey);
        gpu->api->release(gpu, passes->list);
        gpu->api->release(gpu, passes->grow[0]);
        gpu->api->release(gpu, passes->grow[1]);
    }
    gpu->api->release(gpu, renderer->plan);
    gpu->api->release(gpu, renderer->probe_horizon);
    gpu->api->release(gpu, renderer->raise_horizon);
    gpu->api->release(gpu, renderer->raster_segments[0]);
    gpu->api->release(gpu, renderer->raster_segments[1]);
    release_tree_passes(gpu, &renderer->tree_passes);
}

static void create_passes(sward_renderer *renderer)
{
    sward_gpu *gpu = renderer->gpu;
    bool raster = renderer->tier == SWARD_TIER_RASTER;
    create_tree_passes(gpu, raster, &renderer->tree_passes);
    renderer->plan = create_pass(gpu, SWARD_SHADER(plan_comp), SWARD_BLADES, 0, false);
    renderer->probe_horizon =
        create_pass(gpu, SWARD_SHADER(probe_horizon_comp), SWARD_BLADES, 0, false);
    renderer->raise_horizon =
        create_pass(gpu, SWARD_SHADER(raise_horizon_comp), SWARD_BLADES, 0, false);
    for (uint32_t kind = SWARD_BLADES; kind < SWARD_TREES; ++kind) {
        renderer->passes[kind] = create_kind_passes(gpu, kind, raster);
    }
    for (uint32_t masked = 0; raster && masked < SWARD_MASKINGS; ++masked) {
        renderer->raster_segments[masked] =
            create_pass(gpu, SWARD_SHADER(raster_segments_comp), SWARD_BLADES, masked, false);
    }
}

bool sward_falls_back(sward_renderer *renderer)
{
    return renderer->may_fall_back && renderer->gpu->failure.status == SWARD_ERROR_UNSUPPORTED &&
           !sward_gpu_check(renderer->gpu, NULL);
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
    const sward_tier best = gpu->int64_atomics ? SWARD_TIER_RASTER
                            : gpu->compute     ? SWARD_TIER_COMPUTE
                                               : SWARD_TIER_PORTABLE;
    renderer->tier = desc->tier == SWARD_TIER_BEST ? best : desc->tier;
    renderer->may_fall_back = desc->tier == SWARD_TIER_BEST && gpu->kind == SWARD_GPU_OPENGL;
    gpu->api->enter(gpu, NULL);
    if (renderer->tier != SWARD_TIER_PORTABLE) {
        create_passes(renderer);
    }

    renderer->tier = sward_falls_back(renderer) ? SWARD_TIER_PORTABLE : renderer->tier;
    if (!sward_gpu_leave(gpu, error)) {
        sward_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void sward_renderer_destroy(sward_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    sward_gpu *gpu = renderer->gpu;
    release_passes(renderer);
    gpu->api->release(gpu, renderer->strip_indices);
    for (size_t i = 0; i < SWARD_MAX_SPECIES; ++i) {
        gpu->api->release(gpu, renderer->model_indices[i].buffer);
        sward_release_outlines(gpu, &renderer->outlines[i]);
    }
    sward_mirror_release(gpu, &renderer->mirror);
    sward_tree_pool_release(gpu, &renderer->tree_pool);
    sward_release_stand_textures(gpu, &renderer->stand_textures);
    sward_sweep_tree_models(gpu, &renderer->tree_models, NULL);
    sward_release(&gpu->allocator, renderer);
    gpu->api->destroy(gpu);
}

bool sward_renderer_begin_frame(sward_renderer *renderer, sward_commands *commands,
                                sward_error *error)
{
    sward_gpu *gpu = renderer->gpu;
    if (!sward_gpu_enter(gpu, commands, error)) {
        return false;
    }
    ++renderer->frame;
    if (renderer->frame > renderer->finished_frame + renderer->frames_in_flight) {
        renderer->finished_frame =
            gpu->api->collect(gpu, renderer->frame - renderer->frames_in_flight);
    }
    gpu->api->begin_frame(gpu, renderer->frame,
                          (uint32_t)(renderer->frame % renderer->frames_in_flight));

    if (!renderer->strip_indices) {
        renderer->strip_indices = sward_upload_strip_indices(gpu);
    }
    sward_mirror_sweep(gpu, &renderer->mirror, renderer->world);
    sward_sweep_stand_textures(gpu, &renderer->stand_textures, renderer->world);
    sward_sweep_tree_models(gpu, &renderer->tree_models, renderer->world);
    renderer->frame_ready = sward_gpu_leave(gpu, error);
    return renderer->frame_ready;
}

void sward_renderer_notify_idle(sward_renderer *renderer)
{
    sward_gpu *gpu = renderer->gpu;
    gpu->api->enter(gpu, NULL);
    renderer->finished_frame = gpu->api->collect(gpu, renderer->frame);
    gpu->api->leave(gpu);
}
