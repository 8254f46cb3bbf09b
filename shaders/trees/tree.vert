// A vertex of a listed tree's mesh. Its index is its record.
#version 450
#define ACCESS readonly
#include "bindings.glsl"

layout(location = 0) out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;
layout(location = 2) flat out vec2 dither;

void main()
{
    sward_tree_record record = record_at(work[draw_list(part.route) + uint(gl_InstanceIndex)]);
    sward_tree_pose pose = sward_pose_tree(frame.scene, trees.model, wind_noise, record);
    sward_tree_point point = point_at(uint(gl_VertexIndex));
    light_and_haze = vec4(
        point.color * sward_light_tree(frame.scene.light, pose.light, point.normal, point.leaf),
        pose.light.haze);
    texture_place = point.texture_place;
    dither = dither_range(record, part.route);
    gl_Position = sward_to_clip(
        VIEW, vec4(sward_place_on_tree(trees.model, pose, point.position, point.leaf), 1.0));
}
