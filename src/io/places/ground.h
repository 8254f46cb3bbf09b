#ifndef SWARD_IO_PLACES_GROUND_H
#define SWARD_IO_PLACES_GROUND_H

#include <sward/scene.h>

static inline bool sward_has_extent(sward_map_area area)
{
    return area.extent[0] != 0.0 || area.extent[1] != 0.0;
}

// m at the black and the white of the heightmap file of a ground that is located.
bool sward_find_height_range(const sward_scene_ground *ground, double range[2], sward_error *error);

// For a ground that was moved or stretched off its map: what takes its file's coordinates to where
// they now lie. False if the file has none.
bool sward_find_moved_map(const sward_scene_ground *ground, sward_georeference *map);

// Gives a mask the area that its file says it has, if it and the ground are on a map.
bool sward_locate_mask(const sward_scene_ground *ground, const sward_image *shape, const char *path,
                       sward_map_area *area, sward_error *error);

#endif
