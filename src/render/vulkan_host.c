// The calls of sward/vulkan.h.
#include "base/error.h"
#include "gpu/vulkan/backend.h"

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

static bool check_target(const sward_vk_target *target, sward_error *error)
{
    static const uint32_t outputs[] = {[SWARD_PASS_LIT] = 1,
                                       [SWARD_PASS_GBUFFER] = 2,
                                       [SWARD_PASS_MOTION] = 1,
                                       [SWARD_PASS_IDS] = 1};
    const sward_vulkan_target *host = &target->host;
    const uint32_t pass = host->canvas.pass;
    if (host->depth_format == VK_FORMAT_UNDEFINED || host->samples == 0 ||
        (host->samples & (host->samples - 1)) != 0) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a target needs a depth_format and one sample count");
    }
    return pass >= SWARD_COUNT_OF(outputs) || target->color_count == outputs[pass] ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                      "the pass needs %u color_formats, and the target has %u", outputs[pass],
                      target->color_count);
}

sward_canvas *sward_canvas_create_vulkan(sward_renderer *renderer,
                                         const sward_vulkan_target *target, sward_error *error)
{
    if (!sward_check_api(renderer, SWARD_GPU_VULKAN, error) ||
        !sward_check_given(target, "the target", error)) {
        return NULL;
    }
    sward_vk_target own = {.base = {target->samples, target->reversed_depth, depth_step_of(target)},
                           .host = *target};
    for (uint32_t i = 0; i < SWARD_MAX_COLOR_ATTACHMENTS; ++i) {
        own.color_count = target->color_formats[i] != VK_FORMAT_UNDEFINED ? i + 1 : own.color_count;
    }
    const sward_gpu_shader vertex = {.spirv = target->vertex.words, .size = target->vertex.size};
    const sward_gpu_shader fragment = {.spirv = target->fragment.words,
                                       .size = target->fragment.size};
    const sward_canvas_plan plan = {target->canvas, &own.base, false, vertex.spirv ? &vertex : NULL,
                                    fragment.spirv ? &fragment : NULL};
    return check_target(&own, error) ? sward_canvas_create(renderer, &plan, sizeof own, error)
                                     : NULL;
}

void sward_canvas_set_descriptors_vulkan(sward_canvas *canvas, VkDescriptorSet set)
{
    sward_vk_target *target = (sward_vk_target *)canvas->target;
    if (sward_check_api(canvas->renderer, SWARD_GPU_VULKAN, NULL) && target->host.set_layout) {
        target->set = set;
    }
}

bool sward_canvas_lend_vulkan(sward_canvas *canvas, sward_loan loan, VkImageView image,
                              VkImageLayout layout, sward_error *error)
{
    return sward_check_loan(canvas, SWARD_GPU_VULKAN, loan, error) &&
           sward_canvas_borrow(
               canvas, loan,
               image ? sward_vk_borrow_image(canvas->renderer->gpu, image, layout) : NULL, error);
}
