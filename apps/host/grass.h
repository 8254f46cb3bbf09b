// Sward's renderer with one canvas: all that a host needs of the library to draw.
#ifndef HOST_GRASS_H
#define HOST_GRASS_H

#include "host/api.h"

typedef struct host_grass {
    sward_renderer *renderer;
    sward_canvas *canvas;
} host_grass;

host_grass host_grass_create(const host_device *host, const sward_world *world, sward_tier tier,
                             sward_vulkan_target target);
void host_grass_destroy(const host_grass *grass);

// Another canvas on the same renderer. Destroy only that canvas.
host_grass host_grass_with_canvas(const host_device *host, const host_grass *grass,
                                  sward_vulkan_target target, host_hooks hooks);

// Outside the render pass, then inside it. `occluders` is a target that already has the view's
// depth, or NULL.
void host_grass_prepare(const host_device *host, const host_grass *grass, const sward_view *view,
                        const sward_light *light, const host_target *occluders);
void host_grass_draw(const host_device *host, const host_grass *grass);

// A prepare begins a frame. For several views in one submit, call these in its place.
void host_grass_begin_frame(const host_device *host, const host_grass *grass);
void host_grass_prepare_view(const host_device *host, const host_grass *grass,
                             const sward_view *view, const sward_light *light,
                             const host_target *occluders);

// Of the frame just submitted.
sward_stats host_grass_stats(const host_grass *grass);

#endif
