// For OpenGL, which has no includes. Its outputs become plain variables, for hooked_main.glsl.
#version 450
#include <sward/pass/surface_fragment.glsl>

layout(location = 0) out vec4 fields[6];
layout(location = 6) out uvec2 id;

void sward_write(sward_fragment fragment)
{
    fields[0] = vec4(fragment.position, fragment.roughness);
    fields[1] = vec4(fragment.normal, fragment.translucency);
    fields[2] = vec4(fragment.albedo, fragment.occlusion);
    fields[3] = vec4(fragment.emission, 0.0);
    fields[4] = vec4(fragment.color, fragment.coverage);
    fields[5] = vec4(fragment.motion, 0.0, 0.0);
    id = fragment.id;
}
