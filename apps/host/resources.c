#include "host/resources.h"

#include "host/fail.h"

#include <string.h>

enum {
    LARGEST_TEXEL = 16 // bytes
};

static const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
static const VkImageLayout readable = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

static VkDeviceMemory allocate(const host_device *host, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(host->shared.physical_device, &offered);
    for (uint32_t type = 0; type < offered.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1) &&
            (offered.memoryTypes[type].propertyFlags & flags) == flags) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL,
                                               needs.size, type};
            VkDeviceMemory memory;
            HOST_VK(vkAllocateMemory, host->device, &info, NULL, &memory);
            return memory;
        }
    }
    host_fail("the device has no suitable memory");
}

static host_buffer create_buffer(const host_device *host, size_t size, VkMemoryPropertyFlags flags)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    host_buffer buffer = {.size = size};
    VkMemoryRequirements needs;
    HOST_VK(vkCreateBuffer, host->device, &info, NULL, &buffer.buffer);
    vkGetBufferMemoryRequirements(host->device, buffer.buffer, &needs);
    buffer.memory = allocate(host, needs, flags);
    HOST_VK(vkBindBufferMemory, host->device, buffer.buffer, buffer.memory, 0);
    return buffer;
}

host_buffer host_buffer_create(const host_device *host, size_t size)
{
    return create_buffer(host, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

host_buffer host_buffer_create_mapped(const host_device *host, size_t size)
{
    host_buffer buffer = create_buffer(
        host, size, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    HOST_VK(vkMapMemory, host->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes);
    return buffer;
}

host_buffer host_buffer_upload(host_device *host, const void *bytes, size_t size)
{
    host_buffer buffer = host_buffer_create(host, size);
    host_buffer staging = host_buffer_create_mapped(host, size);
    memcpy(staging.bytes, bytes, size);
    vkCmdCopyBuffer(host_begin(host), staging.buffer, buffer.buffer, 1,
                    &(VkBufferCopy){.size = size});
    host_submit(host);
    host_buffer_destroy(host, &staging);
    return buffer;
}

void host_buffer_destroy(const host_device *host, const host_buffer *buffer)
{
    vkDestroyBuffer(host->device, buffer->buffer, NULL);
    vkFreeMemory(host->device, buffer->memory, NULL);
}

static VkImageSubresourceRange whole_image(const host_image *image)
{
    return (VkImageSubresourceRange){image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
}

static VkSampler create_sampler(const host_device *host, const sward_texture *texture)
{
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .maxLod = (float)(texture->levels - 1)};
    if (texture->format < SWARD_TEXEL_R32_FLOAT) {
        info.magFilter = info.minFilter = VK_FILTER_LINEAR;
    }
    if (texture->levels > 1) {
        info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    }
    if (!texture->repeats) {
        info.addressModeU = info.addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    }
    VkSampler sampler;
    HOST_VK(vkCreateSampler, host->device, &info, NULL, &sampler);
    return sampler;
}

static VkImageView create_view(const host_device *host, const host_image *image,
                               const sward_texture *shape, VkFormat format, VkImageUsageFlags usage)
{
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext = &(VkImageViewUsageCreateInfo){VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, NULL,
                                               usage},
        .image = image->image,
        .viewType = shape->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = whole_image(image),
    };
    VkImageView view;
    HOST_VK(vkCreateImageView, host->device, &info, NULL, &view);
    return view;
}

static host_image create_image(const host_device *host, VkFormat format, const sward_texture *shape,
                               VkSampleCountFlagBits samples, VkImageUsageFlags usage)
{
    const VkExtent2D size = {shape->width, shape->height};
    uint32_t limit = host->properties.limits.maxImageDimension2D;
    if (size.width > limit || size.height > limit) {
        host_fail("%u by %u pixels is past this device's limit of %u a side", size.width,
                  size.height, limit);
    }

    // Shaders cannot store to sRGB, so they see its plain bytes.
    const VkImageUsageFlags storage = usage & VK_IMAGE_USAGE_STORAGE_BIT;
    const bool is_recast = storage && format == VK_FORMAT_R8G8B8A8_SRGB;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags =
            is_recast ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size.width, size.height, 1},
        .mipLevels = shape->levels,
        .arrayLayers = shape->layers ? shape->layers : 1,
        .samples = samples,
        .usage = usage,
    };
    host_image image = {
        .aspect = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                      : VK_IMAGE_ASPECT_COLOR_BIT,
    };
    VkMemoryRequirements needs;
    HOST_VK(vkCreateImage, host->device, &info, NULL, &image.image);
    vkGetImageMemoryRequirements(host->device, image.image, &needs);
    image.memory = allocate(host, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    HOST_VK(vkBindImageMemory, host->device, image.image, image.memory, 0);

    image.view = create_view(host, &image, shape, format, usage & ~storage);
    if (storage) {
        image.storage = create_view(host, &image, shape,
                                    is_recast ? VK_FORMAT_R8G8B8A8_UNORM : format, storage);
    }
    if (usage & VK_IMAGE_USAGE_SAMPLED_BIT) {
        image.sampler = create_sampler(host, shape);
    }
    return image;
}

host_image host_image_create(const host_device *host, VkFormat format, VkExtent2D size,
                             VkSampleCountFlagBits samples, VkImageUsageFlags usage)
{
    // Attachments are read as floats are, with no filter.
    const sward_texture shape = {
        .width = size.width, .height = size.height, .levels = 1, .format = SWARD_TEXEL_R32_FLOAT};
    return create_image(host, format, &shape, samples, usage);
}

void host_image_destroy(const host_device *host, const host_image *image)
{
    vkDestroySampler(host->device, image->sampler, NULL);
    vkDestroyImageView(host->device, image->view, NULL);
    vkDestroyImageView(host->device, image->storage, NULL);
    vkDestroyImage(host->device, image->image, NULL);
    vkFreeMemory(host->device, image->memory, NULL);
}

void host_image_transition(const host_device *host, const host_image *image, VkImageLayout from,
                           VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image->image,
        .subresourceRange = whole_image(image),
    };
    vkCmdPipelineBarrier(host->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

host_image host_image_upload(host_device *host, const sward_texture *texture)
{
    static const VkFormat formats[] = {
        [SWARD_TEXEL_R8_UNORM] = VK_FORMAT_R8_UNORM,
        [SWARD_TEXEL_RGBA8_UNORM] = VK_FORMAT_R8G8B8A8_UNORM,
        [SWARD_TEXEL_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
        [SWARD_TEXEL_R32_FLOAT] = VK_FORMAT_R32_SFLOAT,
        [SWARD_TEXEL_RGBA32_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [SWARD_TEXEL_R32_UINT] = VK_FORMAT_R32_UINT,
        [SWARD_TEXEL_RG32_UINT] = VK_FORMAT_R32G32_UINT,
        [SWARD_TEXEL_RGBA32_UINT] = VK_FORMAT_R32G32B32A32_UINT,
    };
    host_image image = create_image(host, formats[texture->format], texture, VK_SAMPLE_COUNT_1_BIT,
                                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);

    host_buffer staging = host_buffer_create_mapped(host, texture->size);
    memcpy(staging.bytes, texture->texels, texture->size);
    VkBufferImageCopy copy = {
        .imageSubresource = {image.aspect, 0, 0, texture->layers ? texture->layers : 1}};
    host_begin(host);
    host_image_transition(host, &image, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    for (uint32_t level = 0; level < texture->levels; ++level) {
        copy.imageSubresource.mipLevel = level;
        copy.imageExtent = (VkExtent3D){texture->width >> level, texture->height >> level, 1};
        vkCmdCopyBufferToImage(host->commands, staging.buffer, image.image, writable, 1, &copy);
        copy.bufferOffset += sward_texture_level_size(texture, level);
    }
    host_image_transition(host, &image, writable, readable);
    host_submit(host);
    host_buffer_destroy(host, &staging);
    return image;
}

// Returns the offset past them. With no staging buffer it only counts.
static size_t copy_changes(const host_device *host, const host_image_change *change,
                           const host_buffer *staging, size_t offset)
{
    const sward_texture *texture = change->texture;
    const size_t texel = sward_texel_size(texture->format);
    for (sward_texel_rect rect = {0}; sward_texture_next_change(texture, change->since, &rect);) {
        const size_t row_size = rect.width * texel;
        for (size_t row = 0; staging && row < rect.height; ++row) {
            memcpy((char *)staging->bytes + offset + row * row_size,
                   (const char *)texture->texels +
                       ((rect.y + row) * texture->width + rect.x) * texel,
                   row_size);
        }
        const VkBufferImageCopy copy = {
            .bufferOffset = offset,
            .imageSubresource = {change->image->aspect, 0, 0, 1},
            .imageOffset = {(int32_t)rect.x, (int32_t)rect.y, 0},
            .imageExtent = {rect.width, rect.height, 1},
        };
        if (staging) {
            vkCmdCopyBufferToImage(host->commands, staging->buffer, change->image->image, writable,
                                   1, &copy);
        }
        offset += (rect.height * row_size + LARGEST_TEXEL - 1) / LARGEST_TEXEL * LARGEST_TEXEL;
    }
    return offset;
}

void host_images_update(host_device *host, const host_image_change *changes, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; ++i) {
        size = copy_changes(host, &changes[i], NULL, size);
    }
    if (!host->staging) {
        host->staging = host_allocate(1, sizeof *host->staging);
    }
    if (size > host->staging->size) {
        host_buffer_destroy(host, host->staging);
        *host->staging = host_buffer_create_mapped(host, size + size / 2);
    }
    host_begin(host);
    for (size_t i = 0, offset = 0; i < count; ++i) {
        host_image_transition(host, changes[i].image, readable, writable);
        offset = copy_changes(host, &changes[i], host->staging, offset);
        host_image_transition(host, changes[i].image, writable, readable);
    }
    host_submit(host);
}
