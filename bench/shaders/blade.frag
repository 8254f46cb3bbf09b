// Both baselines light their vertices and not their pixels: it is faster, and nearly as accurate.
#version 450
#include <host/shaders/field.glsl>

#include <sward/shader/strip.glsl>

layout(constant_id = 0) const bool STYLISED = false;

layout(location = 0) centroid in vec3 lit;
layout(location = 1) centroid in vec3 mask_place;
layout(location = 0) out vec4 color;

void main()
{
    color = sward_lit_fragment(mask, lit, mask_place, STYLISED);
}
