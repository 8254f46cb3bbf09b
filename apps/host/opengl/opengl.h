// What the OpenGL host's files share.
#ifndef HOST_OPENGL_OPENGL_H
#define HOST_OPENGL_OPENGL_H

#include "host/api.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

struct host_opengl {
    EGLDisplay display;
    EGLContext context; // These two are NULL in a window.
    sward_opengl_loader loader;
    bool is_es;
    bool zero_to_one_depth;
    bool validates;
    double began, lapped; // ms
    GLuint vertex_array;
    GLuint uniforms[HOST_UNIFORMS], indices; // Mapped buffers are copied to these for each draw.
};

// drawing.c
host_image host_gl_image_upload(host_device *host, const sward_texture *texture);
void host_gl_images_update(host_device *host, const host_image_change *changes, size_t count);
void host_gl_image_destroy(const host_device *host, const host_image *image);
host_pipeline host_gl_pipeline_create(const host_device *host, const host_pipeline_desc *desc);
void host_gl_pipeline_destroy(const host_device *host, host_pipeline pipeline);
void host_gl_draw(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                  const host_buffer *indices, uint32_t count, uint32_t instances);

// framebuffers.c
host_target host_gl_target_create(host_device *host, sward_vulkan_target formats, VkExtent2D size);
host_target host_gl_sheet_create(host_device *host, VkFormat format, VkExtent2D size);
void host_gl_target_destroy(const host_device *host, const host_target *target);
void *host_gl_read(host_device *host, const host_target *target, size_t attachment);
void host_gl_begin_pass(const host_device *host, const host_target *target, bool clears);
void host_gl_fill_depth(const host_device *host, VkRect2D part, float depth);
void host_gl_set_viewport(const host_device *host, VkRect2D part);
void host_gl_stretch(const host_device *host, const host_target *from, const host_target *to);

#endif
