#version 450
#include "field.glsl"

#include "shadows.glsl"
#include <sward/shader/shading.glsl>

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main()
{
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    normal = faceforward(normal, -sward_to_camera(scene.view, position), normal);
    float sun =
        max(dot(normal, scene.light.sun_direction.xyz), 0.0) * sunlight_at(position, normal).x;
    vec3 light =
        scene.light.sun_color.rgb * sun + scene.light.sky_color.rgb * (0.7 + 0.3 * normal.y);
    color = vec4(sward_add_haze(scene.light, vec3(0.15, 0.135, 0.11) * light,
                                sward_haze_at(scene, position)),
                 1.0);
}
