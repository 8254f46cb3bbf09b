// The walk that culls a tree. cull.c is compiled once for each instruction set.
#ifndef SWARD_FOREST_CULL_H
#define SWARD_FOREST_CULL_H

#include "forest/cluster_tree.h"
#include "forest/runs.h"

enum {
    SWARD_PLANES = 6
};

// All in the tree's space.
typedef struct sward_cull {
    const sward_cluster_tree *tree;
    float planes[SWARD_PLANES][4]; // Normals point inward.
    float eye[3];

    // A node is past a LOD where its measure is at least the limit. By distance, that is the square
    // of the distance. By screen size, it is a pixel's size there over the instance's.
    bool by_size;
    float pixel_size, pixel_angle;
    uint32_t lod_count;
    float limits[SWARD_MAX_LODS];
    sward_runs *found;
} sward_cull;

// The tree is not empty.
void sward_cull_plain(const sward_cull *cull);
void sward_cull_avx2(const sward_cull *cull);

#endif
