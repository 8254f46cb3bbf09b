// The state and functions that the Vulkan back end's files share.
#ifndef SWARD_GPU_VULKAN_DEVICE_H
#define SWARD_GPU_VULKAN_DEVICE_H

#include "gpu/vulkan/backend.h"

// All are in Vulkan 1.0, so none has a second name.
#define SWARD_VK_FUNCTIONS(X)                                                                      \
    X(AllocateDescriptorSets)                                                                      \
    X(AllocateMemory)                                                                              \
    X(BindBufferMemory)                                                                            \
    X(BindImageMemory)                                                                             \
    X(CmdBindDescriptorSets)                                                                       \
    X(CmdBindIndexBuffer)                                                                          \
    X(CmdBindPipeline)                                                                             \
    X(CmdCopyBuffer)                                                                               \
    X(CmdCopyBufferToImage)                                                                        \
    X(CmdDispatch)                                                                                 \
    X(CmdDispatchIndirect)                                                                         \
    X(CmdDraw)                                                                                     \
    X(CmdDrawIndexed)                                                                              \
    X(CmdDrawIndexedIndirect)                                                                      \
    X(CmdFillBuffer)                                                                               \
    X(CmdPipelineBarrier)                                                                          \
    X(CmdSetScissor)                                                                               \
    X(CmdSetViewport)                                                                              \
    X(CreateBuffer)                                                                                \
    X(CreateComputePipelines)                                                                      \
    X(CreateDescriptorPool)                                                                        \
    X(CreateDescriptorSetLayout)                                                                   \
    X(CreateGraphicsPipelines)                                                                     \
    X(CreateImage)                                                                                 \
    X(CreateImageView)                                                                             \
    X(CreatePipelineLayout)                                                                        \
    X(CreateSampler)                                                                               \
    X(CreateShaderModule)                                                                          \
    X(DestroyBuffer)                                                                               \
    X(DestroyDescriptorPool)                                                                       \
    X(DestroyDescriptorSetLayout)                                                                  \
    X(DestroyImage)                                                                                \
    X(DestroyImageView)                                                                            \
    X(DestroyPipeline)                                                                             \
    X(DestroyPipelineLayout)                                                                       \
    X(DestroySampler)                                                                              \
    X(DestroyShaderModule)                                                                         \
    X(FreeMemory)                                                                                  \
    X(GetBufferMemoryRequirements)                                                                 \
    X(GetImageMemoryRequirements)                                                                  \
    X(MapMemory)                                                                                   \
    X(ResetDescriptorPool)                                                                         \
    X(UpdateDescriptorSets)

// Any object sets only the handles that it has, so one function frees them all.
struct sward_gpu_object {
    sward_gpu_object *next;
    sward_vulkan_allocation allocation;
    VkBuffer buffer;
    size_t size;
    VkImage image;
    VkImageView view; // Borrowed if there is no image.
    VkImageLayout layout;
    VkSampler sampler;
    VkPipeline pipeline;
    VkPipelineLayout pipeline_layout;
    const sward_vk_target *target; // NULL for compute.
    VkDescriptorPool pool;
};

// A chain of equal blocks that is handed out from the start again in each frame.
typedef struct sward_vk_arena {
    sward_gpu_object *first;
    sward_gpu_object *current; // NULL before the frame's first use.
    size_t used;               // Of the current block.
} sward_vk_arena;

typedef struct sward_vk_frame {
    sward_vk_arena uploads;
    sward_vk_arena descriptors;
    sward_gpu_object *released;
} sward_vk_frame;

typedef struct sward_vk {
    sward_gpu base;
    VkDevice device;
    sward_vulkan_memory host_memory;
    VkPipelineCache cache;
    VkCommandBuffer commands;
#define SWARD_VK_DECLARE(name) PFN_vk##name name;
    SWARD_VK_FUNCTIONS(SWARD_VK_DECLARE)
#undef SWARD_VK_DECLARE
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkDescriptorSetLayout set_layout;
    sward_vk_frame frames[SWARD_MAX_FRAMES_IN_FLIGHT];
    sward_vk_frame *frame;
} sward_vk;

enum {
    SWARD_VK_BINDINGS = SWARD_GPU_FIRST_TEXTURE + SWARD_GPU_TEXTURE_SLOTS,
};

static inline sward_vk *sward_vk_of(sward_gpu *gpu)
{
    return (sward_vk *)gpu;
}

// Makes the call unless something has failed already, and yields whether all is still well.
#define SWARD_VK_TRY(vk, name, ...)                                                                \
    (!sward_gpu_failed(&(vk)->base) &&                                                             \
     sward_vk_succeeded(vk, (vk)->name((vk)->device, __VA_ARGS__), "vk" #name))

// The same for a call that makes a handle. Vulkan may leave anything in it on failure.
#define SWARD_VK_MAKE(vk, handle, name, ...)                                                       \
    (SWARD_VK_TRY(vk, name, __VA_ARGS__, NULL, handle) || (*(handle) = VK_NULL_HANDLE, false))

// device.c
bool sward_vk_succeeded(sward_vk *vk, VkResult result, const char *call);
VkDescriptorType sward_vk_descriptor_type(uint32_t binding);

// objects.c
sward_gpu_object *sward_vk_new_object(sward_vk *vk);
sward_gpu_object *sward_vk_keep_if_whole(sward_vk *vk, sward_gpu_object *object);
void sward_vk_destroy_chain(sward_vk *vk, sward_gpu_object *first);
void sward_vk_release(sward_gpu *gpu, sward_gpu_object *object);
sward_gpu_object *sward_vk_create_buffer(sward_gpu *gpu, size_t size, sward_gpu_memory memory);
void *sward_vk_shared_bytes(const sward_gpu_object *buffer);
bool sward_vk_allocate_memory(sward_vk *vk, const VkMemoryRequirements *needs,
                              sward_gpu_memory kind, sward_gpu_object *object);

// images.c
sward_gpu_object *sward_vk_upload_texture(sward_gpu *gpu, const sward_texture *texture);
void sward_vk_write_texture(sward_gpu *gpu, const sward_gpu_object *image,
                            const sward_texture *part, uint32_t row, uint32_t layer);
void sward_vk_update_texture(sward_gpu *gpu, const sward_gpu_object *image,
                             const sward_texture *texture, uint64_t since);

// frame.c
void sward_vk_begin_frame(sward_gpu *gpu, uint64_t number, uint32_t slot);
sward_gpu_range sward_vk_take_upload(sward_vk *vk, size_t size);
sward_gpu_range sward_vk_upload_for_frame(sward_gpu *gpu, const void *bytes, size_t size);
void sward_vk_bind(sward_gpu *gpu, const sward_gpu_object *pipeline,
                   const sward_gpu_bindings *bindings);

// pipeline.c
sward_gpu_object *sward_vk_create_pipeline(sward_gpu *gpu, const sward_gpu_pipeline_desc *desc);

// commands.c
void sward_vk_clear(sward_gpu *gpu, const sward_gpu_object *buffer);
void sward_vk_copy(sward_gpu *gpu, sward_gpu_range from, const sward_gpu_object *to, size_t offset);
void sward_vk_barrier(sward_gpu *gpu, unsigned stages_before, unsigned stages_after);
void sward_vk_switch_pipeline(sward_gpu *gpu, const sward_gpu_object *pipeline);
void sward_vk_dispatch(sward_gpu *gpu, uint32_t groups_x, uint32_t groups_y);
void sward_vk_dispatch_indirect(sward_gpu *gpu, const sward_gpu_object *buffer, size_t offset);
void sward_vk_set_viewport(sward_gpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
void sward_vk_draw(sward_gpu *gpu, uint32_t vertices);
void sward_vk_draw_indexed(sward_gpu *gpu, sward_gpu_indices indices, uint32_t first,
                           uint32_t count, uint32_t instances);
void sward_vk_draw_indexed_indirect(sward_gpu *gpu, sward_gpu_indices indices,
                                    const sward_gpu_object *buffer, size_t offset);

#endif
