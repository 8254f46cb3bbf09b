// A canvas's pipelines.
#ifndef SWARD_RENDER_PIPELINES_H
#define SWARD_RENDER_PIPELINES_H

#include "render/renderer.h"

// What a host asked of a canvas, in any API.
typedef struct sward_canvas_plan {
    sward_canvas_desc desc;
    const sward_gpu_target *target;
    bool encodes_srgb;
    const sward_gpu_shader *vertex, *fragment; // The host's, or NULL.
} sward_canvas_plan;

typedef struct sward_pipelines {
    // By kind, masking, and whether they are far. Some that would be the same as another are NULL.
    sward_gpu_object *plants[SWARD_PLANT_KINDS][SWARD_MASKINGS][2];
    sward_gpu_object *copy_host_depth;
    sward_gpu_object *composite;
    uint32_t composite_passes;
    sward_gpu_object *merge, *merged_composite; // NULL unless the target has 1 or 4 samples.
} sward_pipelines;

bool sward_check_plan(const sward_canvas_plan *plan, sward_error *error);

// Only the portable tier has the shaders of sward/pass/, which give a whole surface.
static inline bool sward_plan_needs_surfaces(const sward_canvas_plan *plan)
{
    return plan->desc.pass != SWARD_PASS_LIT || plan->vertex;
}

static inline bool sward_pass_has_motion(sward_pass pass)
{
    return pass == SWARD_PASS_MOTION || pass == SWARD_PASS_OWN;
}

void sward_pipelines_create(sward_gpu *gpu, sward_tier tier, const sward_canvas_plan *plan,
                            sward_pipelines *pipelines);
void sward_pipelines_release(sward_gpu *gpu, const sward_pipelines *pipelines);

// Trees are always masked. Far blades are lit at their vertices.
const sward_gpu_object *sward_pipeline_for(const sward_pipelines *pipelines, uint32_t kind,
                                           bool masked, bool is_far);

#endif
