#include "host/pipeline.h"

#include "host/fail.h"
#include "host/target.h"

typedef struct stage_list {
    VkPipelineShaderStageCreateInfo stages[3];
    uint32_t count;
    VkSpecializationInfo constants;
} stage_list;

static void add_stage(const host_device *host, stage_list *list, VkShaderStageFlagBits stage,
                      host_shader shader)
{
    if (!shader.spirv) {
        return;
    }
    VkPipelineShaderStageCreateInfo *info = &list->stages[list->count++];
    *info = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main",
        .pSpecializationInfo = &list->constants,
    };
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                             shader.size, shader.spirv};
    HOST_VK(vkCreateShaderModule, host->device, &module, NULL, &info->module);
}

static VkPipeline create_draw(const host_device *host, const host_pipeline_desc *desc,
                              const stage_list *list)
{
    const VkPipelineRenderingCreateInfo attachments = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = host_color_count(&desc->target),
        .pColorAttachmentFormats = desc->target.color_formats,
        .depthAttachmentFormat = desc->target.depth_format,
    };
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = desc->geometry.spirv ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                         : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0f};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc->target.samples,
        .alphaToCoverageEnable = desc->alpha_to_coverage,
    };
    const VkCompareOp nearer =
        desc->target.reversed_depth ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS;
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = !desc->ignores_depth,
        .depthWriteEnable = !desc->ignores_depth,
        .depthCompareOp = desc->overlays ? VK_COMPARE_OP_EQUAL : nearer,
    };
    const VkPipelineColorBlendAttachmentState each = {
        .blendEnable = desc->overlays,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = 0xf,
    };
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = attachments.colorAttachmentCount,
        .pAttachments = (VkPipelineColorBlendAttachmentState[HOST_COLORS]){each, each, each},
    };
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &attachments,
        .stageCount = list->count,
        .pStages = list->stages,
        .pVertexInputState = desc->vertex_input ? desc->vertex_input : &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = host->pipeline_layout,
    };
    VkPipeline pipeline;
    HOST_VK(vkCreateGraphicsPipelines, host->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    return pipeline;
}

host_pipeline host_pipeline_create(const host_device *host, const host_pipeline_desc *desc)
{
    static const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}};
    stage_list list = {
        .constants = {COUNT_OF(entries), entries, sizeof desc->constants, desc->constants}};
    add_stage(host, &list, VK_SHADER_STAGE_COMPUTE_BIT, desc->compute);
    add_stage(host, &list, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex);
    add_stage(host, &list, VK_SHADER_STAGE_GEOMETRY_BIT, desc->geometry);
    add_stage(host, &list, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment);

    host_pipeline result = {.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE};
    if (desc->compute.spirv) {
        const VkComputePipelineCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = list.stages[0],
            .layout = host->pipeline_layout,
        };
        HOST_VK(vkCreateComputePipelines, host->device, VK_NULL_HANDLE, 1, &info, NULL,
                &result.pipeline);
    } else {
        result = (host_pipeline){create_draw(host, desc, &list),
                                 .bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS};
    }
    for (uint32_t i = 0; i < list.count; ++i) {
        vkDestroyShaderModule(host->device, list.stages[i].module, NULL);
    }
    return result;
}

void host_pipeline_destroy(const host_device *host, host_pipeline pipeline)
{
    vkDestroyPipeline(host->device, pipeline.pipeline, NULL);
}

static void write_descriptor(const host_device *host, VkDescriptorSet set, uint32_t binding,
                             const host_buffer *buffer, const host_image *image)
{
    if (!buffer && !image) {
        return;
    }
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = host_descriptor_type(binding),
        .pBufferInfo =
            buffer ? &(VkDescriptorBufferInfo){buffer->buffer, buffer->offset, buffer->size} : NULL,
        .pImageInfo = image ? &(VkDescriptorImageInfo){image->sampler, image->view,
                                                       VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}
                            : NULL,
    };
    vkUpdateDescriptorSets(host->device, 1, &write, 0, NULL);
}

void host_bind(const host_device *host, host_pipeline pipeline, const host_bindings *bindings)
{
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              host->descriptor_pool, 1, &host->set_layout};
    VkDescriptorSet set;
    HOST_VK(vkAllocateDescriptorSets, host->device, &info, &set);

    uint32_t binding = 0;
    write_descriptor(host, set, binding++, &bindings->field->uniforms, NULL);
    write_descriptor(host, set, binding++, bindings->uniforms, NULL);
    for (size_t i = 0; i < HOST_STORAGES; ++i) {
        write_descriptor(host, set, binding++, bindings->storage[i], NULL);
    }
    for (size_t i = 0; i < SWARD_TEXTURE_SLOT_COUNT; ++i) {
        write_descriptor(host, set, binding++, NULL, &bindings->field->textures[i]->image);
    }
    for (size_t i = 0; i < HOST_OWN_TEXTURES; ++i) {
        // Lavapipe 22.3 needs every texture written.
        const host_image *own = bindings->textures[i];
        write_descriptor(host, set, binding++, NULL,
                         own ? own : &bindings->field->textures[0]->image);
    }
    vkCmdBindPipeline(host->commands, pipeline.bind_point, pipeline.pipeline);
    vkCmdBindDescriptorSets(host->commands, pipeline.bind_point, host->pipeline_layout, 0, 1, &set,
                            0, NULL);
}
