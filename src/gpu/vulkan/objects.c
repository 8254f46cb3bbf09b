// Buffers and images, and the life of every object.
#include "gpu/vulkan/device.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

sward_gpu_object *sward_vk_new_object(sward_vk *vk)
{
    if (sward_gpu_failed(&vk->base)) {
        return NULL;
    }
    return sward_allocate(&vk->base.allocator, sizeof(sward_gpu_object), &vk->base.failure);
}

sward_gpu_object *sward_vk_keep_if_whole(sward_vk *vk, sward_gpu_object *object)
{
    if (sward_gpu_failed(&vk->base)) {
        sward_vk_destroy_chain(vk, object);
        return NULL;
    }
    return object;
}

void sward_vk_destroy_chain(sward_vk *vk, sward_gpu_object *first)
{
    while (first) {
        sward_gpu_object *next = first->next;
        vk->DestroyPipeline(vk->device, first->pipeline, NULL);
        vk->DestroyDescriptorPool(vk->device, first->pool, NULL);
        vk->DestroySampler(vk->device, first->sampler, NULL);
        vk->DestroyImageView(vk->device, first->view, NULL);
        vk->DestroyImage(vk->device, first->image, NULL);
        vk->DestroyBuffer(vk->device, first->buffer, NULL);
        vk->FreeMemory(vk->device, first->memory, NULL);
        sward_release(&vk->base.allocator, first);
        first = next;
    }
}

void sward_vk_release(sward_gpu *gpu, sward_gpu_object *object)
{
    sward_vk_frame *frame = sward_vk_of(gpu)->frame;
    if (object) {
        object->next = frame->released;
        frame->released = object;
    }
}

// Vulkan promises a type of either kind for every buffer, and lists the plainest first.
static bool allocate_memory(sward_vk *vk, const VkMemoryRequirements *needs, sward_gpu_memory kind,
                            sward_gpu_object *object)
{
    VkMemoryPropertyFlags wanted =
        kind == SWARD_GPU_MEMORY_SHARED
            ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
            : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs->size,
    };
    for (; info.memoryTypeIndex < vk->memory.memoryTypeCount; ++info.memoryTypeIndex) {
        if ((needs->memoryTypeBits >> info.memoryTypeIndex & 1) &&
            (vk->memory.memoryTypes[info.memoryTypeIndex].propertyFlags & wanted) == wanted) {
            return SWARD_VK_TRY(vk, AllocateMemory, &info, NULL, &object->memory);
        }
    }
    return SWARD_FAIL(&vk->base.failure, SWARD_ERROR_UNSUPPORTED,
                      "the device has no memory type with flags 0x%x", wanted);
}

sward_gpu_object *sward_vk_create_buffer(sward_gpu *gpu, size_t size, sward_gpu_memory memory)
{
    sward_vk *vk = sward_vk_of(gpu);
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
    };
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (object && SWARD_VK_TRY(vk, CreateBuffer, &info, NULL, &object->buffer)) {
        object->size = size;
        VkMemoryRequirements needs;
        vk->GetBufferMemoryRequirements(vk->device, object->buffer, &needs);
        if (allocate_memory(vk, &needs, memory, object) &&
            SWARD_VK_TRY(vk, BindBufferMemory, object->buffer, object->memory, 0) &&
            memory == SWARD_GPU_MEMORY_SHARED) {
            (void)SWARD_VK_TRY(vk, MapMemory, object->memory, 0, VK_WHOLE_SIZE, 0, &object->bytes);
        }
    }
    return sward_vk_keep_if_whole(vk, object);
}

void *sward_vk_shared_bytes(const sward_gpu_object *buffer)
{
    return buffer->bytes;
}

static const VkImageSubresourceRange whole_image = {
    .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};

// Vulkan does not promise that 32-bit floats can be filtered.
static const struct {
    VkFormat format;
    VkFilter filter;
} texel_formats[] = {
    [SWARD_TEXEL_R8_UNORM] = {VK_FORMAT_R8_UNORM, VK_FILTER_LINEAR},
    [SWARD_TEXEL_RGBA8_UNORM] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FILTER_LINEAR},
    [SWARD_TEXEL_R32_FLOAT] = {VK_FORMAT_R32_SFLOAT, VK_FILTER_NEAREST},
    [SWARD_TEXEL_RG32_FLOAT] = {VK_FORMAT_R32G32_SFLOAT, VK_FILTER_NEAREST},
};

static bool create_image(sward_vk *vk, const sward_texture *texture, sward_gpu_object *object)
{
    uint32_t limit = vk->limits.maxImageDimension2D;
    if (texture->width > limit || texture->height > limit) {
        return SWARD_FAIL(&vk->base.failure, SWARD_ERROR_UNSUPPORTED,
                          "a map of %u by %u is past the device's limit of %u a side",
                          texture->width, texture->height, limit);
    }
    const VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = texel_formats[texture->format].format,
        .extent = {texture->width, texture->height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (!SWARD_VK_TRY(vk, CreateImage, &image, NULL, &object->image)) {
        return false;
    }
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(vk->device, object->image, &needs);
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = object->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = image.format,
        .subresourceRange = whole_image,
    };
    VkSamplerAddressMode address =
        texture->repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo sampler = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = texel_formats[texture->format].filter,
        .minFilter = texel_formats[texture->format].filter,
        .addressModeU = address,
        .addressModeV = address,
    };
    return allocate_memory(vk, &needs, SWARD_GPU_MEMORY_DEVICE, object) &&
           SWARD_VK_TRY(vk, BindImageMemory, object->image, object->memory, 0) &&
           SWARD_VK_TRY(vk, CreateImageView, &view, NULL, &object->view) &&
           SWARD_VK_TRY(vk, CreateSampler, &sampler, NULL, &object->sampler);
}

static void record_upload(sward_vk *vk, const sward_texture *texture, VkBuffer staging,
                          VkImage image)
{
    VkCommandBuffer commands = sward_vk_commands(vk);
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image,
    };
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                           VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);

    const VkBufferImageCopy region = {
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {texture->width, texture->height, 1},
    };
    vk->CmdCopyBufferToImage(commands, staging, image, barrier.newLayout, 1, &region);

    barrier.srcAccessMask = barrier.dstAccessMask;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

sward_gpu_object *sward_vk_upload_texture(sward_gpu *gpu, const sward_texture *texture)
{
    sward_vk *vk = sward_vk_of(gpu);
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (object && create_image(vk, texture, object)) {
        sward_gpu_object *staging =
            sward_vk_create_buffer(gpu, texture->size, SWARD_GPU_MEMORY_SHARED);
        if (staging) {
            memcpy(staging->bytes, texture->texels, texture->size);
            record_upload(vk, texture, staging->buffer, object->image);
            sward_vk_release(gpu, staging);
        }
    }
    return sward_vk_keep_if_whole(vk, object);
}
