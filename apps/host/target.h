// An off-screen sRGB picture with depth.
#ifndef HOST_TARGET_H
#define HOST_TARGET_H

#include "host/resources.h"

typedef struct host_target {
    sward_vulkan_target formats;
    VkExtent2D size;
    host_image color;
    host_image depth;
    host_image resolved; // Only with MSAA.
} host_target;

sward_vulkan_target host_target_formats(VkSampleCountFlagBits samples, bool reversed_depth);

host_target host_target_create(host_device *host, sward_vulkan_target formats, VkExtent2D size);
void host_target_destroy(const host_device *host, const host_target *target);

// Begins rendering over the whole target. End with vkCmdEndRendering.
void host_target_begin(const host_device *host, const host_target *target, VkAttachmentLoadOp load);

// Resolves the picture and returns three bytes a pixel, to be freed.
uint8_t *host_target_read(host_device *host, const host_target *target);

// Between the picture's values, 0..255, and linear light, 0..1.
double host_linear_from_srgb(double value);
double host_srgb_from_linear(double value);

#endif
