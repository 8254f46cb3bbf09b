#version 450
#include "strip_vertex.glsl"

layout(location = 0) centroid out vec4 varyings[SWARD_SURFACE_VARYINGS];

void main()
{
    sward_strip_corner corner = this_corner();
    gl_Position = corner.position;
    sward_write_surface(corner, varyings);
}
