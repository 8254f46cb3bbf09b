// Presses one stride into a trail map.
//
// Each square takes the body where it passes nearest, and a direction that is the same all along a
// straight walk. So the trail does not depend on how the walk is cut into frames.
#include "forces/footprint.h"

#include "ground/layout.h"

enum {
    LANES = 4 // Squares are pressed in whole blocks of so many, which compilers turn into SIMD.
};

static const float square_size = SWARD_CELL_SIZE / SWARD_MARK_SIDE;

// m/s from which plants lie along a body's travel, and not only away from it.
static const float walking_speed = 0.5f;

// What is high above the ground still counts this much, for the plants of a patch that it is on.
static const float least_contact = 0.02f;

// What is the same for every square.
typedef struct sweep {
    sward_stride stride;
    float heading[2];
    float per_length;  // 1/m, of the motion
    float per_breadth; // 1/m, of the rectangle's reach to either side of its path,
    float corner_lead; // and m along the path to the corner that reaches so far.
    float moving;      // 0..1
    float per_extent[2];
    float per_flank;
    float rounding;
} sweep;

static sweep plan_sweep(const sward_stride *stride)
{
    const sward_footprint *print = &stride->print;
    const float length =
        sqrtf(stride->motion[0] * stride->motion[0] + stride->motion[2] * stride->motion[2]);
    const float per_length = length > 1e-6f ? 1.0f / length : 0.0f;
    const float heading[] = {stride->motion[0] * per_length, stride->motion[2] * per_length};
    const float ahead = heading[0] * print->way[0] + heading[1] * print->way[1];
    const float aside = heading[0] * print->way[1] - heading[1] * print->way[0];
    const float breadth = print->half[0] * fabsf(aside) + print->half[1] * fabsf(ahead);
    const float margin = print->radius + SWARD_PRESS_MARGIN;
    return (sweep){
        .stride = *stride,
        .heading = {heading[0], heading[1]},
        .per_length = per_length,
        .per_breadth = 1.0f / (breadth + 1e-6f),
        .corner_lead =
            copysignf(print->half[0], aside) * ahead - copysignf(print->half[1], ahead) * aside,
        .moving = sward_saturate(length / (walking_speed * stride->duration + 1e-6f)),
        .per_extent = {1.0f / (print->half[0] + margin), 1.0f / (print->half[1] + margin)},
        .per_flank = 1.5f / (breadth + margin),
        .rounding = print->radius > 0.0f ? 0.5f / print->radius : 0.0f,
    };
}

static inline float weight_of(const sward_stride *stride, float clearance)
{
    return sward_max(sward_contact(clearance, stride->per_tallest), least_contact);
}

static inline uint32_t byte_of(float part)
{
    return (uint32_t)((int32_t)(part * SWARD_FULL_PRESS + 128.5f) - 128) & 0xffu;
}

// (x, z) is from the body's start.
static inline sward_trail_texel press_square(const sweep *path, float x, float z,
                                             sward_trail_texel old)
{
    const sward_stride *stride = &path->stride;
    const sward_footprint *print = &stride->print;
    const float aside = z * path->heading[0] - x * path->heading[1];
    const float lead = path->corner_lead * sward_clamp(aside * path->per_breadth, -1.0f, 1.0f);
    const float share =
        sward_saturate((x * path->heading[0] + z * path->heading[1] - lead) * path->per_length);
    const float from_x = x - share * stride->motion[0];
    const float from_z = z - share * stride->motion[2];
    const float along = from_x * print->way[0] + from_z * print->way[1];
    const float across = from_z * print->way[0] - from_x * print->way[1];
    const float past_end = sward_max(fabsf(along) - print->half[0], 0.0f);
    const float past_side = sward_max(fabsf(across) - print->half[1], 0.0f);
    const float gap = sqrtf(past_end * past_end + past_side * past_side);
    const float strength =
        sward_saturate(1.0f + (print->radius - gap) * (1.0f / SWARD_PRESS_MARGIN));

    const float inner = sward_max(gap - SWARD_PRESS_MARGIN, 0.0f);
    const float underside =
        (float)stride->start[1] + share * stride->motion[1] + inner * inner * path->rounding +
        sward_max(print->middle + from_x * print->tilt[0] + from_z * print->tilt[1], print->lowest);
    const float ground = stride->ground + x * stride->slope[0] + z * stride->slope[1];
    const float age = sward_max(
        stride->start_age - stride->duration * sward_mix(1.0f, share + 0.5f, path->moving), 0.0f);

    const float old_x = sward_trail_part(old.press, 0);
    const float old_z = sward_trail_part(old.press, 1);
    const float old_size = sqrtf(old_x * old_x + old_z * old_z + 1e-12f);
    const float old_level =
        old_size - sward_trail_age(old.press, stride->tick, -age) * stride->recovery_rate;
    const bool takes = (strength > 0.0f) & (strength * weight_of(stride, underside - ground) >=
                                            old_level * weight_of(stride, old.underside - ground));

    // What is already down stays as it lies, and only the rest goes the new way.
    const float out_along = along * path->per_extent[0];
    const float out_across = across * path->per_extent[1];
    const float flank = aside * path->per_flank;
    const float way_x = sward_mix(out_along * print->way[0] - out_across * print->way[1] + 1e-4f,
                                  path->heading[0] - flank * path->heading[1], path->moving);
    const float way_z = sward_mix(out_along * print->way[1] + out_across * print->way[0],
                                  path->heading[1] + flank * path->heading[0], path->moving);
    const float kept = sward_clamp(old_level, 0.0f, strength);
    const float old_weight = kept * sqrtf(way_x * way_x + way_z * way_z);
    const float new_weight = (strength - kept) * old_size;
    const float sum_x = old_x * old_weight + way_x * new_weight;
    const float sum_z = old_z * old_weight + way_z * new_weight;
    const float size = strength / sqrtf(sum_x * sum_x + sum_z * sum_z + 1e-30f);
    const uint32_t tick = stride->tick - (uint32_t)(int32_t)(age * SWARD_TRAIL_TICKS + 0.5f);
    const uint32_t press = tick << 16 | byte_of(sum_z * size) << 8 | byte_of(sum_x * size);
    return (sward_trail_texel){takes ? press : old.press, takes ? underside : old.underside};
}

// `squares` are counted from the cell's corner, which is at `corner` from the body's start.
static void press_cell(const sweep *restrict path, sward_rect squares, const float corner[2],
                       sward_trail_texel *restrict texels, size_t stride)
{
    const int32_t first = squares.low[0] & -LANES;
    const int32_t count = (squares.high[0] - first + LANES - 1) / LANES * LANES;
    for (int32_t row = squares.low[1]; row < squares.high[1]; ++row) {
        sward_trail_texel *run = texels + (size_t)row * stride + first;
        const float z = corner[1] + ((float)row + 0.5f) * square_size;
        for (int32_t i = 0; i < count; ++i) {
            const float x = corner[0] + ((float)(first + i) + 0.5f) * square_size;
            const sward_trail_texel pressed =
                press_square(path, x, z, (sward_trail_texel){run[i].press, run[i].underside});
            run[i].press = pressed.press;
            run[i].underside = pressed.underside;
        }
    }
}

void sward_press(const sward_stride *stride, sward_trail_map *map)
{
    const int32_t side = (map->cells.high[0] - map->cells.low[0]) * SWARD_MARK_SIDE;
    float corner[2];
    sward_rect squares;
    for (size_t axis = 0; axis < 2; ++axis) {
        const float reach = sward_footprint_reach(&stride->print, axis);
        const float motion = stride->motion[2 * axis];
        corner[axis] =
            (float)(sward_coordinate_of(map->cells.low[axis], 0) - stride->start[2 * axis]);
        const float low = (sward_min(motion, 0.0f) - reach - corner[axis]) / square_size + 0.5f;
        const float high = (sward_max(motion, 0.0f) + reach - corner[axis]) / square_size + 0.5f;
        squares.low[axis] = (int32_t)sward_clamp(low, 0.0f, (float)side);
        squares.high[axis] = (int32_t)sward_clamp(high, 0.0f, (float)side);
    }
    const sweep path = plan_sweep(stride);
    const sward_rect cells = sward_rect_coarser(squares, SWARD_MARK_SHIFT);
    SWARD_FOR_EACH_IN (cells, x, z) {
        const sward_rect part = sward_rect_overlap(
            sward_rect_moved(squares, -x * SWARD_MARK_SIDE, -z * SWARD_MARK_SIDE),
            sward_rect_at(0, 0, SWARD_MARK_SIDE, SWARD_MARK_SIDE));
        const float from[] = {corner[0] + (float)x * SWARD_CELL_SIZE,
                              corner[1] + (float)z * SWARD_CELL_SIZE};
        const sward_rect texels =
            sward_trail_map_texels(map, map->cells.low[0] + x, map->cells.low[1] + z);
        press_cell(&path, part, from, sward_texture_change(&map->texture, texels),
                   map->texture.width);
    }
}
