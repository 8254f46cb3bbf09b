#version 450
#include "fragment.glsl"

#include <sward/shader/model_fragment.glsl>

layout(location = 0) centroid in vec4 light_and_haze;
layout(location = 1) in vec3 texture_place;

void main()
{
    write_fragment(sward_model_fragment(frame.scene, model_texture, light_and_haze, texture_place,
                                        SWARD_MASKED));
}
