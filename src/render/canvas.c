#include "render/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "ground/layout.h"

#include <string.h>

sward_quality sward_default_quality(void)
{
    return (sward_quality){
        .thinning_width = 1.0f,
        .segment_length = 10.0f,
        .shading_filter = 1.0f,
        .triangle_width = 12.0f,
        .see_through = 0.12f,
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
        {"see_through", quality->see_through, 0, 0.3},
        {"max_trees", quality->max_trees, 65536, 4000000},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    canvas->quality = *quality;
    return true;
}

bool sward_canvas_set_debug(sward_canvas *canvas, const sward_debug *debug, sward_error *error)
{
    if (!sward_check_given(debug, "the debug settings", error)) {
        return false;
    }
    canvas->debug = *debug;
    return true;
}

bool sward_check_api(const sward_renderer *renderer, sward_gpu_kind kind, sward_error *error)
{
    return sward_check_given(renderer, "the renderer", error) &&
           (renderer->gpu->kind == kind ||
            SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                       "the renderer was made for another graphics API"));
}

bool sward_check_loan(const sward_canvas *canvas, sward_gpu_kind kind, sward_loan loan,
                      sward_error *error)
{
    return sward_check_api(canvas->renderer, kind, error) &&
           sward_check_ranges(&(sward_range_check){"the loan", loan, 0, SWARD_LOAN_COUNT - 1}, 1,
                              error);
}

bool sward_canvas_borrow(sward_canvas *canvas, sward_loan loan, sward_gpu_object *image,
                         sward_error *error)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    if (loan <= SWARD_LOAN_OPAQUE) {
        canvas->has_all_opaque = image && loan == SWARD_LOAN_OPAQUE;
        loan = SWARD_LOAN_OCCLUDERS;
    }
    gpu->api->release(gpu, canvas->loans[loan]);
    canvas->loans[loan] = image;

    // What was prepared needs the old one to be drawn.
    canvas->prepared_frame = loan == SWARD_LOAN_OCCLUDERS ? canvas->prepared_frame : 0;
    return sward_gpu_check(gpu, error);
}

bool sward_canvas_set_trail_area(sward_canvas *canvas, sward_map_area area, sward_error *error)
{
    if (!sward_check_area(area, "the trail image", error)) {
        return false;
    }
    canvas->trail_area = area;
    return true;
}

bool sward_canvas_set_cascades(sward_canvas *canvas, const sward_cascades *cascades,
                               sward_error *error)
{
    if (!sward_check_given(cascades, "the cascades", error)) {
        return false;
    }
    const sward_range_check checks[] = {
        {"the number of cascades", cascades->count, 0, SWARD_MAX_SHADOW_CASCADES},
        {"the cascades' offset", cascades->offset, 0, 100},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    canvas->cascades = *cascades;
    return true;
}

sward_canvas *sward_canvas_create(sward_renderer *renderer, const sward_canvas_plan *plan,
                                  size_t target_size, sward_error *error)
{
    sward_gpu *gpu = renderer->gpu;
    sward_canvas *canvas =
        sward_check_plan(plan, error)
            ? sward_allocate(&gpu->allocator, sizeof *canvas + target_size, error)
            : NULL;
    if (!canvas) {
        return NULL;
    }
    canvas->renderer = renderer;
    canvas->tier = sward_plan_needs_surfaces(plan) ? SWARD_TIER_PORTABLE : renderer->tier;
    canvas->quality = sward_default_quality();
    canvas->ground_margin = plan->desc.ground_margin;
    canvas->target = memcpy(canvas + 1, plan->target, target_size);
    canvas->history.is_kept = sward_pass_has_motion(plan->desc.pass);

    sward_canvas_plan lasting = *plan;
    lasting.target = canvas->target;
    gpu->api->enter(gpu, NULL);
    canvas->reports = gpu->api->create_buffer(gpu, SWARD_REPORT_SLOTS * sizeof(sward_report),
                                              SWARD_GPU_MEMORY_SHARED);
    sward_pipelines_create(gpu, canvas->tier, &lasting, &canvas->pipelines);
    if (canvas->tier != SWARD_TIER_PORTABLE && sward_falls_back(renderer)) {
        sward_pipelines_release(gpu, &canvas->pipelines);
        canvas->tier = SWARD_TIER_PORTABLE;
        sward_pipelines_create(gpu, canvas->tier, &lasting, &canvas->pipelines);
    }
    if (!sward_gpu_leave(gpu, error)) {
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
    sward_pipelines_release(gpu, &canvas->pipelines);
    for (size_t loan = 0; loan < SWARD_LOAN_COUNT; ++loan) {
        gpu->api->release(gpu, canvas->loans[loan]);
    }
    gpu->api->release(gpu, canvas->history.trails[0].image);
    gpu->api->release(gpu, canvas->history.trails[1].image);
    gpu->api->release(gpu, canvas->reports);
    sward_tree_view_release(gpu, &canvas->trees);
    sward_draw_list_release(gpu, &canvas->list);
    sward_scratch_release(gpu, &canvas->scratch);
    sward_release(&gpu->allocator, canvas);
}

static void record_prepare(sward_canvas *canvas, const sward_view *view, sward_frame_params *frame)
{
    sward_renderer *renderer = canvas->renderer;
    sward_gpu *gpu = renderer->gpu;
    sward_scratch_resize(gpu, canvas->tier, view->width, view->height, &canvas->scratch);

    // Earlier views may still be drawing from the buffers that this one fills.
    gpu->api->barrier(gpu, SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE | SWARD_GPU_DRAW,
                      SWARD_GPU_TRANSFER | SWARD_GPU_COMPUTE);
    canvas->wind_noise =
        sward_mirror_fetch(gpu, &renderer->mirror, renderer->world, (sward_observer_id){0},
                           (sward_species_id){0}, SWARD_TEXTURE_WIND_NOISE);
    sward_gather_layers(canvas, view, sward_recall(canvas, view, frame));
    frame->layer_count = canvas->layer_count;
    frame->list_capacity = canvas->scratch.list_capacity;
    frame->bin_columns = (int32_t)canvas->scratch.bin_columns;
    sward_gather_trees(canvas, view, frame);
    canvas->has_horizon = frame->opaque_depth > 0.0f;
    canvas->is_merged = canvas->has_all_opaque && canvas->pipelines.merge;
    canvas->frame_uniforms = gpu->api->upload_for_frame(gpu, frame, sizeof *frame);
    if (canvas->tier == SWARD_TIER_PORTABLE) {
        canvas->list.count = 0;
        for (size_t bin = 0; bin < SWARD_BINS; ++bin) {
            canvas->list.bins[bin].count = 0; // A frame that failed may have left entries.
        }
        canvas->list.stats = (sward_stats){0};
        sward_list_grass(canvas, view, &frame->scene);
        sward_list_trees(canvas, view, &frame->scene.view);
    } else if (sward_canvas_runs_compute(canvas)) {
        sward_record_prepare(canvas);
    }
    sward_record_report(canvas);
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
    if (!sward_check_given(view, "the view", error)) {
        return false;
    }

    sward_view seen = *view;
    seen.lod = sward_culling_view(canvas, view)->lod;

    // To an eye with such small pixels, every plant is near.
    if (canvas->quality.exact) {
        seen.lod.pixel_angle = 0.0f;
        seen.lod.pixel_size = 1e-9f;
        seen.for_shadows = false;
    }
    sward_frame_params frame = {0};
    if (!sward_make_frame_params(canvas, &seen, light, &frame, error) ||
        !sward_gpu_enter(renderer->gpu, commands, error)) {
        return false;
    }
    record_prepare(canvas, &seen, &frame);
    if (!sward_gpu_leave(renderer->gpu, error)) {
        return false;
    }
    canvas->prepared_frame = renderer->frame;
    canvas->viewport_x = view->x;
    canvas->viewport_y = view->y;
    return true;
}

bool sward_canvas_draw(sward_canvas *canvas, sward_commands *commands, sward_error *error)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    if (canvas->prepared_frame == 0 || canvas->prepared_frame != canvas->renderer->frame) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "sward_canvas_prepare must succeed in the same frame before a draw");
    }
    if (!sward_gpu_enter(gpu, commands, error)) {
        return false;
    }
    gpu->api->set_viewport(gpu, canvas->viewport_x, canvas->viewport_y, canvas->scratch.width,
                           canvas->scratch.height);
    if (sward_canvas_runs_compute(canvas)) {
        sward_record_draw(canvas);
    }
    sward_draw_list_record(canvas);
    return sward_gpu_leave(gpu, error);
}
