#include "render/pipelines.h"

#include "sward_shaders.h"

bool sward_check_plan(const sward_canvas_plan *plan, sward_error *error)
{
    const sward_pass pass = plan->desc.pass;
    const bool cannot_blend = pass >= SWARD_PASS_GBUFFER && pass <= SWARD_PASS_IDS;
    const sward_range_check checks[] = {
        {"the canvas's pass", pass, SWARD_PASS_LIT, SWARD_PASS_OWN},
        {"the canvas's ground_margin", plan->desc.ground_margin, 0, 10000},
        {"the number of samples for this pass", plan->target->samples, 1, cannot_blend ? 1 : 64},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           ((pass == SWARD_PASS_OWN) == (plan->fragment != NULL) ||
            SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                       "SWARD_PASS_OWN needs a fragment shader, and no other pass takes one"));
}

typedef struct stages {
    sward_gpu_shader vertex, fragment;
} stages;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name.
#define IN_TIER(name) (portable ? SWARD_SHADER(portable_##name) : SWARD_SHADER(name))

static stages lit_stages(bool portable, uint32_t kind, bool is_far)
{
    switch (kind) {
    case SWARD_MODELS:
        return (stages){IN_TIER(model_vert), SWARD_SHADER(model_frag)};
    case SWARD_TREES:
        return (stages){IN_TIER(tree_vert), IN_TIER(tree_frag)};
    case SWARD_IMPOSTORS:
        return (stages){IN_TIER(impostor_vert), IN_TIER(impostor_frag)};
    default:
        return is_far ? (stages){IN_TIER(far_strip_vert), SWARD_SHADER(far_strip_frag)}
                      : (stages){IN_TIER(near_strip_vert), SWARD_SHADER(near_strip_frag)};
    }
}

static stages surface_stages(const sward_canvas_plan *plan)
{
    const sward_gpu_shader fragments[] = {
        [SWARD_PASS_LIT] = SWARD_SHADER(lit_frag),
        [SWARD_PASS_DEPTH] = SWARD_SHADER(depth_only_frag),
        [SWARD_PASS_GBUFFER] = SWARD_SHADER(gbuffer_frag),
        [SWARD_PASS_MOTION] = SWARD_SHADER(motion_frag),
        [SWARD_PASS_IDS] = SWARD_SHADER(ids_frag),
    };
    return (stages){plan->vertex ? *plan->vertex : SWARD_SHADER(surface_vert),
                    plan->fragment ? *plan->fragment : fragments[plan->desc.pass]};
}

static sward_gpu_object *create_triangles(sward_gpu *gpu, bool portable,
                                          const sward_canvas_plan *plan, uint32_t kind, bool masked,
                                          bool is_far)
{
    const stages shaders =
        sward_plan_needs_surfaces(plan) ? surface_stages(plan) : lit_stages(portable, kind, is_far);
    const bool has_coverage =
        masked && plan->target->samples > 1 && plan->desc.pass != SWARD_PASS_DEPTH;
    const sward_gpu_pipeline_desc desc = {
        .vertex = &shaders.vertex,
        .fragment = &shaders.fragment,
        .target = plan->target,
        .alpha = has_coverage ? SWARD_GPU_ALPHA_TO_COVERAGE : SWARD_GPU_ALPHA_IGNORED,
        .portable = portable,
        .constants = {masked, masked && !has_coverage, kind, plan->encodes_srgb,
                      sward_pass_has_motion(plan->desc.pass)},
    };
    return gpu->api->create_pipeline(gpu, &desc);
}

static void create_composite(sward_gpu *gpu, const sward_gpu_target *target,
                             sward_pipelines *pipelines)
{
    bool by_sample = gpu->sample_shading && target->samples >= SWARD_SAMPLES;
    const sward_gpu_pipeline_desc desc = {
        .vertex = &SWARD_SHADER(composite_vert),
        .fragment = by_sample ? &SWARD_SHADER(composite_samples_frag)
                              : &SWARD_SHADER(composite_layers_frag),
        .target = target,
        .alpha = by_sample ? SWARD_GPU_ALPHA_IGNORED : SWARD_GPU_ALPHA_BLENDED,
    };
    pipelines->composite = gpu->api->create_pipeline(gpu, &desc);
    pipelines->composite_passes = by_sample ? 1 : SWARD_SAMPLES;
}

static void create_merge(sward_gpu *gpu, const sward_gpu_target *target, sward_pipelines *pipelines)
{
    const bool multisampled = target->samples > 1;
    const sward_gpu_pipeline_desc merge = {.compute = multisampled ? &SWARD_SHADER(merge_msaa_comp)
                                                                   : &SWARD_SHADER(merge_comp)};
    const sward_gpu_pipeline_desc composite = {
        .vertex = &SWARD_SHADER(composite_vert),
        .fragment = &SWARD_SHADER(composite_merged_frag),
        .target = target,
        .alpha = multisampled ? SWARD_GPU_ALPHA_IGNORED : SWARD_GPU_ALPHA_BLENDED,
        .constants = {0, multisampled},
    };
    pipelines->merge = gpu->api->create_pipeline(gpu, &merge);
    pipelines->merged_composite = gpu->api->create_pipeline(gpu, &composite);
}

void sward_pipelines_create(sward_gpu *gpu, sward_tier tier, const sward_canvas_plan *plan,
                            sward_pipelines *pipelines)
{
    *pipelines = (sward_pipelines){0};
    const bool portable = tier == SWARD_TIER_PORTABLE;
    const bool has_far_strips = tier != SWARD_TIER_RASTER && !sward_plan_needs_surfaces(plan);
    for (uint32_t kind = 0; kind < SWARD_PLANT_KINDS; ++kind) {
        // A listed blade is the same wherever it grew.
        const bool is_needed = portable || kind != SWARD_ROOTED_BLADES;
        for (uint32_t masked = kind > SWARD_MODELS; is_needed && masked < SWARD_MASKINGS;
             ++masked) {
            for (uint32_t is_far = 0; is_far <= (has_far_strips && kind < SWARD_MODELS); ++is_far) {
                pipelines->plants[kind][masked][is_far] =
                    create_triangles(gpu, portable, plan, kind, masked, is_far);
            }
        }
    }
    if (!portable) {
        const sward_gpu_pipeline_desc copy = {
            .compute = plan->target->samples > 1 ? &SWARD_SHADER(host_depth_msaa_comp)
                                                 : &SWARD_SHADER(host_depth_comp),
            .constants = {plan->target->samples},
        };
        pipelines->copy_host_depth = gpu->api->create_pipeline(gpu, &copy);
    }
    if (tier == SWARD_TIER_RASTER) {
        create_composite(gpu, plan->target, pipelines);
        if (plan->target->samples == 1 || plan->target->samples == SWARD_SAMPLES) {
            create_merge(gpu, plan->target, pipelines);
        }
    }
}

void sward_pipelines_release(sward_gpu *gpu, const sward_pipelines *pipelines)
{
    for (size_t kind = 0; kind < SWARD_PLANT_KINDS; ++kind) {
        for (size_t masked = 0; masked < SWARD_MASKINGS; ++masked) {
            gpu->api->release(gpu, pipelines->plants[kind][masked][0]);
            gpu->api->release(gpu, pipelines->plants[kind][masked][1]);
        }
    }
    gpu->api->release(gpu, pipelines->copy_host_depth);
    gpu->api->release(gpu, pipelines->composite);
    gpu->api->release(gpu, pipelines->merge);
    gpu->api->release(gpu, pipelines->merged_composite);
}

const sward_gpu_object *sward_pipeline_for(const sward_pipelines *pipelines, uint32_t kind,
                                           bool masked, bool is_far)
{
    sward_gpu_object *const *pair = pipelines->plants[kind][masked];
    pair = pair[0] ? pair : pipelines->plants[SWARD_BLADES][masked];
    return pair[is_far] ? pair[is_far] : pair[0];
}
