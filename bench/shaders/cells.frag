#version 450
#include <host/shaders/field.glsl>

#include "bands.glsl"
#include <sward/shader/model_fragment.glsl>

layout(constant_id = 0) const bool TEXTURED = false;
layout(constant_id = 1) const bool BANDS = false;

layout(location = 0) centroid in vec4 light_and_haze;
layout(location = 1) in vec3 texture_place;
layout(location = 0) out vec4 color;

void main()
{
    color = sward_model_fragment(scene, model_texture, light_and_haze, texture_place, TEXTURED);
    color.rgb = BANDS ? band_color(light_and_haze.a, GRASS_BAND_ENDS) : color.rgb;
}
