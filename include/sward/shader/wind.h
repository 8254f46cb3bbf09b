// The wind's push on a plant. The caller samples the noise texture, at sward_wind_noise_place.
#ifndef SWARD_SHADER_WIND_H
#define SWARD_SHADER_WIND_H

#include "params.h"

#define SWARD_WAVES_PER_NOISE_TILE 12.0f

SWARD_STRUCT(sward_push)
{
    float x;
    float z;
};

// One texture coordinate, from noise_u and a position's x or from noise_v and its z.
SWARD_FUNCTION float sward_wind_noise_place(sward_wind_params wind, float origin, float position)
{
    return origin + position * wind.waves_per_metre * (1.0f / SWARD_WAVES_PER_NOISE_TILE);
}

// `gust` and `warp` are the noise's red and green, and `phase` is the plant's own, all 0..1.
SWARD_FUNCTION sward_push sward_wind_push(sward_wind_params wind, float x, float z, float gust,
                                          float warp, float phase)
{
    float downwind = x * wind.direction_x + z * wind.direction_z;
    float turns = wind.wave_phase + downwind * wind.waves_per_metre + 1.6f * warp + 0.1f * phase;
    float wave = 0.5f + 0.5f * SWARD_SIN(SWARD_TAU * turns);
    float flutter = SWARD_SIN(SWARD_TAU * (wind.flutter_phase + phase + 3.0f * gust));

    float along = wind.strength * (0.2f + gust * (0.5f + 1.7f * wave) + 0.06f * flutter);
    float across = wind.strength * (0.6f * (warp - 0.5f) + 0.14f * flutter * (0.3f + gust));

    sward_push push;
    push.x = along * wind.direction_x - across * wind.direction_z;
    push.z = along * wind.direction_z + across * wind.direction_x;
    return push;
}

#endif
