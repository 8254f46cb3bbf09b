// Rectangles of samples, chunks or cells. Index 0 is X and 1 is Z.
#ifndef SWARD_BASE_RECT_H
#define SWARD_BASE_RECT_H

#include <sward/base.h>

typedef struct sward_rect {
    int32_t low[2];
    int32_t high[2]; // One past the last.
} sward_rect;

// NOLINTBEGIN(bugprone-macro-parentheses): x and z are names.
#define SWARD_FOR_EACH_IN(rect, x, z)                                                              \
    for (int32_t z = (rect).low[1]; z < (rect).high[1]; ++z)                                       \
        for (int32_t x = (rect).low[0]; x < (rect).high[0]; ++x)

// The border of the square that reaches `ring` each way from (0, 0).
#define SWARD_FOR_EACH_IN_RING(ring, x, z)                                                         \
    for (int32_t z = -(ring); z <= (ring); ++z)                                                    \
        for (int32_t x = -(ring); x <= (ring); x += z == -(ring) || z == (ring) ? 1 : 2 * (ring))
// NOLINTEND(bugprone-macro-parentheses)

static inline int32_t sward_least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t sward_most(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

// Never negative.
static inline int32_t sward_wrap(int32_t value, int32_t period)
{
    int32_t rest = value % period;
    return rest < 0 ? rest + period : rest;
}

static inline sward_rect sward_rect_at(int32_t x, int32_t z, int32_t columns, int32_t rows)
{
    return (sward_rect){{x, z}, {x + columns, z + rows}};
}

#define SWARD_EVERYWHERE ((sward_rect){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}})

static inline bool sward_rect_is_empty(sward_rect rect)
{
    return rect.high[0] <= rect.low[0] || rect.high[1] <= rect.low[1];
}

static inline size_t sward_rect_side(sward_rect rect, int axis)
{
    return sward_rect_is_empty(rect) ? 0 : (size_t)((int64_t)rect.high[axis] - rect.low[axis]);
}

static inline bool sward_rect_holds(sward_rect rect, int32_t x, int32_t z)
{
    return x >= rect.low[0] && x < rect.high[0] && z >= rect.low[1] && z < rect.high[1];
}

static inline bool sward_rect_equals(sward_rect a, sward_rect b)
{
    return a.low[0] == b.low[0] && a.low[1] == b.low[1] && a.high[0] == b.high[0] &&
           a.high[1] == b.high[1];
}

// All zero if there is none.
static inline sward_rect sward_rect_overlap(sward_rect a, sward_rect b)
{
    sward_rect both = {{sward_most(a.low[0], b.low[0]), sward_most(a.low[1], b.low[1])},
                       {sward_least(a.high[0], b.high[0]), sward_least(a.high[1], b.high[1])}};
    return sward_rect_is_empty(both) ? (sward_rect){0} : both;
}

// The least that holds both.
static inline sward_rect sward_rect_union(sward_rect a, sward_rect b)
{
    if (sward_rect_is_empty(a) || sward_rect_is_empty(b)) {
        return sward_rect_is_empty(a) ? b : a;
    }
    return (sward_rect){{sward_least(a.low[0], b.low[0]), sward_least(a.low[1], b.low[1])},
                        {sward_most(a.high[0], b.high[0]), sward_most(a.high[1], b.high[1])}};
}

static inline bool sward_rect_covers(sward_rect outer, sward_rect inner)
{
    return sward_rect_is_empty(inner) || sward_rect_equals(sward_rect_overlap(outer, inner), inner);
}

static inline sward_rect sward_rect_moved(sward_rect rect, int32_t x, int32_t z)
{
    return (sward_rect){{rect.low[0] + x, rect.low[1] + z}, {rect.high[0] + x, rect.high[1] + z}};
}

// The squares of 2^shift a side that the rectangle touches.
static inline sward_rect sward_rect_coarser(sward_rect rect, uint32_t shift)
{
    if (sward_rect_is_empty(rect)) {
        return (sward_rect){0};
    }
    return (sward_rect){{rect.low[0] >> shift, rect.low[1] >> shift},
                        {((rect.high[0] - 1) >> shift) + 1, ((rect.high[1] - 1) >> shift) + 1}};
}

static inline sward_rect sward_rect_finer(sward_rect rect, uint32_t shift)
{
    int32_t side = 1 << shift;
    return (sward_rect){{rect.low[0] * side, rect.low[1] * side},
                        {rect.high[0] * side, rect.high[1] * side}};
}

// Where (x, z) lies in an array that starts at the rectangle's low corner.
static inline size_t sward_rect_index(sward_rect rect, size_t stride, int32_t x, int32_t z)
{
    return (size_t)(z - rect.low[1]) * stride + (size_t)(x - rect.low[0]);
}

#endif
