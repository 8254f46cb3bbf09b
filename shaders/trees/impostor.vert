// A corner of a tree's impostor. An instance is a group of them.
#version 450
#include "vertex.glsl"

layout(location = 0) out vec3 texture_place;
layout(location = 1) flat out vec3 dither_and_sunlit;
layout(location = 2) flat out vec4 sun_and_backlit;
layout(location = 3) flat out vec4 tint_and_haze;

void main()
{
    bool listed;
    sward_tree_record record = this_tree(false, listed);
    sward_tree_pose pose = sward_pose_tree(frame.scene, SWARD_TREE_MODEL, wind_noise, record);
    uint number = sward_impostor_frame(SWARD_VIEW, SWARD_TREE_MODEL, pose);
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    sward_tree_light light = sward_impostor_light(pose);
    texture_place = vec3(corner, float(2u * (FIRST_PICTURE + number)));
    dither_and_sunlit =
        vec3(sward_dither_range_of(record, SWARD_TREE_MODEL.mesh_lods), light.sunlit);
    sun_and_backlit = vec4(light.sun, light.backlit);
    tint_and_haze = vec4(light.tint, light.haze);

    vec3 position = sward_impostor_quad(SWARD_TREE_MODEL, pose, plants, number) * vec3(1.0, corner);
    gl_Position = listed ? sward_to_clip(SWARD_VIEW, vec4(position, 1.0)) : SWARD_NOWHERE;
}
