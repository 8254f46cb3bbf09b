#include "gpu/vulkan/device.h"

// The caller destroys the module, which is null after a failure.
static VkPipelineShaderStageCreateInfo create_stage(sward_vk *vk, VkShaderStageFlagBits stage,
                                                    const sward_gpu_shader *shader,
                                                    const VkSpecializationInfo *constants)
{
    const VkShaderModuleCreateInfo module = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader->size,
        .pCode = shader->spirv,
    };
    VkPipelineShaderStageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main",
        .pSpecializationInfo = constants,
    };
    (void)SWARD_VK_MAKE(vk, &info.module, CreateShaderModule, &module);
    return info;
}

static void create_compute(sward_vk *vk, const sward_gpu_pipeline_desc *desc,
                           const VkSpecializationInfo *constants, sward_gpu_object *object)
{
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = create_stage(vk, VK_SHADER_STAGE_COMPUTE_BIT, desc->compute, constants),
        .layout = object->pipeline_layout,
    };
    (void)SWARD_VK_MAKE(vk, &object->pipeline, CreateComputePipelines, vk->cache, 1, &info);
    vk->DestroyShaderModule(vk->device, info.stage.module, NULL);
}

static void create_graphics(sward_vk *vk, const sward_gpu_pipeline_desc *desc,
                            const VkSpecializationInfo *constants, sward_gpu_object *object)
{
    const sward_vk_target *target = object->target;
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(vk, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex, constants),
        create_stage(vk, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment, constants),
    };
    const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineColorBlendAttachmentState blend = {
        .blendEnable = desc->alpha == SWARD_GPU_ALPHA_BLENDED,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
    VkPipelineColorBlendAttachmentState blends[SWARD_MAX_COLOR_ATTACHMENTS];
    for (size_t i = 0; i < SWARD_MAX_COLOR_ATTACHMENTS; ++i) {
        blends[i] = blend;
    }
    const VkPipelineRenderingCreateInfo attachments = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = target->color_count,
        .pColorAttachmentFormats = target->host.color_formats,
        .depthAttachmentFormat = target->host.depth_format,
        .stencilAttachmentFormat = target->host.stencil_format,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = target->host.render_pass ? NULL : &attachments,
        .renderPass = target->host.render_pass,
        .subpass = target->host.subpass,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            },
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
            },
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                .viewportCount = 1,
                .scissorCount = 1,
            },
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .lineWidth = 1.0f,
            },
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = (VkSampleCountFlagBits)target->base.samples,
                .alphaToCoverageEnable = desc->alpha == SWARD_GPU_ALPHA_TO_COVERAGE,
            },
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                .depthTestEnable = VK_TRUE,
                .depthWriteEnable = VK_TRUE,
                .depthCompareOp = target->base.reversed_depth ? VK_COMPARE_OP_GREATER_OR_EQUAL
                                                              : VK_COMPARE_OP_LESS_OR_EQUAL,
            },
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                .attachmentCount = target->color_count,
                .pAttachments = blends,
            },
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = 2,
                .pDynamicStates = dynamic,
            },
        .layout = object->pipeline_layout,
    };
    (void)SWARD_VK_MAKE(vk, &object->pipeline, CreateGraphicsPipelines, vk->cache, 1, &info);
    vk->DestroyShaderModule(vk->device, stages[0].module, NULL);
    vk->DestroyShaderModule(vk->device, stages[1].module, NULL);
}

sward_gpu_object *sward_vk_create_pipeline(sward_gpu *gpu, const sward_gpu_pipeline_desc *desc)
{
    sward_vk *vk = sward_vk_of(gpu);
    sward_gpu_object *object = sward_vk_new_object(vk);
    if (!object) {
        return NULL;
    }
    VkSpecializationMapEntry entries[SWARD_GPU_CONSTANTS];
    for (uint32_t id = 0; id < SWARD_GPU_CONSTANTS; ++id) {
        entries[id] =
            (VkSpecializationMapEntry){id, id * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
    }
    const VkSpecializationInfo constants = {SWARD_GPU_CONSTANTS, entries, sizeof desc->constants,
                                            desc->constants};
    object->target = (const sward_vk_target *)desc->target;
    const VkDescriptorSetLayout sets[] = {
        vk->set_layout, object->target ? object->target->host.set_layout : VK_NULL_HANDLE};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = sets[1] ? 2 : 1,
        .pSetLayouts = sets,
    };
    if (SWARD_VK_MAKE(vk, &object->pipeline_layout, CreatePipelineLayout, &layout)) {
        (object->target ? create_graphics : create_compute)(vk, desc, &constants, object);
    }
    return sward_vk_keep_if_whole(vk, object);
}
