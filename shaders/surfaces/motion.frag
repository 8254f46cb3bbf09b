// See SWARD_PASS_MOTION.
#version 450
#include <sward/pass/surface_fragment.glsl>

layout(location = 0) out vec2 motion;

void sward_write(sward_fragment fragment)
{
    motion = fragment.motion;
}
