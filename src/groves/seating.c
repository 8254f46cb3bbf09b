#include "groves/forest.h"

sward_ground_reader sward_read_cells(const sward_map *map, sward_rect cells)
{
    return (sward_ground_reader){{.map = map}, sward_make_grid(&map->layout, cells)};
}

sward_spot sward_spot_of_root(sward_root_steps root)
{
    const int shift = SWARD_CELL_STEP_SHIFT;
    return (sward_spot){(int32_t)(root.along[0] >> shift), (int32_t)(root.along[1] >> shift),
                        (uint32_t)root.along[0] << (16 - shift) & 0xffffu,
                        (uint32_t)root.along[1] << (16 - shift) & 0xffffu};
}

sward_rect sward_tile_cells(const sward_grove *grove, const sward_stand_state *stand, double margin)
{
    double side = sward_tile_side(grove, stand->planted);
    return sward_cells_round(
        (double[]){(stand->tile[0] + 0.5) * side, (stand->tile[1] + 0.5) * side},
        0.5 * side + (stand->planted ? -1.0 : margin));
}

bool sward_seat(const sward_map *heights, const sward_grove *grove, sward_stand_state *stand,
                uint32_t first, uint32_t end)
{
    bool any = false;
    for (uint32_t place = first; place < end; ++place) {
        any |= stand->records[place].number & SWARD_RECORD_ON_GROUND;
    }
    stand->on_ground |= any;
    if (!any) {
        return true;
    }
    sward_rect tile = sward_tile_cells(grove, stand, 0.0);
    sward_ground_reader ground = sward_read_cells(heights, tile);
    bool all_loaded =
        sward_map_check_loaded(heights, sward_samples_under(&heights->layout, tile), NULL);
    bool seated = true;
    for (sward_tree_record *record = stand->records + first; record < stand->records + end;
         ++record) {
        sward_spot spot = sward_spot_of_root(sward_record_root(record, stand->cell));
        if (!(record->number & SWARD_RECORD_ON_GROUND) || !record->scale) {
            continue;
        }
        if (!all_loaded && !sward_map_check_loaded(
                               heights,
                               sward_samples_under(&heights->layout,
                                                   sward_rect_at(spot.cell_x, spot.cell_z, 1, 1)),
                               NULL)) {
            seated = false;
            continue;
        }
        sward_ground_point point = {0};
        if (sward_map_touches(ground.grid, spot.cell_x, spot.cell_z)) {
            point = sward_ground_at(ground.grid, sward_map_samples(&ground.cursor), spot);
        }
        record->y = point.inside ? sward_from_height_steps(point.height) : SWARD_HOLE;
    }
    return seated;
}
