#version 450
// Lights stones and plants alike, from the G-buffer and the shadow map.
#include "scene.glsl"

layout(set = 1, binding = 1) uniform sampler2D images[4]; // The G-buffer, then the shadow map.
layout(location = 0) out vec4 color;

float sun_at(vec3 position)
{
    vec3 place = to_clip(scene.eyes[1], position + 0.15 * scene.to_sun.xyz).xyz;
    vec4 depths = textureGather(images[3], 0.5 + 0.5 * place.xy);
    bool inside = max(abs(place.x), abs(place.y)) < 1.0;
    return inside ? dot(step(depths, place.zzzz), vec4(0.25)) : 0.7;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(images[0], pixel, 0);
    vec4 normal = texelFetch(images[1], pixel, 0);
    vec4 position = texelFetch(images[2], pixel, 0);

    float facing = dot(normal.xyz, scene.to_sun.xyz);
    float sun = mix(max(facing, 0.0), 0.5 + 0.5 * abs(facing), albedo.a) * sun_at(position.xyz);
    vec3 lit = albedo.rgb * (vec3(3.0, 2.7, 2.1) * sun + vec3(0.42, 0.54, 0.72) * normal.w);
    float clarity = position.w * exp(-0.001 * distance(position.xyz, scene.eyes[0].origin.xyz));
    vec3 sky = mix(vec3(0.3, 0.5, 0.85), vec3(0.62, 0.72, 0.84), min(gl_FragCoord.y / 200.0, 1.0));
    color = vec4(mix(sky, lit, clarity), 1.0);
}
