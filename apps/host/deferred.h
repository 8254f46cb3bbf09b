// Shading the ground and the sky last, and only where plants leave them bare. Then the film.
#ifndef HOST_DEFERRED_H
#define HOST_DEFERRED_H

#include "host/backdrop.h"

typedef enum host_sheet {
    HOST_SHEET_DEPTHS,  // The terrain's, at each sample.
    HOST_SHEET_SURVEY,  // What each pixel shows.
    HOST_SHEET_GROUND,  // The light from its ground.
    HOST_SHEET_PICTURE, // sRGB
    HOST_SHEETS
} host_sheet;

typedef struct host_deferred {
    host_pipeline pipelines[HOST_SHEETS];
    host_target sheets[HOST_SHEETS];
} host_deferred;

// Of the target that it reads.
sward_vulkan_target host_deferred_formats(void);

// It has no sheets until it is given a size.
host_deferred host_deferred_create(const host_device *host);
void host_deferred_resize(host_device *host, host_deferred *deferred, VkExtent2D size);
void host_deferred_destroy(const host_device *host, const host_deferred *deferred);

// All three, in this order and outside a pass, with the backdrop aimed at the view. The first comes
// when `drawn` has the terrain's depth and nothing else, and the others when it has all the rest.
void host_deferred_keep_depth(const host_device *host, const host_deferred *deferred,
                              const host_backdrop *backdrop, const host_target *drawn);
void host_deferred_shade(const host_device *host, const host_deferred *deferred,
                         const host_backdrop *backdrop, const host_target *drawn);
void host_deferred_develop(const host_device *host, const host_deferred *deferred,
                           const host_backdrop *backdrop, const host_target *drawn);

#endif
