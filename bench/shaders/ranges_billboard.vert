// Four vertices a tree, and no instancing, since tiny instances are slow.
#version 450
#include "ranges.glsl"

layout(location = 0) out vec3 texture_place;
layout(location = 1) flat out sward_tree_light light;

void main()
{
    sward_tree_record record = records[gl_VertexIndex >> 2];
    sward_tree_pose pose = sward_pose_tree(scene, model, wind_noise, record);
    uint frame = sward_impostor_frame(scene.view, model, pose);
    vec2 corner = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1);
    texture_place = vec3(corner, float(2u * frame));
    light = pose.light;
    gl_Position =
        to_clip(record, pose, sward_impostor_quad(model, pose, frames, frame) * vec3(1.0, corner));
}
