#version 450
invariant gl_Position;

#include "terrain_corner.glsl"

layout(location = 0) out vec3 position;
layout(location = 2) out float hole;

void main()
{
    vec4 corner = place_corner();
    position = corner.xyz;
    hole = corner.w;
}
