// The bindings of the passes for trees.
#include "../frame_bindings.glsl"
#include "tree_passes.h"

#include <sward/shader/tree.glsl>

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

layout(binding = 7) uniform sampler2D wind_noise;
layout(binding = 8) uniform usampler2D model_records;
layout(binding = 9) uniform sampler2DArray materials;
layout(binding = 10) uniform sampler2DArray impostor;
// Binding 11 is the host's depth.

#define VIEW frame.scene.view
#define QUEUE(queue, word) work[trees.counters + sward_queue_word(part.route, queue) + (word)]

sward_tree_record record_at(uint index)
{
    uint at = index / SWARD_PAGE_TREES * SWARD_PAGE_WORDS + SWARD_PAGE_LEAF_FLOATS +
              index % SWARD_PAGE_TREES * SWARD_RECORD_WORDS;
    return sward_tree_record(pool[at], pool[at + 1u], uintBitsToFloat(pool[at + 2u]), pool[at + 3u],
                             pool[at + 4u], 0u);
}

sward_box box_of(sward_tree_record record)
{
    return sward_tree_box(trees.model, record, VIEW.origin_cell_x, VIEW.origin_cell_z,
                          VIEW.origin_height);
}

float level_of(sward_box box)
{
    return sward_tree_lod(trees.model, sward_box_pixels(VIEW, box), VIEW.for_shadows != 0u);
}

vec2 dither_range(sward_tree_record record, uint lod)
{
    return sward_tree_dither_range(
        level_of(box_of(record)), lod,
        sward_tree_presence(VIEW, trees.model, sward_tree_root(VIEW, record)));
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

sward_tree_point point_at(uint record)
{
    return sward_unpack_tree_vertex(sward_packed_record(model_records, record),
                                    sward_packed_record(model_records, record + 1u));
}
