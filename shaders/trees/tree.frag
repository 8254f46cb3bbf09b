#version 450
#include "fragment.glsl"

layout(location = 0) centroid in vec4 light_and_haze;
layout(location = 1) in vec3 texture_place;
layout(location = 2) flat in vec2 dither;

void main()
{
    write_fragment(sward_tree_fragment(frame.scene, model_texture, light_and_haze, texture_place),
                   dither);
}
