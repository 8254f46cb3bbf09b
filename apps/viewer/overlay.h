// Lines and boxes over the picture, gathered during a frame and drawn at its end.
#ifndef VIEWER_OVERLAY_H
#define VIEWER_OVERLAY_H

#include "host/api.h"

typedef struct viewer_overlay {
    VkExtent2D size; // px. Set it before adding anything.
    struct viewer_stroke *strokes;
    size_t count, capacity;
    host_pipeline pipeline;
    host_buffer batches;
} viewer_overlay;

viewer_overlay overlay_create(const host_device *host, sward_vulkan_target formats);
void overlay_destroy(const host_device *host, const viewer_overlay *overlay);

// Pixels count from the top left, and colours are 0xRRGGBBAA.
void overlay_line(viewer_overlay *overlay, const float from[2], const float to[2], float width,
                  uint32_t color);
void overlay_box(viewer_overlay *overlay, float x, float y, float width, float height,
                 uint32_t color);

// Inside a pass, once for each submit. It leaves the overlay empty.
void overlay_draw(const host_device *host, viewer_overlay *overlay, const host_field *field);

#endif
