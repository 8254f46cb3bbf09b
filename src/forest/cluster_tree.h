// The nodes are implicit: node i of a level has the children i * branching onward of the one below.
#ifndef SWARD_FOREST_CLUSTER_TREE_H
#define SWARD_FOREST_CLUSTER_TREE_H

#include <sward/cluster_tree.h>

enum {
    SWARD_LANES = 8,
    SWARD_CACHE_LINE = 64,
    SWARD_TREE_LEVELS = 11, // Enough for the most instances in leaves of one.
};

// Eight nodes, side by side for SIMD. A lane past the level's last node has negative half sizes.
typedef struct sward_node_block {
    float centres[3][SWARD_LANES];
    float half_sizes[3][SWARD_LANES];
    float least_size[SWARD_LANES]; // m along the longest side of any of its instances
    float greatest_size[SWARD_LANES];
} sward_node_block;

typedef struct sward_tree_level {
    sward_node_block *blocks;
    uint32_t node_count;
    uint32_t span; // Instances under a whole node.
} sward_tree_level;

struct sward_cluster_tree {
    sward_cluster_tree_desc desc; // With its leaf size and branching filled in.
    uint32_t count;
    uint32_t *order;
    sward_tree_level
        levels[SWARD_TREE_LEVELS]; // The leaves first. The last is one node's children.
    uint32_t level_count;

    void *memory; // The nodes and the order.
    size_t memory_size;
    void *scratch;
    size_t scratch_size;
};

// The nodes from `first`, which is a whole number of blocks, up to but not including `end`.
static inline uint32_t sward_children_end(const sward_cluster_tree *tree, uint32_t level,
                                          uint32_t first)
{
    uint32_t end = first + tree->desc.branching;
    return end < tree->levels[level].node_count ? end : tree->levels[level].node_count;
}

static inline sward_range sward_nodes_range(const sward_cluster_tree *tree, uint32_t level,
                                            uint32_t first, uint32_t end)
{
    uint64_t last = (uint64_t)end * tree->levels[level].span;
    first *= tree->levels[level].span;
    return (sward_range){first, (last < tree->count ? (uint32_t)last : tree->count) - first};
}

// For a tree with no order of its own, whose instances come and go. Its owner keeps its count.
// Resizing keeps the leaves in use. Widening makes the nodes over a place hold a box, which is
// round instances with longest sides in that range.
bool sward_resize_nodes(sward_cluster_tree *tree, uint32_t capacity, sward_error *error);
void sward_widen_nodes(const sward_cluster_tree *tree, uint32_t place, const sward_bounds *box,
                       float least_size, float greatest_size);
sward_bounds sward_node_bounds(const sward_tree_level *level, uint32_t node);

// curve.c and halving.c. Both work in the tree's scratch, and write the order and the leaves only
// once every box has proved sound.
uint64_t sward_curve_scratch_size(const sward_cluster_tree *tree);
bool sward_build_by_curve(const sward_cluster_tree *tree, const sward_bounds *boxes,
                          sward_error *error);
uint64_t sward_halving_scratch_size(const sward_cluster_tree *tree);
bool sward_build_by_halving(const sward_cluster_tree *tree, const sward_bounds *boxes,
                            sward_error *error);

static inline void *sward_next_cache_line(void *memory)
{
    return (char *)memory + (SWARD_CACHE_LINE - (uintptr_t)memory % SWARD_CACHE_LINE);
}

// Into how many its build is split.
uint32_t sward_build_shares(const sward_cluster_tree *tree);

// Names the first box that is not finite, in reach and in order.
bool sward_check_boxes(const sward_bounds *boxes, uint32_t count, sward_error *error);

#endif
