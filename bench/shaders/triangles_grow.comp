// A thread a blade: generates it, culls it and appends it to its level of detail.
#version 450
#include "triangles.glsl"

layout(local_size_x = TILE_BLADES) in;

#include "append.glsl"

uint reserve(uint lod, uint count)
{
    uint first = atomicAdd(control.lods[lod].count, count);
    atomicMax(control.lods[lod].instance_count,
              (first + count + STRIPS_PER_INSTANCE - 1u) / STRIPS_PER_INSTANCE);
    return first;
}

void main()
{
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    ivec2 tile = tiles[index];
    ivec2 cell = sward_origin_cell(scene.view) + (ivec2(tile.x, tile.x << 16) >> 16);
    sward_site site = sward_place(
        species, scene.ground, height_map, ground_cells, clearings, density_map,
        sward_blade_seed(species.key, cell.x, cell.y, uint(tile.y) + gl_LocalInvocationIndex));
    sward_shoot shoot = sward_shoot_at(scene.view, species, site);

    float range = distance(shoot.root, scene.view.lod_eye.xyz);
    uint lod = REFERENCE ? 0u : uint(range >= NEAR_BAND_END) + uint(range >= MIDDLE_BAND_END);
    sward_detail detail =
        sward_detail(sward_thinning_scale(site, kept_share(range)), float(5u - 2u * lod), 0.0);
    sward_blade blade = sward_pose(scene, species, wind_noise, color_map, shoot, sward_untouched(),
                                   detail, STYLISED);

    vec4 sphere = sward_blade_sphere(blade);
    bool visible = index < control.tile_count && detail.width_scale > 0.0 &&
                   range < species.radius &&
                   sward_sphere_in_frustum(scene.view, sphere.xyz, sphere.w);
    uint slot = take_slot(visible, lod);
    if (visible && slot < control.lods[lod].room) {
        blades[control.lods[lod].first_blade + slot] = sward_pack_blade(species, blade);
    }
}
