#version 450
#include "ranges.glsl"

#include "bands.glsl"
#include <sward/shader/tree_fragment.glsl>

layout(location = 0) in vec3 texture_place;
layout(location = 1) flat in sward_tree_light light;
layout(location = 0) out vec4 color;

void main()
{
    color = sward_impostor_fragment(scene, light, pictures, texture_place);
    color.rgb = BANDS ? band_color(light.haze, TREE_BAND_ENDS) : color.rgb;
}
