// A species' gradient and mask, resampled from the user's images or made to suit its look.
#ifndef SWARD_PLANTS_BLADE_TEXTURES_H
#define SWARD_PLANTS_BLADE_TEXTURES_H

#include "base/texture.h"

bool sward_make_gradient(sward_texture_store *store, sward_look look, sward_pixels image,
                         sward_texture *texture, sward_error *error);
bool sward_make_mask(sward_texture_store *store, sward_pixels image, sward_texture *texture,
                     sward_error *error);

#endif
