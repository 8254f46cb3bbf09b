#include "viewer/swapchain.h"

#include "host/fail.h"

#include <stdlib.h>

static VkSurfaceFormatKHR choose_format(const host_device *host)
{
    VkSurfaceFormatKHR formats[256];
    uint32_t count = COUNT_OF(formats);
    HOST_VK(vkGetPhysicalDeviceSurfaceFormatsKHR, host->shared.physical_device, host->surface,
            &count, formats);
    for (uint32_t i = 0; i < count; ++i) {
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[i].format == VK_FORMAT_B8G8R8A8_SRGB ||
             formats[i].format == VK_FORMAT_R8G8B8A8_SRGB)) {
            return formats[i];
        }
    }
    host_fail("this window has no 8-bit sRGB format in Vulkan: try --backend opengl");
}

// Returns false if the window has no area.
static bool rebuild(const host_device *host, viewer_swapchain *swapchain, VkExtent2D wanted)
{
    const VkSurfaceFormatKHR format = choose_format(host);
    VkSurfaceCapabilitiesKHR offered;
    HOST_VK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, host->shared.physical_device, host->surface,
            &offered);
    const VkExtent2D size =
        offered.currentExtent.width == UINT32_MAX ? wanted : offered.currentExtent;
    if (size.width == 0 || size.height == 0) {
        return false;
    }
    const VkFlags alphas = offered.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = host->surface,
        .minImageCount = offered.minImageCount,
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offered.currentTransform,
        .compositeAlpha = alphas & (~alphas + 1), // The lowest bit, which is opaque if any is.
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain->handle,
    };
    viewer_swapchain fresh = {.size = size, .wanted = wanted};
    HOST_VK(vkCreateSwapchainKHR, host->device, &info, NULL, &fresh.handle);
    uint32_t count;
    HOST_VK(vkGetSwapchainImagesKHR, host->device, fresh.handle, &count, NULL);
    fresh.images = host_allocate(count, sizeof(VkImage));
    HOST_VK(vkGetSwapchainImagesKHR, host->device, fresh.handle, &count, fresh.images);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    HOST_VK(vkCreateFence, host->device, &fence, NULL, &fresh.acquired);
    swapchain_destroy(host, swapchain);
    *swapchain = fresh;
    return true;
}

// Returns whether the call did its work.
static bool note_result(viewer_swapchain *swapchain, VkResult result, const char *call)
{
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        swapchain->wanted = (VkExtent2D){0};
    } else {
        host_check_vulkan(result, call);
    }
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

// The host waits for each submit, so there is nothing for a semaphore to order.
void swapchain_show(host_device *host, viewer_swapchain *swapchain, const host_target *picture)
{
    const uint64_t patience = 1000000000; // ns. A hidden window may never give an image back.
    const bool fits = swapchain->wanted.width == picture->size.width &&
                      swapchain->wanted.height == picture->size.height;
    uint32_t index;
    if ((!fits && !rebuild(host, swapchain, picture->size)) ||
        !note_result(swapchain,
                     vkAcquireNextImageKHR(host->device, swapchain->handle, patience,
                                           VK_NULL_HANDLE, swapchain->acquired, &index),
                     "vkAcquireNextImageKHR")) {
        return;
    }
    HOST_VK(vkWaitForFences, host->device, 1, &swapchain->acquired, VK_TRUE, UINT64_MAX);
    HOST_VK(vkResetFences, host->device, 1, &swapchain->acquired);

    const host_image image = {swapchain->images[index], .aspect = VK_IMAGE_ASPECT_COLOR_BIT};
    host_begin(host);
    host_target_stretch(host, picture, &image, swapchain->size, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    host_submit(host);
    const VkPresentInfoKHR present = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                      .swapchainCount = 1,
                                      .pSwapchains = &swapchain->handle,
                                      .pImageIndices = &index};
    note_result(swapchain, vkQueuePresentKHR(host->queue, &present), "vkQueuePresentKHR");
}

void swapchain_destroy(const host_device *host, const viewer_swapchain *swapchain)
{
    HOST_VK(vkQueueWaitIdle, host->queue);
    vkDestroySwapchainKHR(host->device, swapchain->handle, NULL);
    vkDestroyFence(host->device, swapchain->acquired, NULL);
    free((void *)swapchain->images);
}
