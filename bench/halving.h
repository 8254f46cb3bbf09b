// The `halving` baseline: a binary tree, split at the median of the longest axis, and a walk that
// drops settled planes, accepts whole nodes early and merges neighbouring ranges.
#ifndef BENCH_HALVING_H
#define BENCH_HALVING_H

#include <sward/cluster_tree.h>

enum {
    BENCH_LEAF_SIZE = 16,
    BENCH_TREE_LODS = 4
};

// A view in the boxes' own space.
typedef struct bench_frustum {
    float planes[6][4];
    float eye[3];
    float lod_ends[BENCH_TREE_LODS]; // m
} bench_frustum;

typedef struct halving_tree halving_tree;

// With room for that many boxes, so that building allocates nothing.
halving_tree *halving_create(uint32_t count);
void halving_destroy(halving_tree *tree);
void halving_build(halving_tree *tree, const sward_bounds *boxes);

// Gives the totals over all LODs.
void halving_cull(halving_tree *tree, const bench_frustum *view, uint32_t *ranges,
                  uint32_t *instances);

// Whether a box is in the frustum, and before the last LOD's end.
bool bench_box_shows(const bench_frustum *view, const sward_bounds *box);

#endif
