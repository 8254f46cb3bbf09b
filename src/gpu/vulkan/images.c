// Textures, and copying texels into them.
#include "gpu/vulkan/device.h"

#include "base/error.h"

#include <string.h>

static const VkImageSubresourceRange whole_image = {
    VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};

// Vulkan does not promise that 32-bit floats can be filtered.
static const struct {
    VkFormat format;
    VkFilter filter;
} texel_formats[] = {
    [SWARD_TEXEL_R8_UNORM] = {VK_FORMAT_R8_UNORM, VK_FILTER_LINEAR},
    [SWARD_TEXEL_RGBA8_UNORM] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FILTER_LINEAR},
    [SWARD_TEXEL_RGBA8_SRGB] = {VK_FORMAT_R8G8B8A8_SRGB, VK_FILTER_LINEAR},
    [SWARD_TEXEL_R32_FLOAT] = {VK_FORMAT_R32_SFLOAT, VK_FILTER_NEAREST},
    [SWARD_TEXEL_RGBA32_FLOAT] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FILTER_NEAREST},
    [SWARD_TEXEL_R32_UINT] = {VK_FORMAT_R32_UINT, VK_FILTER_NEAREST},
    [SWARD_TEXEL_RG32_UINT] = {VK_FORMAT_R32G32_UINT, VK_FILTER_NEAREST},
    [SWARD_TEXEL_RGBA32_UINT] = {VK_FORMAT_R32G32B32A32_UINT, VK_FILTER_NEAREST},
};

static bool create_image(sward_vk *vk, const sward_texture *texture, sward_gpu_object *object)
{
    if (!sward_gpu_check_side(&vk->base, texture)) {
        return false;
    }
    const VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = texel_formats[texture->format].format,
        .extent = {texture->width, texture->height, 1},
        .mipLevels = texture->levels,
        .arrayLayers = texture->layers ? texture->layers : 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (!SWARD_VK_MAKE(vk, &object->image, CreateImage, &image)) {
        return false;
    }
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(vk->device, object->image, &needs);
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = object->image,
        .viewType = texture->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = image.format,
        .subresourceRange = whole_image,
    };
    VkSamplerAddressMode address =
        texture->repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo sampler = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = texel_formats[texture->format].filter,
        .minFilter = texel_formats[texture->format].filter,
        .mipmapMode =
            texture->levels > 1 ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = address,
        .addressModeV = address,
        .maxLod = (float)(texture->levels - 1),
    };
    return sward_vk_allocate_memory(vk, &needs, SWARD_GPU_MEMORY_DEVICE, object) &&
           SWARD_VK_TRY(vk, BindImageMemory, object->image, object->allocation.memory,
                        object->allocation.offset) &&
           SWARD_VK_MAKE(vk, &object->view, CreateImageView, &view) &&
           SWARD_VK_MAKE(vk, &object->sampler, CreateSampler, &sampler);
}

static const VkImageLayout readable = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
static const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

static void change_layout(sward_vk *vk, VkImage image, VkImageLayout from, VkImageLayout to)
{
    const VkPipelineStageFlags shaders = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                         VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                         VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    bool to_write = to == writable;
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = to_write ? 0 : VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = to_write ? VK_ACCESS_TRANSFER_WRITE_BIT : VK_ACCESS_SHADER_READ_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image,
    };
    vk->CmdPipelineBarrier(vk->commands, to_write ? shaders : VK_PIPELINE_STAGE_TRANSFER_BIT,
                           to_write ? VK_PIPELINE_STAGE_TRANSFER_BIT : shaders, 0, 0, NULL, 0, NULL,
                           1, &barrier);
}

// Small ones go through the frame's own memory, which saves an allocation.
static sward_gpu_range stage(sward_gpu *gpu, const sward_texture *texture)
{
    if (texture->size <= SWARD_GPU_UPLOAD_BYTES / 2) {
        return sward_vk_upload_for_frame(gpu, texture->texels, texture->size);
    }
    sward_gpu_object *buffer = sward_vk_create_buffer(gpu, texture->size, SWARD_GPU_MEMORY_SHARED);
    if (buffer) {
        memcpy(buffer->allocation.bytes, texture->texels, texture->size);
    }
    sward_vk_release(gpu, buffer); // It lasts until the frame has ended.
    return (sward_gpu_range){buffer, 0, texture->size};
}

static void record_levels(sward_vk *vk, const sward_texture *texture, VkImage image,
                          VkImageLayout layout, uint32_t row, uint32_t layer)
{
    const sward_gpu_range staging =
        texture->texels ? stage(&vk->base, texture) : (sward_gpu_range){0};
    if (sward_gpu_failed(&vk->base)) {
        return;
    }
    VkBufferImageCopy region = {.bufferOffset = staging.offset,
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, layer,
                                                     texture->layers ? texture->layers : 1}};
    change_layout(vk, image, layout, writable);
    for (uint32_t level = 0; staging.buffer && level < texture->levels; ++level) {
        region.imageSubresource.mipLevel = level;
        region.imageOffset.y = (int32_t)(row >> level);
        region.imageExtent = (VkExtent3D){texture->width >> level, texture->height >> level, 1};
        vk->CmdCopyBufferToImage(vk->commands, staging.buffer->buffer, image, writable, 1, &region);
        region.bufferOffset += sward_texture_level_size(texture, level);
    }
    change_layout(vk, image, writable, readable);
}

sward_gpu_object *sward_vk_upload_texture(sward_gpu *gpu, const sward_texture *texture)
{
    sward_vk *vk = sward_vk_of(gpu);
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (object && create_image(vk, texture, object)) {
        object->layout = readable;
        record_levels(vk, texture, object->image, VK_IMAGE_LAYOUT_UNDEFINED, 0, 0);
    }
    return sward_vk_keep_if_whole(vk, object);
}

void sward_vk_write_texture(sward_gpu *gpu, const sward_gpu_object *image,
                            const sward_texture *part, uint32_t row, uint32_t layer)
{
    record_levels(sward_vk_of(gpu), part, image->image, readable, row, layer);
}

sward_gpu_object *sward_vk_borrow_image(sward_gpu *gpu, VkImageView view, VkImageLayout layout)
{
    sward_vk *vk = sward_vk_of(gpu);
    const VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (object && SWARD_VK_MAKE(vk, &object->sampler, CreateSampler, &sampler)) {
        object->view = view;
        object->layout = layout;
    }
    return sward_vk_keep_if_whole(vk, object);
}

static void record_part(sward_vk *vk, const sward_texture *texture, sward_texel_rect part,
                        VkImage image)
{
    size_t texel_size = sward_texel_size(texture->format);
    size_t row_size = part.width * texel_size;
    sward_gpu_range staging = sward_vk_take_upload(vk, row_size * part.height);
    if (!staging.buffer) {
        return;
    }
    for (size_t row = 0; row < part.height; ++row) {
        memcpy((char *)staging.buffer->allocation.bytes + staging.offset + row * row_size,
               (const char *)texture->texels +
                   ((part.y + row) * texture->width + part.x) * texel_size,
               row_size);
    }
    const VkBufferImageCopy region = {
        .bufferOffset = staging.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageOffset = {(int32_t)part.x, (int32_t)part.y, 0},
        .imageExtent = {part.width, part.height, 1},
    };
    vk->CmdCopyBufferToImage(vk->commands, staging.buffer->buffer, image, writable, 1, &region);
}

void sward_vk_update_texture(sward_gpu *gpu, const sward_gpu_object *image,
                             const sward_texture *texture, uint64_t since)
{
    sward_vk *vk = sward_vk_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    change_layout(vk, image->image, readable, writable);
    for (sward_texel_rect change = {0}; sward_texture_next_change(texture, since, &change);) {
        const uint32_t most_rows =
            SWARD_GPU_UPLOAD_BYTES / ((uint32_t)sward_texel_size(texture->format) * change.width);
        for (uint32_t done = 0; done < change.height; done += most_rows) {
            const uint32_t rows =
                change.height - done < most_rows ? change.height - done : most_rows;
            record_part(vk, texture,
                        (sward_texel_rect){change.x, change.y + done, change.width, rows},
                        image->image);
        }
    }
    change_layout(vk, image->image, writable, readable);
}
