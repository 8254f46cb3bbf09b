// Borrowing the host's device: its functions, its limits and our one set layout.
#include "gpu/vulkan/device.h"

#include "base/error.h"
#include "base/memory.h"

bool sward_vk_succeeded(sward_vk *vk, VkResult result, const char *call)
{
    sward_error *failure = &vk->base.failure;
    switch (result) {
    case VK_SUCCESS:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return SWARD_FAIL(failure, SWARD_ERROR_MEMORY, "%s ran out of memory", call);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return SWARD_FAIL(failure, SWARD_ERROR_MEMORY, "%s ran out of GPU memory", call);
    case VK_ERROR_DEVICE_LOST:
        return SWARD_FAIL(failure, SWARD_ERROR_DEVICE,
                          "%s found the device lost: make a new renderer on a new one", call);
    default:
        return SWARD_FAIL(failure, SWARD_ERROR_DEVICE, "%s failed with VkResult %d", call, result);
    }
}

VkDescriptorType sward_vk_descriptor_type(uint32_t binding)
{
    if (binding < SWARD_GPU_FIRST_STORAGE) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    return binding < SWARD_GPU_FIRST_TEXTURE ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                             : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static PFN_vkVoidFunction require(sward_vk *vk, PFN_vkVoidFunction function, const char *name)
{
    if (!function) {
        sward_set_error(&vk->base.failure, SWARD_ERROR_UNSUPPORTED, "the Vulkan loader has no %s",
                        name);
    }
    return function;
}

static bool load_device(sward_vk *vk, const sward_vulkan_device *host)
{
#define FROM_INSTANCE(name)                                                                        \
    (PFN_##name) require(vk, host->get_instance_proc_addr(host->instance, #name), #name)
    PFN_vkGetDeviceProcAddr get_address = FROM_INSTANCE(vkGetDeviceProcAddr);
    PFN_vkGetPhysicalDeviceProperties get_properties = FROM_INSTANCE(vkGetPhysicalDeviceProperties);
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory =
        FROM_INSTANCE(vkGetPhysicalDeviceMemoryProperties);
#undef FROM_INSTANCE
    if (!get_address || !get_properties || !get_memory) {
        return false;
    }

    VkPhysicalDeviceProperties properties;
    get_properties(host->physical_device, &properties);
    get_memory(host->physical_device, &vk->memory);
    vk->limits = properties.limits;
    vk->base.max_storage_bytes = properties.limits.maxStorageBufferRange;
    vk->base.max_texture_side = properties.limits.maxImageDimension2D;
    vk->base.max_texture_layers = properties.limits.maxImageArrayLayers;

#define FROM_DEVICE(name)                                                                          \
    vk->name = (PFN_vk##name)require(vk, get_address(host->device, "vk" #name), "vk" #name);
    SWARD_VK_FUNCTIONS(FROM_DEVICE)
#undef FROM_DEVICE
    return !sward_gpu_failed(&vk->base);
}

static bool create_set_layout(sward_vk *vk)
{
    VkDescriptorSetLayoutBinding bindings[SWARD_VK_BINDINGS];
    for (uint32_t i = 0; i < SWARD_VK_BINDINGS; ++i) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = sward_vk_descriptor_type(i),
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT |
                          VK_SHADER_STAGE_FRAGMENT_BIT,
        };
    }
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = SWARD_VK_BINDINGS,
        .pBindings = bindings,
    };
    return SWARD_VK_MAKE(vk, &vk->set_layout, CreateDescriptorSetLayout, &set);
}

static void destroy(sward_gpu *gpu)
{
    sward_vk *vk = sward_vk_of(gpu);
    for (size_t i = 0; i < SWARD_COUNT_OF(vk->frames); ++i) {
        sward_vk_destroy_chain(vk, vk->frames[i].uploads.first);
        sward_vk_destroy_chain(vk, vk->frames[i].descriptors.first);
        sward_vk_destroy_chain(vk, vk->frames[i].released);
    }
    if (vk->set_layout) {

        vk->DestroyDescriptorSetLayout(vk->device, vk->set_layout, NULL);
    }
    sward_release(&gpu->allocator, vk);
}

static void enter(sward_gpu *gpu, sward_commands *commands)
{
    sward_vk_of(gpu)->commands = (VkCommandBuffer)commands;
}

static void leave(sward_gpu *gpu)
{
    sward_vk_of(gpu)->commands = VK_NULL_HANDLE;
}

// Shared memory is coherent.
static uint64_t collect(sward_gpu *gpu, uint64_t finished)
{
    (void)gpu;
    return finished;
}

static const sward_gpu_backend backend = {
    .destroy = destroy,
    .enter = enter,
    .leave = leave,
    .collect = collect,
    .begin_frame = sward_vk_begin_frame,
    .create_buffer = sward_vk_create_buffer,
    .create_pipeline = sward_vk_create_pipeline,
    .shared_bytes = sward_vk_shared_bytes,
    .release = sward_vk_release,
    .upload_texture = sward_vk_upload_texture,
    .write_texture = sward_vk_write_texture,
    .update_texture = sward_vk_update_texture,
    .upload_for_frame = sward_vk_upload_for_frame,
    .clear = sward_vk_clear,
    .copy = sward_vk_copy,
    .barrier = sward_vk_barrier,
    .bind = sward_vk_bind,
    .switch_pipeline = sward_vk_switch_pipeline,
    .dispatch = sward_vk_dispatch,
    .dispatch_indirect = sward_vk_dispatch_indirect,
    .set_viewport = sward_vk_set_viewport,
    .draw = sward_vk_draw,
    .draw_indexed = sward_vk_draw_indexed,
    .draw_indexed_indirect = sward_vk_draw_indexed_indirect,
};

sward_gpu *sward_vk_create(const sward_vulkan_device *host, const sward_allocator *allocator,
                           sward_error *error)
{
    if (!host || !host->get_instance_proc_addr || !host->instance || !host->physical_device ||
        !host->device) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "a Vulkan device needs its loader, instance, physical_device and device");
        return NULL;
    }
    if (!host->memory.allocate != !host->memory.release) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "the device's memory needs both allocate and release, or neither");
        return NULL;
    }
    sward_vk *vk = sward_allocate(allocator, sizeof *vk, error);
    if (!vk) {
        return NULL;
    }
    vk->base = (sward_gpu){
        .api = &backend,
        .kind = SWARD_GPU_VULKAN,
        .allocator = *allocator,
        .compute = true,
        .int64_atomics = host->int64_atomics,
        .sample_shading = host->sample_rate_shading,
    };
    vk->device = host->device;
    vk->host_memory = host->memory;
    vk->cache = host->pipeline_cache;
    vk->frame = vk->frames;
    if (!load_device(vk, host) || !create_set_layout(vk)) {
        sward_gpu_check(&vk->base, error);
        destroy(&vk->base);
        return NULL;
    }
    return &vk->base;
}
