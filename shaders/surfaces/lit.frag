// The lit pass, for a host that has its own ground.
#version 450
#include <sward/pass/surface_fragment.glsl>

layout(location = 0) out vec4 color;

void sward_write(sward_fragment fragment)
{
    color = sward_lit_output(vec4(fragment.color, fragment.coverage));
}
