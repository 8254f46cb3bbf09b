// A scene's trees: sharing a list out among their species, and planting them.
#ifndef SWARD_IO_SCENE_SCENE_TREES_H
#define SWARD_IO_SCENE_SCENE_TREES_H

#include "io/scene/model_file.h"

// Gives each row to the species of trees with its name, or with only one such species, to that.
bool sward_scene_take_plants(sward_owned_scene *owner, const char *path, sward_error *error);

// The greatest spacing, up to the default, that leaves room for the density.
float sward_spacing_for(float density);

// Plants the scene's listed trees and rows in its world.
bool sward_scene_plant(const sward_scene *scene, sward_world *world, sward_error *error);

#endif
