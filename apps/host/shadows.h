// Cascaded shadows from the sun. Trees cast into all but the widest, which is for hills alone.
#ifndef HOST_SHADOWS_H
#define HOST_SHADOWS_H

#include "host/grass.h"

typedef struct host_cascade {
    sward_view view;
    double middle[3]; // m along the sun's axes
    double radius;    // m; 0 until it is drawn
    uint32_t age;     // frames
} host_cascade;

typedef struct host_shadows {
    host_target atlas;
    host_grass casters;
    const sward_world *world;
    float sun[3];
    host_cascade cascades[HOST_CASCADES];
} host_shadows;

sward_vulkan_target host_shadow_formats(void);

// They have no atlas until they are given a cascade's side, in texels.
host_shadows host_shadows_create(const host_device *host, const sward_world *world,
                                 const host_grass *grass);
void host_shadows_resize(host_device *host, host_shadows *shadows, uint32_t side);
void host_shadows_destroy(const host_device *host, const host_shadows *shadows);

// Moves a cascade to suit a camera that is `clearance` metres above the ground, and returns whether
// it is to be drawn. With `reuses`, the wide ones are left alone while they still serve.
bool host_shadows_aim(host_shadows *shadows, uint32_t cascade, const sward_view *camera,
                      const sward_light *light, double clearance, bool reuses);

// For Sward's plants, and for the host's shaders.
sward_cascades host_shadows_for_plants(const host_shadows *shadows);
void host_shadows_describe(const host_shadows *shadows, const sward_view *camera,
                           host_surroundings *around);

#endif
