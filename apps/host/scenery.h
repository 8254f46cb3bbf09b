// A whole frame, as a game would draw it: shadows, ground, sky, plants, and the film that takes
// them.
#ifndef HOST_SCENERY_H
#define HOST_SCENERY_H

#include "host/deferred.h"
#include "host/props.h"
#include "host/shadows.h"

typedef enum host_step {
    HOST_STEP_SHADOWS,
    HOST_STEP_DEPTH,   // The terrain's, and the props.
    HOST_STEP_PREPARE, // Sward's two calls.
    HOST_STEP_DRAW,
    HOST_STEP_GROUND,
    HOST_STEP_DEVELOP, // With the sky.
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
    host_target radiance; // Linear light, with MSAA and depth.
    host_deferred deferred;

    // Of the last frame.
    double milliseconds[HOST_STEPS]; // That the device took.
    double in_sward, in_host; // ms of CPU in the renderer's calls, and in all else but waiting
} host_scenery;

host_scenery host_scenery_create(host_device *host, const host_scenery_desc *desc);
void host_scenery_resize(host_scenery *scenery, VkExtent2D size);
void host_scenery_destroy(const host_scenery *scenery);

static inline const host_target *host_scenery_picture(const host_scenery *scenery)
{
    return &scenery->deferred.sheets[HOST_SHEET_PICTURE];
}

// Draws the world as it is now into that picture, and waits. With `reuses_shadows`, far shadows are
// kept from earlier frames; without it a frame depends on no other.
void host_scenery_draw(host_scenery *scenery, const sward_view *view, const sward_light *light,
                       bool reuses_shadows);

// Inside a pass: the terrain and the props, as casters or for labels.
void host_scenery_draw_land(const host_scenery *scenery, host_look look, const sward_view *view,
                            const sward_light *light);

#endif
