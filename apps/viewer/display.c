#include "viewer/display.h"

#include "host/fail.h"

#include <GLFW/glfw3.h>

static sward_vulkan_target frame_formats(void)
{
    return host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
}

static host_scenery create_scenery(const viewer_display *display, const app_stage *stage,
                                   const render_options *options)
{
    host_scenery_desc desc = stage_scenery(stage, options);
    desc.size = resolution_for(&display->resolution, desc.size);
    return host_scenery_create(display->host, &desc);
}

viewer_display display_create(host_device *host, const app_stage *stage,
                              const render_options *options)
{
    viewer_display display = {.host = host, .overlay = overlay_create(host, frame_formats())};
    display.scenery = create_scenery(&display, stage, options);
    return display;
}

void display_change_stage(viewer_display *display, const app_stage *stage,
                          const render_options *options)
{
    host_scenery_destroy(&display->scenery);
    display->scenery = create_scenery(display, stage, options);
}

void display_destroy(const viewer_display *display)
{
    host_scenery_destroy(&display->scenery);
    overlay_destroy(display->host, &display->overlay);
    display->host->api->target_destroy(display->host, &display->frame);
}

static bool has_size(const host_target *target, VkExtent2D size)
{
    return target->size.width == size.width && target->size.height == size.height;
}

static void fit(viewer_display *display, VkExtent2D whole, VkExtent2D drawn)
{
    host_device *host = display->host;
    if (!has_size(&display->frame, whole)) {
        host->api->target_destroy(host, &display->frame);
        display->frame = host->api->target_create(host, frame_formats(), whole);
        display->overlay.size = whole;
    }
    if (!has_size(host_scenery_picture(&display->scenery), drawn)) {
        host_scenery_resize(&display->scenery, drawn);
    }
}

sward_view display_draw(viewer_display *display, sward_camera camera, const sward_light *light,
                        bool in_full)
{
    const VkExtent2D whole = {camera.width, camera.height};
    const VkExtent2D drawn = in_full ? whole : resolution_for(&display->resolution, whole);
    fit(display, whole, drawn);
    camera.width = drawn.width;
    camera.height = drawn.height;
    sward_view view;
    sward_error error;
    host_require(sward_view_from_camera(&camera, &view, &error), &error);
    if (!display->debug.is_frozen || display->debug.frozen.width == 0) {
        display->debug.frozen = view;
    }
    host_require(sward_canvas_set_debug(display->scenery.grass.canvas, &display->debug, &error),
                 &error);

    const double start = glfwGetTime();
    host_scenery_draw(&display->scenery, &view, light, display->shadows_serve && !in_full);
    display->shadows_serve = true;
    if (!in_full) {
        resolution_learn(&display->resolution, drawn, glfwGetTime() - start);
    }
    return view;
}

void display_compose(viewer_display *display)
{
    host_device *host = display->host;
    host->api->begin(host);
    host->api->stretch(host, host_scenery_picture(&display->scenery), &display->frame);
    host->api->begin_pass(host, &display->frame, false);
    overlay_draw(host, &display->overlay, &display->scenery.backdrop.covers->field);
    host->api->end_pass(host);
    host->api->submit(host);
}
