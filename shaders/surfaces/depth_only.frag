// Depth alone.
#version 450
#include <sward/pass/surface_fragment.glsl>

void sward_write(sward_fragment fragment)
{
}
