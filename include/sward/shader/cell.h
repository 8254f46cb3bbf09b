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
    cell.roots.low_x = SWARD_FLOAT(cell_x - scene.view.origin_cell_x) * SWARD_CELL_SIZE;
    cell.roots.low_y = ground.x - scene.view.origin_height;
    cell.roots.low_z = SWARD_FLOAT(cell_z - scene.view.origin_cell_z) * SWARD_CELL_SIZE;
    cell.roots.high_x = cell.roots.low_x + SWARD_CELL_SIZE;
    cell.roots.high_y = ground.y - scene.view.origin_height;
    cell.roots.high_z = cell.roots.low_z + SWARD_CELL_SIZE;
    cell.limit =
        grows ? sward_rank_limit(species.rank_limit, SWARD_UINT(SWARD_INT(density.y))) : 0u;
    cell.hash = sward_cell_hash(species.key, cell_x, cell_z);
    return cell;
}

#endif
