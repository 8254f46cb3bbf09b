#version 450
#include "covers.glsl"

layout(binding = 24, rgba16f) uniform image2D target;

void store(ivec2 pixel, vec4 color)
{
    if (terrain.has_soil == 0u) {
        color.rgb += color.a * imageLoad(target, pixel).rgb;
    }
    imageStore(target, pixel, color);
}

#include "by_tile.glsl"
