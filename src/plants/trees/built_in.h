// The trees that need no files.
#ifndef SWARD_PLANTS_TREES_BUILT_IN_H
#define SWARD_PLANTS_TREES_BUILT_IN_H

#include "base/color.h"

#include <sward/tree_models.h>

enum {
    SWARD_WOOD,
    SWARD_FOLIAGE
};

enum {
    SWARD_BUILT_IN_VERTICES = 8192,
    SWARD_BUILT_IN_TEXTURE_SIDE = 256,
};

typedef uint8_t sward_built_in_texture[SWARD_BUILT_IN_TEXTURE_SIDE][SWARD_BUILT_IN_TEXTURE_SIDE][4];

// Each has its wood and then its foliage.
typedef struct sward_built_in_tree {
    sward_mesh meshes[2];
    sward_vertex vertices[2][SWARD_BUILT_IN_VERTICES];
    uint32_t indices[2][6 * SWARD_BUILT_IN_VERTICES];
    sward_built_in_texture textures[2];
    sward_color_tables colors;
    uint32_t random;
} sward_built_in_tree;

// Release the result.
sward_built_in_tree *sward_grow_built_in_tree(const sward_allocator *allocator,
                                              sward_tree_shape shape, sward_error *error);

// The same numbers every time.
float sward_random_in(sward_built_in_tree *tree, float low, float high);

// built_in_textures.c. A sprig's stem is at the middle of its lower edge.
void sward_paint_built_in_tree(sward_built_in_tree *tree, sward_tree_shape shape);

#endif
