// Runs once, untimed: writes every blade of the chunk's cells.
#version 450
#include "stored.glsl"

#include <sward/shader/cell.glsl>

layout(local_size_x = STORED_GROUP) in;

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index < chunk.blade_count) {
        int cell = int(list[chunk.first_cell + index / chunk.blades_per_cell]);
        sward_site site =
            sward_place(species, scene.ground, height_map, ground_cells, clearings, density_map,
                        sward_blade_seed(species.key, cell >> 16, (cell << 16) >> 16,
                                         index % chunk.blades_per_cell));
        blades[index] = store_shoot(sward_shoot_at(scene.view, species, site));
    }
}
