// The sky and the terrain that the grass stands on. The library draws neither: hosts bring their
// own.
#ifndef HOST_BACKDROP_H
#define HOST_BACKDROP_H

#include "host/api.h"

#include <sward/world_file.h>

// One species' colour on the ground.
typedef struct host_cover {
    host_field field;
    host_image overview;
    sward_map_area area; // Of the overview; endless for one that is the same everywhere.
    host_buffer batches; // Of terrain_batch.
} host_cover;

typedef struct host_backdrop {
    sward_map_desc ground;
    host_image overview;
    uint32_t overview_stride;
    float lowest, highest; // m
    host_cover *covers;
    uint32_t cover_count;
    host_pipeline sky, terrain, overlay;
    host_buffer indices;
    struct terrain_patch *patches;
    host_pipeline labels; // Once it has been asked for.
} host_backdrop;

// The world has at least one species, and is loaded round the observer. `overviews` has one for the
// heights and then one for each species, or is NULL for maps that are all in memory.
host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_observer_id observer, const sward_overview *overviews,
                                   sward_vulkan_target target);

// Between frames, after the world has changed.
void host_backdrop_refresh(host_device *host, const host_backdrop *backdrop);
void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop);

// Once for each submit, inside a render pass.
void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light);

// For targets of shaders/labels.glsl. The second takes the place of host_backdrop_draw.
void host_backdrop_add_labels(const host_device *host, host_backdrop *backdrop,
                              sward_vulkan_target target);
void host_backdrop_draw_labels(const host_device *host, const host_backdrop *backdrop,
                               const sward_view *view);

#endif
