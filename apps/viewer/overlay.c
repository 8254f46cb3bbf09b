#include "viewer/overlay.h"

#include "host/fail.h"
#include "viewer/shaders/stroke.h"
#include "viewer_shaders.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_BYTES = VIEWER_BATCH_STROKES * sizeof(viewer_stroke),
    MAX_STROKES = 512 * VIEWER_BATCH_STROKES,
};

static_assert(BATCH_BYTES % 256 == 0, "the most that a device aligns uniforms to");

viewer_overlay overlay_create(const host_device *host, sward_vulkan_target formats)
{
    const host_pipeline_desc desc = {.vertex = HOST_SHADER(stroke_vert),
                                     .fragment = HOST_SHADER(stroke_frag),
                                     .target = formats,
                                     .ignores_depth = true,
                                     .overlays = true};
    return (viewer_overlay){.pipeline = host->api->pipeline_create(host, &desc)};
}

void overlay_destroy(const host_device *host, const viewer_overlay *overlay)
{
    host->api->pipeline_destroy(host, overlay->pipeline);
    host->api->buffer_destroy(host, &overlay->batches);
    free(overlay->strokes);
}

void overlay_line(viewer_overlay *overlay, const float from[2], const float to[2], float width,
                  uint32_t color)
{
    if (overlay->count == MAX_STROKES || (from[0] == to[0] && from[1] == to[1])) {
        return;
    }
    overlay->strokes = host_grow(overlay->strokes, &overlay->capacity, overlay->count + 1,
                                 sizeof *overlay->strokes);
    overlay->strokes[overlay->count++] = (viewer_stroke){{from[0], from[1], to[0], to[1]},
                                                         width,
                                                         color,
                                                         2.0f / (float)overlay->size.width,
                                                         2.0f / (float)overlay->size.height};
}

void overlay_box(viewer_overlay *overlay, float x, float y, float width, float height,
                 uint32_t color)
{
    const float middle = y + 0.5f * height;
    overlay_line(overlay, (float[]){x, middle}, (float[]){x + width, middle}, height, color);
}

void overlay_draw(const host_device *host, viewer_overlay *overlay, const host_field *field)
{
    const size_t size = (overlay->count / VIEWER_BATCH_STROKES + 1) * BATCH_BYTES;
    if (size > overlay->batches.size) {
        host->api->buffer_destroy(host, &overlay->batches);
        overlay->batches = host->api->buffer_create_mapped(host, 2 * size);
    }
    for (size_t first = 0; first < overlay->count; first += VIEWER_BATCH_STROKES) {
        const size_t left = overlay->count - first;
        const size_t count = left < VIEWER_BATCH_STROKES ? left : VIEWER_BATCH_STROKES;
        const host_buffer batch =
            host_buffer_part(overlay->batches, first * sizeof(viewer_stroke), BATCH_BYTES);
        memcpy(batch.bytes, overlay->strokes + first, count * sizeof(viewer_stroke));
        host->api->draw(host, overlay->pipeline,
                        &(host_bindings){.field = field, .uniforms = &batch}, NULL,
                        6 * (uint32_t)count, 1);
    }
    overlay->count = 0;
}
