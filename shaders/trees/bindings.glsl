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
layout(std430, binding = 4) ACCESS buffer four_block
{
    uvec4 work_fours[];
};
layout(std430, binding = 5) readonly buffer pool_block
{
    uint pool[];
};

sward_listed_species own_species; // The one that this thread has selected.

#define SWARD_TREE_MODEL own_species.model
#include <sward/pass/trees.glsl>

#define QUEUE(queue, word) work[trees.counters + sward_queue_word(part.route, queue) + (word)]

uint queue_length(uint queue)
{
    return min(QUEUE(queue, SWARD_QUEUE_ASKED), QUEUE(queue, SWARD_QUEUE_END));
}

void select_species(uint place)
{
    uint at = trees.species / 4u + place * SWARD_SPECIES_FOURS;
    vec4 size = uintBitsToFloat(work_fours[at + 3u]);
    uvec4 rest = work_fours[at + 4u];
    own_species.model =
        sward_tree_params(uintBitsToFloat(work_fours[at]), uintBitsToFloat(work_fours[at + 1u]),
                          uintBitsToFloat(work_fours[at + 2u]), size.x, size.y, size.z, size.w,
                          uintBitsToFloat(rest.x), rest.y, rest.z, rest.w);
    own_species.first_picture = work_fours[at + 5u].x;
}

struct listed_page {
    uint first_word; // In the pool.
    uint tree_count;
    uint species;
    ivec2 cell;
};

listed_page page_at(uint number)
{
    uint word = work[trees.pages + number * SWARD_LISTED_PAGE_WORDS];
    uint cell = work[trees.pages + number * SWARD_LISTED_PAGE_WORDS + 1u];
    return listed_page((word & 0xffffu) * SWARD_PAGE_WORDS, word >> 16 & 0xffu, word >> 24,
                       ivec2(cell << 16, cell) >> 16);
}

sward_tree_record record_in(listed_page page, uint tree)
{
    uint at =
        page.first_word + SWARD_PAGE_LEAF_FLOATS + tree % SWARD_PAGE_TREES * SWARD_RECORD_WORDS;
    return sward_tree_record(pool[at], pool[at + 1u], uintBitsToFloat(pool[at + 2u]), pool[at + 3u],
                             pool[at + 4u], 0u);
}

// Selects its species too.
sward_tree_record select_tree(uint tree)
{
    listed_page page = page_at(tree / SWARD_PAGE_TREES);
    select_species(page.species);
    return record_in(page, tree);
}

uint draw_word(bool is_mesh, uint species, uint lod)
{
    return is_mesh ? trees.mesh_draws + sward_mesh_draw_word(species, lod)
                   : trees.counters + SWARD_IMPOSTOR_DRAW_WORD;
}
