// The reference lights every pixel. Otherwise, this marks each blade with its band of distance.
#version 450
#include <host/shaders/field.glsl>

#include "baselines.h"
#include <sward/shader/strip.glsl>

layout(constant_id = 0) const bool STYLISED = false;
layout(constant_id = 1) const bool REFERENCE = false;

layout(location = 0) centroid in vec4 varyings[SWARD_SURFACE_VARYINGS];
layout(location = 0) out vec4 color;

void main()
{
    color = sward_light_fragment(scene.light, species, gradient, mask, varyings, STYLISED);
    if (!REFERENCE) {
        float haze = varyings[1].w;
        float range = -log(1.0 - haze) / scene.light.haze.w;
        int band = int(range >= NEAR_BAND_END) + int(range >= MIDDLE_BAND_END);
        color.rgb = vec3(equal(ivec3(band), ivec3(0, 1, 2)));
    }
}
