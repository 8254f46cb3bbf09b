// The wind over the whole world, on its way from one setting to the next.
//
// Its push eases from wherever it is. Its pattern cannot: turning or stretching a wave would make
// it race in far places. So one pattern fades into another, and the next waits for that to end.
#ifndef SWARD_FORCES_WIND_H
#define SWARD_FORCES_WIND_H

#include "forces/wind_noise.h"

#include <sward/shader/wind.h>

// The direction times strength / (1 + strength), in which a gale eases in as evenly as a breeze.
typedef struct sward_breath {
    double x, z;
    double gustiness;
} sward_breath;

typedef struct sward_weather {
    sward_wind wanted;
    sward_breath eased_from;
    double ease; // 0..1

    sward_wind patterns[2];
    uint32_t rising; // The pattern that is fading in, or has done so.
    double fade;     // 0..1
    sward_wind_noise noise;
    uint32_t stale_noises; // A bit for each pattern.
} sward_weather;

bool sward_check_wind(const sward_wind *wind, sward_error *error);

bool sward_weather_create(sward_texture_store *store, sward_weather *weather, sward_error *error);

// What these take has been checked.
void sward_weather_set_wind(sward_weather *weather, const sward_wind *wind);
void sward_weather_set_noise(sward_weather *weather, sward_pixels noise);

// With INFINITY, every transition ends.
void sward_weather_advance(sward_weather *weather, double seconds);

// The direction times the strength.
void sward_wind_force(const sward_wind *wind, double force[2]);

// Folds time and the origin into phases in double precision, so shaders see only small numbers.
// Leaves the sources as they are.
void sward_weather_params(const sward_weather *weather, double time, const double origin[3],
                          sward_wind_params *params);

// At the origin of the params, for a plant of phase 0.
sward_push sward_weather_push(const sward_weather *weather, const sward_wind_params *params);

#endif
