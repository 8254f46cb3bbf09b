// Drawing fewer pixels, and then less detail, on a device that is too slow for them all.
#ifndef VIEWER_RESOLUTION_H
#define VIEWER_RESOLUTION_H

#include <vulkan/vulkan_core.h>

// It starts all 0, which draws few: a fast device then rises within a dozen frames, and a slow one
// never stalls.
typedef struct viewer_resolution {
    double pixels;         // That the device can afford.
    double total, longest; // s, of the frames counted so far
    unsigned frames;
} viewer_resolution;

VkExtent2D resolution_for(const viewer_resolution *resolution, VkExtent2D window);

// Times larger that a pixel is to be taken for, in choosing detail. It is 1 until the picture is as
// small as it gets.
float resolution_coarseness(const viewer_resolution *resolution);

// Takes the seconds that a picture of that size took.
void resolution_learn(viewer_resolution *resolution, VkExtent2D drawn, double seconds);

#endif
