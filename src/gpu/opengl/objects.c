// Buffers, and the life of every object. OpenGL itself keeps what its commands still need.
#include "gpu/opengl/context.h"

#include "base/memory.h"

// Any other error is the host's. These take the place of whatever failed because of them.
static void read_error(sward_gl *gl)
{
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY) {
        sward_set_error(&gl->base.failure, SWARD_ERROR_MEMORY, "OpenGL ran out of GPU memory");
    } else if (error == GL_CONTEXT_LOST) {
        sward_set_error(&gl->base.failure, SWARD_ERROR_DEVICE,
                        "the OpenGL context is lost: make a new renderer in a new one");
    }
}

sward_gpu_object *sward_gl_new_object(sward_gl *gl)
{
    // A driver may keep only the first error, so one of the host's would hide ours.
    read_error(gl);
    return sward_gpu_failed(&gl->base)
               ? NULL
               : sward_allocate(&gl->base.allocator, sizeof(sward_gpu_object), &gl->base.failure);
}

sward_gpu_object *sward_gl_keep_if_whole(sward_gl *gl, sward_gpu_object *object)
{
    read_error(gl);
    if (sward_gpu_failed(&gl->base)) {
        sward_gl_release(&gl->base, object);
        return NULL;
    }
    return object;
}

void sward_gl_release(sward_gpu *gpu, sward_gpu_object *object)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (!object) {
        return;
    }
    for (sward_gpu_object *copy = gl->read_backs; copy; copy = copy->next) {
        copy->destination = copy->destination == object ? NULL : copy->destination;
    }
    for (size_t unit = 0; unit < SWARD_GPU_TEXTURE_SLOTS; ++unit) {
        gl->bound_textures[unit] =
            gl->bound_textures[unit] == object ? NULL : gl->bound_textures[unit];
    }
    gl->DeleteSync(object->fence);
    gl->DeleteProgram(object->program);
    gl->DeleteTextures(!object->borrowed, &object->texture);
    gl->DeleteBuffers(1, &object->buffer);
    sward_release(&gpu->allocator, object->bytes);
    sward_release(&gpu->allocator, object);
}

sward_gpu_object *sward_gl_create_buffer(sward_gpu *gpu, size_t size, sward_gpu_memory memory)
{
    sward_gl *gl = sward_gl_of(gpu);
    sward_gpu_object *object = sward_gl_new_object(gl);
    if (!object) {
        return NULL;
    }
    object->size = size;
    if (memory == SWARD_GPU_MEMORY_SHARED) {
        object->bytes = sward_allocate(&gpu->allocator, size, &gpu->failure);
    } else {
        gl->GenBuffers(1, &object->buffer);
        gl->BindBuffer(GL_COPY_WRITE_BUFFER, object->buffer);
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    }
    return sward_gl_keep_if_whole(gl, object);
}

void *sward_gl_shared_bytes(const sward_gpu_object *buffer)
{
    return buffer->bytes;
}
