// The meshes that patches grow on, in plain stone.
#ifndef HOST_PROPS_H
#define HOST_PROPS_H

#include "host/pipeline.h"

#include <sward/scene.h>

typedef struct host_props {
    host_pipeline pipeline;
    host_buffer corners;
    uint32_t corner_count;
} host_props;

// For one view, since their corners are kept relative to its shader origin.
host_props host_props_create(host_device *host, const sward_scene *scene, const sward_view *view,
                             sward_vulkan_target target);
void host_props_destroy(const host_device *host, const host_props *props);

// The field must be set to that view.
void host_props_draw(const host_device *host, const host_props *props, const host_field *field);

#endif
