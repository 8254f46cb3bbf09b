// The renderer inside a Vulkan host. Sward borrows these handles and links no loader.
//
// Its calls overwrite the bound pipelines, descriptor set 0, the index buffer, the viewport and the
// scissor. They change no image layout of the host's.
#ifndef SWARD_VULKAN_H
#define SWARD_VULKAN_H

#include "render.h"

#include <vulkan/vulkan_core.h>

typedef struct sward_vulkan_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance; // Vulkan 1.1 or later.
    VkPhysicalDevice physical_device;
    VkDevice device; // With dynamicRendering enabled.

    // What else the host enabled on the device.
    bool int64_atomics;       // shaderInt64 and shaderBufferInt64Atomics: the raster tier.
    bool sample_rate_shading; // Lets the raster tier fill an MSAA target sample by sample.
} sward_vulkan_device;

// The world must outlive the renderer.
SWARD_API sward_renderer *sward_renderer_create_vulkan(const sward_world *world,
                                                       const sward_renderer_desc *desc,
                                                       const sward_vulkan_device *device,
                                                       sward_error *error);

// The attachments of the dynamic render pass that a canvas draws in.
typedef struct sward_vulkan_target {
    VkFormat color_format; // Takes linear colour, so an sRGB or float format.
    VkFormat depth_format;
    VkFormat stencil_format; // VK_FORMAT_UNDEFINED for none.
    VkSampleCountFlagBits samples;
    bool reversed_depth; // Depth 1 is near.
} sward_vulkan_target;

SWARD_API sward_canvas *sward_canvas_create_vulkan(sward_renderer *renderer,
                                                   const sward_vulkan_target *target,
                                                   sward_error *error);

// Optional. Lets your terrain and buildings hide trees, which makes a forest much faster. The view
// is of the depth aspect of an image like the target's. In each prepare until you give another, or
// VK_NULL_HANDLE, it must hold that very view's depth, be in `layout`, and be ready for compute
// shaders to sample.
SWARD_API bool sward_canvas_set_occluders_vulkan(sward_canvas *canvas, VkImageView depth,
                                                 VkImageLayout layout, sward_error *error);

// Optional. Takes the place of sward_world_set_trail_image in this canvas, for trails that you draw
// on the GPU; queries do not see them. The view is 2D, of a linear UNORM or float format. In each
// prepare until you give another, or VK_NULL_HANDLE, it must be in `layout` and be ready for
// compute shaders to sample, and it must stay so until the draw has run.
SWARD_API bool sward_canvas_set_trail_image_vulkan(sward_canvas *canvas, VkImageView image,
                                                   VkImageLayout layout, sward_map_area area,
                                                   sward_error *error);

// The buffer must be recording, for a queue with graphics and compute.
static inline sward_commands *sward_vulkan_commands(VkCommandBuffer buffer)
{
    return (sward_commands *)buffer;
}

#endif
