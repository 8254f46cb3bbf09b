// For OpenGL, which has no includes. The build turns the read into a call of the host's function.
#version 450
#include <sward/pass/surface_vertex.glsl>

layout(binding = 23) uniform sampler3D hook;

float sward_ground_height(vec3 root)
{
    return textureLod(hook, root, 0.0).r;
}
