// A scene's trees: sharing a list out among their species, and planting them.
#ifndef SWARD_IO_SCENE_SCENE_TREES_H
#define SWARD_IO_SCENE_SCENE_TREES_H

#include "io/lists/owned_list.h"
#include "io/models/model_file.h"

// On the scene's ground, which takes the list's georeference. Destroy it as any list.
sward_owned_list *sward_scene_read_list(sward_owned_scene *owner, const char *path,
                                        const sward_list_options *options, sward_error *error);

// `homes` has, for each of the list's names and before them for none, its species' number or 0.
bool sward_scene_share_out(sward_owned_scene *owner, const sward_owned_list *list,
                           const uint32_t *homes, sward_error *error);

// Gives each row to the species of trees that the pairs name for it, or that has its name, or with
// only one such species, to that.
bool sward_scene_take_plants(sward_owned_scene *owner, const sward_owned_list *list,
                             const sward_name_pair *pairs, uint32_t pair_count, sward_error *error);

// The greatest spacing, up to the default, that leaves room for the density.
float sward_spacing_for(float density);

// Plants the scene's listed trees and rows in its world.
bool sward_scene_plant(const sward_scene *scene, sward_world *world, sward_error *error);

#endif
