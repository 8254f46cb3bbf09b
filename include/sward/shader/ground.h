// Reading the height and density maps.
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
    int32_t before;
    int32_t after;
    uint32_t fraction; // 0..65535
    bool inside;
};

SWARD_FUNCTION bool sward_grid_touches(sward_grid_axis axis, int32_t cell)
{
    return SWARD_UINT(cell - axis.first_cell) <= axis.cell_span;
}

SWARD_FUNCTION bool sward_map_touches(sward_grid grid, int32_t cell_x, int32_t cell_z)
{
    return sward_grid_touches(grid.x, cell_x) && sward_grid_touches(grid.z, cell_z);
}

SWARD_FUNCTION sward_grid_place sward_grid_locate(sward_grid_axis axis, int32_t cell,
                                                  uint32_t steps)
{
    uint32_t cells = SWARD_UINT(cell - axis.first_cell);
    int32_t at =
        SWARD_INT(SWARD_UINT(axis.phase) + cells * axis.cell_step +
                  ((cells * axis.step_fraction) >> 16) + sward_scale_fixed(axis.cell_step, steps));
    int32_t end = axis.last_sample << 16;
    int32_t clamped = sward_clamp_int(at, 0, end);

    sward_grid_place place;
    place.before = clamped >> 16;
    place.after = sward_clamp_int(place.before + 1, 0, axis.last_sample);
    place.fraction = SWARD_UINT(clamped) & 0xffffu;
    place.inside = sward_grid_touches(axis, cell) && at >= -axis.margin && at <= end + axis.margin;
    return place;
}

SWARD_STRUCT(sward_ground_point)
{
    float height;  // m
    float slope_x; // m per m
    float slope_z;
    bool inside;
};

SWARD_FUNCTION float sward_samples_per_metre(sward_grid_axis axis)
{
    return SWARD_FLOAT(SWARD_INT(axis.cell_step)) * (1.0f / (65536.0f * SWARD_CELL_SIZE));
}

// Follows the terrain's triangles: a bilinear height would bury roots in a saddle.
SWARD_FUNCTION sward_ground_point sward_ground_at(sward_grid grid, sward_samples heights,
                                                  sward_spot spot)
{
    sward_grid_place x = sward_grid_locate(grid.x, spot.cell_x, spot.x);
    sward_grid_place z = sward_grid_locate(grid.z, spot.cell_z, spot.z);
    bool x_first = x.fraction > z.fraction;
    float start = sward_fetch(heights, x.before, z.before);
    float turn = sward_fetch(heights, x_first ? x.after : x.before, x_first ? z.before : z.after);
    float end = sward_fetch(heights, x.after, z.after);
    float rise_x = x_first ? turn - start : end - turn;
    float rise_z = x_first ? end - turn : turn - start;

    sward_ground_point point;
    point.height = start + (rise_x * SWARD_FLOAT(SWARD_INT(x.fraction)) +
                            rise_z * SWARD_FLOAT(SWARD_INT(z.fraction))) *
                               (1.0f / 65536.0f);
    point.slope_x = rise_x * sward_samples_per_metre(grid.x);
    point.slope_z = rise_z * sward_samples_per_metre(grid.z);
    point.inside = x.inside && z.inside;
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
