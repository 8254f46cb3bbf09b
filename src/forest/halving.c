// Ordering by halving on the longest axis, always at the edge of a node.
#include "base/task.h"
#include "forest/contents.h"

#include <sward/shader/hash.h>

typedef struct item {
    float centre[3]; // Twice over.
    uint32_t number;
} item;

static size_t longest_axis(const item *items, size_t count)
{
    float low[] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float high[] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const item *at = items; at < items + count; ++at) {
        for (size_t axis = 0; axis < 3; ++axis) {
            low[axis] = at->centre[axis] < low[axis] ? at->centre[axis] : low[axis];
            high[axis] = at->centre[axis] > high[axis] ? at->centre[axis] : high[axis];
        }
    }
    size_t longest = high[1] - low[1] > high[0] - low[0];
    return high[2] - low[2] > high[longest] - low[longest] ? 2 : longest;
}

// Hoare's selection. Equal centres stop both scans, so any number of them still splits evenly.
static void select_lowest(item *items, ptrdiff_t count, ptrdiff_t wanted, size_t axis)
{
    for (ptrdiff_t low = 0, high = count - 1, round = count; low < high; ++round) {
        const float pivot =
            items[low + sward_hash((uint32_t)round) % (high - low + 1)].centre[axis];
        ptrdiff_t up = low;
        ptrdiff_t down = high;
        while (up <= down) {
            while (items[up].centre[axis] < pivot) {
                ++up;
            }
            while (items[down].centre[axis] > pivot) {
                --down;
            }
            if (up <= down) {
                item lower = items[down];
                items[down--] = items[up];
                items[up++] = lower;
            }
        }
        low = down < wanted ? up : low;
        high = wanted < up ? down : high;
    }
}

// The first part is a power of two of leaves, as every node is.
// NOLINTNEXTLINE(misc-no-recursion): at most 28 deep.
static void halve(item *items, uint32_t count, uint32_t leaf_size)
{
    if (count <= leaf_size) {
        return;
    }
    uint32_t first_part = leaf_size;
    while (2 * first_part < count) {
        first_part *= 2;
    }
    select_lowest(items, count, first_part, longest_axis(items, count));
    halve(items, first_part, leaf_size);
    halve(items + first_part, count - first_part, leaf_size);
}

typedef struct leaf_work {
    const sward_cluster_tree *tree;
    const sward_bounds *boxes;
} leaf_work;

static void gather_share(void *work, uint32_t share)
{
    const leaf_work *own = work;
    const uint32_t leaves = own->tree->levels->node_count;
    const uint32_t shares = sward_build_shares(own->tree);
    sward_gather_leaves(own->tree, own->boxes, sward_share_start(leaves, share, shares),
                        sward_share_start(leaves, share + 1, shares));
}

uint64_t sward_halving_scratch_size(const sward_cluster_tree *tree)
{
    return tree->count * (uint64_t)sizeof(item);
}

bool sward_build_by_halving(const sward_cluster_tree *tree, const sward_bounds *boxes,
                            sward_error *error)
{
    const uint32_t count = tree->count;
    if (!sward_check_boxes(boxes, count, error)) {
        return false;
    }
    item *items = tree->scratch;
    for (uint32_t i = 0; i < count; ++i) {
        const sward_bounds *box = &boxes[i];
        items[i] = (item){
            {box->min[0] + box->max[0], box->min[1] + box->max[1], box->min[2] + box->max[2]}, i};
    }
    halve(items, count, tree->desc.leaf_size);
    for (uint32_t i = 0; i < count; ++i) {
        tree->order[i] = items[i].number;
    }
    sward_run_shares(&tree->desc.tasks, sward_build_shares(tree), gather_share,
                     &(leaf_work){tree, boxes});
    return true;
}
