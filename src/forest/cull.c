#include "forest/cull.h"

#include <math.h>
#include <simde/x86/avx2.h>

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

// The walk notes only where along the order the LOD changes, which takes no branches. A step is
// that place above the new LOD.
enum {
    LOD_BITS = 4,
    MAX_STEPS = 512,
};

typedef struct walk {
    const sward_cull *cull;
    float normal_sizes[SWARD_PLANES][3];
    uint32_t lod; // The last step's.
    uint32_t step_count;
    uint32_t steps[MAX_STEPS + SWARD_LANES];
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

// Of a byte that is not 0. The constant is a de Bruijn sequence.
static uint32_t lowest_bit(uint32_t bits)
{
    static const uint8_t places[] = {0, 1, 2, 4, 7, 3, 6, 5};
    return places[(bits & (0u - bits)) * 0x17u >> 5 & 7u];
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

// Turns the steps into runs, but for the last, which has no end yet.
static void take_steps(walk *state)
{
    const uint32_t *last = state->steps + state->step_count - 1;
    for (const uint32_t *step = state->steps; step < last; ++step) {
        uint32_t lod = *step & ((1u << LOD_BITS) - 1);
        uint32_t first = *step >> LOD_BITS;
        if (lod < state->cull->lod_count) {
            sward_runs_add(state->cull->found, (sward_range){first, (step[1] >> LOD_BITS) - first},
                           lod);
        }
    }
    state->steps[0] = *last;
    state->step_count = 1;
}

typedef struct block_steps {
    uint32_t steps[SWARD_LANES];
    uint32_t lods[SWARD_LANES];
    uint32_t changes; // A bit for each lane but the first whose LOD is not the one's before it.
} block_steps;

static HEDLEY_ALWAYS_INLINE void find_steps(const sward_cluster_tree *tree, uint32_t level,
                                            uint32_t node, numbers lods, block_steps *found)
{
    numbers nodes =
        simde_mm256_add_epi32(all_numbers(node), simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    numbers places =
        simde_mm256_min_epu32(simde_mm256_mullo_epi32(nodes, all_numbers(tree->levels[level].span)),
                              all_numbers(tree->count));
    numbers before =
        simde_mm256_permutevar8x32_epi32(lods, simde_mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6));
    simde_mm256_storeu_si256(found->steps,
                             simde_mm256_or_si256(simde_mm256_slli_epi32(places, LOD_BITS), lods));
    simde_mm256_storeu_si256(found->lods, lods);
    found->changes = ~bits_of(simde_mm256_cmpeq_epi32(lods, before));
}

// Writes four values, of which those with a bit in `chosen` come first. Returns how many those are.
static uint32_t pack_four(const uint32_t *values, uint32_t chosen, uint32_t *packed)
{
    static const int32_t lanes_of[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    simde__m128 four = simde_mm_castsi128_ps(simde_mm_loadu_si128(values));
    four = simde_mm_permutevar_ps(four, simde_mm_loadu_si128(lanes_of[chosen]));
    simde_mm_storeu_si128(packed, simde_mm_castps_si128(four));
    return counts[chosen];
}

// Notes the lanes from `first` up to `end`, which may be none.
static HEDLEY_ALWAYS_INLINE void add_steps(walk *state, const block_steps *found, uint32_t first,
                                           uint32_t end)
{
    uint32_t starts = (found->changes & ~1u << first) |
                      (uint32_t)(found->lods[first % SWARD_LANES] != state->lod) << first;
    starts &= (1u << end) - 1;
    uint32_t count = state->step_count;
    count += pack_four(found->steps, starts & 15u, state->steps + count);
    count += pack_four(found->steps + 4, starts >> 4, state->steps + count);
    state->step_count = count;
    state->lod = first < end ? found->lods[(end - 1) % SWARD_LANES] : state->lod;
    if (count >= MAX_STEPS) {
        take_steps(state);
    }
}

static HEDLEY_ALWAYS_INLINE void cull_leaves(walk *state, uint32_t first, open_questions open)
{
    const sward_cluster_tree *tree = state->cull->tree;
    for (uint32_t node = first; node < sward_children_end(tree, 0, first); node += SWARD_LANES) {
        block_steps found;
        find_steps(tree, 0, node,
                   judge_block(state, &tree->levels->blocks[node / SWARD_LANES], open, true).finest,
                   &found);
        add_steps(state, &found, 0, SWARD_LANES);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static void cull_branches(walk *state, uint32_t level, uint32_t first, open_questions open)
{
    const sward_cluster_tree *tree = state->cull->tree;
    for (uint32_t node = first; node < sward_children_end(tree, level, first);
         node += SWARD_LANES) {
        block_answers answers =
            judge_block(state, &tree->levels[level].blocks[node / SWARD_LANES], open, false);
        block_steps found;
        find_steps(tree, level, node, answers.finest, &found);
        uint32_t planes[SWARD_LANES];
        uint32_t coarsest[SWARD_LANES];
        simde_mm256_storeu_si256(planes, answers.planes);
        simde_mm256_storeu_si256(coarsest, answers.coarsest);
        uint32_t undecided =
            bits_of(simde_mm256_cmpgt_epi32(all_numbers(state->cull->lod_count), answers.finest)) &
            (bits_of(simde_mm256_cmpgt_epi32(answers.planes, all_numbers(0))) |
             bits_of(simde_mm256_cmpgt_epi32(answers.coarsest, answers.finest)));

        uint32_t next = 0;
        for (; undecided; undecided &= undecided - 1) {
            uint32_t lane = lowest_bit(undecided);
            const open_questions child = {planes[lane], found.lods[lane], coarsest[lane]};
            if (next < lane) {
                add_steps(state, &found, next, lane);
            }
            if (level > 1) {
                cull_branches(state, level - 1, (node + lane) * tree->desc.branching, child);
            } else {
                cull_leaves(state, (node + lane) * tree->desc.branching, child);
            }
            next = lane + 1;
        }
        add_steps(state, &found, next, SWARD_LANES);
    }
}

void SWARD_CULL(const sward_cull *cull)
{
    walk state;
    state.cull = cull;
    state.lod = state.steps[0] = cull->lod_count;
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
        cull_leaves(&state, 0, everything);
    }
    state.steps[state.step_count++] = cull->tree->count << LOD_BITS;
    take_steps(&state);
}
