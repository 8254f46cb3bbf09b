#version 450
#include "fragment.glsl"

layout(location = 0) centroid in vec3 lit;
layout(location = 1) centroid in vec3 mask_place;

void main()
{
    write_fragment(sward_lit_fragment(mask, lit, mask_place, SWARD_MASKED));
}
