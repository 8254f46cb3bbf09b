// A Vulkan 1.3 device that runs one command buffer at a time. With the rest of this folder
// it stands in for an engine, and reaches Sward only through its public headers. api.h adds OpenGL.
#ifndef HOST_DEVICE_H
#define HOST_DEVICE_H

#include <sward/shader_data.h>
#include <sward/vulkan.h>

// Every host pipeline has these bindings, in this order.
enum {
    HOST_UNIFORMS = 2,
    HOST_STORAGES = 3,
    HOST_OWN_TEXTURES = 4,
    HOST_TEXTURES = SWARD_TEXTURE_SLOT_COUNT + HOST_OWN_TEXTURES
};
enum {
    HOST_SHEET_BINDING = HOST_UNIFORMS + HOST_STORAGES + HOST_TEXTURES,
    HOST_BINDINGS
};

enum {
    HOST_MAX_LAPS = 8
};

typedef struct host_api host_api;
typedef struct host_opengl host_opengl;

// With OpenGL it has only the first six, the name in its properties, and the last.
typedef struct host_device {
    const host_api *api;
    host_opengl *opengl;
    struct host_mirror *mirrors;
    double laps[HOST_MAX_LAPS]; // ms that the device took over each part of the last submit
    uint32_t lap_count;
    double waited; // ms that the CPU has spent waiting for it, in all
    sward_vulkan_device shared;
    VkDevice device;
    VkPhysicalDeviceProperties properties;
    bool geometry_shaders;
    VkSurfaceKHR surface; // Of its window, if it has one.
    VkQueue queue;
    struct host_buffer *staging;
    struct host_ring *ring;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkQueryPool timestamps;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkDebugUtilsMessengerEXT messenger;
    unsigned validation_messages;
} host_device;

// Takes the best GPU, or else a CPU driver. With `validate`, the validation layer's warnings and
// errors, hazards included, are printed and counted.
void host_device_create(host_device *host, bool validate);

// What a device needs so as to present to a window.
typedef struct host_window {
    const char *const *extensions; // Of the instance.
    uint32_t extension_count;
    VkSurfaceKHR (*create_surface)(VkInstance instance, void *user);
    void *user;
} host_window;

// Takes the best of those that can, with swapchains enabled.
void host_device_create_for(host_device *host, const host_window *window);
void host_device_destroy(host_device *host);

VkCommandBuffer host_begin(host_device *host);
void host_lap(host_device *host);

// Runs the commands to their end, and returns the milliseconds that the device took.
double host_submit(host_device *host);

// Orders everything before against everything after.
void host_barrier(const host_device *host);

VkDescriptorType host_descriptor_type(uint32_t binding);

void host_check_vulkan(VkResult result, const char *call);
#define HOST_VK(function, ...) host_check_vulkan(function(__VA_ARGS__), #function)

#endif
