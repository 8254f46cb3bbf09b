// An OpenGL context, headless or a window's, and Sward's renderer in it.
#include "host/opengl/opengl.h"

#include "host/clock.h"
#include "host/fail.h"

#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 16
};

static bool make_context(host_opengl *gl, int major, int minor)
{
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor,
                             EGL_NONE};
    gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    gl->zero_to_one_depth = major > 3;
    return gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

// Drivers list their GPUs before any device that draws on the CPU.
static bool find_context(host_opengl *gl, host_opengl_version version)
{
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; ++i) {
        gl->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(gl->display, NULL, NULL) &&
            eglBindAPI(gl->is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
            ((version == HOST_OPENGL_NEWEST && make_context(gl, 4, 5)) ||
             make_context(gl, 3, gl->is_es ? 0 : 3))) {
            return true;
        }
    }
    return false;
}

static void check_errors(host_device *host)
{
    for (GLenum error; (error = glGetError()) != GL_NO_ERROR;) {
        if (!host->opengl->validates) {
            host_fail(error == GL_OUT_OF_MEMORY ? "OpenGL ran out of memory"
                                                : "OpenGL failed with error 0x%x",
                      error);
        }
    }
}

static void APIENTRY count_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                   GLsizei length, const GLchar *text, const void *user)
{
    (void)source;
    (void)id;
    (void)severity;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        ++((host_device *)user)->validation_messages;
        fprintf(stderr, "%.*s\n", (int)length, text);
    }
}

static void destroy(host_device *host)
{
    host_opengl *gl = host->opengl;
    if (gl->context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
        eglTerminate(gl->display);
    }
    free(gl);
}

// Waits, and returns the time. A timer query would miss the vertices that Mesa shades on the
// calling thread.
static double finish(host_device *host)
{
    const double start = host_now();
    glFinish();
    const double end = host_now();
    host->waited += end - start;
    return end;
}

static void begin(host_device *host)
{
    host->lap_count = 0;
    host->opengl->began = host->opengl->lapped = finish(host);
}

static void lap(host_device *host)
{
    const double now = finish(host);
    host->laps[host->lap_count++] = now - host->opengl->lapped;
    host->opengl->lapped = now;
}

static double submit(host_device *host)
{
    const double now = finish(host);
    check_errors(host);
    return now - host->opengl->began;
}

static host_buffer buffer_create_mapped(const host_device *host, size_t size)
{
    (void)host;
    return (host_buffer){.bytes = host_allocate(size, 1), .size = size};
}

static host_buffer buffer_upload(host_device *host, const void *bytes, size_t size)
{
    const host_buffer buffer = buffer_create_mapped(host, size);
    memcpy(buffer.bytes, bytes, size);
    return buffer;
}

static void buffer_destroy(const host_device *host, const host_buffer *buffer)
{
    (void)host;
    free(buffer->bytes);
}

static void end_pass(const host_device *host)
{
    (void)host;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void show_to_shaders(const host_device *host, const host_target *target, bool shows)
{
    (void)host;
    (void)target;
    (void)shows;
}

static void fill_sheet(const host_device *host, host_pipeline pipeline,
                       const host_bindings *bindings, const host_target *sheet, bool overlays)
{
    pipeline.blends = overlays;
    host_gl_begin_pass(host, sheet, false);
    host_gl_draw(host, pipeline, bindings, NULL, 3, 1);
    end_pass(host);
}

static sward_renderer *create_renderer(const host_device *host, const sward_world *world,
                                       const sward_renderer_desc *desc, sward_error *error)
{
    return sward_renderer_create_opengl(world, desc, host->opengl->loader, error);
}

static sward_canvas *create_canvas(const host_device *host, sward_renderer *renderer,
                                   sward_vulkan_target target, host_hooks hooks, sward_error *error)
{
    const sward_opengl_target own = {
        .samples = target.samples,
        .reversed_depth = target.reversed_depth,
        .zero_to_one_depth = host->opengl->zero_to_one_depth,
        .linear_color = true,
        .canvas = target.canvas,
        .fragment = hooks.fragment,
        .vertex = hooks.vertex,
    };
    return sward_canvas_create_opengl(renderer, &own, error);
}

static void lend_depth(const host_device *host, sward_canvas *canvas, sward_loan loan,
                       const host_target *target)
{
    (void)host;
    sward_error error;
    host_require(sward_canvas_lend_opengl(canvas, loan, target ? target->depth.texture : 0, &error),
                 &error);
}

static void take_back(const host_device *host, sward_canvas *canvas, sward_loan loan,
                      const host_target *target)
{
    (void)target;
    lend_depth(host, canvas, loan, NULL);
}

static const host_api opengl = {
    .name = "opengl",
    .destroy = destroy,
    .begin = begin,
    .submit = submit,
    .lap = lap,
    .buffer_create_mapped = buffer_create_mapped,
    .buffer_upload = buffer_upload,
    .buffer_destroy = buffer_destroy,
    .image_upload = host_gl_image_upload,
    .images_update = host_gl_images_update,
    .image_destroy = host_gl_image_destroy,
    .pipeline_create = host_gl_pipeline_create,
    .pipeline_destroy = host_gl_pipeline_destroy,
    .target_create = host_gl_target_create,
    .sheet_create = host_gl_sheet_create,
    .target_destroy = host_gl_target_destroy,
    .read = host_gl_read,
    .begin_pass = host_gl_begin_pass,
    .end_pass = end_pass,
    .fill_depth = host_gl_fill_depth,
    .set_viewport = host_gl_set_viewport,
    .show_to_shaders = show_to_shaders,
    .fill_sheet = fill_sheet,
    .stretch = host_gl_stretch,
    .draw = host_gl_draw,
    .create_renderer = create_renderer,
    .create_canvas = create_canvas,
    .lend_depth = lend_depth,
    .take_back = take_back,
};

// The context is current.
static void set_up(host_device *host, host_opengl settings)
{
    host_opengl *gl = host_allocate(1, sizeof *gl);
    *gl = settings;
    *host = (host_device){.api = &opengl, .opengl = gl};
    snprintf(host->properties.deviceName, sizeof host->properties.deviceName, "%s",
             (const char *)glGetString(GL_RENDERER));
    if (gl->validates) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(count_message, host);
    }
    if (gl->zero_to_one_depth) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    if (!gl->is_es) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glGenVertexArrays(1, &gl->vertex_array);
    glGenBuffers(HOST_UNIFORMS, gl->uniforms);
    glGenBuffers(1, &gl->indices);
}

void host_opengl_create(host_device *host, host_opengl_version version, bool validate)
{
    host_opengl gl = {
        .loader = eglGetProcAddress, .is_es = version == HOST_OPENGL_ES_3_0, .validates = validate};
    if (!find_context(&gl, version)) {
        host_fail("no OpenGL 3.3 context: install a GPU driver, or libegl-mesa0 and "
                  "libgl1-mesa-dri to draw on the CPU");
    }
    set_up(host, gl);
}

void host_opengl_adopt(host_device *host, sward_opengl_loader loader)
{
    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    set_up(host, (host_opengl){.loader = loader, .zero_to_one_depth = 10 * major + minor >= 45});
}
