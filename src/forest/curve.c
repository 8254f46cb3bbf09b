// Ordering along a Hilbert curve, by a radix sort from the top digit down. Boxes are dealt into
// buckets, and each bucket is then sorted and cut into leaves while it is in the cache.
//
// No instance is ever given a Hilbert key. Each pass counts instances into a plain grid, and only
// the grid's cells are laid out along the curve. A cell is sorted further only while it is crowded.
#include "base/task.h"
#include "forest/buckets.h"
#include "forest/contents.h"

#include <string.h>

enum {
    // Of the grids that a key can be inside at once, as they share its bits.
    MAX_NESTED_CELLS =
        2 * SWARD_MAX_GRID_CELLS + (1 << (2 * (SWARD_KEY_BITS - 2 * SWARD_MAX_GRID_BITS))),
    STRIDE = 16, // Cards between one round of prefetches and the next.
    CARDS_IN_LINE = SWARD_CACHE_LINE / sizeof(sward_card),
};

// Until a bucket is finished, its part of the order holds its cards' slots.
typedef struct sorter {
    const sward_cluster_tree *tree;
    sward_buckets buckets;
    uint32_t crowd;                         // Fewer in a cell are left as they are.
    uint32_t starts[SWARD_MAX_BUCKETS + 1]; // In the order, of the buckets along the curve.
    sward_curves curves;
    sward_keyed spare[]; // As long as the order.
} sorter;

// What one share has to itself.
typedef struct desk {
    const sorter *sort;
    sward_keyed *spare;
    const uint32_t *fetched, *listed; // Between these are slots that are yet to be prefetched.
} desk;

// Memory is slow, so the next bucket is fetched a little at a time through the work on this one:
// half as many cards as have been handled, in each of two passes.
static inline void fetch_ahead(desk *own, uint32_t handled)
{
    const sward_card *all = own->sort->buckets.cards;
    for (uint32_t i = 0; i < handled / 2 && own->listed - own->fetched >= CARDS_IN_LINE;
         i += CARDS_IN_LINE, own->fetched += CARDS_IN_LINE) {
        sward_prefetch(&all[*own->fetched]);
    }
}

// The finest that leaves a few instances in a cell.
static uint32_t bits_for(uint32_t count, uint32_t left)
{
    uint32_t bits = 1;
    while (bits < SWARD_MAX_GRID_BITS && bits < left && count >> (2 * bits) >= 4) {
        ++bits;
    }
    return bits;
}

// Turns each cell's count into its first place, and returns the greatest.
static uint32_t lay_along_curve(const sward_curve_step *steps, sward_key_grid grid, uint32_t turn,
                                uint32_t *places)
{
    uint32_t fullest = 0;
    for (uint32_t i = 0, first = 0; i < grid.cell_count; ++i) {
        uint32_t *place = &places[sward_cell_of_step(grid, &steps[i], turn)];
        const uint32_t count = *place;
        fullest = count > fullest ? count : fullest;
        *place = first;
        first += count;
    }
    return fullest;
}

static inline void put_in_places(const sward_keyed *unsorted, uint32_t count, uint32_t *places,
                                 uint32_t *slots)
{
    for (uint32_t i = 0; i < count; ++i) {
        slots[places[sward_key_of(unsorted[i])]++] = (uint32_t)unsorted[i];
    }
}

// `left` is the bits of each axis that are still unsorted.
// NOLINTNEXTLINE(misc-no-recursion): at most sixteen deep.
static void sort_slots(desk *own, uint32_t *slots, uint32_t count, uint32_t left, uint32_t turn,
                       uint32_t *places)
{
    const sward_card *cards = own->sort->buckets.cards;
    const uint32_t crowd = own->sort->crowd;
    const sward_key_grid grid = sward_grid_of(bits_for(count, left), left);
    const sward_curve_step *steps = sward_curve_through(&own->sort->curves, grid);
    sward_keyed *unsorted = own->spare;
    memset(places, 0, grid.cell_count * sizeof *places);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t cell = sward_cell_of_key(grid, sward_key_of(cards[slots[i]].item));
        unsorted[i] = sward_with_key(cell, slots[i]);
        ++places[cell];
    }
    const uint32_t fullest = lay_along_curve(steps, grid, turn, places);
    uint32_t i = 0;
    for (; i + STRIDE <= count; i += STRIDE) {
        fetch_ahead(own, STRIDE);
        put_in_places(unsorted + i, STRIDE, places, slots);
    }
    put_in_places(unsorted + i, count - i, places, slots);
    if (fullest < crowd || left == grid.bits) {
        return;
    }
    for (uint32_t step = 0, first = 0; step < grid.cell_count; ++step) {
        const uint32_t end = places[sward_cell_of_step(grid, &steps[step], turn)];
        if (end - first >= crowd) {
            sort_slots(own, slots + first, end - first, left - grid.bits, turn ^ steps[step].turn,
                       places + grid.cell_count);
        }
        first = end;
    }
}

// Turns slots into numbers, and bounds the leaves. One that is only partly here is left for later.
static void finish_bucket(desk *own, uint32_t first, uint32_t end)
{
    const sward_cluster_tree *tree = own->sort->tree;
    const sward_card *cards = own->sort->buckets.cards;
    const uint32_t leaf_size = tree->desc.leaf_size;
    uint32_t *order = tree->order;
    for (uint32_t leaf = first / leaf_size, place = first; place < end; ++leaf) {
        const uint32_t leaf_end = (leaf + 1) * leaf_size < end ? (leaf + 1) * leaf_size : end;
        const bool is_whole = leaf_end - place == leaf_size;
        fetch_ahead(own, leaf_size);
        sward_contents contents = sward_no_contents();
        for (; place < leaf_end; ++place) {
            const sward_card *card = &cards[order[place]];
            sward_add_box(&contents, &card->box);
            order[place] = (uint32_t)card->item;
        }
        if (is_whole) {
            sward_set_node(tree->levels->blocks, leaf, contents);
        }
    }
}

// The first bucket along the curve that starts in the share, or after it.
static uint32_t first_bucket(const sorter *sort, uint32_t share)
{
    const uint32_t place = sward_share_start(sort->tree->count, share, sort->buckets.shares);
    uint32_t bucket = 0;
    while (sort->starts[bucket] < place) {
        ++bucket;
    }
    return bucket;
}

static void sort_share(void *work, uint32_t share)
{
    sorter *sort = work;
    const sward_key_grid grid = sort->buckets.grid;
    const sward_curve_step *steps = sward_curve_through(&sort->curves, grid);
    const uint32_t *starts = sort->starts;
    const uint32_t first = first_bucket(sort, share);
    const uint32_t end = first_bucket(sort, share + 1);
    uint32_t *order = sort->tree->order;
    uint32_t places[MAX_NESTED_CELLS];
    for (uint32_t i = first, listed = first; i < end; ++i) {
        for (; listed < end && listed <= i + 1; ++listed) {
            sward_list_bucket(&sort->buckets, steps[listed].cells[0], order + starts[listed]);
        }
        desk own = {sort, sort->spare + starts[first], order + starts[i + 1],
                    order + starts[listed]};
        if (starts[i + 1] - starts[i] >= sort->crowd) {
            sort_slots(&own, order + starts[i], starts[i + 1] - starts[i],
                       SWARD_KEY_BITS - grid.bits, steps[i].turn, places);
        }
        finish_bucket(&own, starts[i], starts[i + 1]);
    }
}

uint64_t sward_curve_scratch_size(const sward_cluster_tree *tree)
{
    return sizeof(sorter) + tree->count * (uint64_t)sizeof(sward_keyed) + sward_buckets_size(tree);
}

bool sward_build_by_curve(const sward_cluster_tree *tree, const sward_bounds *boxes,
                          sward_error *error)
{
    sorter *sort = tree->scratch;
    sward_buckets *buckets = &sort->buckets;
    if (!sward_deal_boxes(tree, boxes, sort->spare + tree->count, buckets, error)) {
        return false;
    }
    const uint32_t leaf_size = tree->desc.leaf_size;
    sort->tree = tree;
    sort->crowd = leaf_size > 4 ? leaf_size : 4;
    sward_trace_curves(bits_for(tree->count, SWARD_KEY_BITS), &sort->curves);
    const sward_curve_step *steps = sward_curve_through(&sort->curves, buckets->grid);
    sort->starts[0] = 0;
    for (uint32_t i = 0; i < buckets->grid.cell_count; ++i) {
        sort->starts[i + 1] = sort->starts[i] + sward_bucket_count(buckets, steps[i].cells[0]);
    }
    sward_run_shares(&tree->desc.tasks, buckets->shares, sort_share, sort);

    // What is left is the leaves in which a bucket ends.
    for (uint32_t i = 1, done = 0; i <= buckets->grid.cell_count; ++i) {
        const uint32_t leaf = sort->starts[i] / leaf_size;
        if (sort->starts[i] % leaf_size != 0 && leaf >= done) {
            done = leaf + 1;
            sward_gather_leaves(tree, boxes, leaf, done);
        }
    }
    return true;
}
