#ifndef SWARD_WORLD_VIEW_H
#define SWARD_WORLD_VIEW_H

#include <sward/shader_data.h>

bool sward_make_view_params(const sward_view *view, sward_view_params *params, sward_error *error);

#endif
