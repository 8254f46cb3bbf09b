#include "host/props.h"

#include "host/fail.h"
#include "host_shaders.h"

#include <stdlib.h>

// Returns their number. With `corners` NULL that is all it does.
static uint32_t list_corners(const sward_scene *scene, const double origin[3], float *corners)
{
    uint32_t count = 0;
    for (const sward_scene_species *species = scene->species;
         species < scene->species + scene->species_count; ++species) {
        for (uint32_t number = 0; number < species->patch_count; ++number) {
            const sward_patch_desc *patch = &species->patches[number];
            size_t stride = patch->stride ? patch->stride / sizeof(float) : 3;
            for (size_t i = 0; corners && i < 3 * (size_t)patch->index_count; ++i) {
                *corners++ = (float)(patch->origin[i % 3] - origin[i % 3]) +
                             patch->positions[patch->indices[i / 3] * stride + i % 3];
            }
            count += patch->index_count;
        }
    }
    return count;
}

host_props host_props_create(host_device *host, const sward_scene *scene, const sward_view *view,
                             sward_vulkan_target target)
{
    double origin[3];
    sward_shader_origin(view, origin);
    host_props props = {.corner_count = list_corners(scene, origin, NULL)};
    if (props.corner_count > 0) {
        const host_pipeline_desc desc = {
            .vertex = HOST_SHADER(prop_vert), .fragment = HOST_SHADER(prop_frag), .target = target};
        float *corners = host_allocate(props.corner_count, sizeof(float[3]));
        list_corners(scene, origin, corners);
        props.corners = host_buffer_upload(host, corners, props.corner_count * sizeof(float[3]));
        props.pipeline = host_pipeline_create(host, &desc);
        free(corners);
    }
    return props;
}

void host_props_destroy(const host_device *host, const host_props *props)
{
    host_pipeline_destroy(host, props->pipeline);
    host_buffer_destroy(host, &props->corners);
}

void host_props_draw(const host_device *host, const host_props *props, const host_field *field)
{
    if (props->corner_count > 0) {
        host_bind(host, props->pipeline,
                  &(host_bindings){.field = field, .storage = {&props->corners}});
        vkCmdDraw(host->commands, props->corner_count, 1, 0, 0);
    }
}
