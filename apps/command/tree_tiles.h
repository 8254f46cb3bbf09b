// Going over all the trees in a box of any size, a tile at a time.
#ifndef APP_TREE_TILES_H
#define APP_TREE_TILES_H

#include <sward/trees.h>

// Visits, in an order that depends only on their ids and places, those with min <= (x, z) < max.
// The box may be endless if the scattered trees are not. The visitor may fell the tree that it is
// given. A failure ends the program.
void visit_all_trees(sward_world *world, const double min[2], const double max[2], bool scattered,
                     sward_tree_visitor *visit, void *user);

#endif
