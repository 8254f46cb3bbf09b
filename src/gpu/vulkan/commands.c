#include "gpu/vulkan/device.h"

#include "base/error.h"

#define RECORD(gpu, name, ...)                                                                     \
    do {                                                                                           \
        if (!sward_gpu_failed(gpu)) {                                                              \
            sward_vk_of(gpu)->name(sward_vk_of(gpu)->commands, __VA_ARGS__);                       \
        }                                                                                          \
    } while (0)

void sward_vk_clear(sward_gpu *gpu, const sward_gpu_object *buffer)
{
    RECORD(gpu, CmdFillBuffer, buffer->buffer, 0, VK_WHOLE_SIZE, 0);
}

void sward_vk_copy(sward_gpu *gpu, sward_gpu_range from, const sward_gpu_object *to, size_t offset)
{
    const VkBufferCopy region = {from.offset, offset, from.size};
    RECORD(gpu, CmdCopyBuffer, from.buffer->buffer, to->buffer, 1, &region);
}

void sward_vk_barrier(sward_gpu *gpu, unsigned stages_before, unsigned stages_after)
{
    static const struct {
        sward_gpu_stage stage;
        VkPipelineStageFlags stages;
        VkAccessFlags reads;
        VkAccessFlags writes;
    } meanings[] = {
        {SWARD_GPU_TRANSFER, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
         VK_ACCESS_TRANSFER_WRITE_BIT},
        {SWARD_GPU_COMPUTE,
         VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
         VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT,
         VK_ACCESS_SHADER_WRITE_BIT},
        {SWARD_GPU_DRAW,
         VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
             VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
         VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_SHADER_READ_BIT,
         0},
        {SWARD_GPU_CPU, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, 0},
    };
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER};
    VkPipelineStageFlags before = 0;
    VkPipelineStageFlags after = 0;
    for (size_t i = 0; i < SWARD_COUNT_OF(meanings); ++i) {
        if (stages_before & meanings[i].stage) {
            before |= meanings[i].stages;
            barrier.srcAccessMask |= meanings[i].writes;
        }
        if (stages_after & meanings[i].stage) {
            after |= meanings[i].stages;
            barrier.dstAccessMask |= meanings[i].reads | meanings[i].writes;
        }
    }
    RECORD(gpu, CmdPipelineBarrier, before, after, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void sward_vk_switch_pipeline(sward_gpu *gpu, const sward_gpu_object *pipeline)
{
    RECORD(gpu, CmdBindPipeline, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->pipeline);
}

void sward_vk_dispatch(sward_gpu *gpu, uint32_t groups_x, uint32_t groups_y)
{
    RECORD(gpu, CmdDispatch, groups_x, groups_y, 1);
}

void sward_vk_dispatch_indirect(sward_gpu *gpu, const sward_gpu_object *buffer, size_t offset)
{
    RECORD(gpu, CmdDispatchIndirect, buffer->buffer, offset);
}

void sward_vk_set_viewport(sward_gpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    const VkViewport viewport = {(float)x, (float)y, (float)width, (float)height, 0.0f, 1.0f};
    const VkRect2D scissor = {{(int32_t)x, (int32_t)y}, {width, height}};
    RECORD(gpu, CmdSetViewport, 0, 1, &viewport);
    RECORD(gpu, CmdSetScissor, 0, 1, &scissor);
}

void sward_vk_draw(sward_gpu *gpu, uint32_t vertices)
{
    RECORD(gpu, CmdDraw, vertices, 1, 0, 0);
}

static void bind_indices(sward_gpu *gpu, sward_gpu_indices indices)
{
    RECORD(gpu, CmdBindIndexBuffer, indices.buffer->buffer, 0,
           indices.size == sizeof(uint16_t) ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void sward_vk_draw_indexed(sward_gpu *gpu, sward_gpu_indices indices, uint32_t first,
                           uint32_t count, uint32_t instances)
{
    bind_indices(gpu, indices);
    RECORD(gpu, CmdDrawIndexed, count, instances, first, 0, 0);
}

void sward_vk_draw_indexed_indirect(sward_gpu *gpu, sward_gpu_indices indices,
                                    const sward_gpu_object *buffer, size_t offset)
{
    bind_indices(gpu, indices);
    RECORD(gpu, CmdDrawIndexedIndirect, buffer->buffer, offset, 1, 0);
}
