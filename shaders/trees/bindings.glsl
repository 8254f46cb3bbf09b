// The bindings of the compute tiers' passes for trees.
#include "../control.glsl"
#include "tree_passes.h"

layout(std140, binding = 1) uniform tree_block
{
    sward_tree_pass_params trees;
};
layout(std430, binding = 4) ACCESS buffer work_block
{
    uint work[];
};
layout(std430, binding = 5) readonly buffer pool_block
{
    uint pool[];
};

#define SWARD_TREE_MODEL trees.model
#include <sward/pass/trees.glsl>

#define QUEUE(queue, word) work[trees.counters + sward_queue_word(part.route, queue) + (word)]

sward_tree_record record_at(uint index)
{
    uint at = index / SWARD_PAGE_TREES * SWARD_PAGE_WORDS + SWARD_PAGE_LEAF_FLOATS +
              index % SWARD_PAGE_TREES * SWARD_RECORD_WORDS;
    return sward_tree_record(pool[at], pool[at + 1u], uintBitsToFloat(pool[at + 2u]), pool[at + 3u],
                             pool[at + 4u], 0u);
}

uint cluster_word(uint wave, uint entry)
{
    return trees.clusters + 2u * (wave * trees.cluster_capacity + entry);
}

struct tree_cluster {
    sward_tree_record record;
    uint lod;
    uint first_wave;
    uint last_wave;
    uint number;
};

tree_cluster queued_cluster(uint entry)
{
    uint at = cluster_word(part.route, entry);
    uint word = work[at + 1u];
    return tree_cluster(record_at(work[at]), word & 15u, word >> 4 & 15u, word >> 8 & 15u,
                        word >> 12);
}

uint draw_list(uint lod)
{
    return trees.draws + lod * trees.page_count * SWARD_PAGE_TREES;
}

uint draw_counter(uint lod)
{
    return trees.counters + SWARD_FIRST_DRAW_WORD + lod * SWARD_DRAW_WORDS;
}
