// What lives for one frame: small uploads and descriptor sets. A steady frame allocates nothing.
#include "gpu/vulkan/device.h"

#include "base/error.h"

#include <string.h>

enum {
    SETS_PER_POOL = 64,
    LARGEST_TEXEL = 16, // bytes; a copy to an image starts on a whole one
};

void sward_vk_begin_frame(sward_gpu *gpu, uint64_t number, uint32_t slot)
{
    (void)number;
    sward_vk *vk = sward_vk_of(gpu);
    sward_vk_frame *frame = &vk->frames[slot];
    vk->frame = frame;

    sward_vk_destroy_chain(vk, frame->released);
    frame->released = NULL;
    frame->uploads.current = NULL;
    frame->descriptors.current = NULL;
    for (sward_gpu_object *block = frame->descriptors.first; block; block = block->next) {
        vk->ResetDescriptorPool(vk->device, block->pool, 0);
    }
}

static sward_gpu_object *create_upload_block(sward_vk *vk)
{
    return sward_vk_create_buffer(&vk->base, SWARD_GPU_UPLOAD_BYTES, SWARD_GPU_MEMORY_SHARED);
}

static sward_gpu_object *create_descriptor_pool(sward_vk *vk)
{
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SETS_PER_POOL * SWARD_GPU_UNIFORM_SLOTS},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_PER_POOL * SWARD_GPU_STORAGE_SLOTS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_PER_POOL * SWARD_GPU_TEXTURE_SLOTS},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_PER_POOL,
        .poolSizeCount = SWARD_COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (object && SWARD_VK_MAKE(vk, &object->pool, CreateDescriptorPool, &info)) {
        object->size = SETS_PER_POOL;
    }
    return sward_vk_keep_if_whole(vk, object);
}

// Takes `amount`, which must fit in a block. The range has no buffer after a failure.
static sward_gpu_range take(sward_vk *vk, sward_vk_arena *arena, size_t amount,
                            sward_gpu_object *(*create_block)(sward_vk *))
{
    if (!arena->current || arena->used + amount > arena->current->size) {
        sward_gpu_object **next = arena->current ? &arena->current->next : &arena->first;
        if (!*next) {
            *next = create_block(vk);
        }
        if (!*next) {
            return (sward_gpu_range){0};
        }
        arena->current = *next;
        arena->used = 0;
    }
    arena->used += amount;
    return (sward_gpu_range){arena->current, arena->used - amount, amount};
}

sward_gpu_range sward_vk_take_upload(sward_vk *vk, size_t size)
{
    size_t alignment = (size_t)vk->limits.minUniformBufferOffsetAlignment;
    alignment = alignment > LARGEST_TEXEL ? alignment : LARGEST_TEXEL;
    return take(vk, &vk->frame->uploads, (size + alignment - 1) / alignment * alignment,
                create_upload_block);
}

sward_gpu_range sward_vk_upload_for_frame(sward_gpu *gpu, const void *bytes, size_t size)
{
    sward_gpu_range range = sward_vk_take_upload(sward_vk_of(gpu), size);
    if (range.buffer) {
        memcpy((char *)range.buffer->allocation.bytes + range.offset, bytes, size);
        range.size = size;
    }
    return range;
}

static void write_descriptors(sward_vk *vk, VkDescriptorSet set, const sward_gpu_bindings *bindings)
{
    VkDescriptorBufferInfo buffers[SWARD_VK_BINDINGS] = {0};
    VkDescriptorImageInfo images[SWARD_VK_BINDINGS] = {0};
    for (size_t i = 0; i < SWARD_GPU_UNIFORM_SLOTS; ++i) {
        sward_gpu_range range = bindings->uniforms[i];
        if (range.buffer) {
            buffers[i] = (VkDescriptorBufferInfo){range.buffer->buffer, range.offset, range.size};
        }
    }
    for (size_t i = 0; i < SWARD_GPU_STORAGE_SLOTS; ++i) {
        if (bindings->storage[i]) {
            buffers[SWARD_GPU_FIRST_STORAGE + i] =
                (VkDescriptorBufferInfo){bindings->storage[i]->buffer, 0, VK_WHOLE_SIZE};
        }
    }
    for (size_t i = 0; i < SWARD_GPU_TEXTURE_SLOTS; ++i) {
        const sward_gpu_object *texture = bindings->textures[i];
        if (texture) {
            images[SWARD_GPU_FIRST_TEXTURE + i] =
                (VkDescriptorImageInfo){texture->sampler, texture->view, texture->layout};
        }
    }

    // One write runs on into the next bindings, while they are of its type.
    VkWriteDescriptorSet writes[SWARD_VK_BINDINGS];
    uint32_t count = 0;
    for (uint32_t binding = 0; binding < SWARD_VK_BINDINGS; ++binding) {
        if (!buffers[binding].buffer && !images[binding].imageView) {
            continue;
        }
        VkWriteDescriptorSet *last = &writes[count - (count > 0)];
        if (count > 0 && last->dstBinding + last->descriptorCount == binding &&
            last->descriptorType == sward_vk_descriptor_type(binding)) {
            ++last->descriptorCount;
        } else {
            writes[count++] = (VkWriteDescriptorSet){
                .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                .dstSet = set,
                .dstBinding = binding,
                .descriptorCount = 1,
                .descriptorType = sward_vk_descriptor_type(binding),
                .pImageInfo = &images[binding],
                .pBufferInfo = &buffers[binding],
            };
        }
    }
    vk->UpdateDescriptorSets(vk->device, count, writes, 0, NULL);
}

void sward_vk_bind(sward_gpu *gpu, const sward_gpu_object *pipeline,
                   const sward_gpu_bindings *bindings)
{
    sward_vk *vk = sward_vk_of(gpu);
    const sward_gpu_object *block =
        take(vk, &vk->frame->descriptors, 1, create_descriptor_pool).buffer;
    if (!block) {
        return;
    }
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = block->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &vk->set_layout,
    };
    const sward_vk_target *target = pipeline->target;
    const VkPipelineBindPoint point =
        target ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    VkDescriptorSet sets[] = {VK_NULL_HANDLE, target ? target->set : VK_NULL_HANDLE};
    if (SWARD_VK_TRY(vk, AllocateDescriptorSets, &info, sets)) {
        write_descriptors(vk, sets[0], bindings);
        vk->CmdBindPipeline(vk->commands, point, pipeline->pipeline);
        vk->CmdBindDescriptorSets(vk->commands, point, pipeline->pipeline_layout, 0,
                                  sets[1] ? 2 : 1, sets, 0, NULL);
    }
}
