// Matching the names in a plant list to those that a user gives.
#ifndef SWARD_IO_SCENE_SPECIES_NAMES_H
#define SWARD_IO_SCENE_SPECIES_NAMES_H

#include <sward/scene.h>

#define SWARD_SHAPE_WORDS "broadleaf|conifer|bush|oak|birch"

// 0 if `given` does not stand for the listed name. Otherwise it is greater the closer they are:
// * for any; its genus or its epithet; the whole in another case; the same.
int sward_match_name(const char *listed, const char *given);

// The pair whose name matches best, or NULL.
const sward_name_pair *sward_find_pair(const char *listed, const sward_name_pair *pairs,
                                       uint32_t count);

// By a shape's own word, or the name of a common genus. Otherwise the broadleaf.
sward_tree_shape sward_shape_named(const char *listed);

#endif
