// Cells and plants from an observer's textures, and frustum tests.
#ifndef SWARD_SHADER_CELL_GLSL
#define SWARD_SHADER_CELL_GLSL

#include "cell.h"

ivec2 sward_origin_cell(sward_view_params view)
{
    return ivec2(view.origin_cell_x, view.origin_cell_z);
}

sward_spot sward_spot_at(sward_view_params view, vec2 place)
{
    vec2 cells = place / SWARD_CELL_SIZE;
    ivec2 cell = sward_origin_cell(view) + ivec2(floor(cells));
    uvec2 steps = min(uvec2(fract(cells) * SWARD_CELL_STEPS), 0xffffu);
    return sward_spot(cell.x, cell.y, steps.x, steps.y);
}

vec4 sward_cell_record(sward_grid grid, sampler2D records, int cell_x, int cell_z)
{
    return texelFetch(
        records, ivec2(sward_grid_record(grid.x, cell_x), sward_grid_record(grid.z, cell_z)), 0);
}

// `offset` is in cells from the origin's.
sward_cell sward_cell_at(sward_scene_params scene, sward_species_params species,
                         sampler2D ground_cells, sampler2D density_cells, ivec2 offset)
{
    ivec2 index = sward_origin_cell(scene.view) + offset;
    return sward_cell_from(
        scene, species, index.x, index.y,
        sward_cell_record(scene.ground, ground_cells, index.x, index.y),
        sward_cell_record(species.density_grid, density_cells, index.x, index.y));
}

// 0..255: the share of the density that exclusion shapes leave.
uint sward_openness_at(sward_grid ground, sampler2D ground_cells, sampler2D clearings,
                       sward_spot spot)
{
    int tile = int(sward_cell_record(ground, ground_cells, spot.cell_x, spot.cell_z).z);
    ivec2 corner =
        ivec2(tile & ((1 << SWARD_CLEARING_ROW_SHIFT) - 1), tile >> SWARD_CLEARING_ROW_SHIFT);
    ivec2 texel = (corner << SWARD_CLEARING_SHIFT) +
                  ivec2(sward_clearing_texel(spot.x), sward_clearing_texel(spot.z));
    return uint(int(texelFetch(clearings, texel, 0).r * 255.0 + 0.5));
}

// The seed's cell must have a limit above 0.
sward_site sward_place(sward_species_params species, sward_grid ground, sampler2D heights,
                       sampler2D ground_cells, sampler2D clearings, sampler2D density,
                       sward_seed seed)
{
    return sward_sow(species, ground, heights, density, seed,
                     sward_openness_at(ground, ground_cells, clearings, seed.spot));
}

// 0..1: how sharply the density falls off round a spot. It reads only what sward_place does.
float sward_edge_at(sward_grid grid, sampler2D density, sward_spot spot)
{
    sward_grid_place x = sward_grid_locate(grid.x, spot.cell_x, spot.x);
    sward_grid_place z = sward_grid_locate(grid.z, spot.cell_z, spot.z);
    vec2 row =
        vec2(sward_fetch(density, x.before, z.before), sward_fetch(density, x.after, z.before));
    vec2 next =
        vec2(sward_fetch(density, x.before, z.after), sward_fetch(density, x.after, z.after));
    vec2 least = min(row, next);
    vec2 most = max(row, next);
    float fall = 1.0 - min(least.x, least.y) / max(max(most.x, most.y), 1.0);

    // Over more than half a cell it is a slope, and no edge.
    return fall * fall * min(float(grid.x.cell_step) / 131072.0, 1.0);
}

// The distances from a point to the nearest and farthest places where a root can be.
vec2 sward_cell_distances(sward_cell cell, vec4 point)
{
    vec3 low = vec3(cell.roots.low_x, cell.roots.low_y, cell.roots.low_z);
    vec3 high = vec3(cell.roots.high_x, cell.roots.high_y, cell.roots.high_z);
    return vec2(sward_box_distance(cell.roots, point),
                length(max(point.xyz - low, high - point.xyz)));
}

bool sward_cell_in_frustum(sward_view_params view, sward_species_params species, sward_cell cell)
{
    return sward_box_in_frustum(view, cell.roots, species.reach);
}

bool sward_sphere_in_frustum(sward_view_params view, vec3 centre, float radius)
{
    float clearance = 1e30;
    for (int i = 0; i < 6; ++i) {
        clearance = min(clearance, dot(view.planes[i].xyz, centre) + view.planes[i].w);
    }
    return clearance >= -radius;
}

#endif
