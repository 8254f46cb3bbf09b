// From light to a picture: the sun's glare in the lens, a film's response and a dither.
#version 450
#include "field.glsl"

layout(binding = 20) uniform sampler2D radiance;

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 color;

// A toe for contrast, and a shoulder on which bright colours pale to white.
vec3 film(vec3 light)
{
    light = mix(light, vec3(dot(light, vec3(0.25, 0.6, 0.15))), 0.06);
    vec3 raised = pow(max(1.27 * light, 1e-6), vec3(1.26));
    return raised * inversesqrt(1.0 + raised * (0.9 + raised));
}

void main()
{
    vec3 light = texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb;
    float sunward = max(dot(normalize(sight), scene.light.sun_direction.xyz), 0.0);
    light += scene.light.sun_color.rgb * (0.012 * pow(sunward, 5.0) + 0.03 * pow(sunward, 40.0));

    vec2 from_middle = gl_FragCoord.xy / vec2(scene.view.width, scene.view.height) - 0.5;
    vec3 picture = film(light * (1.0 - 0.3 * dot(from_middle, from_middle)));

    // About half a step of sRGB, so that the sky has no bands.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    color = vec4(picture + sqrt(picture) * (dither / 128.0), 1.0);
}
