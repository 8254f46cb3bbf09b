// See SWARD_PASS_GBUFFER.
#version 450
#include <sward/pass/surface_fragment.glsl>

layout(location = 0) out vec4 albedo_and_translucency;
layout(location = 1) out vec4 normal_and_roughness;

void sward_write(sward_fragment fragment)
{
    albedo_and_translucency = vec4(fragment.albedo, fragment.translucency);
    normal_and_roughness = vec4(0.5 + 0.5 * fragment.normal, fragment.roughness);
}
