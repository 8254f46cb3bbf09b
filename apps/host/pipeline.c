#include "host/pipeline.h"

#include "host/fail.h"
#include "host/ring.h"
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
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = desc->culls,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1.0f};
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
    host_pipeline result = {.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE};
    if (desc->compute.spirv) {
        add_stage(host, &list, VK_SHADER_STAGE_COMPUTE_BIT, desc->compute);
        const VkComputePipelineCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = list.stages[0],
            .layout = host->pipeline_layout,
        };
        HOST_VK(vkCreateComputePipelines, host->device, VK_NULL_HANDLE, 1, &info, NULL,
                &result.pipeline);
    } else {
        add_stage(host, &list, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex);
        add_stage(host, &list, VK_SHADER_STAGE_GEOMETRY_BIT, desc->geometry);
        add_stage(host, &list, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment);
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

typedef struct write_list {
    VkDescriptorSet set;
    VkWriteDescriptorSet writes[HOST_BINDINGS];
    VkDescriptorBufferInfo buffers[HOST_UNIFORMS + HOST_STORAGES];
    VkDescriptorImageInfo images[HOST_BINDINGS];
    uint32_t count;
} write_list;

static VkWriteDescriptorSet *add_write(write_list *list, uint32_t binding)
{
    list->writes[list->count] = (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = list->set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = host_descriptor_type(binding),
    };
    return &list->writes[list->count++];
}

static void add_buffer(const host_device *host, write_list *list, uint32_t binding,
                       const host_buffer *given)
{
    if (given) {
        const host_buffer buffer =
            given->buffer ? *given : host_ring_add(host, given->bytes, given->size);
        list->buffers[binding] =
            (VkDescriptorBufferInfo){buffer.buffer, buffer.offset, buffer.size};
        add_write(list, binding)->pBufferInfo = &list->buffers[binding];
    }
}

static void add_image(write_list *list, uint32_t binding, const host_image *image)
{
    list->images[binding] = (VkDescriptorImageInfo){
        image->sampler, binding == HOST_SHEET_BINDING ? image->storage : image->view,
        image->storage ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    add_write(list, binding)->pImageInfo = &list->images[binding];
}

void host_bind_sheet(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                     const host_image *sheet)
{
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              host->descriptor_pool, 1, &host->set_layout};
    write_list list = {0};
    HOST_VK(vkAllocateDescriptorSets, host->device, &info, &list.set);

    uint32_t binding = 0;
    add_buffer(host, &list, binding++, &bindings->field->uniforms);
    add_buffer(host, &list, binding++, bindings->uniforms);
    for (size_t i = 0; i < HOST_STORAGES; ++i) {
        add_buffer(host, &list, binding++, bindings->storage[i]);
    }
    for (size_t i = 0; i < SWARD_TEXTURE_SLOT_COUNT; ++i) {
        add_image(&list, binding++, &bindings->field->textures[i]->image);
    }
    for (size_t i = 0; i < HOST_OWN_TEXTURES; ++i) {
        // Lavapipe 22.3 needs every texture written.
        const host_image *own = bindings->textures[i];
        add_image(&list, binding++, own ? own : &bindings->field->textures[0]->image);
    }
    if (sheet) {
        add_image(&list, binding, sheet);
    }
    vkUpdateDescriptorSets(host->device, list.count, list.writes, 0, NULL);
    vkCmdBindPipeline(host->commands, pipeline.bind_point, pipeline.pipeline);
    vkCmdBindDescriptorSets(host->commands, pipeline.bind_point, host->pipeline_layout, 0, 1,
                            &list.set, 0, NULL);
}

void host_bind(const host_device *host, host_pipeline pipeline, const host_bindings *bindings)
{
    host_bind_sheet(host, pipeline, bindings, NULL);
}
