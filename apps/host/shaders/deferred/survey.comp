#version 450
#include "survey.glsl"

layout(binding = 24, rgba32f) uniform writeonly image2D target;

void store(ivec2 pixel, vec4 color)
{
    imageStore(target, pixel, color);
}

#include "by_tile.glsl"
