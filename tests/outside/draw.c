// Draws grass, and succeeds if much of the picture is green.
#include "host/fail.h"
#include "host/grass.h"

#include <stdlib.h>

int main(void)
{
    sward_error error;
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, &error);
    host_require(world, &error);
    sward_species_desc look = sward_default_species_desc(SWARD_LOOK_NATURAL);
    look.radius = 20;
    sward_world_add_species(world, &look, NULL);
    sward_observer_desc observer = sward_default_observer_desc();
    sward_world_add_observer(world, &observer, NULL);

    sward_camera camera = sward_default_camera();
    camera.width = camera.height = 64;
    camera.target[1] = 1;
    sward_view view;
    host_require(sward_world_load(world, 60, &error) &&
                     sward_view_from_camera(&camera, &view, &error),
                 &error);
    sward_light light = sward_default_light();

    host_device host;
    host_device_create(&host, false);
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
    host_target target = host_target_create(&host, formats, (VkExtent2D){view.width, view.height});
    host_grass grass = host_grass_create(&host, world, SWARD_TIER_BEST, formats);
    host_begin(&host);
    host_grass_prepare(&host, &grass, &view, &light, NULL);
    host_target_begin(&host, &target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    host_grass_draw(&host, &grass);
    vkCmdEndRendering(host.commands);
    host_submit(&host);

    uint8_t *rgb = host_target_read(&host, &target);
    size_t pixels = (size_t)view.width * view.height;
    size_t green = 0;
    for (size_t i = 0; i < pixels; ++i) {
        green += rgb[3 * i + 1] > rgb[3 * i + 2];
    }
    free(rgb);
    host_grass_destroy(&grass);
    host_target_destroy(&host, &target);
    host_device_destroy(&host);
    sward_world_destroy(world);
    return green > pixels / 4 ? 0 : 1;
}
