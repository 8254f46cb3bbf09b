#version 450
#include "develop.glsl"

layout(binding = 24, rgba8) uniform writeonly image2D target;

void store(ivec2 pixel, vec4 color)
{
    // An image cannot be stored to as sRGB.
    vec3 curved = 1.055 * pow(max(color.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    imageStore(target, pixel,
               vec4(mix(curved, 12.92 * color.rgb, lessThan(color.rgb, vec3(0.0031308))), color.a));
}

#include "by_tile.glsl"
