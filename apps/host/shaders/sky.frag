#version 450
#include "field.glsl"

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 color;

float cloud_cover(vec3 direction)
{
    vec2 place = direction.xz / (direction.y + 0.12) * 0.07;
    float shape = 0.62 * textureLod(wind_noise, place, 0.0).r +
                  0.26 * textureLod(wind_noise, place.yx * 3.1, 0.0).g +
                  0.12 * textureLod(wind_noise, place * 8.3, 0.0).r;
    return smoothstep(0.52, 0.85, shape) * smoothstep(0.0, 0.12, direction.y);
}

void main()
{
    vec3 direction = normalize(sight);
    direction.y = max(direction.y, 0.0);
    float sunward = max(dot(direction, scene.light.sun_direction.xyz), 0.0);

    vec3 zenith = scene.light.sky_color.rgb * vec3(0.26, 0.5, 0.92);
    vec3 sky = mix(zenith, scene.light.haze.rgb, exp(-4.5 * direction.y));
    sky = mix(sky, vec3(0.9), 0.85 * cloud_cover(direction));
    sky += scene.light.sun_color.rgb * (0.07 * pow(sunward, 12.0) + 0.25 * pow(sunward, 300.0) +
                                        smoothstep(0.9998, 0.9999, sunward));
    color = vec4(sky, 1.0);
}
