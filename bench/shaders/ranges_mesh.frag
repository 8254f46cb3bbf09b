#version 450
#include "ranges.glsl"

#include "bands.glsl"
#include <sward/shader/tree_fragment.glsl>

layout(location = 0) centroid in vec4 light_and_haze;
layout(location = 1) in vec3 texture_place;
layout(location = 0) out vec4 color;

void main()
{
    color = sward_tree_fragment(scene, pictures, light_and_haze, texture_place);
    color.rgb = BANDS ? band_color(light_and_haze.a, TREE_BAND_ENDS) : color.rgb;
}
