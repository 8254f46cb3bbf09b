// Reading the height and density maps, in integers.
#ifndef SWARD_SHADER_GROUND_H
#define SWARD_SHADER_GROUND_H

#include "hash.h"
#include "params.h"

// An exact place in the world: a cell, and 0..65535 steps into it.
SWARD_STRUCT(sward_spot)
{
    int32_t cell_x;
    int32_t cell_z;
    uint32_t x;
    uint32_t z;
};

// The two samples either side of a place on one axis.
SWARD_STRUCT(sward_grid_place)
{
    int32_t before;    // texel
    int32_t after;     // texel
    int32_t number;    // Of the one before, from the grid's first sample.
    uint32_t fraction; // 0..65535
    bool inside;
};

SWARD_FUNCTION bool sward_grid_touches(sward_grid_axis axis, int32_t cell)
{
    return SWARD_UINT(cell - axis.first_cell) < axis.cells;
}

SWARD_FUNCTION bool sward_map_touches(sward_grid grid, int32_t cell_x, int32_t cell_z)
{
    return sward_grid_touches(grid.x, cell_x) && sward_grid_touches(grid.z, cell_z);
}

SWARD_FUNCTION int32_t sward_wrap_once(int32_t index, int32_t period)
{
    return index >= period ? index - period : index;
}

// Where the grid's `number`th sample lies in its texture.
SWARD_FUNCTION int32_t sward_grid_texel(sward_grid_axis axis, int32_t number)
{
    return sward_wrap_once(axis.first_texel + sward_clamp_int(number, 0, axis.last_sample),
                           axis.texels);
}

// Where a cell lies in the texture of cells.
SWARD_FUNCTION int32_t sward_grid_record(sward_grid_axis axis, int32_t cell)
{
    int32_t number = sward_clamp_int(cell - axis.first_cell, 0, axis.records - 1);
    return sward_wrap_once(axis.first_record + number, axis.records);
}

SWARD_FUNCTION sward_grid_place sward_grid_locate(sward_grid_axis axis, int32_t cell,
                                                  uint32_t steps)
{
    uint32_t cells = SWARD_UINT(cell - axis.first_cell);
    int32_t at = SWARD_INT(SWARD_UINT(axis.phase) + cells * axis.cell_step +
                           ((axis.phase_fraction + cells * axis.step_fraction) >> 16) +
                           sward_scale_fixed(axis.cell_step, steps));
    int32_t end = SWARD_INT(SWARD_UINT(axis.last_sample) << 16);
    int32_t clamped = sward_clamp_int(at, 0, end);

    sward_grid_place place;
    place.number = clamped >> 16;
    place.before = sward_grid_texel(axis, place.number);
    place.after = sward_grid_texel(axis, place.number + 1);
    place.fraction = SWARD_UINT(clamped) & 0xffffu;
    place.inside = sward_grid_touches(axis, cell) && at >= -axis.margin && at <= end + axis.margin;
    return place;
}

// All in 1/SWARD_HEIGHT_STEPS.
SWARD_STRUCT(sward_ground_point)
{
    int32_t height;  // m
    int32_t slope_x; // m per m, up to SWARD_MAX_SLOPE either way
    int32_t slope_z;
    bool inside;
};

SWARD_FUNCTION float sward_from_height_steps(int32_t steps)
{
    return SWARD_FLOAT(steps) * (1.0f / SWARD_HEIGHT_STEPS);
}

SWARD_FUNCTION int32_t sward_fetch_height(sward_samples heights, int32_t column, int32_t row)
{
    // Rounds to the nearest with no float addition, whose own rounding a GPU may choose.
    return (SWARD_INT(sward_fetch(heights, column, row) * (2.0f * SWARD_HEIGHT_STEPS)) + 1) >> 1;
}

// value * share / 65536 to the nearest, for a share of at most 65536.
SWARD_FUNCTION int32_t sward_scale_signed(int32_t value, uint32_t share)
{
    return SWARD_INT(SWARD_UINT(value >> 16) * share +
                     (((SWARD_UINT(value) & 0xffffu) * share + 0x8000u) >> 16));
}

SWARD_FUNCTION int32_t sward_slope_of(sward_grid_axis axis, int32_t rise)
{
    uint32_t size = SWARD_UINT(sward_clamp_int(rise < 0 ? -rise : rise, 0, axis.steepest_rise));
    uint32_t per_cell =
        (size >> 16) * axis.cell_step + sward_scale_fixed(axis.cell_step, size & 0xffffu);
    return (rise < 0 ? -1 : 1) * SWARD_INT(per_cell >> 2);
}

// How much of a quad's twist shows at a place in it, and in the slopes there. Of 65536.
SWARD_STRUCT(sward_twist_shares)
{
    uint32_t height;
    uint32_t x;
    uint32_t z;
};

// Of a sward_triangulation, in a quad whose two sample numbers have an odd sum, or an even one.
SWARD_FUNCTION bool sward_is_split_anti(uint32_t triangulation, bool odd)
{
    return ((triangulation & 1u) != 0u) != (odd && (triangulation & 2u) != 0u);
}

SWARD_FUNCTION sward_twist_shares sward_twist_at(uint32_t triangulation, bool odd, uint32_t x,
                                                 uint32_t z)
{
    bool bilinear = triangulation == 4u;
    bool anti = sward_is_split_anti(triangulation, odd);
    bool far_half = x + z > 65536u;

    sward_twist_shares shares;
    shares.height =
        bilinear ? (x * z) >> 16 : (anti ? (far_half ? x + z - 65536u : 0u) : (x > z ? z : x));
    shares.x = bilinear ? z : SWARD_UINT(anti ? far_half : x <= z) << 16;
    shares.z = bilinear ? x : SWARD_UINT(anti ? far_half : x > z) << 16;
    return shares;
}

// Follows the host's triangles: any other surface would bury roots in a saddle.
SWARD_FUNCTION sward_ground_point sward_ground_at(sward_grid grid, sward_samples heights,
                                                  sward_spot spot)
{
    sward_grid_place x = sward_grid_locate(grid.x, spot.cell_x, spot.x);
    sward_grid_place z = sward_grid_locate(grid.z, spot.cell_z, spot.z);
    int32_t start = sward_fetch_height(heights, x.before, z.before);
    int32_t along_x = sward_fetch_height(heights, x.after, z.before);
    int32_t along_z = sward_fetch_height(heights, x.before, z.after);
    int32_t end = sward_fetch_height(heights, x.after, z.after);

    int32_t twist = (start - along_x) + (end - along_z);
    bool odd = ((grid.x.first_sample + x.number + grid.z.first_sample + z.number) & 1) != 0;
    sward_twist_shares shares = sward_twist_at(grid.triangulation, odd, x.fraction, z.fraction);
    int32_t hole = SWARD_INT(SWARD_HOLE * SWARD_HEIGHT_STEPS);

    sward_ground_point point;
    point.height = start + sward_scale_signed(along_x - start, x.fraction) +
                   sward_scale_signed(along_z - start, z.fraction) +
                   sward_scale_signed(twist, shares.height);
    point.slope_x = sward_slope_of(grid.x, along_x - start + sward_scale_signed(twist, shares.x));
    point.slope_z = sward_slope_of(grid.z, along_z - start + sward_scale_signed(twist, shares.z));
    point.inside =
        x.inside && z.inside && start != hole && along_x != hole && along_z != hole && end != hole;
    return point;
}

SWARD_FUNCTION uint32_t sward_density_in_row(sward_samples density, sward_grid_place x, int32_t row)
{
    uint32_t share = x.fraction >> 8;
    return SWARD_UINT(SWARD_INT(sward_fetch(density, x.before, row))) * (256u - share) +
           SWARD_UINT(SWARD_INT(sward_fetch(density, x.after, row))) * share;
}

// 0..65535. The texture holds whole numbers, and they are blended as such.
SWARD_FUNCTION uint32_t sward_density_at(sward_grid grid, sward_samples density, sward_spot spot)
{
    sward_grid_place x = sward_grid_locate(grid.x, spot.cell_x, spot.x);
    sward_grid_place z = sward_grid_locate(grid.z, spot.cell_z, spot.z);
    uint32_t share = z.fraction >> 8;
    uint32_t sum = sward_density_in_row(density, x, z.before) * (256u - share) +
                   sward_density_in_row(density, x, z.after) * share;
    return x.inside && z.inside ? sum >> 16 : 0u;
}

#endif
