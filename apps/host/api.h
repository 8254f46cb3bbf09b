// What the programs draw with, in either graphics API. Both take Vulkan's words for formats.
#ifndef HOST_API_H
#define HOST_API_H

#include "host/pipeline.h"
#include "host/target.h"

#include <sward/opengl.h>

// GLSL for OpenGL, in place of the SPIR-V that a target holds. Either may be NULL.
typedef struct host_hooks {
    const char *vertex, *fragment;
} host_hooks;

struct host_api {
    const char *name;
    void (*destroy)(host_device *host);

    // Commands lie between these. The second runs them to their end, and returns the milliseconds.
    void (*begin)(host_device *host);
    double (*submit)(host_device *host);

    // Outside a pass. Ends a part of the commands, whose time is in `laps` after the submit.
    void (*lap)(host_device *host);

    host_buffer (*buffer_create_mapped)(const host_device *host, size_t size);
    host_buffer (*buffer_upload)(host_device *host, const void *bytes, size_t size);
    void (*buffer_destroy)(const host_device *host, const host_buffer *buffer);
    host_image (*image_upload)(host_device *host, const sward_texture *texture);
    void (*images_update)(host_device *host, const host_image_change *changes, size_t count);
    void (*image_destroy)(const host_device *host, const host_image *image);
    host_pipeline (*pipeline_create)(const host_device *host, const host_pipeline_desc *desc);
    void (*pipeline_destroy)(const host_device *host, host_pipeline pipeline);
    host_target (*target_create)(host_device *host, sward_vulkan_target formats, VkExtent2D size);
    host_target (*sheet_create)(host_device *host, VkFormat format, VkExtent2D size);
    void (*target_destroy)(const host_device *host, const host_target *target);

    // Outside the commands. Returns four channels a pixel, resolved, to be freed.
    void *(*read)(host_device *host, const host_target *target, size_t attachment);

    void (*begin_pass)(const host_device *host, const host_target *target, bool clears);
    void (*end_pass)(const host_device *host);

    // Inside a pass. A canvas sets its own viewport.
    void (*fill_depth)(const host_device *host, VkRect2D part, float depth);
    void (*set_viewport)(const host_device *host, VkRect2D part);

    // Outside a pass. Lets shaders read a target's first colour and its depth, or gives it back to
    // be drawn to.
    void (*show_to_shaders)(const host_device *host, const host_target *target, bool shows);

    // Outside a pass. Shades a sheet's pixels: in compute with Vulkan, and as fragments with
    // OpenGL. Where that `overlays`, as a pipeline can, the compute shader must blend for itself.
    void (*fill_sheet)(const host_device *host, host_pipeline pipeline,
                       const host_bindings *bindings, const host_target *sheet, bool overlays);

    // Outside a pass. Stretches one target's first colour over another's. Both have one sample.
    void (*stretch)(const host_device *host, const host_target *from, const host_target *to);

    // `indices` are 16-bit, or NULL.
    void (*draw)(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                 const host_buffer *indices, uint32_t count, uint32_t instances);

    sward_renderer *(*create_renderer)(const host_device *host, const sward_world *world,
                                       const sward_renderer_desc *desc, sward_error *error);
    sward_canvas *(*create_canvas)(const host_device *host, sward_renderer *renderer,
                                   sward_vulkan_target target, host_hooks hooks,
                                   sward_error *error);

    // Outside a pass. While a target's depth is lent, the host's shaders can read it too, and it
    // cannot be drawn to.
    void (*lend_depth)(const host_device *host, sward_canvas *canvas, sward_loan loan,
                       const host_target *target);
    void (*take_back)(const host_device *host, sward_canvas *canvas, sward_loan loan,
                      const host_target *target);
};

extern const host_api host_vulkan;

typedef enum host_opengl_version {
    HOST_OPENGL_NEWEST,
    HOST_OPENGL_3_3, // With no clip control, even where the driver gives a later one.
    HOST_OPENGL_ES_3_0,
} host_opengl_version;

// A headless context, through EGL. With `validate`, OpenGL's errors are printed and counted.
void host_opengl_create(host_device *host, host_opengl_version version, bool validate);

// Draws in the context that is current, which is a window's and stays the caller's.
void host_opengl_adopt(host_device *host, sward_opengl_loader loader);

// Copies a target of one sample to that window's back buffer.
void host_opengl_show(const host_target *target);

// Three bytes a pixel of the first attachment, to be freed.
uint8_t *host_target_read(host_device *host, const host_target *target);

#endif
