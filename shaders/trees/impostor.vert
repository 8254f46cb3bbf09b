// A corner of a listed tree's impostor. An instance is a group of them.
#version 450
#define ACCESS readonly
#include "bindings.glsl"

layout(location = 0) out vec3 texture_place;
layout(location = 1) flat out vec2 dither;
layout(location = 2) flat out sward_tree_light light;

void main()
{
    uint place = uint(gl_InstanceIndex * SWARD_QUAD_GROUP + (gl_VertexIndex >> 2));
    bool listed = place < work[draw_counter(part.route)];
    sward_tree_record record = record_at(work[draw_list(part.route) + (listed ? place : 0u)]);
    sward_tree_pose pose = sward_pose_tree(frame.scene, trees.model, wind_noise, record);
    uint number = sward_impostor_frame(VIEW, trees.model, pose);
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    texture_place = vec3(corner, float(2u * number));
    dither = dither_range(record, part.route);
    light = pose.light;

    // One that is not there collapses to a point outside the view.
    vec3 position =
        sward_impostor_quad(trees.model, pose, model_records, number) * vec3(1.0, corner);
    gl_Position = listed ? sward_to_clip(VIEW, vec4(position, 1.0)) : vec4(2.0, 2.0, 2.0, 1.0);
}
