// Finding what the crosshair is on.
#ifndef VIEWER_AIM_H
#define VIEWER_AIM_H

#include <sward/sward.h>

// NaN where there is no ground, or none is loaded.
double ground_at(const sward_world *world, double x, double z);

typedef struct viewer_aim {
    bool hits, is_tree;
    double place[2]; // m, X and Z
} viewer_aim;

// `sight` has length 1. With `at_trees`, one that is in the way gives the place of its root.
viewer_aim aim_along(const sward_world *world, const double eye[3], const double sight[3],
                     bool at_trees);

#endif
