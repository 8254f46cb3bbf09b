#version 450
#include "strip_vertex.glsl"

layout(location = 0) centroid out vec3 lit;
layout(location = 1) centroid out vec3 mask_place;

void main()
{
    sward_strip_corner corner = this_corner();
    gl_Position = corner.position;
    lit = sward_light_corner(frame.scene.light, layer.species, gradient, corner, SWARD_MASKED);
    mask_place = corner.mask_place;
}
