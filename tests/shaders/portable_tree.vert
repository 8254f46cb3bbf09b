// Uses all of a tree's vertex logic, as an OpenGL 3.3 host would.
#version 450
#include <sward/shader/tree.glsl>

layout(std140, binding = 0) uniform scene_block
{
    sward_scene_params scene;
    sward_tree_params model;
};
layout(binding = 1) uniform sampler2D wind_noise;
layout(binding = 2) uniform usampler2D records;

layout(location = 0) in uvec4 first_half;
layout(location = 1) in uvec4 second_half;
layout(location = 2) in uvec4 words;
layout(location = 3) in float height;
layout(location = 0) out vec3 light;
layout(location = 1) out vec2 dither;

void main()
{
    sward_tree_record record = sward_tree_record(words.x, words.y, height, words.z, words.w, 0u);
    sward_tree_pose pose = sward_pose_tree(scene, model, wind_noise, record);
    sward_tree_point point = sward_unpack_tree_vertex(first_half, second_half);
    sward_box box = sward_tree_box(model, record, 0, 0, 0.0);
    float level = sward_tree_lod(model, sward_box_pixels(scene.view, box), false);
    mat3 quad =
        sward_impostor_quad(model, pose, records, sward_impostor_frame(scene.view, model, pose));
    light = sward_light_tree(scene.light, pose.light, point.normal, point.leaf);
    dither = sward_tree_dither_range(level, 0u, sward_tree_presence(scene.view, model, pose.root));
    gl_Position = vec4(sward_place_on_tree(model, pose, point.position, point.leaf) + quad[1], 1.0);
}
