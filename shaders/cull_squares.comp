// A thread a square metre of models. Runs twice, like cull_cells.comp. The second time it poses and
// lists the plants that are drawn as triangles, and lists batches of the rest.
#version 450
#include "bindings.glsl"

#include "batch.glsl"
#include "models.glsl"

layout(local_size_x = SWARD_CELL_GROUP) in;
layout(constant_id = 1) const bool SURVEY = false;

void list_square(ivec2 offset, uint square, uint lod)
{
    uint kept = plants_kept(lod);
    uint place = atomicAdd(LAYER_STATE.lods[lod].count, 1u);
    if ((place + 1u) * kept > LAYER_STATE.lods[lod].room) {
        return;
    }
    uint first = LAYER_STATE.lods[lod].first + place * kept;
    uint drawn = 0u;
    for (uint slot = 0u; slot < kept; ++slot) {
        sward_model_plant plant;
        bool shows = grow_model(offset, square, slot, plant);
        plant.scale *= float(shows);
        listed_blades[first + slot] = pack_model(plant);
        drawn += uint(shows);
    }
    atomicAdd(control.report.tallies[gl_WorkGroupID.y % SWARD_DISPATCH_ROWS].drawn, drawn);
    atomicAdd(control.report.tallies[gl_WorkGroupID.y % SWARD_DISPATCH_ROWS].triangles, drawn);

    LAYER_STATE.lods[lod].draw.index_count = layer.lods[lod].count;
    LAYER_STATE.lods[lod].draw.first_index = layer.lods[lod].first;
    atomicMax(LAYER_STATE.lods[lod].draw.instance_count,
              sward_groups_for(place + 1u, layer.lods[lod].squares));
}

void list_cell(sward_cell cell, ivec2 offset)
{
    if (sward_cell_distances(cell, frame.route_eye).y >= layer.first_route_end &&
        sward_box_distance(cell.roots, SWARD_VIEW.lod_eye) < layer.species.radius &&
        sward_cell_in_frustum(SWARD_VIEW, layer.species, cell) &&
        !is_below_horizon(cell.roots, layer.species.max_height)) {
        uint threads = plants_kept(lod_of(cell.roots)) * SWARD_SQUARES * threads_per_plant(cell);
        add_batches(cell_key(offset), sward_groups_for(threads, SWARD_BATCH_SIZE));
    }
}

void main()
{
    uint square = gl_GlobalInvocationID.x % SWARD_SQUARES;
    ivec2 steps = ivec2(gl_GlobalInvocationID.x / SWARD_SQUARES, gl_GlobalInvocationID.y);
    ivec2 offset = cell_offset_of(steps);
    sward_cell cell =
        sward_cell_at(frame.scene, layer.species, ground_cells, density_cells, offset);
    if (steps.x > 2 * layer.cell_reach || cell.limit == 0u) {
        return;
    }
    if (!SURVEY && square == 0u) {
        list_cell(cell, offset);
    }

    sward_box roots = sward_square_roots(cell, square);
    if (goes_to_triangles(roots) && sward_square_shows(SWARD_VIEW, layer.species, roots)) {
        uint lod = lod_of(roots);
        uint demand = uint(sward_of_lod(layer.species.model.plants, lod));
        if (SURVEY) {
            ADD_WIDE(LAYER_STATE.lods[lod].demand, demand)
        } else {
            list_square(offset, square, lod);
        }
    }
}
