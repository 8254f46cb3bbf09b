// A thread a cell. Runs twice: to survey how many blades the view asks for and, once the plan has
// fitted that to the buffers, to list the batches to grow.
#version 450
#include "bindings.glsl"

#include "batch.glsl"
#include "detail.glsl"
#include <sward/shader/cell.glsl>

layout(local_size_x = SWARD_CELL_GROUP) in;
layout(constant_id = 1) const bool SURVEY = false;

#define ADD_WIDE(count, amount)                                                                    \
    if (atomicAdd(count.low, amount) > ~amount) {                                                  \
        atomicAdd(count.high, 1u);                                                                 \
    }

uint ranks_in(sward_cell cell, float part_of_limit)
{
    return sward_ranks_below(uint(ceil(float(cell.limit) * part_of_limit)), cell.hash);
}

// The reach is not capped at 1 here, so that demand is proportional to the budget share.
void survey(sward_cell cell, float reach)
{
    uint ranks = ranks_in(cell, reach);
    ADD_WIDE(LAYER_STATE.candidates, ranks)

    vec2 range = sward_cell_distances(cell, frame.route_eye.xyz);
    uint last = min(route_at(range.y), frame.listed_routes - 1u);
    for (uint route = route_at(range.x); route <= last; ++route) {
        ADD_WIDE(LAYER_STATE.routes[route].demand, ranks)
    }
}

void list_batches(sward_cell cell, ivec2 offset, float reach)
{
    uint ranks = ranks_in(cell, min(reach * control.report.budget_share, 1.0));
    uint count = sward_groups_for(ranks, SWARD_BATCH_SIZE);
    uint first = atomicAdd(LAYER_STATE.batch_count, count);
    uint end = min(first + count, SWARD_MAX_BATCHES);
    for (uint slot = first; slot < end; ++slot) {
        batches[slot] = pack_batch(offset, slot - first);
    }
    atomicMax(LAYER_STATE.grow.x, dispatch_columns(end));
}

void main()
{
    // Near cells come before the far ones that they hide.
    ivec2 step = ivec2(gl_GlobalInvocationID.xy) - layer.cell_reach;
    ivec2 offset = step.x * ivec2(frame.ahead_x, frame.ahead_z) +
                   step.y * ivec2(-frame.ahead_z, frame.ahead_x);
    sward_cell cell =
        sward_cell_at(frame.scene, layer.species, height_bounds, density_bounds, offset);
    float nearest = sward_cell_distances(cell, frame.scene.view.lod_eye.xyz).x;
    if (step.x > layer.cell_reach || cell.limit == 0u || nearest >= layer.species.radius ||
        !sward_cell_in_frustum(frame.scene.view, layer.species, cell)) {
        return;
    }

    float reach = sward_thinning_reach(kept_share(nearest));
    if (SURVEY) {
        survey(cell, reach);
    } else {
        list_batches(cell, offset, reach);
    }
}
