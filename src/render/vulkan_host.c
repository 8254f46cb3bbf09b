// The calls of sward/vulkan.h: the only place where the renderer names a back end.
#include "base/error.h"
#include "gpu/vulkan/backend.h"
#include "ground/layout.h"
#include "render/canvas.h"

#include <float.h>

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

static float depth_step_of(const sward_vulkan_target *target)
{
    VkFormat format = target->depth_format;
    if (format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D16_UNORM_S8_UINT) {
        return 1.0f / UINT16_MAX;
    }
    bool is_float = format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT;
    return is_float && target->reversed_depth ? 0.0f : FLT_EPSILON;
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
        .base = {.samples = target->samples,
                 .reversed_depth = target->reversed_depth,
                 .depth_step = depth_step_of(target)},
        .color_format = target->color_format,
        .depth_format = target->depth_format,
        .stencil_format = target->stencil_format,
    };
    return sward_canvas_create(renderer, &formats.base, error);
}

bool sward_canvas_set_occluders_vulkan(sward_canvas *canvas, VkImageView depth,
                                       VkImageLayout layout, sward_error *error)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    gpu->api->release(gpu, canvas->host_depth);
    canvas->host_depth = depth ? sward_vk_borrow_image(gpu, depth, layout) : NULL;
    return sward_gpu_check(gpu, error);
}

bool sward_canvas_set_trail_image_vulkan(sward_canvas *canvas, VkImageView image,
                                         VkImageLayout layout, sward_map_area area,
                                         sward_error *error)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    if (image && !sward_check_area(area, "the trail image", error)) {
        return false;
    }
    gpu->api->release(gpu, canvas->trail_image);
    canvas->trail_image = image ? sward_vk_borrow_image(gpu, image, layout) : NULL;
    canvas->trail_area = area;
    return sward_gpu_check(gpu, error);
}
