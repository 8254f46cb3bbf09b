// A thread a cell: lists the tiles of blades that are in view, the near ones first.
#version 450
#include "triangles.glsl"

layout(local_size_x = 64) in;

void main()
{
    int reach = int(gl_NumWorkGroups.y) / 2;
    ivec2 step = ivec2(gl_GlobalInvocationID.xy) - reach;
    vec2 sight = vec2(scene.view.clip_from_world[0].w, scene.view.clip_from_world[2].w);
    ivec2 offset = abs(sight.x) > abs(sight.y) ? ivec2(sight.x > 0.0 ? step.x : -step.x, step.y)
                                               : ivec2(step.y, sight.y > 0.0 ? step.x : -step.x);

    sward_cell cell = sward_cell_at(scene, species, ground_cells, density_cells, offset);
    float nearest = sward_box_distance(cell.roots, scene.view.lod_eye);
    if (step.x > reach || nearest >= species.radius ||
        !sward_cell_in_frustum(scene.view, species, cell)) {
        return;
    }
    float part = min(sward_thinning_reach(kept_share(nearest)), 1.0);
    uint ranks = sward_ranks_below(uint(ceil(float(cell.limit) * part)), cell.hash);
    uint count = (ranks + TILE_BLADES - 1u) / TILE_BLADES;
    uint first = atomicAdd(control.tile_count, count);
    for (uint i = 0u; i < count; ++i) {
        tiles[first + i] = ivec2(offset.x << 16 | (offset.y & 0xffff), i * TILE_BLADES);
    }
    atomicMax(control.groups[0], (first + count + TILE_ROWS - 1u) / TILE_ROWS);
}
