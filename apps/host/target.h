// Off-screen attachments with depth, and sheets: targets of one colour alone, which shaders fill
// pixel by pixel and read with no more ado.
#ifndef HOST_TARGET_H
#define HOST_TARGET_H

#include "host/resources.h"

enum {
    HOST_COLORS = 3
};

typedef struct host_target {
    sward_vulkan_target formats;
    VkExtent2D size;
    host_image colors[HOST_COLORS];
    host_image depth;
    host_image resolved;      // The first colour, with MSAA.
    uint32_t framebuffers[2]; // In OpenGL. The second holds what is resolved.
} host_target;

static inline uint32_t host_color_count(const sward_vulkan_target *formats)
{
    uint32_t count = 0;
    while (count < HOST_COLORS && formats->color_formats[count]) {
        ++count;
    }
    return count;
}

// A colour that is read back is 8-bit sRGB, or has four floats or four unsigned words.
static inline size_t host_pixel_size(VkFormat format)
{
    return format == VK_FORMAT_R8G8B8A8_SRGB ? 4 : 16;
}

static inline sward_vulkan_target host_sheet_formats(VkFormat format)
{
    return (sward_vulkan_target){.color_formats = {format}, .samples = VK_SAMPLE_COUNT_1_BIT};
}

// Of a target with one colour, for a pass that leaves that alone.
static inline sward_vulkan_target host_without_color(sward_vulkan_target formats)
{
    formats.color_formats[0] = VK_FORMAT_UNDEFINED;
    return formats;
}

// Of a picture.
sward_vulkan_target host_target_formats(VkSampleCountFlagBits samples, bool reversed_depth);

host_target host_target_create(host_device *host, sward_vulkan_target formats, VkExtent2D size);
host_target host_sheet_create(host_device *host, VkFormat format, VkExtent2D size);
void host_target_destroy(const host_device *host, const host_target *target);

// Begins rendering over the whole target. End with vkCmdEndRendering.
void host_target_begin(const host_device *host, const host_target *target, VkAttachmentLoadOp load);

void host_set_viewport(const host_device *host, VkRect2D part);

// Records a copy of the first colour, which has one sample, over the whole of an image of that
// size. It leaves the image in `layout`.
void host_target_stretch(const host_device *host, const host_target *from, const host_image *to,
                         VkExtent2D size, VkImageLayout layout);
void *host_target_read_texels(host_device *host, const host_target *target, size_t attachment);

// Between the picture's values, 0..255, and linear light, 0..1.
double host_linear_from_srgb(double value);
double host_srgb_from_linear(double value);

#endif
