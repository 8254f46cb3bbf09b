// A cell of a species, as an observer's cache has it.
#ifndef SWARD_SHADER_CELL_H
#define SWARD_SHADER_CELL_H

#include "bounds.h"
#include "placement.h"

SWARD_STRUCT(sward_cell)
{
    sward_box roots;
    uint32_t limit; // No plant in it has a rank this high.
    uint32_t hash;
};

SWARD_FUNCTION sward_box sward_cell_box(sward_view_params view, int32_t cell_x, int32_t cell_z,
                                        float lowest, float highest)
{
    sward_box box;
    box.low_x = SWARD_FLOAT(cell_x - view.origin_cell_x) * SWARD_CELL_SIZE;
    box.low_y = lowest - view.origin_height;
    box.low_z = SWARD_FLOAT(cell_z - view.origin_cell_z) * SWARD_CELL_SIZE;
    box.high_x = box.low_x + SWARD_CELL_SIZE;
    box.high_y = highest - view.origin_height;
    box.high_z = box.low_z + SWARD_CELL_SIZE;
    return box;
}

// The records are the cell's texels in SWARD_TEXTURE_GROUND_CELLS and SWARD_TEXTURE_DENSITY_CELLS.
SWARD_FUNCTION sward_cell sward_cell_from(sward_scene_params scene, sward_species_params species,
                                          int32_t cell_x, int32_t cell_z, sward_vec4 ground,
                                          sward_vec4 density)
{
    // Rounding can leave a root a few steps past its cell's bounds.
    bool habitable = ground.x <= sward_from_height_steps(species.altitude.high) + 0.1f &&
                     ground.y >= sward_from_height_steps(species.altitude.low) - 0.1f;
    bool grows = sward_map_touches(scene.ground, cell_x, cell_z) &&
                 sward_map_touches(species.density_grid, cell_x, cell_z) && ground.w != 0.0f &&
                 SWARD_INT(ground.z) != SWARD_CLEARED_TILE && habitable;

    sward_cell cell;
    cell.roots = sward_cell_box(scene.view, cell_x, cell_z, ground.x, ground.y);
    cell.limit =
        grows ? sward_rank_limit(species.rank_limit, SWARD_UINT(SWARD_INT(density.y))) : 0u;
    cell.hash = sward_cell_hash(species.key, cell_x, cell_z);
    return cell;
}

// How many ranks lie below a part of the cell's limit.
SWARD_FUNCTION uint32_t sward_ranks_in(sward_cell cell, float part_of_limit)
{
    return sward_ranks_below(SWARD_UINT(SWARD_FLOAT(cell.limit) * part_of_limit + 0.999f),
                             cell.hash);
}

// A group of roots stands in for a cell. Their order is random, so any first few are a fair sample.
// The arguments are from its records: see packed.h.
SWARD_FUNCTION sward_cell sward_cell_of_roots(sward_view_params view, int32_t cell_x,
                                              int32_t cell_z, int32_t lowest, int32_t highest,
                                              uint32_t count, uint32_t hash)
{
    sward_cell cell;
    cell.roots = sward_cell_box(view, cell_x, cell_z, sward_from_height_steps(lowest),
                                sward_from_height_steps(highest));
    cell.limit = count << SWARD_RANK_BITS;
    cell.hash = hash;
    return cell;
}

#endif
