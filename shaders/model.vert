// A vertex of a listed model. See sward_lod_indices for what its index holds.
#version 450
#define ACCESS readonly
#include "bindings.glsl"

#include "models.glsl"

layout(location = 0) out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;

#define LOD LAYER_STATE.lods[part.route]

void main()
{
    sward_lod_indices indices = layer.lods[part.route];
    uint in_instance = uint(gl_VertexIndex) >> 16;
    uint slot = in_instance & ((1u << indices.slot_bits) - 1u);
    uint square = uint(gl_InstanceIndex) * indices.squares + (in_instance >> indices.slot_bits);
    uint kept = plants_kept(part.route);
    bool listed = slot < kept && square < LOD.count && (square + 1u) * kept <= LOD.room;

    sward_model_plant plant =
        unpack_model(listed_blades[listed ? LOD.first + square * kept + slot : 0u]);
    sward_model_corner corner = corner_of(plant, uint(gl_VertexIndex) & 0xffffu);
    light_and_haze = vec4(corner.light, plant.surface.haze);
    texture_place = corner.texture_place;

    // A plant that is not there collapses to a point outside the view.
    gl_Position = listed && plant.scale.x > 0.0
                      ? sward_to_clip(frame.scene.view, vec4(corner.position, 1.0))
                      : vec4(2.0, 2.0, 2.0, 1.0);
}
