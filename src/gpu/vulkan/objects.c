// Buffers, memory, and the life of every object.
#include "gpu/vulkan/device.h"

#include "base/error.h"
#include "base/memory.h"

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
        vk->DestroyPipelineLayout(vk->device, first->pipeline_layout, NULL);
        vk->DestroyDescriptorPool(vk->device, first->pool, NULL);
        vk->DestroySampler(vk->device, first->sampler, NULL);
        vk->DestroyImageView(vk->device, first->image ? first->view : VK_NULL_HANDLE, NULL);
        vk->DestroyImage(vk->device, first->image, NULL);
        vk->DestroyBuffer(vk->device, first->buffer, NULL);
        if (first->allocation.memory && vk->host_memory.release) {
            vk->host_memory.release(&first->allocation, vk->host_memory.user);
        } else {
            vk->FreeMemory(vk->device, first->allocation.memory, NULL);
        }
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
bool sward_vk_allocate_memory(sward_vk *vk, const VkMemoryRequirements *needs,
                              sward_gpu_memory kind, sward_gpu_object *object)
{
    VkMemoryPropertyFlags wanted =
        kind == SWARD_GPU_MEMORY_SHARED
            ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
            : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    sward_vulkan_allocation *allocation = &object->allocation;
    if (vk->host_memory.allocate) {
        sward_vulkan_allocation given = {0};
        const VkResult result = vk->host_memory.allocate(
            needs, wanted, object->image != VK_NULL_HANDLE, &given, vk->host_memory.user);
        *allocation = result == VK_SUCCESS ? given : *allocation;
        return sward_vk_succeeded(vk, result, "the host's allocate");
    }
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs->size,
    };
    for (; info.memoryTypeIndex < vk->memory.memoryTypeCount; ++info.memoryTypeIndex) {
        if ((needs->memoryTypeBits >> info.memoryTypeIndex & 1) &&
            (vk->memory.memoryTypes[info.memoryTypeIndex].propertyFlags & wanted) == wanted) {
            return SWARD_VK_MAKE(vk, &allocation->memory, AllocateMemory, &info) &&
                   (kind != SWARD_GPU_MEMORY_SHARED ||
                    SWARD_VK_TRY(vk, MapMemory, allocation->memory, 0, VK_WHOLE_SIZE, 0,
                                 &allocation->bytes));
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
    if (object && SWARD_VK_MAKE(vk, &object->buffer, CreateBuffer, &info)) {
        object->size = size;
        VkMemoryRequirements needs;
        vk->GetBufferMemoryRequirements(vk->device, object->buffer, &needs);
        if (sward_vk_allocate_memory(vk, &needs, memory, object)) {
            (void)SWARD_VK_TRY(vk, BindBufferMemory, object->buffer, object->allocation.memory,
                               object->allocation.offset);
        }
    }
    return sward_vk_keep_if_whole(vk, object);
}

void *sward_vk_shared_bytes(const sward_gpu_object *buffer)
{
    return buffer->allocation.bytes;
}
