#ifndef SWARD_PLANTS_SCATTER_NOISE_H
#define SWARD_PLANTS_SCATTER_NOISE_H

#include "base/texture.h"

// From the user's image, or else white noise. Replaces the texture, or leaves it as it was.
bool sward_set_scatter_noise(sward_texture_store *store, sward_pixels image, sward_texture *texture,
                             sward_error *error);

// Red in the low byte.
uint32_t sward_scatter_noise_at(const sward_texture *noise, int32_t column, int32_t row);

#endif
