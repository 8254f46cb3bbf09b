// Drawn last, where the depth is still as it was cleared.
#version 450
#include "field.glsl"

#include "sky.glsl"

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 color;

void main()
{
    color = vec4(sky_toward(normalize(sight)), 0.0);
}
