#include "host/grass.h"

#include "host/fail.h"

host_grass host_grass_create(const host_device *host, const sward_world *world, sward_tier tier,
                             sward_vulkan_target target)
{
    sward_renderer_desc desc = sward_default_renderer_desc();
    desc.tier = tier;
    desc.frames_in_flight = 1;

    sward_error error;
    host_grass grass = {.renderer = host->api->create_renderer(host, world, &desc, &error)};
    host_require(grass.renderer, &error);
    return host_grass_with_canvas(host, &grass, target, (host_hooks){0});
}

host_grass host_grass_with_canvas(const host_device *host, const host_grass *grass,
                                  sward_vulkan_target target, host_hooks hooks)
{
    sward_error error;
    sward_canvas *canvas = host->api->create_canvas(host, grass->renderer, target, hooks, &error);
    host_require(canvas, &error);
    return (host_grass){grass->renderer, canvas};
}

void host_grass_destroy(const host_grass *grass)
{
    sward_canvas_destroy(grass->canvas);
    sward_renderer_destroy(grass->renderer);
}

// OpenGL has no command buffer, so this gives it the NULL that it takes.
static sward_commands *commands_of(const host_device *host)
{
    return sward_vulkan_commands(host->commands);
}

void host_grass_begin_frame(const host_device *host, const host_grass *grass)
{
    sward_error error;
    host_require(sward_renderer_begin_frame(grass->renderer, commands_of(host), &error), &error);
}

void host_grass_prepare_view(const host_device *host, const host_grass *grass,
                             const sward_view *view, const sward_light *light,
                             const host_target *occluders)
{
    sward_error error;
    if (occluders) {
        host->api->lend_depth(host, grass->canvas, SWARD_LOAN_OPAQUE, occluders);
    }
    host_require(sward_canvas_prepare(grass->canvas, commands_of(host), view, light, &error),
                 &error);
    if (occluders) {
        host->api->take_back(host, grass->canvas, SWARD_LOAN_OPAQUE, occluders);
    }
}

void host_grass_prepare(const host_device *host, const host_grass *grass, const sward_view *view,
                        const sward_light *light, const host_target *occluders)
{
    host_grass_begin_frame(host, grass);
    host_grass_prepare_view(host, grass, view, light, occluders);
}

void host_grass_draw(const host_device *host, const host_grass *grass)
{
    sward_error error;
    host_require(sward_canvas_draw(grass->canvas, commands_of(host), &error), &error);
}

sward_stats host_grass_stats(const host_grass *grass)
{
    sward_renderer_notify_idle(grass->renderer);
    return sward_canvas_stats(grass->canvas);
}
