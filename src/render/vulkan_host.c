// The calls of sward/vulkan.h: the only place where the renderer names a back end.
#include "base/error.h"
#include "gpu/vulkan/backend.h"
#include "render/canvas.h"

sward_renderer *sward_renderer_create_vulkan(const sward_world *world,
                                             const sward_renderer_desc *desc,
                                             const sward_vulkan_device *device, sward_error *error)
{
    if (!sward_check_given(desc, "the renderer description", error)) {
        return NULL;
    }
    sward_gpu *gpu = sward_vk_create(device, &desc->allocator, error);
    return gpu ? sward_renderer_create(world, desc, gpu, error) : NULL;
}

sward_canvas *sward_canvas_create_vulkan(sward_renderer *renderer,
                                         const sward_vulkan_target *target, sward_error *error)
{
    if (!target || target->color_format == VK_FORMAT_UNDEFINED ||
        target->depth_format == VK_FORMAT_UNDEFINED || target->samples == 0 ||
        (target->samples & (target->samples - 1)) != 0) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "a target needs a color_format, a depth_format and one sample count");
        return NULL;
    }
    const sward_vk_target formats = {
        .base = {.samples = target->samples, .reversed_depth = target->reversed_depth},
        .color_format = target->color_format,
        .depth_format = target->depth_format,
        .stencil_format = target->stencil_format,
    };
    return sward_canvas_create(renderer, &formats.base, error);
}
