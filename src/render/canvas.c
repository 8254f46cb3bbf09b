#include "render/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "sward_shaders.h"

sward_quality sward_default_quality(void)
{
    return (sward_quality){
        .thinning_width = 0.9f,
        .segment_length = 10.0f,
        .shading_filter = 1.0f,
        .triangle_width = 12.0f,
        .max_trees = 2000000,
        .frustum_culling = true,
        .occlusion = true,
    };
}

bool sward_canvas_set_quality(sward_canvas *canvas, const sward_quality *quality,
                              sward_error *error)
{
    if (!sward_check_given(quality, "the quality", error)) {
        return false;
    }
    const sward_range_check checks[] = {
        {"thinning_width", quality->thinning_width, 0, 8},
        {"segment_length", quality->segment_length, 0, 1000},
        {"shading_filter", quality->shading_filter, 0, 1},
        {"triangle_width", quality->triangle_width, 0, 32},
        {"max_trees", quality->max_trees, 65536, 4000000},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    canvas->quality = *quality;
    return true;
}

static sward_gpu_object *create_triangles(sward_gpu *gpu, const sward_gpu_target *target,
                                          sward_gpu_shader vertex, sward_gpu_shader fragment,
                                          uint32_t masked)
{
    bool multisampled = target->samples > 1;
    const sward_gpu_pipeline_desc desc = {
        .vertex = &vertex,
        .fragment = &fragment,
        .target = target,
        .alpha = masked && multisampled ? SWARD_GPU_ALPHA_TO_COVERAGE : SWARD_GPU_ALPHA_IGNORED,
        .constants = {masked, masked && !multisampled},
    };
    return gpu->api->create_pipeline(gpu, &desc);
}

static void create_composite(sward_canvas *canvas, const sward_gpu_target *target)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    bool by_sample = gpu->sample_shading && target->samples >= SWARD_SAMPLES;
    const sward_gpu_pipeline_desc desc = {
        .vertex = &SWARD_SHADER(composite_vert),
        .fragment = by_sample ? &SWARD_SHADER(composite_samples_frag)
                              : &SWARD_SHADER(composite_layers_frag),
        .target = target,
        .alpha = by_sample ? SWARD_GPU_ALPHA_IGNORED : SWARD_GPU_ALPHA_BLENDED,
    };
    canvas->composite = gpu->api->create_pipeline(gpu, &desc);
    canvas->composite_passes = by_sample ? 1 : SWARD_SAMPLES;
}

static void create_tree_pipelines(sward_canvas *canvas, const sward_gpu_target *target)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_gpu_pipeline_desc copy = {
        .compute = target->samples > 1 ? &SWARD_SHADER(host_depth_msaa_comp)
                                       : &SWARD_SHADER(host_depth_comp),
        .constants = {target->samples},
    };
    canvas->copy_host_depth = gpu->api->create_pipeline(gpu, &copy);
    canvas->tree_meshes =
        create_triangles(gpu, target, SWARD_SHADER(tree_vert), SWARD_SHADER(tree_frag), true);
    canvas->impostors = create_triangles(gpu, target, SWARD_SHADER(impostor_vert),
                                         SWARD_SHADER(impostor_frag), true);
}

sward_canvas *sward_canvas_create(sward_renderer *renderer, const sward_gpu_target *target,
                                  sward_error *error)
{
    sward_gpu *gpu = renderer->gpu;
    sward_canvas *canvas = sward_allocate(&gpu->allocator, sizeof *canvas, error);
    if (!canvas) {
        return NULL;
    }
    canvas->renderer = renderer;
    canvas->quality = sward_default_quality();
    canvas->reversed_depth = target->reversed_depth;
    canvas->depth_step = target->depth_step;
    canvas->reports = gpu->api->create_buffer(gpu, SWARD_REPORT_SLOTS * sizeof(sward_report),
                                              SWARD_GPU_MEMORY_SHARED);
    for (uint32_t masked = 0; masked < SWARD_MASKINGS; ++masked) {
        canvas->models[masked] = create_triangles(gpu, target, SWARD_SHADER(model_vert),
                                                  SWARD_SHADER(model_frag), masked);
        canvas->near_strips[masked] = create_triangles(gpu, target, SWARD_SHADER(near_strip_vert),
                                                       SWARD_SHADER(near_strip_frag), masked);
        if (renderer->tier == SWARD_TIER_COMPUTE) {
            canvas->far_strips[masked] = create_triangles(gpu, target, SWARD_SHADER(far_strip_vert),
                                                          SWARD_SHADER(far_strip_frag), masked);
        }
    }
    create_tree_pipelines(canvas, target);
    if (renderer->tier == SWARD_TIER_RASTER) {
        create_composite(canvas, target);
    }
    if (!sward_gpu_check(gpu, error)) {
        sward_canvas_destroy(canvas);
        return NULL;
    }
    return canvas;
}

void sward_canvas_destroy(sward_canvas *canvas)
{
    if (!canvas) {
        return;
    }
    sward_gpu *gpu = canvas->renderer->gpu;
    for (uint32_t masked = 0; masked < SWARD_MASKINGS; ++masked) {
        gpu->api->release(gpu, canvas->models[masked]);
        gpu->api->release(gpu, canvas->near_strips[masked]);
        gpu->api->release(gpu, canvas->far_strips[masked]);
    }
    gpu->api->release(gpu, canvas->host_depth);
    gpu->api->release(gpu, canvas->trail_image);
    gpu->api->release(gpu, canvas->copy_host_depth);
    gpu->api->release(gpu, canvas->tree_meshes);
    gpu->api->release(gpu, canvas->impostors);
    sward_tree_view_release(gpu, &canvas->trees);
    gpu->api->release(gpu, canvas->composite);
    gpu->api->release(gpu, canvas->reports);
    sward_scratch_release(gpu, &canvas->scratch);
    sward_release(&gpu->allocator, canvas);
}

static void record_report(sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    uint64_t frame = canvas->renderer->frame;
    uint32_t slot = canvas->newest_report;
    if (canvas->report_frames[slot] != frame) {
        slot = (slot + 1) % SWARD_REPORT_SLOTS;
    }
    const sward_gpu_range report = {canvas->scratch.control, offsetof(sward_control, report),
                                    sizeof(sward_report)};
    if (sward_canvas_has_plants(canvas)) {
        gpu->api->copy(gpu, report, canvas->reports, slot * sizeof(sward_report));
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_CPU);
    }
    if (!sward_gpu_failed(gpu)) {
        canvas->newest_report = slot;
        canvas->report_frames[slot] = frame;
        canvas->report_is_empty[slot] = !sward_canvas_has_plants(canvas);
        canvas->report_tree_reaches[slot] = canvas->trees.reach;
    }
}

bool sward_canvas_prepare(sward_canvas *canvas, sward_commands *commands, const sward_view *view,
                          const sward_light *light, sward_error *error)
{
    sward_renderer *renderer = canvas->renderer;
    canvas->prepared_frame = 0;
    if (!renderer->frame_ready) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "sward_renderer_begin_frame must succeed before a prepare");
    }
    sward_frame_params frame = {0};
    if (!sward_check_given(commands, "the command buffer", error) ||
        !sward_world_scene_params(renderer->world, view, light, &frame.scene, error)) {
        return false;
    }

    sward_gpu *gpu = renderer->gpu;
    gpu->commands = commands;
    sward_scratch_resize(gpu, renderer->tier, view->width, view->height, &canvas->scratch);

    // Earlier views may still be drawing from the buffers that this one fills.
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE | SWARD_GPU_DRAW,
                      SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE);
    canvas->wind_noise =
        sward_mirror_fetch(gpu, &renderer->mirror, renderer->world, (sward_observer_id){0},
                           (sward_species_id){0}, SWARD_TEXTURE_WIND_NOISE);
    sward_gather_layers(canvas, view);
    sward_complete_frame_params(canvas, view, &frame);
    sward_gather_trees(canvas, view, &frame);
    canvas->frame_uniforms = gpu->api->upload_for_frame(gpu, &frame, sizeof frame);
    if (sward_canvas_has_plants(canvas)) {
        sward_record_prepare(canvas);
    }
    record_report(canvas);
    if (!sward_gpu_check(gpu, error)) {
        return false;
    }
    canvas->prepared_frame = renderer->frame;
    canvas->viewport_x = view->x;
    canvas->viewport_y = view->y;
    return true;
}

bool sward_canvas_draw(sward_canvas *canvas, sward_commands *commands, sward_error *error)
{
    if (canvas->prepared_frame == 0 || canvas->prepared_frame != canvas->renderer->frame) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "sward_canvas_prepare must succeed in the same frame before a draw");
    }
    if (!sward_check_given(commands, "the command buffer", error)) {
        return false;
    }
    canvas->renderer->gpu->commands = commands;
    if (sward_canvas_has_plants(canvas)) {
        sward_record_draw(canvas);
    }
    return sward_gpu_check(canvas->renderer->gpu, error);
}

static void add_tally(const sward_tally *tally, sward_stats *stats)
{
    stats->grass_drawn += tally->drawn;
    stats->grass_as_triangles += tally->triangles;
    stats->trees_as_triangles += tally->tree_triangles;
    for (size_t lod = 0; lod < SWARD_TREE_LODS; ++lod) {
        stats->trees_drawn += tally->trees[lod];
        stats->trees_by_lod[lod] += tally->trees[lod];
    }
}

sward_stats sward_canvas_stats(const sward_canvas *canvas)
{
    const sward_renderer *renderer = canvas->renderer;
    sward_stats stats = {
        .tier = renderer->tier,
        .gpu_bytes = canvas->scratch.bytes + canvas->trees.work_words * sizeof(uint32_t) +
                     SWARD_REPORT_SLOTS * sizeof(sward_report),

        .tree_reach = INFINITY,
    };
    const sward_report *reports = renderer->gpu->api->shared_bytes(canvas->reports);
    const sward_report *newest = NULL;
    for (uint32_t slot = 0; slot < SWARD_REPORT_SLOTS; ++slot) {
        uint64_t frame = canvas->report_frames[slot];
        if (frame > stats.frame && frame <= renderer->finished_frame) {
            stats.frame = frame;
            stats.tree_reach = canvas->report_tree_reaches[slot];
            newest = canvas->report_is_empty[slot] ? NULL : &reports[slot];
        }
    }
    for (uint32_t row = 0; newest && row < SWARD_DISPATCH_ROWS; ++row) {
        add_tally(&newest->tallies[row], &stats);
    }

    // With no grass, no pass has planned its share.
    stats.budget_share = newest && newest->budget_share > 0.0f ? newest->budget_share : 1.0f;
    return stats;
}
