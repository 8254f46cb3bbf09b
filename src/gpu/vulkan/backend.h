// The Vulkan side of gpu.h, as the renderer sees it.
#ifndef SWARD_GPU_VULKAN_BACKEND_H
#define SWARD_GPU_VULKAN_BACKEND_H

#include "gpu/gpu.h"

#include <sward/vulkan.h>

typedef struct sward_vk_target {
    sward_gpu_target base;
    sward_vulkan_target host; // Its pointers and layouts hold only while pipelines are created.
    uint32_t color_count;
    VkDescriptorSet set;
} sward_vk_target;

sward_gpu *sward_vk_create(const sward_vulkan_device *host, const sward_allocator *allocator,
                           sward_error *error);

// The host keeps the view. Release the result as any other object.
sward_gpu_object *sward_vk_borrow_image(sward_gpu *gpu, VkImageView view, VkImageLayout layout);

#endif
