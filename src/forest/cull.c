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
    MAX_STEPS = 512,
    WORD_BITS = 64,
    MAX_BRANCHING = 32,
};

typedef struct walk {
    const sward_cull *cull;
    float normal_sizes[SWARD_PLANES][3];
    uint32_t step_count;

    // Between two checks of the count come one block's leaves and its ancestors' last lanes.
    uint32_t steps[MAX_STEPS + SWARD_LANES * (MAX_BRANCHING + SWARD_TREE_LEVELS)];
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

static void store_bytes(numbers values, uint8_t *bytes)
{
    simde__m128i halves = simde_mm_packs_epi32(simde_mm256_castsi256_si128(values),
                                               simde_mm256_extracti128_si256(values, 1));
    simde_mm_storel_epi64((simde__m128i *)bytes, simde_mm_packs_epi16(halves, halves));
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
    uint32_t place = node * tree->levels[level].span;
    return (place < tree->count ? place : tree->count) << LOD_BITS | lod;
}

static uint32_t last_lod(const walk *state)
{
    return lod_of(state->steps[state->step_count - 1]);
}

typedef struct judged_block {
    uint32_t planes[SWARD_LANES];
    uint32_t finest[SWARD_LANES];
    uint32_t coarsest[SWARD_LANES];
    uint32_t undecided; // A bit for each lane that must be opened.
} judged_block;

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

static HEDLEY_ALWAYS_INLINE void judge_leaves(const walk *state, uint32_t first,
                                              open_questions open, uint8_t *lods)
{
    const sward_cluster_tree *tree = state->cull->tree;
    for (uint32_t node = first; node < sward_children_end(tree, 0, first); node += SWARD_LANES) {
        store_bytes(
            judge_block(state, &tree->levels->blocks[node / SWARD_LANES], open, true).finest,
            lods + (node - first));
    }
}

// `lods` has room for a byte before it.
static HEDLEY_ALWAYS_INLINE void add_leaves(walk *state, uint32_t first, uint32_t count,
                                            uint8_t *lods)
{
    lods[-1] = (uint8_t)last_lod(state);
    uint32_t *step = state->steps + state->step_count;
    for (uint32_t word = 0; word < count; word += WORD_BITS) {
        uint64_t changes = changes_in(lods + word) | changes_in(lods + word + 32) << 32;
        for (; changes; changes &= changes - 1) {
            uint32_t leaf = word + lowest_bit(changes);
            *step++ = step_at(state->cull->tree, 0, first + leaf, lods[leaf]);
        }
    }
    state->step_count = (uint32_t)(step - state->steps);
}

// Most of the walk is here. Every leaf under the block gets its LOD as a byte, so that judging one
// block of them never waits for another, and the changes are found many at a time. They are all
// asked the same questions, which costs less than the branches that it saves.
static HEDLEY_ALWAYS_INLINE void cull_twigs(walk *state, uint32_t node, const judged_block *judged,
                                            open_questions open)
{
    const uint32_t branching = state->cull->tree->desc.branching;
    uint8_t room[(1 + SWARD_LANES) * MAX_BRANCHING];
    uint8_t *lods = room + MAX_BRANCHING;
    for (size_t lane = 0; lane < SWARD_LANES; ++lane) {
        memset(lods + lane * branching, (int)judged->finest[lane], MAX_BRANCHING);
    }
    for (uint32_t left = judged->undecided; left; left &= left - 1) {
        uint32_t lane = lowest_bit(left);
        judge_leaves(state, (node + lane) * branching, open, lods + (size_t)lane * branching);
    }
    add_leaves(state, node * branching, SWARD_LANES * branching, lods);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void cull_branches(walk *state, uint32_t level, uint32_t first, open_questions open)
{
    const sward_cluster_tree *tree = state->cull->tree;
    for (uint32_t node = first; node < sward_children_end(tree, level, first);
         node += SWARD_LANES) {
        if (state->step_count >= MAX_STEPS) {
            take_steps(state);
        }
        judged_block judged;
        judge_branches(state, level, node, open, &judged);
        if (level == 1) {
            cull_twigs(state, node, &judged, open);
            continue;
        }
        for (uint32_t lane = 0; lane < SWARD_LANES; ++lane) {
            if (judged.undecided >> lane & 1) {
                cull_branches(state, level - 1, (node + lane) * tree->desc.branching,
                              (open_questions){judged.planes[lane], judged.finest[lane],
                                               judged.coarsest[lane]});
            } else {
                state->steps[state->step_count] =
                    step_at(tree, level, node + lane, judged.finest[lane]);
                state->step_count += judged.finest[lane] != last_lod(state);
            }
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
    const open_questions everything = {(1 << SWARD_PLANES) - 1, 0, cull->lod_count};
    if (cull->tree->level_count > 1) {
        cull_branches(&state, cull->tree->level_count - 1, 0, everything);
    } else {
        uint8_t room[1 + WORD_BITS];
        memset(room, (int)cull->lod_count, sizeof room);
        judge_leaves(&state, 0, everything, room + 1);
        add_leaves(&state, 0, WORD_BITS, room + 1);
    }
    state.steps[state.step_count++] = cull->tree->count << LOD_BITS;
    take_steps(&state);
}
