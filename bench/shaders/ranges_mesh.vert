#version 450
#include "ranges.glsl"

layout(location = 0) in uvec4 first_half;
layout(location = 1) in uvec4 second_half;

layout(location = 0) out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;

void main()
{
    sward_tree_record record = records[gl_InstanceIndex];
    sward_tree_pose pose = sward_pose_tree(scene, model, wind_noise, record);
    sward_tree_point point = sward_unpack_tree_vertex(first_half, second_half);
    light_and_haze =
        vec4(point.color * sward_light_tree(scene.light, pose.light, point.normal, point.leaf),
             pose.light.haze);
    texture_place = point.texture_place;
    gl_Position =
        to_clip(record, pose, sward_place_on_tree(model, pose, point.position, point.leaf));
}
