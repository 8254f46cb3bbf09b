#version 450
#include "fragment.glsl"

layout(location = 0) in vec3 texture_place;
layout(location = 1) flat in vec2 dither;
layout(location = 2) flat in sward_tree_light light;

void main()
{
    write_fragment(sward_impostor_fragment(frame.scene.light, light, impostor, texture_place),
                   dither);
}
