// A deferred Vulkan host with its own geometry, G-buffer, shadows and memory. Sward draws into its
// shadow map, and into its G-buffer through plants.frag. See docs/vulkan.md and docs/passes.md.
// Usage: deferred [PICTURE.ppm]. It draws one frame, and needs no window.
#include <sward/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 960
#define HEIGHT 540
#define SHADOW_SIDE 2048
#define BLOCK_SIZE ((VkDeviceSize)256 << 20)
#define DEPTH VK_FORMAT_D32_SFLOAT
#define INFO(type, ...)                                                                            \
    {                                                                                              \
        .sType = VK_STRUCTURE_TYPE_##type, __VA_ARGS__                                             \
    }
#define SPIRV(words) ((sward_spirv){words, sizeof(words)})

static const uint32_t light_frag[] =
#include "light.frag.inc"
    ;
static const uint32_t light_vert[] =
#include "light.vert.inc"
    ;
static const uint32_t plants_frag[] =
#include "plants.frag.inc"
    ;
static const uint32_t stones_frag[] =
#include "stones.frag.inc"
    ;
static const uint32_t stones_vert[] =
#include "stones.vert.inc"
    ;

// As in scene.glsl.
typedef struct scene_block {
    struct {
        float view_from_world[16], clip_from_view[16], origin[4];
    } eyes[2];
    float to_sun[4];
    float tints[2][4];
} scene_block;

// A render pass with its attachments and the host's one pipeline for it.
typedef struct host_pass {
    VkExtent2D size;
    uint32_t colors, count; // If there are more attachments than colours, the last is depth.
    VkFormat formats[4];
    VkImage images[4];
    VkImageView views[4];
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
} host_pass;

static sward_error error;
static sward_vulkan_device gpu; // The host keeps its handles where Sward wants them.
static uint32_t queue_family;
static VkDescriptorSetLayout set_layout;
static VkPipelineLayout pipeline_layout;
static sward_vulkan_allocation blocks[VK_MAX_MEMORY_TYPES]; // Each offset is the first free byte.

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void check(VkResult result)
{
    if (result < VK_SUCCESS) {
        fprintf(stderr, "Vulkan failed with %d\n", result);
        exit(1);
    }
}

// A bump allocator with a block for each type of memory. An engine would call its own, or VMA.
static VkResult allocate(const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                         bool for_image, sward_vulkan_allocation *allocation, void *user)
{
    (void)for_image, (void)user;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        VkMemoryPropertyFlags has = memory.memoryTypes[type].propertyFlags;
        sward_vulkan_allocation *block = &blocks[type];
        // 128 KiB is the coarsest granularity at which a device may keep images from buffers.
        VkDeviceSize step = needs->alignment > 0x20000 ? needs->alignment : 0x20000;
        VkDeviceSize offset = (block->offset + step - 1) / step * step;
        if (!(needs->memoryTypeBits >> type & 1) || (has & flags) != flags ||
            offset + needs->size > BLOCK_SIZE) {
            continue;
        }
        if (!block->memory) {
            VkMemoryAllocateInfo info =
                INFO(MEMORY_ALLOCATE_INFO, .allocationSize = BLOCK_SIZE, .memoryTypeIndex = type);
            check(vkAllocateMemory(gpu.device, &info, NULL, &block->memory));
            if (has & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) {
                check(vkMapMemory(gpu.device, block->memory, 0, BLOCK_SIZE, 0, &block->bytes));
            }
        }
        *allocation = (sward_vulkan_allocation){
            block->memory, offset, block->bytes ? (char *)block->bytes + offset : NULL, NULL};
        block->offset = offset + needs->size;
        return VK_SUCCESS;
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static void release(const sward_vulkan_allocation *allocation, void *user)
{
    (void)allocation, (void)user;
}

static void create_device(void)
{
    VkApplicationInfo application = INFO(APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1);
    VkInstanceCreateInfo instance = INFO(INSTANCE_CREATE_INFO, .pApplicationInfo = &application);
    check(vkCreateInstance(&instance, NULL, &gpu.instance));
    check(vkEnumeratePhysicalDevices(gpu.instance, &(uint32_t){1}, &gpu.physical_device));
    gpu.get_instance_proc_addr = vkGetInstanceProcAddr;
    sward_vulkan_wishes wishes;
    require(sward_vulkan_query(&gpu, &wishes, &error));

    VkQueueFamilyProperties families[16];
    uint32_t count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, families);
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (queue_family + 1 < count && (families[queue_family].queueFlags & both) != both) {
        ++queue_family;
    }
    VkDeviceQueueCreateInfo queue = INFO(DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = queue_family,
                                         .queueCount = 1, .pQueuePriorities = &(float){1});
    VkDeviceCreateInfo device =
        INFO(DEVICE_CREATE_INFO, .pNext = wishes.extension ? &wishes.atomics : NULL,
             .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
             .enabledExtensionCount = wishes.extension ? 1 : 0,
             .ppEnabledExtensionNames = &wishes.extension, .pEnabledFeatures = &wishes.features);
    check(vkCreateDevice(gpu.physical_device, &device, NULL, &gpu.device));

    // Keep its data between runs, and canvases are created faster.
    VkPipelineCacheCreateInfo cache = INFO(PIPELINE_CACHE_CREATE_INFO, .initialDataSize = 0);
    check(vkCreatePipelineCache(gpu.device, &cache, NULL, &gpu.pipeline_cache));
    gpu.memory = (sward_vulkan_memory){allocate, release, NULL};

    const VkShaderStageFlags stages = VK_SHADER_STAGE_ALL_GRAPHICS;
    VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, stages, NULL},
        {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 4, VK_SHADER_STAGE_FRAGMENT_BIT, NULL}};
    VkDescriptorSetLayoutCreateInfo set =
        INFO(DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 2, .pBindings = bindings);
    check(vkCreateDescriptorSetLayout(gpu.device, &set, NULL, &set_layout));
    VkPushConstantRange eye_number = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(int32_t)};
    VkPipelineLayoutCreateInfo layout =
        INFO(PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
             .pSetLayouts = (VkDescriptorSetLayout[]){set_layout, set_layout},
             .pushConstantRangeCount = 1, .pPushConstantRanges = &eye_number);
    check(vkCreatePipelineLayout(gpu.device, &layout, NULL, &pipeline_layout));
}

// Returns where it is mapped.
static void *create_buffer(VkDeviceSize size, VkBufferUsageFlags usage, VkBuffer *buffer)
{
    VkBufferCreateInfo info = INFO(BUFFER_CREATE_INFO, .size = size, .usage = usage);
    check(vkCreateBuffer(gpu.device, &info, NULL, buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu.device, *buffer, &needs);
    sward_vulkan_allocation place;
    check(allocate(&needs,
                   VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                   false, &place, NULL));
    check(vkBindBufferMemory(gpu.device, *buffer, place.memory, place.offset));
    return place.bytes;
}

static void create_attachment(host_pass *pass, uint32_t i)
{
    const bool color = i < pass->colors;
    VkImageUsageFlags usage =
        color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkImageCreateInfo image =
        INFO(IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = pass->formats[i],
             .extent = {pass->size.width, pass->size.height, 1}, .mipLevels = 1, .arrayLayers = 1,
             .samples = VK_SAMPLE_COUNT_1_BIT,
             .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    check(vkCreateImage(gpu.device, &image, NULL, &pass->images[i]));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device, pass->images[i], &needs);
    sward_vulkan_allocation place;
    check(allocate(&needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, true, &place, NULL));
    check(vkBindImageMemory(gpu.device, pass->images[i], place.memory, place.offset));
    VkImageAspectFlags aspect = color ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
    VkImageViewCreateInfo view =
        INFO(IMAGE_VIEW_CREATE_INFO, .image = pass->images[i], .viewType = VK_IMAGE_VIEW_TYPE_2D,
             .format = pass->formats[i], .subresourceRange = {aspect, 0, 1, 0, 1});
    check(vkCreateImageView(gpu.device, &view, NULL, &pass->views[i]));
}

static void create_pipeline(host_pass *pass, sward_spirv vertex, sward_spirv fragment)
{
    VkPipelineShaderStageCreateInfo stages[2];
    const uint32_t stage_count = fragment.words ? 2 : 1;
    for (uint32_t i = 0; i < stage_count; ++i) {
        sward_spirv code = i ? fragment : vertex;
        VkShaderModuleCreateInfo module =
            INFO(SHADER_MODULE_CREATE_INFO, .codeSize = code.size, .pCode = code.words);
        stages[i] = (VkPipelineShaderStageCreateInfo)INFO(PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                          .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                                     : VK_SHADER_STAGE_VERTEX_BIT,
                                                          .pName = "main");
        check(vkCreateShaderModule(gpu.device, &module, NULL, &stages[i].module));
    }
    VkPipelineVertexInputStateCreateInfo input =
        INFO(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .flags = 0);
    VkPipelineInputAssemblyStateCreateInfo assembly =
        INFO(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
             .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP);
    VkViewport whole = {0, 0, (float)pass->size.width, (float)pass->size.height, 0, 1};
    VkPipelineViewportStateCreateInfo viewport =
        INFO(PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .pViewports = &whole,
             .scissorCount = 1, .pScissors = &(VkRect2D){.extent = pass->size});
    VkPipelineRasterizationStateCreateInfo raster =
        INFO(PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1);
    VkPipelineMultisampleStateCreateInfo samples =
        INFO(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT);
    VkPipelineDepthStencilStateCreateInfo depth =
        INFO(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
             .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER);
    const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
    VkPipelineColorBlendAttachmentState writes[] = {opaque, opaque, opaque};
    VkPipelineColorBlendStateCreateInfo blend =
        INFO(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = pass->colors,
             .pAttachments = writes);
    VkGraphicsPipelineCreateInfo info = INFO(
        GRAPHICS_PIPELINE_CREATE_INFO, .stageCount = stage_count, .pStages = stages,
        .pVertexInputState = &input, .pInputAssemblyState = &assembly, .pViewportState = &viewport,
        .pRasterizationState = &raster, .pMultisampleState = &samples, .pDepthStencilState = &depth,
        .pColorBlendState = &blend, .layout = pipeline_layout, .renderPass = pass->render_pass);
    check(
        vkCreateGraphicsPipelines(gpu.device, gpu.pipeline_cache, 1, &info, NULL, &pass->pipeline));
    for (uint32_t i = 0; i < stage_count; ++i) {
        vkDestroyShaderModule(gpu.device, stages[i].module, NULL);
    }
}

// It clears its attachments, and leaves them in `layout` for whatever follows.
static void create_pass(host_pass *pass, VkImageLayout layout, sward_spirv vertex,
                        sward_spirv fragment)
{
    VkAttachmentDescription attachments[4];
    VkAttachmentReference uses[4];
    for (uint32_t i = 0; i < pass->count; ++i) {
        create_attachment(pass, i);
        attachments[i] = (VkAttachmentDescription){.format = pass->formats[i],
                                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                   .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                   .finalLayout = layout};
        uses[i] = (VkAttachmentReference){
            i, i < pass->colors ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = pass->colors,
                                    .pColorAttachments = uses,
                                    .pDepthStencilAttachment =
                                        pass->count > pass->colors ? &uses[pass->colors] : NULL};
    VkSubpassDependency after = {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask =
            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
    VkRenderPassCreateInfo info = INFO(
        RENDER_PASS_CREATE_INFO, .attachmentCount = pass->count, .pAttachments = attachments,
        .subpassCount = 1, .pSubpasses = &subpass, .dependencyCount = 1, .pDependencies = &after);
    check(vkCreateRenderPass(gpu.device, &info, NULL, &pass->render_pass));
    VkFramebufferCreateInfo framebuffer =
        INFO(FRAMEBUFFER_CREATE_INFO, .renderPass = pass->render_pass,
             .attachmentCount = pass->count, .pAttachments = pass->views, .width = pass->size.width,
             .height = pass->size.height, .layers = 1);
    check(vkCreateFramebuffer(gpu.device, &framebuffer, NULL, &pass->framebuffer));
    create_pipeline(pass, vertex, fragment);
}

static VkDescriptorSet create_set(const scene_block *scene, const host_pass *gbuffer,
                                  const host_pass *shadows)
{
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                    {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 4}};
    VkDescriptorPoolCreateInfo pool =
        INFO(DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes);
    VkDescriptorSetAllocateInfo info =
        INFO(DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = &set_layout);
    check(vkCreateDescriptorPool(gpu.device, &pool, NULL, &info.descriptorPool));
    VkDescriptorSet set;
    check(vkAllocateDescriptorSets(gpu.device, &info, &set));

    VkDescriptorBufferInfo uniforms = {.range = sizeof *scene};
    memcpy(create_buffer(sizeof *scene, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &uniforms.buffer),
           scene, sizeof *scene);
    VkSamplerCreateInfo nearest = INFO(SAMPLER_CREATE_INFO, .magFilter = VK_FILTER_NEAREST);
    VkSampler sampler;
    check(vkCreateSampler(gpu.device, &nearest, NULL, &sampler));
    VkDescriptorImageInfo images[4];
    for (int i = 0; i < 4; ++i) {
        images[i] = (VkDescriptorImageInfo){sampler, i < 3 ? gbuffer->views[i] : shadows->views[0],
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    }
    VkWriteDescriptorSet writes[] = {
        INFO(WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
             .descriptorType = sizes[0].type, .pBufferInfo = &uniforms),
        INFO(WRITE_DESCRIPTOR_SET, .dstSet = set, .dstBinding = 1, .descriptorCount = 4,
             .descriptorType = sizes[1].type, .pImageInfo = images)};
    vkUpdateDescriptorSets(gpu.device, 2, writes, 0, NULL);
    return set;
}

static VkCommandBuffer begin_commands(void)
{
    VkCommandPoolCreateInfo pool = INFO(COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue_family);
    VkCommandBufferAllocateInfo info = INFO(COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1);
    check(vkCreateCommandPool(gpu.device, &pool, NULL, &info.commandPool));
    VkCommandBuffer buffer;
    check(vkAllocateCommandBuffers(gpu.device, &info, &buffer));
    VkCommandBufferBeginInfo begin = INFO(COMMAND_BUFFER_BEGIN_INFO, .flags = 0);
    check(vkBeginCommandBuffer(buffer, &begin));
    return buffer;
}

// Sward's calls overwrite the pipeline and the sets, so each pass binds its own.
static void begin_pass(VkCommandBuffer buffer, const host_pass *pass, VkDescriptorSet set,
                       int32_t eye_number)
{
    static const VkClearValue zeros[4]; // Depth is reversed, so 0 is far.
    VkRenderPassBeginInfo info = INFO(
        RENDER_PASS_BEGIN_INFO, .renderPass = pass->render_pass, .framebuffer = pass->framebuffer,
        .renderArea.extent = pass->size, .clearValueCount = pass->count, .pClearValues = zeros);
    vkCmdBeginRenderPass(buffer, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipeline);
    vkCmdBindDescriptorSets(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout, 1, 1, &set, 0,
                            NULL);
    vkCmdPushConstants(buffer, pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof eye_number,
                       &eye_number);
}

static void submit_and_save(VkCommandBuffer buffer, VkImage image, const char *path)
{
    VkBuffer copy;
    const uint8_t *pixels =
        create_buffer((VkDeviceSize)4 * WIDTH * HEIGHT, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &copy);
    VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(buffer, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy, 1, &whole);
    VkMemoryBarrier to_host = INFO(MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT);
    vkCmdPipelineBarrier(buffer, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    check(vkEndCommandBuffer(buffer));
    VkQueue queue;
    vkGetDeviceQueue(gpu.device, queue_family, 0, &queue);
    VkSubmitInfo submit = INFO(SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer);
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));

    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; ++i) {
        fwrite(pixels + 4 * i, 3, 1, file);
    }
    fclose(file);
}

// That was the host. What follows is Sward's part.

static sward_world *create_world(void)
{
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, &error);
    require(world);
    sward_species_desc grass = sward_default_species_desc(SWARD_LOOK_NATURAL);
    grass.min_height = 0.2f;
    grass.max_height = 0.45f;
    grass.radius = 100;
    sward_species_desc trees = sward_default_species_desc(SWARD_LOOK_TREE);
    trees.density = 0.002f;
    trees.radius = 500;
    sward_observer_desc observer = sward_default_observer_desc();
    require(sward_world_add_species(world, &grass, &error).number &&
            sward_world_add_species(world, &trees, &error).number &&
            sward_world_add_observer(world, &observer, &error).number &&
            sward_world_load(world, 60, &error));
    return world;
}

// The camera's view and the sun's. An engine would copy its own matrices into them.
static void create_views(sward_view views[2], scene_block *scene)
{
    sward_camera camera = {.position = {0, 3, 13},
                           .target = {0, 1.2, 0},
                           .vertical_fov = 0.9f,
                           .near_plane = 0.1f,
                           .far_plane = 2000,
                           .reversed_depth = true,
                           .width = WIDTH,
                           .height = HEIGHT};
    require(sward_view_from_camera(&camera, &views[0], &error));
    for (int axis = 0; axis < 3; ++axis) {
        camera.position[axis] = camera.target[axis] + 100 * scene->to_sun[axis];
    }
    camera.orthographic_height = 80;
    camera.far_plane = 200;
    camera.width = camera.height = SHADOW_SIDE;
    require(sward_view_from_camera(&camera, &views[1], &error));
    views[1].lod = views[0].lod; // So that the plants that are seen are those that cast shadows.
    views[1].for_shadows = true;

    for (int i = 0; i < 2; ++i) {
        memcpy(scene->eyes[i].view_from_world, views[i].view_from_world, sizeof(float[16]));
        memcpy(scene->eyes[i].clip_from_view, views[i].clip_from_view, sizeof(float[16]));
        for (int axis = 0; axis < 3; ++axis) {
            scene->eyes[i].origin[axis] = (float)views[i].origin[axis];
        }
    }
}

static sward_canvas *create_canvas(sward_renderer *renderer, const host_pass *pass,
                                   sward_vulkan_target target)
{
    memcpy(target.color_formats, pass->formats, pass->colors * sizeof(VkFormat));
    target.depth_format = DEPTH;
    target.samples = VK_SAMPLE_COUNT_1_BIT;
    target.reversed_depth = true;
    target.render_pass = pass->render_pass;
    sward_canvas *canvas = sward_canvas_create_vulkan(renderer, &target, &error);
    require(canvas);
    return canvas;
}

int main(int argc, char **argv)
{
    scene_block scene = {.to_sun = {-0.8f, 0.6f, 0}, .tints = {{1, 1, 1}, {2.6f, 0.9f, 0.4f}}};
    sward_view views[2];
    create_views(views, &scene);

    create_device();
    host_pass shadows = {{SHADOW_SIDE, SHADOW_SIDE}, .count = 1, .formats = {DEPTH}};
    host_pass gbuffer = {{WIDTH, HEIGHT},
                         .colors = 3,
                         .count = 4,
                         .formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT,
                                     VK_FORMAT_R32G32B32A32_SFLOAT, DEPTH}};
    host_pass lighting = {
        {WIDTH, HEIGHT}, .colors = 1, .count = 1, .formats = {VK_FORMAT_R8G8B8A8_SRGB}};
    const VkImageLayout sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    create_pass(&shadows, sampled, SPIRV(stones_vert), (sward_spirv){0});
    create_pass(&gbuffer, sampled, SPIRV(stones_vert), SPIRV(stones_frag));
    create_pass(&lighting, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, SPIRV(light_vert),
                SPIRV(light_frag));
    VkDescriptorSet set = create_set(&scene, &gbuffer, &shadows);

    sward_world *world = create_world();
    sward_renderer_desc desc = sward_default_renderer_desc();
    sward_renderer *renderer = sward_renderer_create_vulkan(world, &desc, &gpu, &error);
    require(renderer);
    sward_vulkan_target own = {
        .canvas.pass = SWARD_PASS_OWN, .fragment = SPIRV(plants_frag), .set_layout = set_layout};
    sward_vulkan_target depth_only = {.canvas.pass = SWARD_PASS_DEPTH};
    sward_canvas *canvases[] = {create_canvas(renderer, &gbuffer, own),
                                create_canvas(renderer, &shadows, depth_only)};
    sward_canvas_set_descriptors_vulkan(canvases[0], set);

    VkCommandBuffer buffer = begin_commands();
    sward_commands *commands = sward_vulkan_commands(buffer);
    sward_light light = sward_default_light(); // Only fragment.color takes it, and the host lights.
    require(sward_renderer_begin_frame(renderer, commands, &error));
    for (int eye = 0; eye < 2; ++eye) {
        require(sward_canvas_prepare(canvases[eye], commands, &views[eye], &light, &error));
        begin_pass(buffer, eye ? &shadows : &gbuffer, set, eye);
        vkCmdDraw(buffer, 14, 10, 0, 0); // The ground and nine stones.
        require(sward_canvas_draw(canvases[eye], commands, &error));
        vkCmdEndRenderPass(buffer);
    }
    begin_pass(buffer, &lighting, set, 0);
    vkCmdDraw(buffer, 3, 1, 0, 0);
    vkCmdEndRenderPass(buffer);
    submit_and_save(buffer, lighting.images[0], argc > 1 ? argv[1] : "deferred.ppm");

    // The GPU has finished. For brevity, the host's own objects go with the process.
    sward_canvas_destroy(canvases[0]);
    sward_canvas_destroy(canvases[1]);
    sward_renderer_destroy(renderer);
    sward_world_destroy(world);
    return 0;
}
