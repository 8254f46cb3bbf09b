// The meshes that patches grow on, in plain stone.
#ifndef HOST_PROPS_H
#define HOST_PROPS_H

#include "host/looks.h"

#include <sward/scene.h>

typedef struct host_props {
    const sward_scene *scene;
    host_pipeline pipelines[HOST_LOOKS];
    host_image corners; // m from the shader origin,
    double origin[3];   // as it was when they were uploaded.
    uint32_t corner_count;
} host_props;

host_props host_props_create(const host_device *host, const sward_scene *scene, host_looks looks);
void host_props_destroy(const host_device *host, const host_props *props);

// Between frames, for each new view.
void host_props_aim(host_device *host, host_props *props, const sward_view *view);

// The field must be set to that view. Only the lit look reads the shadow map.
void host_props_draw(const host_device *host, const host_props *props, host_look look,
                     const host_field *field, const host_image *shadow_map);

#endif
