// A vertex of a model. See sward_lod_indices for what its index holds.
#version 450

#ifdef SWARD_PORTABLE
#include <sward/pass/entries.glsl>

sward_model_plant this_plant(out bool listed)
{
    return sward_model_of(sward_this_seedling(listed));
}
#else
#define ACCESS readonly
#include "bindings.glsl"

#include "models.glsl"

#define LOD LAYER_STATE.lods[part.route]

sward_model_plant this_plant(out bool listed)
{
    sward_lod_indices indices = layer.lods[part.route];
    uint in_instance = uint(gl_VertexIndex) >> 16;
    uint slot = in_instance & ((1u << indices.slot_bits) - 1u);
    uint square = uint(gl_InstanceIndex) * indices.squares + (in_instance >> indices.slot_bits);
    uint kept = plants_kept(part.route);
    listed = slot < kept && square < LOD.count && (square + 1u) * kept <= LOD.room;
    return unpack_model(listed_blades[listed ? LOD.first + square * kept + slot : 0u]);
}
#endif

layout(location = 0) centroid out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;

void main()
{
    bool listed;
    sward_model_plant plant = this_plant(listed);
    sward_model_corner corner = sward_corner_of(plant, uint(gl_VertexIndex) & 0xffffu);
    light_and_haze = vec4(corner.light, plant.surface.haze);
    texture_place = corner.texture_place;
    gl_Position = listed && plant.scale.x > 0.0
                      ? sward_to_clip(SWARD_VIEW, vec4(corner.position, 1.0))
                      : SWARD_NOWHERE;
}
