// Calls of one shape share a function. The device and the command buffer are the mock itself.
#include "mock_vulkan.h"

#include "support.h"

typedef struct object {
    mock_vulkan *owner;
    VkDeviceSize size;
    void *bytes;
} object;

static VkResult answer(mock_vulkan *mock)
{
    const bool stays = mock->failure == VK_ERROR_DEVICE_LOST && mock->fail_at > 0;
    ++mock->calls;
    return mock->calls == mock->fail_at || (stays && mock->calls > mock->fail_at) ? mock->failure
                                                                                  : VK_SUCCESS;
}

// Vulkan may leave anything in the handle on failure.
static VkResult create(mock_vulkan *mock, const VkBaseInStructure *info, const void *allocator,
                       object **handle)
{
    static object rubbish;
    const VkResult result = answer(mock);
    *handle = result == VK_SUCCESS ? calloc(1, sizeof **handle) : &rubbish;
    if (result == VK_SUCCESS) {
        (*handle)->owner = mock;
        (*handle)->size = info->sType == VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO
                              ? ((const VkBufferCreateInfo *)info)->size
                          : info->sType == VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO
                              ? ((const VkMemoryAllocateInfo *)info)->allocationSize
                              : 1;
        ++mock->live;
    }
    return result;
}

static VkResult create_pipelines(mock_vulkan *mock, VkPipelineCache cache, uint32_t count,
                                 const void *info, const void *allocator, object **handle)
{
    return create(mock, info, allocator, handle);
}

static void destroy(mock_vulkan *mock, object *handle, const void *allocator)
{
    if (handle) {
        assert_ptr_equal(handle->owner, mock);
        --mock->live;
        free(handle->bytes);
        free(handle);
    }
}

static VkResult map(mock_vulkan *mock, object *memory, VkDeviceSize offset, VkDeviceSize size,
                    VkMemoryMapFlags flags, void **bytes)
{
    *bytes = memory->bytes = calloc(memory->size, 1);
    return answer(mock);
}

static void get_needs(mock_vulkan *mock, const object *handle, VkMemoryRequirements *needs)
{
    *needs = (VkMemoryRequirements){handle->size, 256, 1};
}

static void launch(mock_vulkan *mock)
{
    ++mock->launches;
}

static VkResult succeed(void)
{
    return VK_SUCCESS;
}

// The least that Vulkan promises.
static void get_properties(mock_vulkan *mock, VkPhysicalDeviceProperties *properties)
{
    *properties = (VkPhysicalDeviceProperties){.limits = {.maxImageDimension2D = 4096,
                                                          .maxStorageBufferRange = 1 << 27,
                                                          .minUniformBufferOffsetAlignment = 256}};
}

static void get_memory(mock_vulkan *mock, VkPhysicalDeviceMemoryProperties *memory)
{
    *memory = (VkPhysicalDeviceMemoryProperties){1, .memoryTypes = {{.propertyFlags = ~0u}}};
}

static PFN_vkVoidFunction find(VkInstance instance, const char *name)
{
    // The first part of a name that fits.
    const struct {
        const char *part;
        PFN_vkVoidFunction function;
    } functions[] = {
        {"ProcAddr", (PFN_vkVoidFunction)find},
        {"DeviceProperties", (PFN_vkVoidFunction)get_properties},
        {"MemoryProperties", (PFN_vkVoidFunction)get_memory},
        {"Requirements", (PFN_vkVoidFunction)get_needs},
        {"Pipelines", (PFN_vkVoidFunction)create_pipelines},
        {"vkCreate", (PFN_vkVoidFunction)create},
        {"vkAllocateMemory", (PFN_vkVoidFunction)create},
        {"vkDestroy", (PFN_vkVoidFunction)destroy},
        {"vkFreeMemory", (PFN_vkVoidFunction)destroy},
        {"vkMapMemory", (PFN_vkVoidFunction)map},
        {"vkAllocate", (PFN_vkVoidFunction)answer},
        {"vkBind", (PFN_vkVoidFunction)answer},
        {"vkCmdD", (PFN_vkVoidFunction)launch},
    };
    for (size_t i = 0; i < LENGTH(functions); ++i) {
        if (strstr(name, functions[i].part)) {
            return functions[i].function;
        }
    }
    return (PFN_vkVoidFunction)succeed;
}

sward_vulkan_device mock_device(mock_vulkan *mock)
{
    return (sward_vulkan_device){
        find,           (VkInstance)mock,      (VkPhysicalDevice)mock,
        (VkDevice)mock, .int64_atomics = true, .sample_rate_shading = true};
}

sward_commands *mock_commands(mock_vulkan *mock)
{
    return sward_vulkan_commands((VkCommandBuffer)mock);
}
