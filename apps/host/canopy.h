// How much of the ground lies under crowns, for where trees or their shadows are too far to draw.
#ifndef HOST_CANOPY_H
#define HOST_CANOPY_H

#include "host/api.h"

#include <sward/world_file.h>

typedef struct host_canopy {
    host_image cover;    // 0..1
    sward_map_area area; // Of that image.
    float radius;        // m at which the first of its trees end
} host_canopy;

// `overviews` is as for host_backdrop_create.
host_canopy host_canopy_create(host_device *host, const sward_world *world,
                               const sward_overview *overviews, sward_map_area ground);

#endif
