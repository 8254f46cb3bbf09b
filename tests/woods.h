// Small forests for any test.
#ifndef TESTS_WOODS_H
#define TESTS_WOODS_H

#include "support.h"

#include <sward/stands.h>

// A plain post, 1 m wide and 10 m tall, which takes no time to make. Seen to 150 m.
sward_species_desc post_species(float density);
sward_species_id add_posts(sward_world *world, float density, float spacing);

// An observer that bakes no impostor, and has loaded that far round the origin.
sward_observer_id add_keeper(sward_world *world, float radius);

sward_tree tree_at(double x, double z);
sward_tree_id plant_one(sward_world *world, sward_species_id species, sward_tree tree);

typedef struct tree_list {
    sward_tree *trees;
    size_t count;
} tree_list;

bool add_to_list(const sward_tree *tree, void *list);
void sort_by_id(tree_list list);

// The trees in a square, by id. Free `trees`.
tree_list find_trees(const sward_world *world, sward_species_id species, double x, double z,
                     double side);
size_t count_trees(const sward_world *world, sward_species_id species, double x, double z,
                   double side);
void assert_tree_subset(tree_list few, tree_list many);

// Frees both.
void assert_same_trees(tree_list actual, tree_list expected);

#endif
