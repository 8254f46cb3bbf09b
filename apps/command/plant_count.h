// Counting the standing plants in a box of any size.
#ifndef APP_PLANT_COUNT_H
#define APP_PLANT_COUNT_H

#include <sward/scene.h>

typedef struct box {
    double min[2], max[2];
} box;

// The part that can have grass or scattered trees. Ends the program if that is too large.
box clip_to_ground(const sward_world *world, const sward_scene *scene, box whole);

// Adds to the count of each species. It loads the ground a tile at a time.
void count_box(sward_world *world, box whole, uint64_t *counts);

#endif
