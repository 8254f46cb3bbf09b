// The `embree` baseline: rtcBuildBVH at low quality, on one thread, with eight children a node.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include <sward/cluster_tree.h>

typedef struct embree_builder embree_builder;

embree_builder *embree_create(uint32_t count);
void embree_destroy(embree_builder *builder);

// Returns the milliseconds that the build took. Putting the boxes in Embree's form is not counted.
double embree_build(embree_builder *builder, const sward_bounds *boxes);

#endif
