// The meshes that patches grow on, in plain stone.
#ifndef HOST_PROPS_H
#define HOST_PROPS_H

#include "host/api.h"

#include <sward/scene.h>

typedef struct host_props {
    const sward_scene *scene;
    host_pipeline lit, labels;
    host_image corners; // m from the shader origin
    uint32_t corner_count;
} host_props;

// `labels` is a target of shaders/labels.glsl, or NULL.
host_props host_props_create(const host_device *host, const sward_scene *scene,
                             sward_vulkan_target target, const sward_vulkan_target *labels);
void host_props_destroy(const host_device *host, const host_props *props);

// Between frames, for each new view.
void host_props_aim(host_device *host, host_props *props, const sward_view *view);

// With one of its pipelines. The field must be set to that view.
void host_props_draw(const host_device *host, const host_props *props, host_pipeline pipeline,
                     const host_field *field);

#endif
