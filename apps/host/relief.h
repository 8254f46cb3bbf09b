// What the terrain is shaded by at each pixel, however coarse its triangles are.
#ifndef HOST_RELIEF_H
#define HOST_RELIEF_H

#include "host/api.h"
#include "host/overview.h"

typedef struct host_relief {
    // The normal's X and Z, how far the ground stands above its surroundings, each from -1 to 1;
    // and how much of it lies under crowns.
    host_image image;
    sward_map_area area;
    float tree_radius; // m at which the first of those trees end
} host_relief;

// `overviews` is as for host_backdrop_create. Without them it has no crowns.
host_relief host_relief_create(host_device *host, const sward_world *world,
                               const host_overview *heights, const sward_overview *overviews);

#endif
