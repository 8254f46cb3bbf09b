#include "host/target.h"

#include "host/api.h"
#include "host/fail.h"

#include <string.h>

static const VkImageLayout color_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
static const VkImageLayout depth_layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
static const VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

sward_vulkan_target host_target_formats(VkSampleCountFlagBits samples, bool reversed_depth)
{
    return (sward_vulkan_target){
        .color_formats = {VK_FORMAT_R8G8B8A8_SRGB},
        .depth_format = VK_FORMAT_D32_SFLOAT,
        .samples = samples,
        .reversed_depth = reversed_depth,
    };
}

host_target host_target_create(host_device *host, sward_vulkan_target formats, VkExtent2D size)
{
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    host_target target = {
        .formats = formats,
        .size = size,

        .depth = host_image_create(host, formats.depth_format, size, formats.samples,
                                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_SAMPLED_BIT),
    };
    host_begin(host);
    for (size_t i = 0; i < host_color_count(&formats); ++i) {
        target.colors[i] =
            host_image_create(host, formats.color_formats[i], size, formats.samples, usage);
        host_image_transition(host, &target.colors[i], VK_IMAGE_LAYOUT_UNDEFINED, color_layout);
    }
    host_image_transition(host, &target.depth, VK_IMAGE_LAYOUT_UNDEFINED, depth_layout);
    if (formats.samples > VK_SAMPLE_COUNT_1_BIT) {
        target.resolved =
            host_image_create(host, formats.color_formats[0], size, VK_SAMPLE_COUNT_1_BIT, usage);
    }
    host_submit(host);
    return target;
}

host_target host_sheet_create(host_device *host, VkFormat format, VkExtent2D size)
{
    const host_target sheet = {
        .formats = host_sheet_formats(format),
        .size = size,
        .colors = {host_image_create(host, format, size, VK_SAMPLE_COUNT_1_BIT,
                                     VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT)},
    };
    host_begin(host);
    host_image_transition(host, sheet.colors, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    host_submit(host);
    return sheet;
}

void host_target_destroy(const host_device *host, const host_target *target)
{
    for (size_t i = 0; i < HOST_COLORS; ++i) {
        host_image_destroy(host, &target->colors[i]);
    }
    host_image_destroy(host, &target->depth);
    host_image_destroy(host, &target->resolved);
}

static void begin_rendering(const host_device *host, const host_target *target,
                            VkAttachmentLoadOp load, VkImageView resolve_to)
{
    VkRenderingAttachmentInfo colors[HOST_COLORS];
    for (size_t i = 0; i < HOST_COLORS; ++i) {
        colors[i] = (VkRenderingAttachmentInfo){
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = target->colors[i].view,
            .imageLayout = color_layout,
            .resolveMode =
                resolve_to && i == 0 ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE,
            .resolveImageView = resolve_to,
            .resolveImageLayout = color_layout,
            .loadOp = load,
        };
    }
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = target->size,
        .layerCount = 1,
        .colorAttachmentCount = host_color_count(&target->formats),
        .pColorAttachments = colors,
        .pDepthAttachment =
            &(VkRenderingAttachmentInfo){
                .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = target->depth.view,
                .imageLayout = depth_layout,
                .loadOp = load,
                .clearValue.depthStencil.depth = target->formats.reversed_depth ? 0.0f : 1.0f,
            },
    };
    vkCmdBeginRendering(host->commands, &info);
}

void host_set_viewport(const host_device *host, VkRect2D part)
{
    const VkViewport viewport = {(float)part.offset.x, (float)part.offset.y,
                                 (float)part.extent.width, (float)part.extent.height,
                                 .maxDepth = 1.0f};
    vkCmdSetViewport(host->commands, 0, 1, &viewport);
    vkCmdSetScissor(host->commands, 0, 1, &part);
}

void host_target_begin(const host_device *host, const host_target *target, VkAttachmentLoadOp load)
{
    begin_rendering(host, target, load, VK_NULL_HANDLE);
    host_set_viewport(host, (VkRect2D){.extent = target->size});
}

static void resolve(const host_device *host, const host_target *target)
{
    host_image_transition(host, &target->resolved, VK_IMAGE_LAYOUT_UNDEFINED, color_layout);
    begin_rendering(host, target, VK_ATTACHMENT_LOAD_OP_LOAD, target->resolved.view);
    vkCmdEndRendering(host->commands);
}

static VkImageLayout layout_of(const host_image *color)
{
    return color->storage ? VK_IMAGE_LAYOUT_GENERAL : color_layout;
}

void host_target_stretch(const host_device *host, const host_target *from, const host_image *to,
                         VkExtent2D size, VkImageLayout layout)
{
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit whole = {
        .srcSubresource = color,
        .srcOffsets[1] = {(int32_t)from->size.width, (int32_t)from->size.height, 1},
        .dstSubresource = color,
        .dstOffsets[1] = {(int32_t)size.width, (int32_t)size.height, 1},
    };
    const bool same_size = size.width == from->size.width && size.height == from->size.height;
    host_image_transition(host, from->colors, layout_of(from->colors), readable);
    host_image_transition(host, to, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    vkCmdBlitImage(host->commands, from->colors->image, readable, to->image, writable, 1, &whole,
                   same_size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    host_image_transition(host, to, writable, layout);
    host_image_transition(host, from->colors, readable, layout_of(from->colors));
}

void *host_target_read_texels(host_device *host, const host_target *target, size_t attachment)
{
    size_t size = (size_t)target->size.width * target->size.height *
                  host_pixel_size(target->formats.color_formats[attachment]);
    host_buffer readback = host_buffer_create_mapped(host, size);
    const host_image *source =
        target->resolved.image ? &target->resolved : &target->colors[attachment];
    const VkBufferImageCopy copy = {.imageSubresource = {source->aspect, 0, 0, 1},
                                    .imageExtent = {target->size.width, target->size.height, 1}};

    host_begin(host);
    if (target->resolved.image) {
        resolve(host, target);
    }
    host_image_transition(host, source, layout_of(source), readable);
    vkCmdCopyImageToBuffer(host->commands, source->image, readable, readback.buffer, 1, &copy);
    host_image_transition(host, source, readable, layout_of(source));
    host_submit(host);

    // Mapped memory may be uncached, so it is read in one piece.
    void *texels = memcpy(host_allocate(size, 1), readback.bytes, size);
    host_buffer_destroy(host, &readback);
    return texels;
}

uint8_t *host_target_read(host_device *host, const host_target *target)
{
    uint8_t *rgb = host->api->read(host, target, 0);
    for (size_t i = 0; i < (size_t)target->size.width * target->size.height; ++i) {
        memmove(rgb + 3 * i, rgb + 4 * i, 3);
    }
    return rgb;
}

double host_linear_from_srgb(double value)
{
    value /= 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double host_srgb_from_linear(double value)
{
    return 255.0 * (value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1.0 / 2.4) - 0.055);
}
