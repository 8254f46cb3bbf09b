// Holes are clipped away, so that depth alone needs no fragment shader.
#version 450
#include "terrain_corner.glsl"

void main()
{
    gl_ClipDistance[0] = -place_corner().w;
}
