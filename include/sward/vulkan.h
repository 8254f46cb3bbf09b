// The renderer inside a Vulkan host. Sward borrows these handles and links no loader.
//
// Its calls overwrite the bound pipelines, descriptor sets 0 and 1, the index buffer, the viewport
// and the scissor. They change no image layout of the host's.
#ifndef SWARD_VULKAN_H
#define SWARD_VULKAN_H

#include "render.h"

#include <vulkan/vulkan_core.h>

typedef struct sward_vulkan_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *bytes;  // Where it is mapped, if it was to be host-visible.
    void *handle; // Yours.
} sward_vulkan_allocation;

// Both functions or neither. Without them each buffer and image has an allocation of its own.
typedef struct sward_vulkan_memory {
    // The memory's type has all of `flags`. Images have optimal tiling.
    VkResult (*allocate)(const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                         bool for_image, sward_vulkan_allocation *allocation, void *user);
    void (*release)(const sward_vulkan_allocation *allocation, void *user);
    void *user;
} sward_vulkan_memory;

typedef struct sward_vulkan_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance; // Vulkan 1.1 or later.
    VkPhysicalDevice physical_device;
    VkDevice device;

    // What the host enabled on the device. Sward needs neither.
    bool int64_atomics;       // shaderInt64 and shaderBufferInt64Atomics: the raster tier.
    bool sample_rate_shading; // Lets the raster tier fill an MSAA target sample by sample.

    // Optional.
    sward_vulkan_memory memory;
    VkPipelineCache pipeline_cache;
} sward_vulkan_device;

// What to add to your VkDeviceCreateInfo for Sward to be at its fastest.
typedef struct sward_vulkan_wishes {
    VkPhysicalDeviceFeatures features;
    const char *extension; // Or NULL, for none.

    // Chain this if there is an extension. With VkPhysicalDeviceVulkan12Features in your chain, set
    // its shaderBufferInt64Atomics instead.
    VkPhysicalDeviceShaderAtomicInt64Features atomics;
} sward_vulkan_wishes;

// Call before you create the device, with the first three fields of `device` set. It sets
// `int64_atomics` and `sample_rate_shading` as they will be if you grant the wishes.
SWARD_API bool sward_vulkan_query(sward_vulkan_device *device, sward_vulkan_wishes *wishes,
                                  sward_error *error);

// The world must outlive the renderer.
SWARD_API sward_renderer *sward_renderer_create_vulkan(const sward_world *world,
                                                       const sward_renderer_desc *desc,
                                                       const sward_vulkan_device *device,
                                                       sward_error *error);

#define SWARD_MAX_COLOR_ATTACHMENTS 8

typedef struct sward_spirv {
    const uint32_t *words;
    size_t size; // bytes
} sward_spirv;

// What a canvas draws, and into what. Every default is 0, and Sward keeps none of the pointers.
typedef struct sward_vulkan_target {
    // As many as the pass writes. Colour is linear, so give the lit pass an sRGB or float format.
    VkFormat color_formats[SWARD_MAX_COLOR_ATTACHMENTS];
    VkFormat depth_format;
    VkFormat stencil_format; // VK_FORMAT_UNDEFINED for none.
    VkSampleCountFlagBits samples;
    bool reversed_depth; // Depth 1 is near.

    // With none, the canvas draws in dynamic rendering, which you have enabled.
    VkRenderPass render_pass;
    uint32_t subpass;

    sward_canvas_desc canvas;

    // Shaders of your own: see docs/passes.md.
    sward_spirv fragment; // For SWARD_PASS_OWN. It includes sward/pass/surface_fragment.glsl.
    sward_spirv vertex;   // For your own ground. It includes sward/pass/surface_vertex.glsl.
    VkDescriptorSetLayout set_layout; // Of set 1, if they read anything.
} sward_vulkan_target;

// Builds all of the canvas's pipelines.
SWARD_API sward_canvas *sward_canvas_create_vulkan(sward_renderer *renderer,
                                                   const sward_vulkan_target *target,
                                                   sward_error *error);

// The set that your own shaders read in the canvas's later draws. It has no dynamic offsets.
SWARD_API void sward_canvas_set_descriptors_vulkan(sward_canvas *canvas, VkDescriptorSet set);

// Lends the canvas an image until you give another, or VK_NULL_HANDLE. The view is 2D, and of one
// aspect. From each prepare until its draw has run, it must be in `layout` and be ready for compute
// and vertex shaders to sample; occluders only during the prepare.
SWARD_API bool sward_canvas_lend_vulkan(sward_canvas *canvas, sward_loan loan, VkImageView image,
                                        VkImageLayout layout, sward_error *error);

// The buffer must be recording, for a queue with graphics and compute.
static inline sward_commands *sward_vulkan_commands(VkCommandBuffer buffer)
{
    return (sward_commands *)buffer;
}

#endif
