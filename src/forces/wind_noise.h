// The wind's noise texture. Red and green never change: built-in gusts, and a warp that bends the
// wave's crests. Blue and alpha hold the gusts of the two patterns.
#ifndef SWARD_FORCES_WIND_NOISE_H
#define SWARD_FORCES_WIND_NOISE_H

#include "base/texture.h"

enum {
    SWARD_WIND_NOISE_SIDE = 128,
    SWARD_WIND_NOISE_TEXELS = SWARD_WIND_NOISE_SIDE * SWARD_WIND_NOISE_SIDE
};

typedef struct sward_wind_noise {
    sward_texture texture;
    uint8_t wanted[SWARD_WIND_NOISE_TEXELS];
} sward_wind_noise;

bool sward_wind_noise_create(sward_texture_store *store, sward_wind_noise *noise,
                             sward_error *error);

// The image has been checked.
void sward_wind_noise_want(sward_wind_noise *noise, sward_pixels image);

// Gives a pattern the wanted gusts.
void sward_wind_noise_show(sward_wind_noise *noise, uint32_t pattern);

// As a linear filter would, 0..1.
float sward_wind_noise_sample(const sward_wind_noise *noise, float u, float v, uint32_t channel);

#endif
