// Targets. Views are the same as in Vulkan, so the picture's top is the first row.
#include "host/opengl/opengl.h"

#include "host/fail.h"

typedef struct color_format {
    GLenum storage, channels, type;
} color_format;

static color_format format_of(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return (color_format){GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case VK_FORMAT_R32G32B32A32_UINT:
        return (color_format){GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case VK_FORMAT_R16G16B16A16_SFLOAT:
        return (color_format){GL_RGBA16F, GL_RGBA, GL_FLOAT};
    case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
        return (color_format){GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT};
    case VK_FORMAT_D32_SFLOAT:
        return (color_format){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    default:
        return (color_format){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

static GLuint begin_framebuffer(void)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static void attach_renderbuffer(host_image *image, GLenum attachment, GLenum storage,
                                GLsizei samples, VkExtent2D size)
{
    glGenRenderbuffers(1, &image->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, image->renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, (GLsizei)size.width,
                                     (GLsizei)size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, image->renderbuffer);
}

static void attach_texture(host_image *image, GLenum attachment, color_format format,
                           GLsizei samples, VkExtent2D size)
{
    const GLenum kind = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    image->multisampled = samples > 0;
    glGenTextures(1, &image->texture);
    glBindTexture(kind, image->texture);
    if (samples) {
        glTexImage2DMultisample(kind, samples, format.storage, (GLsizei)size.width,
                                (GLsizei)size.height, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, (GLint)format.storage, (GLsizei)size.width, (GLsizei)size.height, 0,
                     format.channels, format.type, NULL);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, image->texture, 0);
}

// As a texture, so that shaders can read it, except that ES 3.0 has none with several samples.
static void attach(const host_opengl *gl, host_image *image, GLenum attachment, color_format format,
                   GLsizei samples, VkExtent2D size)
{
    if (samples && gl->is_es) {
        attach_renderbuffer(image, attachment, format.storage, samples, size);
    } else {
        attach_texture(image, attachment, format, samples, size);
    }
}

host_target host_gl_target_create(host_device *host, sward_vulkan_target formats, VkExtent2D size)
{
    const GLsizei samples = formats.samples > 1 ? (GLsizei)formats.samples : 0;
    host_target target = {.formats = formats, .size = size, .framebuffers = {begin_framebuffer()}};
    GLenum outputs[HOST_COLORS] = {0};
    for (GLenum i = 0; i < host_color_count(&formats); ++i) {
        outputs[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(host->opengl, &target.colors[i], outputs[i], format_of(formats.color_formats[i]),
               samples, size);
    }
    glDrawBuffers(HOST_COLORS, outputs);
    glReadBuffer(outputs[0]);
    if (formats.depth_format) {
        attach(host->opengl, &target.depth, GL_DEPTH_ATTACHMENT, format_of(formats.depth_format),
               samples, size);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        host_fail("this device cannot make a target of %u by %u pixels", size.width, size.height);
    }
    if (samples) {
        target.framebuffers[1] = begin_framebuffer();
        attach_texture(&target.resolved, GL_COLOR_ATTACHMENT0, format_of(formats.color_formats[0]),
                       0, size);
    }
    return target;
}

host_target host_gl_sheet_create(host_device *host, VkFormat format, VkExtent2D size)
{
    return host_gl_target_create(host, host_sheet_formats(format), size);
}

void host_gl_target_destroy(const host_device *host, const host_target *target)
{
    glDeleteFramebuffers(2, target->framebuffers);
    for (size_t i = 0; i < HOST_COLORS; ++i) {
        host_gl_image_destroy(host, &target->colors[i]);
    }
    host_gl_image_destroy(host, &target->resolved);
    host_gl_image_destroy(host, &target->depth);
}

static void blit(const host_target *from, GLuint to, VkExtent2D size, bool flips, GLenum filter)
{
    const GLint height = (GLint)size.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, (GLint)from->size.width, (GLint)from->size.height, 0,
                      flips ? height : 0, (GLint)size.width, flips ? 0 : height,
                      GL_COLOR_BUFFER_BIT, filter);
}

void host_gl_stretch(const host_device *host, const host_target *from, const host_target *to)
{
    (void)host;
    blit(from, to->framebuffers[0], to->size, false, GL_LINEAR);
}

// The bytes go as they are, whether or not the window calls itself sRGB.
void host_opengl_show(const host_target *target)
{
    glDisable(GL_FRAMEBUFFER_SRGB);
    blit(target, 0, target->size, true, GL_NEAREST);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void *host_gl_read(host_device *host, const host_target *target, size_t attachment)
{
    const GLsizei width = (GLsizei)target->size.width;
    const GLsizei height = (GLsizei)target->size.height;
    const VkFormat format = target->formats.color_formats[attachment];
    void *texels = host_allocate((size_t)width * (size_t)height, host_pixel_size(format));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffers[0]);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)attachment);
    if (target->framebuffers[1]) {
        blit(target, target->framebuffers[1], target->size, false, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffers[1]);
    }
    glReadPixels(0, 0, width, height, format_of(format).channels, format_of(format).type, texels);
    host->api->submit(host);
    return texels;
}

void host_gl_fill_depth(const host_device *host, VkRect2D part, float depth)
{
    (void)host;
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.offset.x, part.offset.y, (GLsizei)part.extent.width,
              (GLsizei)part.extent.height);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glDisable(GL_SCISSOR_TEST);
}

void host_gl_set_viewport(const host_device *host, VkRect2D part)
{
    (void)host;
    glViewport(part.offset.x, part.offset.y, (GLsizei)part.extent.width,
               (GLsizei)part.extent.height);
}

void host_gl_begin_pass(const host_device *host, const host_target *target, bool clears)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[0]);
    const VkRect2D whole = {.extent = target->size};
    host_gl_set_viewport(host, whole);
    for (GLint i = 0; clears && i < (GLint)host_color_count(&target->formats); ++i) {
        if (target->formats.color_formats[i] == VK_FORMAT_R32G32B32A32_UINT) {
            glClearBufferuiv(GL_COLOR, i, (GLuint[4]){0});
        } else {
            glClearBufferfv(GL_COLOR, i, (GLfloat[4]){0});
        }
    }
    if (clears) {
        host_gl_fill_depth(host, whole, target->formats.reversed_depth ? 0.0f : 1.0f);
    }
}
