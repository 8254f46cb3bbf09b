#ifndef SWARD_GRASS_CELL_LIST_H
#define SWARD_GRASS_CELL_LIST_H

#include "ground/window.h"

#include <sward/cells.h>

// See sward_world_list_cells. The params hold the two windows' grids.
bool sward_list_cells(const sward_scene_params *scene, const sward_species_params *species,
                      const sward_window *ground, const sward_window *density,
                      sward_cell_list *list, sward_error *error);

#endif
