#include "host/device.h"

#include "host/api.h"
#include "host/clock.h"
#include "host/fail.h"
#include "host/ring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED = 32,
    SETS_PER_SUBMIT = 4096,
    TIMESTAMPS = HOST_MAX_LAPS + 2, // With the start and the end.
};

static const char driver_hint[] = "install a GPU driver, or mesa-vulkan-drivers to draw on the CPU";

void host_check_vulkan(VkResult result, const char *call)
{
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        host_fail("%s ran out of memory", call);
    }
    if (result < VK_SUCCESS) {
        host_fail("%s failed with VkResult %d", call, result);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL
count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
              const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)type;

    // One vertex shader serves every pass, whatever its fragment shader reads.
    if (data->pMessageIdName && strstr(data->pMessageIdName, "OutputNotConsumed") &&
        strstr(data->pMessage, "ertex")) {
        return VK_FALSE;
    }
    host_device *host = user;
    ++host->validation_messages;
    fprintf(stderr, "%s\n", data->pMessage);
    return VK_FALSE;
}

static void create_instance(host_device *host, bool validate, const host_window *window)
{
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeaturesEXT hazards = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){
                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &hazards : NULL,
        .pApplicationInfo =
            &(VkApplicationInfo){
                .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                .pApplicationName = "sward",
                .apiVersion = VK_API_VERSION_1_3,
            },
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = validate ? COUNT_OF(extensions) : window->extension_count,
        .ppEnabledExtensionNames = validate ? extensions : window->extensions,
    };
    VkResult result = vkCreateInstance(&info, NULL, &host->shared.instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        host_fail("the Vulkan validation layer is missing: install vulkan-validationlayers");
    }
    if (result != VK_SUCCESS) {
        host_fail("no Vulkan device: %s", driver_hint);
    }
}

static void listen_to_validation(host_device *host)
{
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = count_message,
        .pUserData = host,
    };
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(host->shared.instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    HOST_VK(create, host->shared.instance, &info, NULL, &host->messenger);
}

static bool can_present(const host_device *host, VkPhysicalDevice device, uint32_t family)
{
    VkBool32 can = !host->surface;
    if (host->surface) {
        vkGetPhysicalDeviceSurfaceSupportKHR(device, family, host->surface, &can);
    }
    return can;
}

static bool find_queue_family(const host_device *host, VkPhysicalDevice device, uint32_t *family)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family) {
        if ((families[*family].queueFlags & needed) == needed &&
            families[*family].timestampValidBits && can_present(host, device, *family)) {
            return true;
        }
    }
    return false;
}

static int preference(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

// Returns the queue family.
static uint32_t choose_device(host_device *host)
{
    VkPhysicalDevice devices[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    if (vkEnumeratePhysicalDevices(host->shared.instance, &count, devices) < VK_SUCCESS) {
        count = 0;
    }
    int best = 0;
    uint32_t best_family = 0;
    for (uint32_t i = 0; i < count; ++i) {
        VkPhysicalDeviceProperties properties;
        uint32_t family;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.apiVersion >= VK_API_VERSION_1_3 &&
            properties.limits.maxPerStageDescriptorSamplers >= HOST_TEXTURES &&
            properties.limits.maxPerStageDescriptorSampledImages >= HOST_TEXTURES &&
            find_queue_family(host, devices[i], &family) &&
            preference(properties.deviceType) > best) {
            best = preference(properties.deviceType);
            best_family = family;
            host->shared.physical_device = devices[i];
            host->properties = properties;
        }
    }
    if (!best) {
        host_fail("no Vulkan device%s%s: %s", count ? " supports Vulkan 1.3" : "",
                  count && host->surface ? " in this window" : "", driver_hint);
    }
    return best_family;
}

static void create_device(host_device *host, uint32_t family)
{
    sward_vulkan_wishes wishes;
    sward_error error;
    host_require(sward_vulkan_query(&host->shared, &wishes, &error), &error);
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(host->shared.physical_device, &offered);
    host->geometry_shaders = offered.geometryShader;
    wishes.features.geometryShader = offered.geometryShader;
    wishes.features.shaderClipDistance = VK_TRUE;
    const char *extensions[2];
    uint32_t extension_count = 0;
    if (wishes.extension) {
        extensions[extension_count++] = wishes.extension;
    }
    if (host->surface) {
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }

    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext =
            &(VkPhysicalDeviceDynamicRenderingFeatures){
                .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
                .pNext = wishes.extension ? &wishes.atomics : NULL,
                .dynamicRendering = VK_TRUE,
            },
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){
                .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                .queueFamilyIndex = family,
                .queueCount = 1,
                .pQueuePriorities = &(float){1.0f},
            },
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &wishes.features,
    };
    HOST_VK(vkCreateDevice, host->shared.physical_device, &info, NULL, &host->device);
    host->shared.device = host->device;
    vkGetDeviceQueue(host->device, family, 0, &host->queue);
}

static void create_commands(host_device *host, uint32_t family)
{
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    HOST_VK(vkCreateCommandPool, host->device, &pool, NULL, &host->command_pool);
    const VkCommandBufferAllocateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = host->command_pool,
        .commandBufferCount = 1,
    };
    HOST_VK(vkAllocateCommandBuffers, host->device, &buffer, &host->commands);
    const VkQueryPoolCreateInfo queries = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = TIMESTAMPS,
    };
    HOST_VK(vkCreateQueryPool, host->device, &queries, NULL, &host->timestamps);
}

VkDescriptorType host_descriptor_type(uint32_t binding)
{
    if (binding == HOST_SHEET_BINDING) {
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    }
    if (binding >= HOST_UNIFORMS + HOST_STORAGES) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    return binding >= HOST_UNIFORMS ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                    : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static void create_descriptors(host_device *host)
{
    VkDescriptorSetLayoutBinding bindings[HOST_BINDINGS];
    VkDescriptorPoolSize sizes[HOST_BINDINGS];
    for (uint32_t i = 0; i < HOST_BINDINGS; ++i) {
        const VkShaderStageFlags stages =
            i == HOST_SHEET_BINDING ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_ALL;
        bindings[i] = (VkDescriptorSetLayoutBinding){i, host_descriptor_type(i), 1, stages, NULL};
        sizes[i] = (VkDescriptorPoolSize){host_descriptor_type(i), SETS_PER_SUBMIT};
    }
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_PER_SUBMIT,
        .poolSizeCount = HOST_BINDINGS,
        .pPoolSizes = sizes,
    };
    HOST_VK(vkCreateDescriptorPool, host->device, &pool, NULL, &host->descriptor_pool);
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = HOST_BINDINGS,
        .pBindings = bindings,
    };
    HOST_VK(vkCreateDescriptorSetLayout, host->device, &set, NULL, &host->set_layout);
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &host->set_layout,
    };
    HOST_VK(vkCreatePipelineLayout, host->device, &layout, NULL, &host->pipeline_layout);
}

static void create(host_device *host, bool validate, const host_window *window)
{
    *host =
        (host_device){.api = &host_vulkan, .shared.get_instance_proc_addr = vkGetInstanceProcAddr};
    create_instance(host, validate, window);
    if (validate) {
        listen_to_validation(host);
    }
    if (window->create_surface) {
        host->surface = window->create_surface(host->shared.instance, window->user);
    }
    uint32_t family = choose_device(host);
    create_device(host, family);
    create_commands(host, family);
    create_descriptors(host);
    host->ring = host_allocate(1, sizeof *host->ring);
}

void host_device_create(host_device *host, bool validate)
{
    create(host, validate, &(host_window){0});
}

void host_device_create_for(host_device *host, const host_window *window)
{
    create(host, false, window);
}

void host_device_destroy(host_device *host)
{
    if (host->staging) {
        host_buffer_destroy(host, host->staging);
        free(host->staging);
    }
    host_ring_destroy(host);
    vkDestroyPipelineLayout(host->device, host->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(host->device, host->set_layout, NULL);
    vkDestroyDescriptorPool(host->device, host->descriptor_pool, NULL);
    vkDestroyQueryPool(host->device, host->timestamps, NULL);
    vkDestroyCommandPool(host->device, host->command_pool, NULL);
    vkDestroyDevice(host->device, NULL);
    if (host->surface) {
        vkDestroySurfaceKHR(host->shared.instance, host->surface, NULL);
    }
    if (host->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                host->shared.instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(host->shared.instance, host->messenger, NULL);
    }
    vkDestroyInstance(host->shared.instance, NULL);
}

void host_barrier(const host_device *host)
{
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(host->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

static void write_timestamp(const host_device *host, uint32_t number)
{
    vkCmdWriteTimestamp(host->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, host->timestamps,
                        number);
}

VkCommandBuffer host_begin(host_device *host)
{
    const VkCommandBufferBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    HOST_VK(vkResetCommandPool, host->device, host->command_pool, 0);
    HOST_VK(vkResetDescriptorPool, host->device, host->descriptor_pool, 0);
    HOST_VK(vkBeginCommandBuffer, host->commands, &begin);
    host->ring->filling = host->ring->filled = 0;
    host->lap_count = 0;
    vkCmdResetQueryPool(host->commands, host->timestamps, 0, TIMESTAMPS);
    write_timestamp(host, 0);
    return host->commands;
}

void host_lap(host_device *host)
{
    write_timestamp(host, ++host->lap_count);
}

double host_submit(host_device *host)
{
    const uint32_t last = host->lap_count + 1;
    host_barrier(host);
    write_timestamp(host, last);
    HOST_VK(vkEndCommandBuffer, host->commands);
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &host->commands,
    };
    HOST_VK(vkQueueSubmit, host->queue, 1, &submit, VK_NULL_HANDLE);

    const double submitted = host_now();
    uint64_t ticks[TIMESTAMPS];
    HOST_VK(vkQueueWaitIdle, host->queue);
    HOST_VK(vkGetQueryPoolResults, host->device, host->timestamps, 0, last + 1, sizeof ticks, ticks,
            sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    host->waited += host_now() - submitted;

    const double tick = host->properties.limits.timestampPeriod * 1e-6;
    for (uint32_t i = 0; i < host->lap_count; ++i) {
        host->laps[i] = (double)(ticks[i + 1] - ticks[i]) * tick;
    }
    return (double)(ticks[last] - ticks[0]) * tick;
}
