// Showing pictures in a window through Vulkan.
#ifndef VIEWER_SWAPCHAIN_H
#define VIEWER_SWAPCHAIN_H

#include "host/target.h"

// It starts all 0.
typedef struct viewer_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D size;
    VkExtent2D wanted; // The size that it was made for; 0 when it must be made again.
    VkImage *images;
    VkFence acquired;
} viewer_swapchain;

// Follows the picture's size. While the window is changing, it may drop the picture.
void swapchain_show(host_device *host, viewer_swapchain *swapchain, const host_target *picture);
void swapchain_destroy(const host_device *host, const viewer_swapchain *swapchain);

#endif
