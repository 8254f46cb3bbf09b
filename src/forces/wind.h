#ifndef SWARD_FORCES_WIND_H
#define SWARD_FORCES_WIND_H

#include "base/texture.h"

bool sward_check_wind(const sward_wind *wind, sward_error *error);

// Tiling noise: gusts in red, and in green a warp that bends the wave's crests.
bool sward_make_wind_noise(sward_texture_store *store, sward_texture *texture, sward_error *error);

// Folds time and the origin into phases in double precision, so shaders see only small numbers.
sward_wind_params sward_wind_params_at(const sward_wind *wind, double time, const double origin[3]);

#endif
