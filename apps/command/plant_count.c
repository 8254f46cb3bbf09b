#include "command/plant_count.h"

#include "command/source.h"
#include "host/fail.h"

#include <math.h>

// The box is counted a tile at a time, so that any size fits in memory.
static const double tile_samples = 1024.0;
static const double max_side = 65536.0; // m of ground

// Of grass, only patches can lie off the ground.
box clip_to_ground(const sward_world *world, const sward_scene *scene, box whole)
{
    sward_map_desc ground;
    sward_world_get_map(world, sward_map_of_heights(), &ground, NULL);
    box bounds = {{ground.origin[0], ground.origin[1]},
                  {ground.origin[0] + ground.columns * ground.spacing[0],
                   ground.origin[1] + ground.rows * ground.spacing[1]}};
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        for (size_t j = 0; j < 2 * (size_t)scene->species[i].patch_count; ++j) {
            double middle = scene->species[i].patches[j / 2].origin[j % 2 * 2];
            bounds.min[j % 2] = fmin(bounds.min[j % 2], middle - SWARD_MAX_PATCH_SIZE);
            bounds.max[j % 2] = fmax(bounds.max[j % 2], middle + SWARD_MAX_PATCH_SIZE);
        }
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        if (ground.columns) {
            whole.min[axis] = fmax(whole.min[axis], bounds.min[axis] - 1.0);
            whole.max[axis] = fmin(whole.max[axis], bounds.max[axis] + 1.0);
        }
        if (whole.max[axis] - whole.min[axis] > max_side + 3.0) {
            host_fail("the box takes in more than %g m of ground along a side", max_side);
        }
    }
    return whole;
}

static void count_tile(sward_world *world, sward_observer_id observer, box tile, uint64_t *counts)
{
    sward_error error;
    const double middle[] = {0.5 * (tile.min[0] + tile.max[0]), 0.0,
                             0.5 * (tile.min[1] + tile.max[1])};
    host_require(sward_world_move_observer(world, observer, middle, &error) &&
                     sward_world_load(world, INFINITY, &error),
                 &error);
    for (uint32_t i = 0; i < sward_world_species_count(world); ++i) {
        uint64_t count;
        host_require(sward_world_count_plants(world, (sward_species_id){i + 1}, tile.min, tile.max,
                                              &count, &error),
                     &error);
        counts[i] += count;
    }
}

void count_box(sward_world *world, box whole, uint64_t *counts)
{
    double side = fmin(tile_samples * finest_spacing(world), SWARD_MAX_RADIUS);
    side = fmin(side, fmax(fmax(whole.max[0] - whole.min[0], whole.max[1] - whole.min[1]), 1.0));
    sward_error error;
    sward_observer_id observer = sward_world_add_observer(
        world, &(sward_observer_desc){.radius = (float)(0.5 * side + 0.1)}, &error);
    host_require(observer.number, &error);

    box tile = {.max[1] = whole.min[1]};
    while ((tile.min[1] = tile.max[1]) < whole.max[1]) {
        tile.max[1] = fmin(tile.min[1] + side, whole.max[1]);
        tile.max[0] = whole.min[0];
        while ((tile.min[0] = tile.max[0]) < whole.max[0]) {
            tile.max[0] = fmin(tile.min[0] + side, whole.max[0]);
            count_tile(world, observer, tile, counts);
        }
    }
    sward_world_remove_observer(world, observer, NULL);
}
