#ifndef SWARD_WORLD_LIGHT_H
#define SWARD_WORLD_LIGHT_H

#include <sward/shader_data.h>

bool sward_make_light_params(const sward_light *light, sward_light_params *params,
                             sward_error *error);

#endif
