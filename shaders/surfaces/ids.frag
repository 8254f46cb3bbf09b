// See SWARD_PASS_IDS.
#version 450
#include <sward/pass/surface_fragment.glsl>

layout(location = 0) out uvec2 id;

void sward_write(sward_fragment fragment)
{
    id = fragment.id;
}
