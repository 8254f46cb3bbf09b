// The wind's push on a plant. The caller samples the noise texture for each of the two patterns:
// see sward_wind_on in wind.glsl.
#ifndef SWARD_SHADER_WIND_H
#define SWARD_SHADER_WIND_H

#include "params.h"

#define SWARD_AIR_SPEED 10.0f    // m/s for each 1 of push
#define SWARD_STEADY_PUSH 0.875f // Between gusts and lulls, for each 1 of strength.

SWARD_STRUCT(sward_push)
{
    float x;
    float z;
};

// What a pattern has at one place, all 0..1.
SWARD_STRUCT(sward_gust)
{
    float level;
    float warp;
    float wave;
};

// One texture coordinate, from noise_u and a position's x or from noise_v and its z.
SWARD_FUNCTION float sward_wind_noise_place(sward_wind_pattern pattern, float origin,
                                            float position)
{
    return origin + position * pattern.tiles_per_metre;
}

// `level` is the noise's blue for the first pattern and its alpha for the second, `warp` is its
// green, and `phase` is the plant's own. The result is weighted by the pattern's share.
SWARD_FUNCTION sward_gust sward_gust_at(sward_wind_pattern pattern, float x, float z, float level,
                                        float warp, float phase)
{
    float turns =
        pattern.wave_phase + x * pattern.waves_x + z * pattern.waves_z + 1.6f * warp + 0.1f * phase;

    sward_gust gust;
    gust.level = pattern.share * level;
    gust.warp = pattern.share * warp;
    gust.wave = pattern.share * (0.5f + 0.5f * SWARD_SIN(SWARD_TAU * turns));
    return gust;
}

SWARD_FUNCTION sward_push sward_wind_push(sward_wind_params wind, sward_gust first,
                                          sward_gust second, float phase)
{
    float level = first.level + second.level;
    float flutter = SWARD_SIN(SWARD_TAU * (wind.flutter_phase + phase + 3.0f * level));
    float surge = level * (0.5f + 1.7f * (first.wave + second.wave)) - 0.675f;
    float along = sward_max(SWARD_STEADY_PUSH + wind.gustiness * surge, 0.1f) + 0.06f * flutter;
    float across = 0.6f * wind.gustiness * (first.warp + second.warp - 0.5f) +
                   0.14f * flutter * (0.3f + level);

    sward_push push;
    push.x = along * wind.push_x - across * wind.push_z;
    push.z = along * wind.push_z + across * wind.push_x;
    return push;
}

// 1 at 0, and smoothly down to 0 at 1 either way.
SWARD_FUNCTION float sward_bell(float x)
{
    float rest = sward_max(1.0f - x * x, 0.0f);
    return rest * rest;
}

SWARD_FUNCTION sward_push sward_source_push(sward_wind_source_params source, float flutter_phase,
                                            float x, float y, float z)
{
    float out_x = x - source.x;
    float out_z = z - source.z;
    float range = SWARD_SQRT(out_x * out_x + out_z * out_z + 0.25f);
    float off_ring = (range - source.ring) * source.per_width;
    float ripple = SWARD_SIN(SWARD_TAU * (2.0f * flutter_phase - 3.0f * off_ring));
    float size = source.strength * sward_bell(off_ring) *
                 sward_bell((y - source.y) * source.per_height) * (1.0f + source.ripple * ripple);

    sward_push push;
    push.x = out_x * size / range;
    push.z = out_z * size / range;
    return push;
}

#endif
