// Presses one stride into a trail map.
//
// Each square takes the body where it passes nearest, and a direction that is the same all along a
// straight walk. So the trail does not depend on how the walk is cut into frames.
#include "forces/footprint.h"

#include "base/lanes.h"
#include "ground/layout.h"

#ifndef SWARD_PRESS
#define SWARD_PRESS sward_press_plain
#endif

enum {
    LANES = 8
};

static const float square_size = SWARD_CELL_SIZE / SWARD_MARK_SIDE;

// m/s from which plants lie along a body's travel, and not only away from it.
static const float walking_speed = 0.5f;

// What is high above the ground still counts this much, for the plants of a patch that it is on.
static const float least_contact = 0.02f;

// What is the same for every square.
typedef struct sweep {
    const sward_stride *stride;
    float heading[2];
    float per_length;        // 1/m, of the motion
    float per_breadth;       // 1/m, of the rectangle's reach to either side of its path,
    float corner_lead;       // and m along the path to the corner that reaches so far.
    float rounding;          // 1/m; its underside curves up by this times the gap squared.
    float first_age, ageing; // s before the tick at the start, and over the whole stride

    // Plants lie outward for each metre along and across the body, if it is slow. Otherwise they
    // lie forward, and sideways for each metre from its path.
    float outward[2][2];
    float forward[2];
    float sideways[2];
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
    const float moving = sward_saturate(length / (walking_speed * stride->duration + 1e-6f));
    const float out_along = (1.0f - moving) / (print->half[0] + margin);
    const float out_across = (1.0f - moving) / (print->half[1] + margin);
    const float flank = 1.5f * moving / (breadth + margin);
    return (sweep){
        .stride = stride,
        .heading = {heading[0], heading[1]},
        .per_length = per_length,
        .per_breadth = 1.0f / (breadth + 1e-6f),
        .corner_lead =
            copysignf(print->half[0], aside) * ahead - copysignf(print->half[1], ahead) * aside,
        .first_age = stride->start_age - stride->duration * (1.0f - 0.5f * moving),
        .ageing = stride->duration * moving,
        .outward = {{out_along * print->way[0], out_along * print->way[1]},
                    {-out_across * print->way[1], out_across * print->way[0]}},
        .forward = {moving * heading[0] + 1e-4f, moving * heading[1]},
        .sideways = {-flank * heading[1], flank * heading[0]},
        .rounding = print->radius > 0.0f ? 0.5f / print->radius : 0.0f,
    };
}

// What a stride does to eight squares.
typedef struct tread {
    lanes strength; // 0..1
    lanes way_x, way_z;
    lanes underside; // m
    lanes age;       // s before the tick
} tread;

// (x, z) is from the body's start.
static inline tread tread_at(const sweep *path, lanes x, lanes z)
{
    const sward_stride *stride = path->stride;
    const sward_footprint *print = &stride->print;
    const float *heading = path->heading;
    const float *way = print->way;

    // The share of the stride at which the rectangle comes nearest.
    const lanes aside = dot(x, z, -heading[1], heading[0]);
    const lanes lead =
        times(within(times(aside, path->per_breadth), -1.0f, 1.0f), path->corner_lead);
    const lanes share =
        within(times(sub(dot(x, z, heading[0], heading[1]), lead), path->per_length), 0.0f, 1.0f);
    const lanes from_x = sub(x, times(share, stride->motion[0]));
    const lanes from_z = sub(z, times(share, stride->motion[2]));
    const lanes along = dot(from_x, from_z, way[0], way[1]);
    const lanes across = dot(from_x, from_z, -way[1], way[0]);
    const lanes gap = length_of(most(sub(absolute(along), all(print->half[0])), all(0.0f)),
                                most(sub(absolute(across), all(print->half[1])), all(0.0f)));

    const lanes inner = most(sub(gap, all(SWARD_PRESS_MARGIN)), all(0.0f));
    const lanes plane =
        add(dot(from_x, from_z, print->tilt[0], print->tilt[1]), all(print->middle));
    const lanes rise = dot(share, mul(inner, inner), stride->motion[1], path->rounding);
    return (tread){
        .strength = within(
            times(sub(all(print->radius + SWARD_PRESS_MARGIN), gap), 1.0f / SWARD_PRESS_MARGIN),
            0.0f, 1.0f),
        .way_x = add(dot(along, across, path->outward[0][0], path->outward[1][0]),
                     add(times(aside, path->sideways[0]), all(path->forward[0]))),
        .way_z = add(dot(along, across, path->outward[0][1], path->outward[1][1]),
                     add(times(aside, path->sideways[1]), all(path->forward[1]))),
        .underside = add(most(plane, all(print->lowest)), add(rise, all((float)stride->start[1]))),
        .age = most(sub(all(path->first_age), times(share, path->ageing)), all(0.0f)),
    };
}

// As sward_contact, for the tallest plant.
static inline lanes weight_of(const sward_stride *stride, lanes underside, lanes ground)
{
    return within(sub(all(1.5f), times(sub(underside, ground), 1.5f * stride->per_tallest)),
                  least_contact, 1.0f);
}

static inline lanes part_of(simde__m256i raised)
{
    return times(simde_mm256_cvtepi32_ps(simde_mm256_srai_epi32(raised, 24)),
                 1.0f / SWARD_FULL_PRESS);
}

static inline simde__m256i byte_of(lanes part)
{
    return simde_mm256_and_si256(simde_mm256_cvtps_epi32(part), simde_mm256_set1_epi32(0xff));
}

// What is already down stays as it lies, and only the rest goes the new way.
static inline void press_squares(const sweep *path, lanes x, lanes z, lanes *words,
                                 lanes *underside)
{
    const sward_stride *stride = path->stride;
    const tread fresh = tread_at(path, x, z);
    const simde__m256i old = simde_mm256_castps_si256(*words);
    const simde__m256i tick = simde_mm256_set1_epi32((int32_t)stride->tick);
    const lanes old_x = part_of(simde_mm256_slli_epi32(old, 24));
    const lanes old_z = part_of(simde_mm256_slli_epi32(old, 16));
    const lanes old_size = length_of(old_x, old_z);
    const lanes old_ticks =
        simde_mm256_cvtepi32_ps(simde_mm256_sub_epi16(tick, simde_mm256_srli_epi32(old, 16)));
    const lanes old_level =
        sub(old_size, dot(old_ticks, fresh.age, stride->recovery_rate / SWARD_TRAIL_TICKS,
                          -stride->recovery_rate));

    const lanes ground = add(dot(x, z, stride->slope[0], stride->slope[1]), all(stride->ground));
    const lanes takes = simde_mm256_cmp_ps(
        mul(fresh.strength, weight_of(stride, fresh.underside, ground)),
        most(mul(old_level, weight_of(stride, *underside, ground)), all(1e-6f)), SIMDE_CMP_GE_OQ);

    // Within ten degrees it all does, or bytes would round away the small steps of a high frame
    // rate.
    const lanes way_size = length_of(fresh.way_x, fresh.way_z);
    const lanes differs =
        simde_mm256_cmp_ps(add(mul(old_x, fresh.way_x), mul(old_z, fresh.way_z)),
                           times(mul(old_size, way_size), 0.985f), SIMDE_CMP_LT_OQ);
    const lanes kept =
        simde_mm256_and_ps(differs, least(most(old_level, all(0.0f)), fresh.strength));
    const lanes old_weight = mul(kept, way_size);
    const lanes new_weight = mul(sub(fresh.strength, kept), most(old_size, all(1e-3f)));
    const lanes sum_x = add(mul(old_x, old_weight), mul(fresh.way_x, new_weight));
    const lanes sum_z = add(mul(old_z, old_weight), mul(fresh.way_z, new_weight));
    const lanes size = divide(times(fresh.strength, SWARD_FULL_PRESS), length_of(sum_x, sum_z));
    const simde__m256i made =
        simde_mm256_sub_epi32(tick, simde_mm256_cvtps_epi32(times(fresh.age, SWARD_TRAIL_TICKS)));
    const simde__m256i pressed = simde_mm256_or_si256(
        simde_mm256_or_si256(simde_mm256_slli_epi32(made, 16), byte_of(mul(sum_x, size))),
        simde_mm256_slli_epi32(byte_of(mul(sum_z, size)), 8));
    *words = simde_mm256_blendv_ps(*words, simde_mm256_castsi256_ps(pressed), takes);
    *underside = simde_mm256_blendv_ps(*underside, fresh.underside, takes);
}

// The texels lie in one piece of the map, whose columns end at `high`. `corner` is the
// place of texel (0, 0), from the body's start.
static void press_texels(const sweep *path, sward_texture *texture, sward_rect texels, int32_t high,
                         const float corner[2])
{
    // Parting the two words of eight texels leaves them in this order.
    const lanes order =
        times(simde_mm256_setr_ps(0.5f, 1.5f, 4.5f, 5.5f, 2.5f, 3.5f, 6.5f, 7.5f), square_size);
    sward_texture_change(texture, texels);
    for (int32_t next = texels.low[0]; next < texels.high[0]; next += LANES) {
        const int32_t column = sward_least(next, high - LANES);
        const lanes x = add(order, all(corner[0] + (float)column * square_size));
        for (int32_t row = texels.low[1]; row < texels.high[1]; ++row) {
            float *run =
                (float *)texture->texels + 2 * ((size_t)row * texture->width + (size_t)column);
            const lanes first = simde_mm256_loadu_ps(run);
            const lanes second = simde_mm256_loadu_ps(run + LANES);
            lanes words = simde_mm256_shuffle_ps(first, second, 0x88);
            lanes underside = simde_mm256_shuffle_ps(first, second, 0xdd);
            press_squares(path, x, all(corner[1] + ((float)row + 0.5f) * square_size), &words,
                          &underside);
            simde_mm256_storeu_ps(run, simde_mm256_unpacklo_ps(words, underside));
            simde_mm256_storeu_ps(run + LANES, simde_mm256_unpackhi_ps(words, underside));
        }
    }
}

void SWARD_PRESS(const sward_stride *stride, sward_trail_map *map)
{
    // Squares are counted from the map's first texel as if it did not wrap round.
    const int32_t side = (int32_t)map->texture.width;
    const int32_t *first = map->first_texel;
    float corner[2];
    sward_rect squares;
    for (size_t axis = 0; axis < 2; ++axis) {
        const float reach = sward_footprint_reach(&stride->print, axis);
        const float motion = stride->motion[2 * axis];
        corner[axis] =
            (float)(sward_coordinate_of(map->cells.low[axis], 0) - stride->start[2 * axis]);
        const float low = (sward_min(motion, 0.0f) - reach - corner[axis]) / square_size + 0.5f;
        const float high = (sward_max(motion, 0.0f) + reach - corner[axis]) / square_size + 0.5f;
        squares.low[axis] = first[axis] + (int32_t)sward_clamp(low, 0.0f, (float)side);
        squares.high[axis] = first[axis] + (int32_t)sward_clamp(high, 0.0f, (float)side);
    }
    const sweep path = plan_sweep(stride);
    const sward_rect laps = {{squares.low[0] >= side, squares.low[1] >= side},
                             {1 + (squares.high[0] > side), 1 + (squares.high[1] > side)}};
    SWARD_FOR_EACH_IN (laps, x, z) {
        const sward_rect texels = sward_rect_overlap(
            sward_rect_moved(squares, -x * side, -z * side), sward_rect_at(0, 0, side, side));
        const float from[] = {corner[0] + (float)(x * side - first[0]) * square_size,
                              corner[1] + (float)(z * side - first[1]) * square_size};
        press_texels(&path, &map->texture, texels, x ? first[0] : side, from);
    }
}
