// The wind at a place, with its local sources. sward_world_wind_at gives the same on the CPU.
#ifndef SWARD_SHADER_WIND_GLSL
#define SWARD_SHADER_WIND_GLSL

#include "wind.h"

vec4 sward_wind_noise(sward_wind_pattern pattern, sampler2D noise, vec3 place)
{
    return textureLod(noise,
                      vec2(sward_wind_noise_place(pattern, pattern.noise_u, place.x),
                           sward_wind_noise_place(pattern, pattern.noise_v, place.z)),
                      0.0);
}

// The push along X and Z. `phase`, 0..1, sets one plant apart from the next.
vec2 sward_wind_on(sward_wind_params wind, sampler2D noise, vec3 place, float phase)
{
    vec4 first = sward_wind_noise(wind.first, noise, place);
    vec4 second = sward_wind_noise(wind.second, noise, place);
    sward_push push = sward_wind_push(
        wind, sward_gust_at(wind.first, place.x, place.z, first.b, first.g, phase),
        sward_gust_at(wind.second, place.x, place.z, second.a, second.g, phase), phase);

    vec2 sum = vec2(push.x, push.z);
    for (int i = 0; i < wind.source_count; ++i) {
        push = sward_source_push(wind.sources[i], wind.flutter_phase + 0.05 * phase, place.x,
                                 place.y, place.z);
        sum += vec2(push.x, push.z);
    }
    return sum;
}

#endif
