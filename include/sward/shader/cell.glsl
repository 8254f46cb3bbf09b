// The bounds of a cell of grass, and frustum tests.
#ifndef SWARD_SHADER_CELL_GLSL
#define SWARD_SHADER_CELL_GLSL

#include "placement.h"

struct sward_cell {
    vec3 low; // The box round its roots.
    vec3 high;
    uint limit; // No plant in it has a rank this high.
    uint hash;
};

// The least and greatest of a map's samples under a cell, which spans at most two blocks each way.
vec2 sward_map_range(sward_grid grid, sampler2D bounds, ivec2 cell)
{
    ivec2 shift = ivec2(grid.x.block_shift, grid.z.block_shift);
    ivec2 first = ivec2(sward_grid_locate(grid.x, cell.x, 0u).before,
                        sward_grid_locate(grid.z, cell.y, 0u).before) >>
                  shift;
    ivec2 last = ivec2(sward_grid_locate(grid.x, cell.x, 0xffffu).before,
                       sward_grid_locate(grid.z, cell.y, 0xffffu).before) >>
                 shift;
    vec2 a = texelFetch(bounds, first, 0).rg;
    vec2 b = texelFetch(bounds, ivec2(last.x, first.y), 0).rg;
    vec2 c = texelFetch(bounds, ivec2(first.x, last.y), 0).rg;
    vec2 d = texelFetch(bounds, last, 0).rg;
    return vec2(min(min(a.x, b.x), min(c.x, d.x)), max(max(a.y, b.y), max(c.y, d.y)));
}

ivec2 sward_origin_cell(sward_view_params view)
{
    return ivec2(view.origin_cell_x, view.origin_cell_z);
}

// `offset` is in cells from the origin's.
sward_cell sward_cell_at(sward_scene_params scene, sward_species_params species,
                         sampler2D height_bounds, sampler2D density_bounds, ivec2 offset)
{
    ivec2 index = sward_origin_cell(scene.view) + offset;
    vec2 heights = sward_map_range(scene.ground, height_bounds, index) - scene.view.origin_height;
    uint density = uint(sward_map_range(species.density_grid, density_bounds, index).y);
    bool mapped = sward_map_touches(scene.ground, index.x, index.y) &&
                  sward_map_touches(species.density_grid, index.x, index.y);
    vec2 corner = vec2(offset) * SWARD_CELL_SIZE;

    sward_cell cell;
    cell.low = vec3(corner.x, heights.x, corner.y);
    cell.high = vec3(corner.x + SWARD_CELL_SIZE, heights.y, corner.y + SWARD_CELL_SIZE);
    cell.limit = mapped ? sward_rank_limit(species.rank_limit, density) : 0u;
    cell.hash = sward_cell_hash(species.key, index.x, index.y);
    return cell;
}

// The distances from a point to the nearest and farthest places where a root can be.
vec2 sward_cell_distances(sward_cell cell, vec3 point)
{
    return vec2(distance(point, clamp(point, cell.low, cell.high)),
                length(max(point - cell.low, cell.high - point)));
}

// Wind keeps a blade's length, so the bounds hold in any storm.
bool sward_cell_in_frustum(sward_view_params view, sward_species_params species, sward_cell cell)
{
    vec3 centre = 0.5 * (cell.low + cell.high);
    vec3 half_size = 0.5 * (cell.high - cell.low);
    float clearance = 1e30;
    for (int i = 0; i < 6; ++i) {
        vec4 plane = view.planes[i];
        clearance =
            min(clearance, dot(plane.xyz, centre) + plane.w + dot(abs(plane.xyz), half_size));
    }
    return clearance >= -(species.max_height + 0.6 * SWARD_MAX_BLADE_WIDTH);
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
