// A vertex of a tree's mesh. Its index is its record.
#version 450
#include "vertex.glsl"

layout(location = 0) centroid out vec4 light_and_haze;
layout(location = 1) out vec3 texture_place;
layout(location = 2) flat out vec2 dither;

void main()
{
    bool listed;
    sward_tree_record record = this_tree(true, listed);
    sward_tree_pose pose = sward_pose_tree(frame.scene, SWARD_TREE_MODEL, wind_noise, record);
    sward_tree_point point =
        sward_point_at(uint(gl_VertexIndex) & ((1u << SWARD_VERTEX_BITS) - 1u));
    sward_tree_corner corner = sward_tree_corner_at(pose, point);
    light_and_haze = vec4(corner.light, pose.light.haze);
    texture_place = point.texture_place;
    dither = sward_dither_range_of(record, part.route);
    gl_Position = sward_to_clip(SWARD_VIEW, vec4(corner.position, 1.0));
}
