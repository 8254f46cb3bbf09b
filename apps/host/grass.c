#include "host/grass.h"

#include "host/fail.h"

host_grass host_grass_create(const host_device *host, const sward_world *world, sward_tier tier,
                             sward_vulkan_target target)
{
    sward_renderer_desc desc = sward_default_renderer_desc();
    desc.tier = tier;
    desc.frames_in_flight = 1;

    sward_error error;
    host_grass grass = {.renderer =
                            sward_renderer_create_vulkan(world, &desc, &host->shared, &error)};
    host_require(grass.renderer, &error);
    grass.canvas = sward_canvas_create_vulkan(grass.renderer, &target, &error);
    host_require(grass.canvas, &error);
    return grass;
}

void host_grass_destroy(const host_grass *grass)
{
    sward_canvas_destroy(grass->canvas);
    sward_renderer_destroy(grass->renderer);
}

void host_grass_prepare(const host_device *host, const host_grass *grass, const sward_view *view,
                        const sward_light *light, const host_target *occluders)
{
    const VkImageLayout attached = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const VkImageLayout readable = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
    if (occluders) {
        host_image_transition(host, &occluders->depth, attached, readable);
    }
    sward_commands *commands = sward_vulkan_commands(host->commands);
    sward_error error;
    host_require(sward_renderer_begin_frame(grass->renderer, commands, &error) &&
                     sward_canvas_set_occluders_vulkan(
                         grass->canvas, occluders ? occluders->depth.view : VK_NULL_HANDLE,
                         readable, &error) &&
                     sward_canvas_prepare(grass->canvas, commands, view, light, &error),
                 &error);
    if (occluders) {
        host_image_transition(host, &occluders->depth, readable, attached);
    }
}

void host_grass_draw(const host_device *host, const host_grass *grass)
{
    sward_error error;
    host_require(sward_canvas_draw(grass->canvas, sward_vulkan_commands(host->commands), &error),
                 &error);
}

sward_stats host_grass_stats(const host_grass *grass)
{
    sward_renderer_notify_idle(grass->renderer);
    return sward_canvas_stats(grass->canvas);
}
