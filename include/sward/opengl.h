// The renderer inside an OpenGL 3.3 or OpenGL ES 3.0 host. It includes and links no OpenGL.
//
// Every call on the renderer and its canvases needs the context to be current, and takes NULL for
// its commands. Each restores the state that it changes. A draw goes to the bound framebuffer,
// under your scissor, stencil, colour mask, polygon offset and GL_FRAMEBUFFER_SRGB. Calls that
// allocate read glGetError.
#ifndef SWARD_OPENGL_H
#define SWARD_OPENGL_H

#include "render.h"

// As glfwGetProcAddress and eglGetProcAddress. It must also give the functions of OpenGL 1.1.
typedef void (*sward_opengl_function)(void);
typedef sward_opengl_function (*sward_opengl_loader)(const char *name);

// The world must outlive the renderer, and the renderer must go before the context does.
SWARD_API sward_renderer *sward_renderer_create_opengl(const sward_world *world,
                                                       const sward_renderer_desc *desc,
                                                       sward_opengl_loader loader,
                                                       sward_error *error);

// Your own shaders may use the texture units and uniform buffer bindings from these on.
#define SWARD_OPENGL_TEXTURE_UNITS 16
#define SWARD_OPENGL_UNIFORM_BINDINGS 3

// What a canvas draws, and into what. Every default is 0, which suits OpenGL's own defaults.
typedef struct sward_opengl_target {
    uint32_t samples;       // As GL_SAMPLES gives it.
    bool reversed_depth;    // Depth 1 is near.
    bool zero_to_one_depth; // You draw under glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE).
    bool linear_color;      // The lit pass leaves sRGB to a float target or to GL_FRAMEBUFFER_SRGB.

    sward_canvas_desc canvas;

    // GLSL of your own, with no #version: see docs/passes.md. It is read only during the creation.
    const char *fragment; // For SWARD_PASS_OWN. It defines sward_write.
    const char *vertex;   // For your own ground. It defines sward_ground_height.

    // Optional. Called in a draw whenever one of the canvas's programs comes into use, for you to
    // set your uniforms.
    void (*set_uniforms)(uint32_t program, void *user);
    void *user;
} sward_opengl_target;

// Compiles all of the canvas's programs.
SWARD_API sward_canvas *sward_canvas_create_opengl(sward_renderer *renderer,
                                                   const sward_opengl_target *target,
                                                   sward_error *error);

// Lends the canvas a GL_TEXTURE_2D until you give another, or 0. Occluders are a
// GL_TEXTURE_2D_MULTISAMPLE if the target has more than one sample.
SWARD_API bool sward_canvas_lend_opengl(sward_canvas *canvas, sward_loan loan, uint32_t texture,
                                        sward_error *error);

// From column-major matrices whose clip depth runs from -1 to 1, and a viewport's size. Under
// GL_ZERO_TO_ONE, copy your matrices into the view as they are instead.
SWARD_API sward_view sward_view_from_opengl(const float view_from_world[16],
                                            const float clip_from_view[16], uint32_t width,
                                            uint32_t height);

#endif
