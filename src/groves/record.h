// Between a tree as users see it and its record.
#ifndef SWARD_GROVES_RECORD_H
#define SWARD_GROVES_RECORD_H

#include <sward/shader/hash.h>
#include <sward/shader/tree.h>
#include <sward/trees.h>

// A root's X and Z, in steps from the world's origin.
typedef struct sward_root_steps {
    int64_t along[2];
} sward_root_steps;

enum {
    SWARD_CELL_STEP_SHIFT = 12
};

// To the nearest.
static inline int64_t sward_steps_of(double coordinate)
{
    return (int64_t)(coordinate * SWARD_TREE_STEPS + (coordinate < 0.0 ? -0.5 : 0.5));
}

bool sward_check_tree(const sward_tree *tree, sward_error *error);

// Gives it the yaw, scale and tint that its `vary` asks for.
void sward_vary_tree(const sward_species_desc *species, uint32_t hash, sward_tree *tree);

// A tree on the ground has no Y yet.
sward_tree_record sward_pack_tree(const sward_tree *tree, uint32_t number);

// `cell` is within 8 km of it. Leaves out its id, species and height.
sward_root_steps sward_record_root(const sward_tree_record *record, const int32_t cell[2]);
sward_tree sward_unpack_tree(const sward_tree_record *record, const int32_t cell[2]);

#endif
