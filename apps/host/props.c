#include "host/props.h"

#include "host/fail.h"
#include "host_shaders.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_CORNERS = 4096
};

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
                corners[4 * (count + i / 3) + i % 3] =
                    (float)(patch->origin[i % 3] - origin[i % 3]) +
                    patch->positions[patch->indices[i / 3] * stride + i % 3];
            }
            count += patch->index_count;
        }
    }
    return count;
}

host_props host_props_create(const host_device *host, const sward_scene *scene, host_looks looks)
{
    host_props props = {scene, .origin = {NAN},
                        .corner_count = list_corners(scene, (double[3]){0}, NULL)};
    const host_shader vertex = HOST_SHADER(prop_vert);
    const host_pipeline_desc descs[HOST_LOOKS] = {
        {.vertex = vertex, .fragment = HOST_SHADER(prop_frag)},
        {.vertex = vertex},
        {.vertex = vertex, .fragment = HOST_SHADER(ground_labels_frag)},
    };
    if (props.corner_count > 0) {
        host_looks_create(host, looks, descs, props.pipelines);
    }
    return props;
}

void host_props_destroy(const host_device *host, const host_props *props)
{
    host_looks_destroy(host, props->pipelines);
    host->api->image_destroy(host, &props->corners);
}

void host_props_aim(host_device *host, host_props *props, const sward_view *view)
{
    double origin[3];
    sward_shader_origin(view, origin);
    if (props->corner_count == 0 ||
        (origin[0] == props->origin[0] && origin[1] == props->origin[1] &&
         origin[2] == props->origin[2])) {
        return;
    }
    memcpy(props->origin, origin, sizeof origin);
    sward_texture texture = {.width = ROW_CORNERS,
                             .height = props->corner_count / ROW_CORNERS + 1,
                             .levels = 1,
                             .format = SWARD_TEXEL_RGBA32_FLOAT};
    texture.size = sward_texture_level_size(&texture, 0);
    float *corners = host_allocate(texture.size, 1);
    list_corners(props->scene, origin, corners);
    texture.texels = corners;
    host->api->image_destroy(host, &props->corners);
    props->corners = host->api->image_upload(host, &texture);
    free(corners);
}

void host_props_draw(const host_device *host, const host_props *props, host_look look,
                     const host_field *field, const host_image *shadow_map)
{
    if (props->corner_count > 0) {
        const host_bindings bindings = {field, .textures = {&props->corners, NULL, shadow_map}};
        host->api->draw(host, props->pipelines[look], &bindings, NULL, props->corner_count, 1);
    }
}
