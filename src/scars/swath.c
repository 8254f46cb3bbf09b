#include "scars/swath.h"

#include "base/error.h"
#include "ground/layout.h"

#include <string.h>

static const float square_size = SWARD_CELL_SIZE / SWARD_MARK_SIDE;

static bool check_swath(const sward_swath *swath, sward_error *error)
{
    const bool arc = swath->kind == SWARD_SWATH_ARC;
    const bool box = swath->kind == SWARD_SWATH_BOX;
    const bool segment = swath->kind == SWARD_SWATH_SEGMENT;
    const double length =
        hypot(swath->end[0] - swath->position[0], swath->end[1] - swath->position[1]);
    const sward_range_check checks[] = {
        {"the swath's kind", swath->kind, SWARD_SWATH_CIRCLE, SWARD_SWATH_SEGMENT},
        {"the swath's radius", box || segment ? 0 : swath->radius, 0, 0.5 * SWARD_MAX_SWATH},
        {"the arc's inner_radius", arc ? swath->inner_radius : 0, 0, arc ? swath->radius : 0},
        {"the arc's angle in radians", arc ? swath->angle : 0, 0, SWARD_TAU + 1e-5},
        {"the box's size along X", box ? swath->size[0] : 0, 0, SWARD_MAX_SWATH},
        {"the box's size along Z", box ? swath->size[1] : 0, 0, SWARD_MAX_SWATH},
        {"the swath's yaw", arc || box ? swath->yaw : 0, -1e6, 1e6},
        {"the segment's width", segment ? swath->width : 0, 0, SWARD_MAX_SWATH},
        {"the segment's length", segment ? length : 0, 0, SWARD_MAX_SWATH},
    };
    return sward_check_place("the swath's position", swath->position, 2, error) &&
           sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static void shape_arc(const sward_swath *swath, sward_stencil *stencil)
{
    const double middle = 0.5 * (swath->radius + swath->inner_radius);
    stencil->hole = fmaxf(fminf(swath->inner_radius, stencil->margin - square_size), 0.0f);
    stencil->least_cosine =
        swath->angle < SWARD_TAU - 1e-5f ? cosf(0.5f * swath->angle) : stencil->least_cosine;
    for (size_t axis = 0; axis < 2; ++axis) {
        stencil->sure[axis] =
            (int64_t)floor((stencil->centre[axis] + middle * stencil->way[axis]) / square_size);
    }
}

static void shape_segment(const sward_swath *swath, sward_stencil *stencil)
{
    const double x = swath->end[0] - swath->position[0];
    const double z = swath->end[1] - swath->position[1];
    const double length = sqrt(x * x + z * z);
    stencil->centre[0] += 0.5 * x;
    stencil->centre[1] += 0.5 * z;
    stencil->way[0] = length > 0.0 ? (float)(x / length) : 0.0f;
    stencil->way[1] = length > 0.0 ? (float)(z / length) : 1.0f;
    stencil->half[1] = (float)(0.5 * length);
    stencil->margin = 0.5f * fmaxf(swath->width, square_size);
}

bool sward_make_stencil(const sward_swath *swath, sward_stencil *stencil, sward_error *error)
{
    if (!sward_check_given(swath, "the swath", error) || !check_swath(swath, error)) {
        return false;
    }
    const float yaw = swath->kind == SWARD_SWATH_CIRCLE ? 0.0f : swath->yaw;
    *stencil = (sward_stencil){
        .centre = {swath->position[0], swath->position[1]},
        .way = {sinf(yaw), cosf(yaw)},
        .margin = swath->kind == SWARD_SWATH_BOX ? 0.0f : swath->radius,
        .least_cosine = -2.0f,
        .sure = {(int64_t)floor(swath->position[0] / square_size),
                 (int64_t)floor(swath->position[1] / square_size)},
    };
    if (swath->kind == SWARD_SWATH_ARC) {
        shape_arc(swath, stencil);
    } else if (swath->kind == SWARD_SWATH_SEGMENT) {
        shape_segment(swath, stencil);
    }
    for (size_t axis = 0; axis < 2 && swath->kind == SWARD_SWATH_BOX; ++axis) {
        stencil->half[axis] = 0.5f * fmaxf(swath->size[axis], square_size);
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        const double reach = fabsf(stencil->way[axis]) * stencil->half[1] +
                             fabsf(stencil->way[1 - axis]) * stencil->half[0] + stencil->margin;
        stencil->cells.low[axis] = sward_cell_of(stencil->centre[axis] - reach);
        stencil->cells.high[axis] = sward_cell_of(stencil->centre[axis] + reach) + 1;
    }
    return true;
}

// The square of the distance to the rectangle, from a place that is given from its centre.
static inline float gap_squared(const sward_stencil *stencil, float x, float z)
{
    const float across = fabsf(x * stencil->way[1] - z * stencil->way[0]) - stencil->half[0];
    const float along = fabsf(x * stencil->way[0] + z * stencil->way[1]) - stencil->half[1];
    return (across > 0.0f ? across * across : 0.0f) + (along > 0.0f ? along * along : 0.0f);
}

bool sward_stencil_draw(const sward_stencil *stencil, int32_t cell_x, int32_t cell_z,
                        uint8_t mask[SWARD_MARKS])
{
    const sward_stencil shape = *stencil; // A copy, which the mask cannot alias.
    const float first_x = (float)(sward_coordinate_of(cell_x, 0) - shape.centre[0]);
    const float first_z = (float)(sward_coordinate_of(cell_z, 0) - shape.centre[1]);
    const float middle = 0.5f * SWARD_CELL_SIZE;
    if (sqrtf(gap_squared(&shape, first_x + middle, first_z + middle)) >
        shape.margin + 0.71f * SWARD_CELL_SIZE) {
        return false;
    }
    for (int32_t i = 0; i < SWARD_MARKS; ++i) {
        const float x = first_x + ((float)(i % SWARD_MARK_SIDE) + 0.5f) * square_size;
        const float z = first_z + ((float)(i >> SWARD_MARK_SHIFT) + 0.5f) * square_size;
        const float range = sqrtf(x * x + z * z);
        mask[i] = (uint8_t)((gap_squared(&shape, x, z) <= shape.margin * shape.margin) &
                            (range >= shape.hole) &
                            (x * shape.way[0] + z * shape.way[1] >= shape.least_cosine * range));
    }
    if (shape.sure[0] >> SWARD_MARK_SHIFT == cell_x &&
        shape.sure[1] >> SWARD_MARK_SHIFT == cell_z) {
        const int64_t last = SWARD_MARK_SIDE - 1;
        mask[(shape.sure[1] & last) * SWARD_MARK_SIDE + (shape.sure[0] & last)] = 1;
    }
    return memchr(mask, 1, SWARD_MARKS);
}

void sward_fill_masked(int16_t *restrict rooms, const uint8_t *restrict mask, int16_t room)
{
    for (size_t i = 0; i < SWARD_MARKS; ++i) {
        rooms[i] = (int16_t)(mask[i] ? room : rooms[i]);
    }
}
