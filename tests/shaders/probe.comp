#version 450
#include <host/shaders/field.glsl>

#include "probe.h"
#include <sward/shader/blade.glsl>
#include <sward/shader/cell.glsl>

layout(local_size_x = 64) in;
layout(std430, binding = 2) writeonly buffer result_block
{
    probed_blade results[];
};

void main()
{
    ivec2 cell = ivec2(gl_GlobalInvocationID.y & 1u, gl_GlobalInvocationID.y >> 1) - 1 +
                 ivec2(scene.view.origin_cell_x, scene.view.origin_cell_z);
    sward_site site =
        sward_place(species, scene.ground, height_map, ground_cells, clearings, density_map,
                    sward_blade_seed(species.key, cell.x, cell.y, gl_GlobalInvocationID.x));
    sward_shoot shoot = sward_shoot_at(scene.view, species, site);
    sward_touch touch = sward_touch_at(scene, species, scars, trails, trail_image, shoot.root,
                                       site.seed.hash, false);
    sward_blade blade = sward_pose(scene, species, wind_noise, color_map, shoot, touch,
                                   sward_detail(1.0, 5.0, 0.0), false);

    probed_blade result;
    result.grown = uint(sward_site_is_grown(site));
    result.height = shoot.traits.height;
    result.arc_length = 0.0;
    result.clearance = 1e9;
    for (float t = 1.0 / 32.0; t <= 1.0; t += 1.0 / 32.0) {
        vec3 point = sward_spine_at(blade, t);
        vec3 offset = point - blade.root;
        result.arc_length += distance(point, sward_spine_at(blade, t - 1.0 / 32.0));
        result.clearance =
            min(result.clearance, dot(offset, shoot.ground_normal) / (shoot.ground_normal.y * t));
    }
    for (int i = 0; i < 3; ++i) {
        result.root[i] = blade.root[i];
        result.middle[i] = sward_spine_at(blade, 0.5)[i] - blade.root[i];
        result.tip[i] = sward_spine_at(blade, 1.0)[i] - blade.root[i];
    }
    results[gl_GlobalInvocationID.y * PROBE_RANKS + gl_GlobalInvocationID.x] = result;
}
