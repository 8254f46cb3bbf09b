// Puts plants, ground and sky together, and makes a picture of their light: the sun's glare in the
// lens, a film's response and a dither.
#include "../field.glsl"

#include "../sight.glsl"
#include "../sky.glsl"
#include "samples.glsl"

layout(binding = 20) uniform sampler2DMS colors;
layout(binding = 21) uniform sampler2D survey;
layout(binding = 22) uniform sampler2D ground;

vec3 light_at(ivec2 pixel, vec3 sight)
{
    contents seen = contents_of(survey, pixel);
    float ground_share = share_of(seen.nearer.samples + seen.farther.samples);
    float sky_share = 1.0 - share_of(seen.drawn) - ground_share;
    vec3 light = vec3(0.0);
    for (int i = 0; i < 4; ++i, seen.drawn = seen.drawn.yzwx) {
        light += seen.drawn.x > 0.0 ? 0.25 * texelFetch(colors, pixel, i).rgb : vec3(0.0);
    }
    if (ground_share > 0.0) {
        light += ground_share * texelFetch(ground, pixel, 0).rgb;
    }
    if (sky_share > 0.0) {
        light += sky_share * sky_toward(sight);
    }
    return light;
}

// A toe for contrast, and a shoulder on which bright colours pale to white.
vec3 film(vec3 light)
{
    light = mix(light, vec3(dot(light, vec3(0.25, 0.6, 0.15))), 0.06);
    vec3 raised = pow(max(1.27 * light, 1e-6), vec3(1.26));
    return raised * inversesqrt(1.0 + raised * (0.9 + raised));
}

bool is_wanted(ivec2 pixel)
{
    return true;
}

vec4 shade(ivec2 pixel)
{
    vec2 place = clip_place(vec2(pixel) + 0.5);
    vec3 sight = normalize(sight_through(place));
    float sunward = max(dot(sight, scene.light.sun_direction.xyz), 0.0);
    vec3 light = light_at(pixel, sight) + scene.light.sun_color.rgb * (0.012 * pow(sunward, 5.0) +
                                                                       0.03 * pow(sunward, 40.0));
    vec3 picture = film(light * (1.0 - 0.075 * dot(place, place)));

    // About half a step of sRGB, so that the sky has no bands.
    float dither = fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(picture + sqrt(picture) * (dither / 128.0), 1.0);
}
