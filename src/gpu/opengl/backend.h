// The OpenGL side of gpu.h, as the renderer sees it.
#ifndef SWARD_GPU_OPENGL_BACKEND_H
#define SWARD_GPU_OPENGL_BACKEND_H

#include "gpu/gpu.h"

#include <sward/opengl.h>

typedef struct sward_gl_target {
    sward_gpu_target base;
    bool zero_to_one_depth;
    void (*set_uniforms)(uint32_t program, void *user);
    void *user;
} sward_gl_target;

sward_gpu *sward_gl_create(sward_opengl_loader loader, const sward_allocator *allocator,
                           sward_error *error);

// The host keeps the texture. Release the result as any other object.
sward_gpu_object *sward_gl_borrow_texture(sward_gpu *gpu, uint32_t texture, bool multisampled);

#endif
