// A thread a cell, or a group of roots. Runs twice: to survey how many blades the view asks for
// and, once the plan has fitted that to the buffers, to list the batches to grow.
#version 450
#include "bindings.glsl"

#include "batch.glsl"
#include "horizon.glsl"

layout(local_size_x = SWARD_CELL_GROUP) in;
layout(constant_id = 1) const bool SURVEY = false;

// The reach is not capped at 1 here, so that demand is proportional to the budget share.
void survey(sward_cell cell, float reach)
{
    uint ranks = sward_ranks_in(cell, reach);
    ADD_WIDE(LAYER_STATE.candidates, ranks)

    vec2 range = sward_cell_distances(cell, frame.route_eye);
    uint last = min(route_at(range.y), frame.listed_routes - 1u);
    for (uint route = route_at(range.x); route <= last; ++route) {
        ADD_WIDE(LAYER_STATE.routes[route].demand, ranks)
    }
}

// Returns whether this thread has a cell.
bool find_cell(out sward_cell cell, out uint key)
{
    if (SWARD_KIND == SWARD_ROOTED_BLADES) {
        key = gl_GlobalInvocationID.x;
        cell = sward_root_group(SWARD_VIEW, plants, min(key, layer.species.root_groups - 1u));
        return key < layer.species.root_groups;
    }
    ivec2 offset = cell_offset_of(ivec2(gl_GlobalInvocationID.xy));
    key = cell_key(offset);
    cell = sward_cell_at(frame.scene, layer.species, ground_cells, density_cells, offset);
    return int(gl_GlobalInvocationID.x) <= 2 * layer.cell_reach;
}

void main()
{
    sward_cell cell;
    uint key;
    bool found = find_cell(cell, key);
    float nearest = sward_box_distance(cell.roots, SWARD_VIEW.lod_eye);
    if (!found || cell.limit == 0u || nearest >= layer.species.radius ||
        !sward_cell_in_frustum(SWARD_VIEW, layer.species, cell)) {
        return;
    }

    float reach = sward_thinning_reach(sward_kept_share(
        layer.species.width, frame.thinning_width * sward_pixel_at(SWARD_VIEW, nearest)));
    if (SURVEY) {
        survey(cell, reach);
    } else if (!is_below_horizon(cell.roots, layer.species.max_height)) {
        uint ranks = sward_ranks_in(cell, min(reach * control.report.budget_share, 1.0));
        add_batches(key, sward_groups_for(ranks, SWARD_BATCH_SIZE));
    }
}
