#include "forest/cull.h"

#include <math.h>
#include <simde/x86/avx2.h>
#include <string.h>

#ifndef SWARD_CULL
#define SWARD_CULL sward_cull_plain
#endif

typedef simde__m256 lanes;
typedef simde__m256i numbers;

// What a node's ancestors have left undecided.
typedef struct open_questions {
    uint32_t planes;           // A bit for each.
    uint32_t finest, coarsest; // LOD; lod_count is none at all.
} open_questions;

// A lane for each of a block's nodes.
typedef struct block_answers {
    numbers planes;
    numbers finest; // `lod_count` for a node that is out of view.
    numbers coarsest;
} block_answers;

// The walk notes only where along the order the LOD changes. A step is that place above the new
// LOD.
enum {
    LOD_BITS = 4,
    MAX_STEPS = 256,
    WORD_BITS = 64,
    MAX_BRANCHING = 32,
    ROW_NODES = SWARD_LANES * SWARD_LANES,
    MAX_ROW_LEAVES = ROW_NODES * MAX_BRANCHING,
};

typedef struct walk {
    const sward_cull *cull;
    float normal_sizes[SWARD_PLANES][3];
    uint32_t step_count;

    // Between two checks of the count come one row's leaves and its ancestors' last blocks.
    uint32_t steps[MAX_STEPS + MAX_ROW_LEAVES + SWARD_LANES * SWARD_TREE_LEVELS];
    uint8_t lods[MAX_BRANCHING + MAX_ROW_LEAVES]; // Of those leaves, after some room.
} walk;

static lanes all(float value)
{
    return simde_mm256_set1_ps(value);
}

static lanes magnitude(lanes values)
{
    return simde_mm256_andnot_ps(all(-0.0f), values);
}

static lanes dot(const lanes a[3], const lanes b[3])
{
    return simde_mm256_add_ps(
        simde_mm256_add_ps(simde_mm256_mul_ps(a[0], b[0]), simde_mm256_mul_ps(a[1], b[1])),
        simde_mm256_mul_ps(a[2], b[2]));
}

// -1 where it holds, and 0 elsewhere.
static numbers is_below(lanes a, lanes b)
{
    return simde_mm256_castps_si256(simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ));
}

static uint32_t bits_of(numbers truths)
{
    return (uint32_t)simde_mm256_movemask_ps(simde_mm256_castsi256_ps(truths));
}

static numbers all_numbers(uint32_t value)
{
    return simde_mm256_set1_epi32((int32_t)value);
}

// Of a word that is not 0. The constant is a de Bruijn sequence.
static uint32_t lowest_bit(uint64_t bits)
{
    static const uint8_t places[] = {0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,
                                     62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30, 24, 18, 12, 5,
                                     63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11,
                                     46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return places[(bits & (0u - bits)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

static HEDLEY_ALWAYS_INLINE numbers lods_of(const sward_cull *cull, open_questions open,
                                            const lanes gaps[3], const float *sizes)
{
    lanes measure = dot(gaps, gaps);
    if (cull->by_size) {
        lanes pixel = simde_mm256_add_ps(
            all(cull->pixel_size),
            simde_mm256_mul_ps(all(cull->pixel_angle), simde_mm256_sqrt_ps(measure)));
        measure =
            simde_mm256_div_ps(pixel, simde_mm256_max_ps(simde_mm256_loadu_ps(sizes), all(1e-20f)));
    }
    numbers lods = all_numbers(open.coarsest);
    for (uint32_t lod = open.finest; lod < open.coarsest; ++lod) {
        lods = simde_mm256_add_epi32(lods, is_below(measure, all(cull->limits[lod])));
    }
    return lods;
}

// A leaf is never opened, so it needs only `finest`.
static HEDLEY_ALWAYS_INLINE block_answers judge_block(const walk *state,
                                                      const sward_node_block *block,
                                                      open_questions open, bool leaves)
{
    const sward_cull *cull = state->cull;
    lanes centres[3];
    lanes half_sizes[3];
    for (size_t axis = 0; axis < 3; ++axis) {
        centres[axis] = simde_mm256_loadu_ps(block->centres[axis]);
        half_sizes[axis] = simde_mm256_loadu_ps(block->half_sizes[axis]);
    }
    numbers outside = is_below(half_sizes[0], all(0.0f));
    numbers crossed = simde_mm256_setzero_si256();
    for (uint32_t left = open.planes; left; left &= left - 1) {
        const float *plane = cull->planes[lowest_bit(left)];
        const lanes normal[] = {all(plane[0]), all(plane[1]), all(plane[2])};
        lanes behind = simde_mm256_sub_ps(all(-plane[3]), dot(normal, centres));
        const float *sizes = state->normal_sizes[lowest_bit(left)];
        lanes reach = dot((const lanes[]){all(sizes[0]), all(sizes[1]), all(sizes[2])}, half_sizes);
        outside = simde_mm256_or_si256(outside, is_below(reach, behind));
        crossed =
            simde_mm256_or_si256(crossed, simde_mm256_and_si256(is_below(magnitude(behind), reach),
                                                                all_numbers(left & (0u - left))));
    }

    numbers finest = all_numbers(open.finest);
    numbers coarsest = finest;
    if (open.finest < open.coarsest) {
        lanes nearest[3];
        lanes farthest[3];
        for (size_t axis = 0; axis < 3; ++axis) {
            lanes apart = magnitude(simde_mm256_sub_ps(centres[axis], all(cull->eye[axis])));
            nearest[axis] =
                simde_mm256_max_ps(simde_mm256_sub_ps(apart, half_sizes[axis]), all(0.0f));
            farthest[axis] = simde_mm256_add_ps(apart, half_sizes[axis]);
        }
        finest = lods_of(cull, open, nearest, block->greatest_size);
        coarsest = leaves ? finest : lods_of(cull, open, farthest, block->least_size);
    }
    finest = simde_mm256_blendv_epi8(finest, all_numbers(cull->lod_count), outside);
    return (block_answers){crossed, finest, coarsest};
}

static uint32_t lod_of(uint32_t step)
{
    return step & ((1u << LOD_BITS) - 1);
}

// Turns the steps into runs, but for the last, which has no end yet.
static void take_steps(walk *state)
{
    const uint32_t *last = state->steps + state->step_count - 1;
    for (const uint32_t *step = state->steps; step < last; ++step) {
        uint32_t lod = lod_of(*step);
        uint32_t first = *step >> LOD_BITS;
        if (lod < state->cull->lod_count && first < state->cull->tree->count) {
            sward_runs_add(state->cull->found, (sward_range){first, (step[1] >> LOD_BITS) - first},
                           lod);
        }
    }
    state->steps[0] = *last;
    state->step_count = 1;
}

// In the first eight.
static simde__m128i to_bytes(numbers values)
{
    simde__m128i halves = simde_mm_packs_epi32(simde_mm256_castsi256_si128(values),
                                               simde_mm256_extracti128_si256(values, 1));
    return simde_mm_packs_epi16(halves, halves);
}

// Writes each of eight values as that many bytes, which is a whole number of eights.
static HEDLEY_ALWAYS_INLINE void spread(const uint32_t values[SWARD_LANES], uint32_t times,
                                        uint8_t *bytes)
{
    if (times > SWARD_LANES) {
        for (size_t lane = 0; lane < SWARD_LANES; ++lane) {
            memset(bytes + lane * times, (int)values[lane], MAX_BRANCHING);
        }
        return;
    }
    const simde__m128i once = to_bytes(simde_mm256_loadu_si256(values));
    const simde__m128i twice = simde_mm_unpacklo_epi8(once, once);
    const simde__m128i fours[] = {simde_mm_unpacklo_epi16(twice, twice),
                                  simde_mm_unpackhi_epi16(twice, twice)};
    for (size_t half = 0; half < 2; ++half, bytes += 2 * sizeof *fours) {
        simde_mm_storeu_si128(bytes, simde_mm_unpacklo_epi32(fours[half], fours[half]));
        simde_mm_storeu_si128(bytes + sizeof *fours,
                              simde_mm_unpackhi_epi32(fours[half], fours[half]));
    }
}

// A bit for each of 32 bytes that differs from the one before it.
static uint64_t changes_in(const uint8_t *bytes)
{
    return (uint32_t)~simde_mm256_movemask_epi8(
        simde_mm256_cmpeq_epi8(simde_mm256_loadu_si256(bytes), simde_mm256_loadu_si256(bytes - 1)));
}

// A lane past the level's last node is past the tree's end.
static uint32_t step_at(const sward_cluster_tree *tree, uint32_t level, uint32_t node, uint32_t lod)
{
    uint64_t place = (uint64_t)node * tree->levels[level].span;
    return (place < tree->count ? (uint32_t)place : tree->count) << LOD_BITS | lod;
}

static uint32_t last_lod(const walk *state)
{
    return lod_of(state->steps[state->step_count - 1]);
}

// Eight nodes. As what is known of their children, it also stands for a row of eight blocks.
typedef struct judged_block {
    uint32_t planes[SWARD_LANES];
    uint32_t finest[SWARD_LANES];
    uint32_t coarsest[SWARD_LANES];
    uint32_t undecided; // A bit for each lane that must be opened.
} judged_block;

static open_questions open_in(const judged_block *judged, uint32_t lane)
{
    return (open_questions){judged->planes[lane], judged->finest[lane], judged->coarsest[lane]};
}

static HEDLEY_ALWAYS_INLINE void judge_branches(const walk *state, uint32_t level, uint32_t node,
                                                open_questions open, judged_block *judged)
{
    block_answers answers = judge_block(
        state, &state->cull->tree->levels[level].blocks[node / SWARD_LANES], open, false);
    simde_mm256_storeu_si256(judged->planes, answers.planes);
    simde_mm256_storeu_si256(judged->finest, answers.finest);
    simde_mm256_storeu_si256(judged->coarsest, answers.coarsest);
    judged->undecided =
        bits_of(simde_mm256_cmpgt_epi32(all_numbers(state->cull->lod_count), answers.finest)) &
        (bits_of(simde_mm256_cmpgt_epi32(answers.planes, all_numbers(0))) |
         bits_of(simde_mm256_cmpgt_epi32(answers.coarsest, answers.finest)));
}

static HEDLEY_ALWAYS_INLINE void judge_leaves(const walk *state, uint32_t first, uint32_t branching,
                                              open_questions open, uint8_t *lods)
{
    const sward_tree_level *leaves = state->cull->tree->levels;
    uint32_t leaf = 0;
    do {
        const sward_node_block *block = &leaves->blocks[(first + leaf) / SWARD_LANES];
        simde_mm_storel_epi64((simde__m128i *)(lods + leaf),
                              to_bytes(judge_block(state, block, open, true).finest));
        leaf += SWARD_LANES;
    } while (leaf < branching && first + leaf < leaves->node_count);
}

// The end of every loop is a branch that is mispredicted, so one loop takes the changes in all the
// words. `lods` has room for a byte before it.
static HEDLEY_ALWAYS_INLINE void add_leaves(walk *state, uint32_t first, uint32_t count,
                                            uint8_t *lods)
{
    lods[-1] = (uint8_t)last_lod(state);
    uint64_t words[MAX_ROW_LEAVES / WORD_BITS + 1];
    uint32_t starts[MAX_ROW_LEAVES / WORD_BITS];
    uint32_t word_count = 0;
    for (uint32_t start = 0; start < count; start += WORD_BITS) {
        words[word_count] = changes_in(lods + start) | changes_in(lods + start + 32) << 32;
        starts[word_count] = start;
        word_count += words[word_count] != 0;
    }
    words[word_count] = 0;
    uint32_t *step = state->steps + state->step_count;
    uint32_t word = 0;
    for (uint64_t changes = words[0]; changes;) {
        const uint32_t leaf = starts[word] + lowest_bit(changes);
        *step++ = step_at(state->cull->tree, 0, first + leaf, lods[leaf]);
        changes &= changes - 1;
        const uint32_t is_spent = changes == 0;
        word += is_spent;
        changes |= words[word] & (UINT64_C(0) - is_spent);
    }
    state->step_count = (uint32_t)(step - state->steps);
}

// Most of the walk is here. Every leaf under the row gets its LOD as a byte, so that judging one
// block of them never waits for another, and the changes are found many at a time. All under one
// block are asked the same questions, which costs less than the branches that it saves.
static HEDLEY_ALWAYS_INLINE void cull_twigs(walk *state, uint32_t first, uint32_t branching,
                                            const judged_block *row,
                                            const judged_block judged[SWARD_LANES])
{
    uint8_t *lods = state->lods + MAX_BRANCHING;
    uint64_t undecided = 0;
    for (size_t block = 0; block < SWARD_LANES; ++block) {
        undecided |= (uint64_t)judged[block].undecided << SWARD_LANES * block;
        spread(judged[block].finest, branching, lods + block * SWARD_LANES * branching);
    }
    for (; undecided; undecided &= undecided - 1) {
        const uint32_t twig = lowest_bit(undecided);
        judge_leaves(state, (first + twig) * branching, branching, open_in(row, twig / SWARD_LANES),
                     lods + (size_t)twig * branching);
    }
    add_leaves(state, first * branching, ROW_NODES * branching, lods);
}

// Where a node has more than one block of children, a block's children make several rows. `first`
// is the first node of this one, and `part` its number among them.
static judged_block row_below(const sward_cluster_tree *tree, const judged_block *parents,
                              uint32_t level, uint32_t first, uint32_t part)
{
    judged_block row = {0};
    for (uint32_t block = 0; block < SWARD_LANES; ++block) {
        const uint32_t lane = (part * SWARD_LANES + block) * SWARD_LANES / tree->desc.branching;
        const bool is_there = first + block * SWARD_LANES < tree->levels[level].node_count;
        row.planes[block] = parents->planes[lane];
        row.finest[block] = parents->finest[lane];
        row.coarsest[block] = parents->coarsest[lane];
        row.undecided |= (parents->undecided >> lane & is_there) << block;
    }
    return row;
}

static void cull_row(walk *state, uint32_t level, uint32_t first, const judged_block *row);

// The level is that of the children, and `node` is the first of their parents.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void cull_children(walk *state, uint32_t level, uint32_t node, const judged_block *parents)
{
    const sward_cluster_tree *tree = state->cull->tree;
    if (tree->desc.branching == SWARD_LANES) {
        cull_row(state, level, node * SWARD_LANES, parents);
        return;
    }
    for (uint32_t part = 0; part < tree->desc.branching / SWARD_LANES; ++part) {
        const uint32_t first = node * tree->desc.branching + part * ROW_NODES;
        const judged_block row = row_below(tree, parents, level, first, part);
        cull_row(state, level, first, &row);
    }
}

// All its blocks are judged before any is opened, so that their loads overlap.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void cull_row(walk *state, uint32_t level, uint32_t first, const judged_block *row)
{
    const sward_cluster_tree *tree = state->cull->tree;
    if (state->step_count >= MAX_STEPS) {
        take_steps(state);
    }
    judged_block judged[SWARD_LANES];
    for (size_t block = 0; block < SWARD_LANES; ++block) {
        simde_mm256_storeu_si256(judged[block].finest, all_numbers(row->finest[block]));
        judged[block].undecided = 0;
    }
    for (uint32_t left = row->undecided; left; left &= left - 1) {
        const uint32_t block = lowest_bit(left);
        judge_branches(state, level, first + block * SWARD_LANES, open_in(row, block),
                       &judged[block]);
    }

    // The usual width gets code of its own, with fewer loops.
    if (level == 1 && tree->desc.branching == SWARD_LANES) {
        cull_twigs(state, first, SWARD_LANES, row, judged);
    } else if (level == 1) {
        cull_twigs(state, first, tree->desc.branching, row, judged);
    }
    for (uint32_t block = 0; level > 1 && block < SWARD_LANES; ++block) {
        const uint32_t node = first + block * SWARD_LANES;
        if (row->undecided >> block & 1) {
            cull_children(state, level - 1, node, &judged[block]);
        } else {
            state->steps[state->step_count] = step_at(tree, level, node, row->finest[block]);
            state->step_count += row->finest[block] != last_lod(state);
        }
    }
}

void SWARD_CULL(const sward_cull *cull)
{
    walk state;
    state.cull = cull;
    state.steps[0] = cull->lod_count;
    state.step_count = 1;
    for (size_t i = 0; i < SWARD_PLANES; ++i) {
        for (size_t axis = 0; axis < 3; ++axis) {
            state.normal_sizes[i][axis] = fabsf(cull->planes[i][axis]);
        }
    }

    // The top level is the children of one node, about which nothing is known.
    const uint32_t top = cull->tree->level_count - 1;
    judged_block root = {{(1 << SWARD_PLANES) - 1}, {0}, {cull->lod_count}, 1};
    for (size_t lane = 1; lane < SWARD_LANES; ++lane) {
        root.finest[lane] = cull->lod_count;
    }
    if (top > 0) {
        const judged_block row = row_below(cull->tree, &root, top, 0, 0);
        cull_row(&state, top, 0, &row);
    } else {
        memset(state.lods, (int)cull->lod_count, 1 + WORD_BITS);
        judge_leaves(&state, 0, cull->tree->desc.branching, open_in(&root, 0), state.lods + 1);
        add_leaves(&state, 0, WORD_BITS, state.lods + 1);
    }
    state.steps[state.step_count++] = cull->tree->count << LOD_BITS;
    take_steps(&state);
}
