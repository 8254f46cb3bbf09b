// A Vulkan device that draws nothing, keeps count of its objects, and fails when it is told to.
#ifndef TESTS_FAULTS_MOCK_VULKAN_H
#define TESTS_FAULTS_MOCK_VULKAN_H

#include <sward/vulkan.h>

typedef struct mock_vulkan {
    int fail_at;      // The call that can fail with this number does, counted from 1.
    VkResult failure; // After VK_ERROR_DEVICE_LOST, so do all later ones.
    int calls;
    int live;     // objects
    int launches; // Draws and dispatches.
} mock_vulkan;

sward_vulkan_device mock_device(mock_vulkan *mock);
sward_commands *mock_commands(mock_vulkan *mock);

#endif
