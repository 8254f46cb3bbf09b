// A whole frame, as a game would draw it: shadows, ground, sky, plants, and the film that takes
// them.
#ifndef HOST_SCENERY_H
#define HOST_SCENERY_H

#include "host/backdrop.h"
#include "host/props.h"
#include "host/shadows.h"

typedef enum host_step {
    HOST_STEP_SHADOWS,
    HOST_STEP_GROUND,  // And sky.
    HOST_STEP_PREPARE, // Sward's two calls.
    HOST_STEP_DRAW,
    HOST_STEP_DEVELOP,
    HOST_STEPS
} host_step;

extern const char *const host_step_names[HOST_STEPS];

typedef struct host_scenery_desc {
    const sward_scene *scene;
    const sward_world *world;
    sward_observer_id observer;
    const sward_overview *overviews; // As for host_backdrop_create.
    sward_tier tier;
    VkExtent2D size;
    const sward_vulkan_target *labels; // Of shaders/labels.glsl, or NULL for none.
} host_scenery_desc;

typedef struct host_scenery {
    host_device *host;
    const sward_world *world;
    host_backdrop backdrop;
    host_props props;
    host_grass grass;
    host_shadows shadows;
    host_pipeline develop;
    host_target radiance; // Linear light, with MSAA and depth.
    host_target picture;  // sRGB, with one sample.

    double milliseconds[HOST_STEPS]; // That the device took over the last frame.
} host_scenery;

host_scenery host_scenery_create(host_device *host, const host_scenery_desc *desc);
void host_scenery_resize(host_scenery *scenery, VkExtent2D size);
void host_scenery_destroy(const host_scenery *scenery);

// Draws the world as it is now into `picture`, and waits. With `reuses_shadows`, far shadows are
// kept from earlier frames; without it a frame depends on no other.
void host_scenery_draw(host_scenery *scenery, const sward_view *view, const sward_light *light,
                       bool reuses_shadows);

#endif
