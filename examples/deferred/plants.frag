#version 450
// Sward finds what a plant is like at this pixel, and the host writes that in its own layout.
#include <sward/pass/surface_fragment.glsl>

#include "gbuffer.glsl"
#include "scene.glsl"

void sward_write(sward_fragment fragment)
{
    bool is_leaf = fragment.translucency > 0.1;
    vec3 tint = is_leaf ? scene.tints[fragment.species - 1u].rgb : vec3(1.0);
    albedo_and_translucency = vec4(fragment.albedo * tint, fragment.translucency);
    normal_and_occlusion = vec4(fragment.normal, fragment.occlusion);
    world_position = vec4(fragment.position + scene.eyes[0].origin.xyz, 1.0);
}
