// The sky and the terrain that the grass stands on. The library draws neither: hosts bring their
// own.
#ifndef HOST_BACKDROP_H
#define HOST_BACKDROP_H

#include "host/pipeline.h"

typedef struct host_backdrop {
    host_field field;
    sward_map_area area;
    float lowest, highest; // m
    host_pipeline sky;
    host_pipeline terrain;
    host_buffer indices;
    host_buffer patches;
} host_backdrop;

// The world must have a heightmap over `area`. The ground takes its colour from `species`.
host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_species_id species, sward_map_area area,
                                   sward_vulkan_target target);
void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop);

// Once for each submit, inside a render pass.
void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light);

#endif
