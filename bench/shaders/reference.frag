// The reference lights every pixel. Otherwise, this marks each blade with its band of distance.
#version 450
#include <host/shaders/field.glsl>

#include "bands.glsl"
#include <sward/shader/strip.glsl>

layout(constant_id = 0) const bool STYLISED = false;
layout(constant_id = 1) const bool REFERENCE = false;

layout(location = 0) centroid in vec4 varyings[SWARD_SURFACE_VARYINGS];
layout(location = 0) out vec4 color;

void main()
{
    color = sward_light_fragment(scene.light, species, gradient, mask, varyings, STYLISED);
    color.rgb = REFERENCE ? color.rgb : band_color(varyings[1].w, GRASS_BAND_ENDS);
}
