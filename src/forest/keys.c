#include "forest/keys.h"

// A vector holds a corner of one box, or with AVX2 of two that are four apart. Eight lanes on any
// other processor would be shuffled one at a time.
#ifdef SWARD_MAKE_KEYS
#include <simde/x86/avx2.h>
typedef simde__m256 lanes;
#define WIDE(operation) simde_mm256_##operation
#define LOAD(floats) simde_mm256_loadu2_m128((floats) + 24, floats)
#define AT_MOST(a, b) simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ)
#define STORE_NUMBERS simde_mm256_storeu_si256
#else
#define SWARD_MAKE_KEYS sward_make_keys_plain
#include <simde/x86/sse2.h>
typedef simde__m128 lanes;
#define WIDE(operation) simde_mm_##operation
#define LOAD simde_mm_loadu_ps
#define AT_MOST simde_mm_cmple_ps
#define STORE_NUMBERS simde_mm_storeu_si128
#endif

enum {
    WIDTH = sizeof(lanes) / sizeof(float),
    CORNER_LANES = 0x77 & ((1 << WIDTH) - 1), // Every fourth is to be ignored.
};

// What has been seen of the boxes so far.
typedef struct survey {
    lanes in_order, least, greatest;
} survey;

static HEDLEY_ALWAYS_INLINE lanes twice_centre(const sward_bounds *box, survey *seen)
{
    const lanes min = LOAD((const float *)box);
    const lanes max = LOAD((const float *)box + 3);
    seen->in_order = WIDE(and_ps)(seen->in_order, AT_MOST(min, max));
    seen->least = WIDE(min_ps)(seen->least, min);
    seen->greatest = WIDE(max_ps)(seen->greatest, max);
    return WIDE(add_ps)(min, max);
}

// Turns a vector for each box into a vector for each axis.
static HEDLEY_ALWAYS_INLINE void find_centres(const sward_bounds *boxes, survey *seen,
                                              lanes centres[3])
{
    lanes xy[2];
    lanes z[2];
    for (size_t pair = 0; pair < 2; ++pair) {
        const lanes first = twice_centre(&boxes[2 * pair], seen);
        const lanes second = twice_centre(&boxes[2 * pair + 1], seen);
        xy[pair] = WIDE(unpacklo_ps)(first, second);
        z[pair] = WIDE(unpackhi_ps)(first, second);
    }
    centres[0] = WIDE(shuffle_ps)(xy[0], xy[1], SIMDE_MM_SHUFFLE(1, 0, 1, 0));
    centres[1] = WIDE(shuffle_ps)(xy[0], xy[1], SIMDE_MM_SHUFFLE(3, 2, 3, 2));
    centres[2] = WIDE(shuffle_ps)(z[0], z[1], SIMDE_MM_SHUFFLE(1, 0, 1, 0));
}

bool SWARD_MAKE_KEYS(const sward_key_frame *frame, const sward_key_grid *grid,
                     const sward_bounds *boxes, uint32_t first_number, sward_key_batch *batch)
{
    const sward_key_frame own = *frame;
    const lanes zero = WIDE(setzero_ps)();
    survey seen = {AT_MOST(zero, zero), zero, zero};
    uint32_t halves[2][SWARD_KEY_BATCH];
    for (size_t i = 0; i < SWARD_KEY_BATCH; i += WIDTH) {
        lanes centres[3];
        find_centres(boxes + i, &seen, centres);
        for (size_t half = 0; half < 2; ++half) {
            lanes place = WIDE(sub_ps)(centres[own.axes[half]], WIDE(set1_ps)(own.low[half]));
            place = WIDE(max_ps)(WIDE(mul_ps)(place, WIDE(set1_ps)(own.scale)), zero);
            STORE_NUMBERS(&halves[half][i],
                          WIDE(cvttps_epi32)(WIDE(min_ps)(place, WIDE(set1_ps)(UINT16_MAX))));
        }
    }
    const sward_key_grid cells = *grid;
    for (uint32_t i = 0; i < SWARD_KEY_BATCH; ++i) {
        const uint32_t key = halves[1][i] << SWARD_KEY_BITS | halves[0][i];
        batch->items[i] = sward_with_key(key, first_number + i);
        batch->cells[i] = sward_cell_of_key(cells, key);
    }
    const lanes farthest = WIDE(max_ps)(seen.greatest, WIDE(sub_ps)(zero, seen.least));
    const lanes in_reach = AT_MOST(farthest, WIDE(set1_ps)((float)SWARD_MAX_TREE_REACH));
    return (WIDE(movemask_ps)(WIDE(and_ps)(seen.in_order, in_reach)) & CORNER_LANES) ==
           CORNER_LANES;
}
