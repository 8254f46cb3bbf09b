// The bindings of the `ranges` baseline.
#include <host/shaders/field.glsl>

#include <sward/shader/tree.glsl>

layout(std140, binding = 1) uniform tree_block
{
    sward_tree_params model;
};
layout(std430, binding = 2) readonly buffer record_block
{
    sward_tree_record records[];
};
layout(binding = 20) uniform sampler2DArray pictures; // The materials, or the impostor.
layout(binding = 21) uniform usampler2D frames;

layout(constant_id = 0) const uint ALTITUDE = 0u; // m
#define TREE_BAND_ENDS (vec2(30.0, 100.0) + float(ALTITUDE) * vec2(2.0, 6.0))
layout(constant_id = 1) const bool BANDS = false;

// A tree that is not there collapses to a point outside the view.
vec4 to_clip(sward_tree_record record, sward_tree_pose pose, vec3 position)
{
    return sward_tree_is_standing(record) && sward_tree_presence(scene.view, model, pose.root) > 0.5
               ? sward_to_clip(scene.view, vec4(position, 1.0))
               : vec4(2.0, 2.0, 2.0, 1.0);
}
