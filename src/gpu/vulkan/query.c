// What a host should enable, before it has a device.
#include "gpu/vulkan/backend.h"

#include <stdlib.h>
#include <string.h>

static const char atomics_extension[] = VK_KHR_SHADER_ATOMIC_INT64_EXTENSION_NAME;

static bool has_atomics_extension(const sward_vulkan_device *device,
                                  PFN_vkEnumerateDeviceExtensionProperties list)
{
    uint32_t count = 0;
    list(device->physical_device, NULL, &count, NULL);
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    bool found = false;
    if (extensions && list(device->physical_device, NULL, &count, extensions) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count; ++i) {
            found |= strcmp(extensions[i].extensionName, atomics_extension) == 0;
        }
    }
    free(extensions);
    return found;
}

bool sward_vulkan_query(sward_vulkan_device *device, sward_vulkan_wishes *wishes,
                        sward_error *error)
{
    if (!device || !wishes || !device->get_instance_proc_addr || !device->instance ||
        !device->physical_device) {
        return SWARD_FAIL(
            error, SWARD_ERROR_ARGUMENT,
            "the query needs the wishes, and a device's loader, instance and physical_device");
    }
#define FIND(name) (PFN_##name) device->get_instance_proc_addr(device->instance, #name)
    const PFN_vkGetPhysicalDeviceProperties get_properties = FIND(vkGetPhysicalDeviceProperties);
    const PFN_vkGetPhysicalDeviceFeatures2 get_features = FIND(vkGetPhysicalDeviceFeatures2);
    const PFN_vkEnumerateDeviceExtensionProperties list =
        FIND(vkEnumerateDeviceExtensionProperties);
#undef FIND
    VkPhysicalDeviceProperties properties;
    get_properties(device->physical_device, &properties);
    if (!get_features || properties.apiVersion < VK_API_VERSION_1_1) {
        return SWARD_FAIL(error, SWARD_ERROR_UNSUPPORTED,
                          "Sward needs Vulkan 1.1 of both the instance and %s",
                          properties.deviceName);
    }

    *wishes = (sward_vulkan_wishes){
        .atomics.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES};
    VkPhysicalDeviceFeatures2 offered = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        .pNext = has_atomics_extension(device, list) ? &wishes->atomics : NULL};
    get_features(device->physical_device, &offered);
    device->int64_atomics =
        offered.features.shaderInt64 && wishes->atomics.shaderBufferInt64Atomics;
    device->sample_rate_shading = device->int64_atomics && offered.features.sampleRateShading;
    wishes->features.shaderInt64 = device->int64_atomics;
    wishes->features.sampleRateShading = device->sample_rate_shading;
    wishes->atomics.shaderBufferInt64Atomics = device->int64_atomics;
    wishes->atomics.shaderSharedInt64Atomics = VK_FALSE;
    wishes->extension = device->int64_atomics ? atomics_extension : NULL;
    return true;
}
