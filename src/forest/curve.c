// Ordering along a Hilbert curve, by a radix sort from the top digit down.
//
// No instance is ever given a Hilbert key. Each pass counts instances into a plain grid, and only
// the grid's cells are laid out along the curve. A cell is sorted further only while it is crowded.
#include "forest/cluster_tree.h"

#include "base/task.h"

#include <float.h>
#include <math.h>
#include <simde/x86/sse2.h>
#include <string.h>
#include <sward/shader/hash.h>

enum {
    KEY_BITS = 16, // Of each of two axes.
    MAX_DIGIT = 5, // Bits of each axis in one pass. More would scatter to too many cache lines.
    MAX_CELLS = 1 << (2 * MAX_DIGIT),
    SAMPLES = 4096, // Boxes that are looked at to find the axes and their span.
};

// How the curve lies in a cell, beside how it lies in the whole.
enum {
    SWAPPED = 1,
    FLIPPED = 2
};

typedef struct curve_step {
    uint8_t u, v;
    uint8_t turn;
} curve_step;

typedef struct sorter {
    curve_step steps[MAX_DIGIT + 1][MAX_CELLS]; // For a grid of each size.
    uint32_t crowd;                             // Fewer in a cell are left as they are.
    sward_keyed *buffers[2];
    uint32_t *order;
} sorter;

static curve_step turned(curve_step step, uint32_t turn, uint32_t bits)
{
    uint32_t flip = turn & FLIPPED ? (1u << bits) - 1 : 0;
    return (curve_step){(uint8_t)((turn & SWAPPED ? step.v : step.u) ^ flip),
                        (uint8_t)((turn & SWAPPED ? step.u : step.v) ^ flip),
                        (uint8_t)(step.turn ^ turn)};
}

static void trace_curves(sorter *sort)
{
    static const curve_step quarters[] = {
        {0, 0, SWAPPED}, {0, 1, 0}, {1, 1, 0}, {1, 0, SWAPPED | FLIPPED}};
    sort->steps[0][0] = (curve_step){0};
    for (uint32_t bits = 0; bits < MAX_DIGIT; ++bits) {
        for (uint32_t i = 0; i < 4u << (2 * bits); ++i) {
            curve_step quarter = quarters[i >> (2 * bits)];
            curve_step step =
                turned(sort->steps[bits][i & ((1u << (2 * bits)) - 1)], quarter.turn, bits);
            sort->steps[bits + 1][i] =
                (curve_step){(uint8_t)(quarter.u << bits | step.u),
                             (uint8_t)(quarter.v << bits | step.v), step.turn};
        }
    }
}

typedef struct grid {
    uint32_t bits;
    uint32_t u_shift, v_shift;
    uint32_t u_mask, v_mask;
} grid;

// The finest that leaves a few instances in a cell. `left` is the bits of each axis still unsorted.
static grid grid_for(uint32_t count, uint32_t left)
{
    uint32_t bits = 1;
    while (bits < MAX_DIGIT && bits < left && count >> (2 * bits) >= 4) {
        ++bits;
    }
    uint32_t mask = (1u << bits) - 1;
    return (grid){bits, left - bits, KEY_BITS + left - 2 * bits, mask, mask << bits};
}

static uint32_t cell_of(grid cells, uint32_t key)
{
    return (key >> cells.u_shift & cells.u_mask) | (key >> cells.v_shift & cells.v_mask);
}

// Turns each cell's count into its first place. Within a cell the shares follow one another.
static void lay_along_curve(const sorter *sort, grid cells, uint32_t turn, uint32_t first,
                            uint32_t places[][MAX_CELLS], uint32_t shares)
{
    for (uint32_t i = 0; i < 1u << (2 * cells.bits); ++i) {
        curve_step step = turned(sort->steps[cells.bits][i], turn, cells.bits);
        for (uint32_t share = 0; share < shares; ++share) {
            uint32_t *place = &places[share][step.v << cells.bits | step.u];
            uint32_t count = *place;
            *place = first;
            first += count;
        }
    }
}

static void sort_range(const sorter *sort, sward_range range, uint32_t left, uint32_t turn,
                       uint32_t buffer);

// Finishes the cells that start within `own`. `ends` has the place after each cell's last.
// NOLINTNEXTLINE(misc-no-recursion): at most sixteen deep.
static void sort_cells(const sorter *sort, grid cells, uint32_t turn, uint32_t first,
                       const uint32_t *ends, uint32_t buffer, sward_range own)
{
    for (uint32_t i = 0; i < 1u << (2 * cells.bits) && first < own.first + own.count; ++i) {
        curve_step step = turned(sort->steps[cells.bits][i], turn, cells.bits);
        uint32_t end = ends[step.v << cells.bits | step.u];
        if (first >= own.first && end - first >= sort->crowd && cells.u_shift > 0) {
            sort_range(sort, (sward_range){first, end - first}, cells.u_shift, step.turn, buffer);
        } else if (first >= own.first) {
            for (uint32_t place = first; place < end; ++place) {
                sort->order[place] = (uint32_t)sort->buffers[buffer][place];
            }
        }
        first = end;
    }
}

// Writes the range's part of the order, from the instances in one buffer.
// NOLINTNEXTLINE(misc-no-recursion): at most sixteen deep.
static void sort_range(const sorter *sort, sward_range range, uint32_t left, uint32_t turn,
                       uint32_t buffer)
{
    const sward_keyed *from = sort->buffers[buffer] + range.first;
    sward_keyed *to = sort->buffers[!buffer];
    const grid cells = grid_for(range.count, left);
    uint32_t places[MAX_CELLS];
    memset(places, 0, sizeof *places << (2 * cells.bits));
    for (uint32_t i = 0; i < range.count; ++i) {
        ++places[cell_of(cells, sward_key_of(from[i]))];
    }
    uint32_t fullest = 0;
    for (uint32_t i = 0; i < 1u << (2 * cells.bits); ++i) {
        fullest = places[i] > fullest ? places[i] : fullest;
    }
    lay_along_curve(sort, cells, turn, range.first, &places, 1);

    if (fullest < sort->crowd) {
        for (uint32_t i = 0; i < range.count; ++i) {
            sort->order[places[cell_of(cells, sward_key_of(from[i]))]++] = (uint32_t)from[i];
        }
        return;
    }
    for (uint32_t i = 0; i < range.count; ++i) {
        to[places[cell_of(cells, sward_key_of(from[i]))]++] = from[i];
    }
    sort_cells(sort, cells, turn, range.first, places, !buffer, range);
}

typedef struct key_frame {
    float low[4]; // Of twice a centre.
    float scale;
    size_t axes[2];
} key_frame;

// A box outside the sample's span takes a key on its edge, which only loosens a few leaves.
static key_frame frame_from_sample(const sward_bounds *boxes, uint32_t count)
{
    key_frame frame = {.low = {FLT_MAX, FLT_MAX, FLT_MAX}};
    float spans[] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    uint32_t samples = count < SAMPLES ? count : SAMPLES;
    for (uint64_t i = 0; i < samples; ++i) {
        // An even stride would see only one column of an orchard.
        const sward_bounds *box = &boxes[(i * count + sward_hash((uint32_t)i) % count) / samples];
        for (size_t axis = 0; axis < 3; ++axis) {
            frame.low[axis] = fminf(frame.low[axis], box->min[axis] + box->max[axis]);
            spans[axis] = fmaxf(spans[axis], box->min[axis] + box->max[axis]);
        }
    }
    size_t shortest = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        spans[axis] -= frame.low[axis];
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        shortest = spans[axis] < spans[shortest] ? axis : shortest;
    }
    frame.axes[0] = (shortest + 1) % 3;
    frame.axes[1] = (shortest + 2) % 3;
    frame.scale =
        (float)UINT16_MAX / fmaxf(fmaxf(spans[frame.axes[0]], spans[frame.axes[1]]), 1e-6f);
    return frame;
}

// The first pass, in which each share takes a run of the boxes, and then a run of the cells.
typedef struct first_pass {
    sorter sort;
    const sward_bounds *boxes;
    uint32_t count, shares;
    key_frame frame;
    grid cells;
    bool is_sound[SWARD_MAX_SHARES];
    uint32_t places[SWARD_MAX_SHARES][MAX_CELLS]; // Counts, then starts, and at last ends.
} first_pass;

// Each vector has one lane to ignore.
static void make_keys(void *work, uint32_t share)
{
    first_pass *pass = work;
    const sward_bounds *boxes = pass->boxes;
    const key_frame frame = pass->frame;
    const grid cells = pass->cells;
    const uint32_t end = sward_share_start(pass->count, share + 1, pass->shares);
    sward_keyed *items = pass->sort.buffers[0];
    uint32_t *counts = memset(pass->places[share], 0, sizeof(uint32_t) << (2 * cells.bits));
    const simde__m128 origin = simde_mm_loadu_ps(frame.low);
    const simde__m128 scale = simde_mm_set1_ps(frame.scale);
    const simde__m128 last_key = simde_mm_set1_ps(UINT16_MAX);
    simde__m128 in_order = simde_mm_cmpeq_ps(scale, scale);
    simde__m128 least = simde_mm_setzero_ps();
    simde__m128 greatest = least;
    for (uint32_t i = sward_share_start(pass->count, share, pass->shares); i < end; ++i) {
        simde__m128 low = simde_mm_loadu_ps((const float *)&boxes[i]);
        simde__m128 high = simde_mm_loadu_ps((const float *)&boxes[i] + 2);
        high = simde_mm_shuffle_ps(high, high, SIMDE_MM_SHUFFLE(3, 3, 2, 1));
        in_order = simde_mm_and_ps(in_order, simde_mm_cmple_ps(low, high));
        least = simde_mm_min_ps(least, low);
        greatest = simde_mm_max_ps(greatest, high);

        simde__m128 place =
            simde_mm_mul_ps(simde_mm_sub_ps(simde_mm_add_ps(low, high), origin), scale);
        uint32_t keys[4];
        simde_mm_storeu_si128(keys, simde_mm_cvttps_epi32(simde_mm_min_ps(
                                        simde_mm_max_ps(place, simde_mm_setzero_ps()), last_key)));
        items[i] = sward_with_key(keys[frame.axes[0]] | keys[frame.axes[1]] << KEY_BITS, i);
        ++counts[cell_of(cells, sward_key_of(items[i]))];
    }
    simde__m128 farthest = simde_mm_max_ps(greatest, simde_mm_sub_ps(simde_mm_setzero_ps(), least));
    simde__m128 in_reach =
        simde_mm_cmple_ps(farthest, simde_mm_set1_ps((float)SWARD_MAX_TREE_REACH));
    pass->is_sound[share] = (simde_mm_movemask_ps(simde_mm_and_ps(in_order, in_reach)) & 7) == 7;
}

static void deal_keys(void *work, uint32_t share)
{
    first_pass *pass = work;
    const grid cells = pass->cells;
    const sward_keyed *from = pass->sort.buffers[0];
    sward_keyed *to = pass->sort.buffers[1];
    uint32_t *places = pass->places[share];
    const uint32_t end = sward_share_start(pass->count, share + 1, pass->shares);
    for (uint32_t i = sward_share_start(pass->count, share, pass->shares); i < end; ++i) {
        to[places[cell_of(cells, sward_key_of(from[i]))]++] = from[i];
    }
}

static void sort_share(void *work, uint32_t share)
{
    const first_pass *pass = work;
    const uint32_t start = sward_share_start(pass->count, share, pass->shares);
    sort_cells(
        &pass->sort, pass->cells, 0, 0, pass->places[pass->shares - 1], 1,
        (sward_range){start, sward_share_start(pass->count, share + 1, pass->shares) - start});
}

bool sward_order_by_curve(const sward_cluster_tree *tree, const sward_bounds *boxes,
                          sward_error *error)
{
    first_pass pass;
    pass.sort.crowd = tree->desc.leaf_size > 4 ? tree->desc.leaf_size : 4;
    pass.sort.buffers[0] = tree->scratch;
    pass.sort.buffers[1] = pass.sort.buffers[0] + tree->count;
    pass.sort.order = tree->order;
    pass.boxes = boxes;
    pass.count = tree->count;
    pass.shares = sward_build_shares(tree);
    pass.frame = frame_from_sample(boxes, tree->count);
    pass.cells = grid_for(tree->count, KEY_BITS);
    sward_run_shares(&tree->desc.tasks, pass.shares, make_keys, &pass);
    if (memchr(pass.is_sound, false, pass.shares)) {
        return sward_check_boxes(boxes, tree->count, error);
    }
    trace_curves(&pass.sort);
    lay_along_curve(&pass.sort, pass.cells, 0, 0, pass.places, pass.shares);
    sward_run_shares(&tree->desc.tasks, pass.shares, deal_keys, &pass);
    sward_run_shares(&tree->desc.tasks, pass.shares, sort_share, &pass);
    return true;
}
