// Eight floats at once, under names short enough for formulas to stay readable.
#ifndef SWARD_BASE_LANES_H
#define SWARD_BASE_LANES_H

#include <simde/x86/avx2.h>

typedef simde__m256 lanes;

#define all simde_mm256_set1_ps
#define add simde_mm256_add_ps
#define sub simde_mm256_sub_ps
#define mul simde_mm256_mul_ps
#define divide simde_mm256_div_ps
#define least simde_mm256_min_ps
#define most simde_mm256_max_ps
#define root simde_mm256_sqrt_ps

static inline lanes times(lanes a, float b)
{
    return mul(a, all(b));
}

static inline lanes absolute(lanes a)
{
    return simde_mm256_andnot_ps(all(-0.0f), a);
}

static inline lanes within(lanes a, float low, float high)
{
    return least(most(a, all(low)), all(high));
}

// x * a + z * b
static inline lanes dot(lanes x, lanes z, float a, float b)
{
    return add(times(x, a), times(z, b));
}

// Never quite 0.
static inline lanes length_of(lanes x, lanes z)
{
    return root(add(add(mul(x, x), mul(z, z)), all(1e-24f)));
}

#endif
