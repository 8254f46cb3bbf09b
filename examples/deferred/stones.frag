#version 450
#include "gbuffer.glsl"

layout(location = 0) in vec3 position;

void main()
{
    // The ground takes the grass's colour where that ends.
    vec3 ground = vec3(0.11, 0.19, 0.025) * clamp(length(position) / 60.0, 0.4, 1.0);
    vec3 albedo = position.y < 0.01 ? ground : vec3(0.33, 0.31, 0.28);
    albedo_and_translucency = vec4(albedo, 0.0);
    normal_and_occlusion = vec4(normalize(cross(dFdy(position), dFdx(position))), 1.0);
    world_position = vec4(position, 1.0);
}
