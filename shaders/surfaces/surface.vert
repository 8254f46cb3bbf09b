// Leaves plants on the world's own ground.
#version 450
#include <sward/pass/surface_vertex.glsl>

float sward_ground_height(vec3 root)
{
    return root.y;
}
