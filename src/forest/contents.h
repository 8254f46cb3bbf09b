// What a node holds, while it is being built.
#ifndef SWARD_FOREST_CONTENTS_H
#define SWARD_FOREST_CONTENTS_H

#include "forest/cluster_tree.h"

#include <float.h>
#include <simde/x86/sse2.h>

// The last lane of each corner is to be ignored.
typedef struct sward_corners {
    simde__m128 min, max;
} sward_corners;

static inline sward_corners sward_load_corners(const sward_bounds *box)
{
    const simde__m128 last_four = simde_mm_loadu_ps((const float *)box + 2);
    return (sward_corners){simde_mm_loadu_ps((const float *)box),
                           simde_mm_shuffle_ps(last_four, last_four, SIMDE_MM_SHUFFLE(3, 3, 2, 1))};
}

static inline void sward_widen_corners(sward_corners *bounds, sward_corners box)
{
    bounds->min = simde_mm_min_ps(bounds->min, box.min);
    bounds->max = simde_mm_max_ps(bounds->max, box.max);
}

typedef struct sward_contents {
    sward_corners bounds;
    simde__m128 least_size, greatest_size; // In the first lane.
} sward_contents;

static inline sward_contents sward_no_contents(void)
{
    const simde__m128 high = simde_mm_set1_ps(FLT_MAX);
    const simde__m128 low = simde_mm_set1_ps(-FLT_MAX);
    return (sward_contents){{high, low}, high, low};
}

static inline void sward_add_box(sward_contents *node, const sward_bounds *box)
{
    const sward_corners own = sward_load_corners(box);
    sward_widen_corners(&node->bounds, own);

    const simde__m128 sides = simde_mm_sub_ps(own.max, own.min);
    const simde__m128 longest =
        simde_mm_max_ps(simde_mm_max_ps(sides, simde_mm_shuffle_ps(sides, sides, 1)),
                        simde_mm_movehl_ps(sides, sides));
    node->least_size = simde_mm_min_ps(node->least_size, longest);
    node->greatest_size = simde_mm_max_ps(node->greatest_size, longest);
}

// The margin covers the rounding of a centre, and of what culling does with it.
static inline void sward_set_node(sward_node_block *blocks, uint32_t node, sward_contents contents)
{
    const simde__m128 min = contents.bounds.min;
    const simde__m128 max = contents.bounds.max;
    const simde__m128 half = simde_mm_set1_ps(0.5f);
    const simde__m128 sign = simde_mm_set1_ps(-0.0f);
    const simde__m128 margin = simde_mm_mul_ps(
        simde_mm_set1_ps(2.0f * FLT_EPSILON),
        simde_mm_add_ps(simde_mm_andnot_ps(sign, min), simde_mm_andnot_ps(sign, max)));
    float centre[4];
    float half_size[4];
    simde_mm_storeu_ps(centre, simde_mm_mul_ps(half, simde_mm_add_ps(min, max)));
    simde_mm_storeu_ps(half_size,
                       simde_mm_add_ps(simde_mm_mul_ps(half, simde_mm_sub_ps(max, min)), margin));

    sward_node_block *block = &blocks[node / SWARD_LANES];
    const uint32_t lane = node % SWARD_LANES;
    for (size_t axis = 0; axis < 3; ++axis) {
        block->centres[axis][lane] = centre[axis];
        block->half_sizes[axis][lane] = half_size[axis];
    }
    block->least_size[lane] = simde_mm_cvtss_f32(contents.least_size);
    block->greatest_size[lane] = simde_mm_cvtss_f32(contents.greatest_size);
}

// Fetches their boxes through the tree's order, which is slow for many.
void sward_gather_leaves(const sward_cluster_tree *tree, const sward_bounds *boxes, uint32_t first,
                         uint32_t end);

#endif
