#include "gpu/opengl/context.h"

#include <string.h>

#define CALL(gpu, name, ...)                                                                       \
    do {                                                                                           \
        if (!sward_gpu_failed(gpu)) {                                                              \
            sward_gl_of(gpu)->name(__VA_ARGS__);                                                   \
        }                                                                                          \
    } while (0)

// OpenGL orders everything itself but what shaders write.
void sward_gl_barrier(sward_gpu *gpu, unsigned stages_before, unsigned stages_after)
{
    (void)stages_after;
    if (gpu->compute && stages_before & SWARD_GPU_COMPUTE) {
        CALL(gpu, MemoryBarrier,
             GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }
}

static void use(sward_gl *gl, const sward_gpu_object *pipeline)
{
    const sward_gl_target *target = pipeline->target;
    gl->bound = pipeline;
    gl->UseProgram(pipeline->program);
    if (target) {
        gl->DepthFunc(target->base.reversed_depth ? GL_GEQUAL : GL_LEQUAL);
        sward_gl_switch(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, pipeline->alpha_to_coverage);
    }
    if (target && target->set_uniforms) {
        target->set_uniforms(pipeline->program, target->user);
    }
}

void sward_gl_switch_pipeline(sward_gpu *gpu, const sward_gpu_object *pipeline)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    if (gl->bound != pipeline) {
        use(gl, pipeline);
    }
    for (GLuint slot = 0; slot < SWARD_GPU_TEXTURE_SLOTS; ++slot) {
        const sward_gpu_object *texture = gl->wanted_textures[slot];
        if (pipeline->textures_read >> slot & 1 && gl->bound_textures[slot] != texture) {
            gl->bound_textures[slot] = texture;
            gl->ActiveTexture(GL_TEXTURE0 + slot);
            gl->BindTexture(texture->texture_target, texture->texture);
            gl->BindSampler(slot, texture->borrowed ? gl->nearest : 0);
        }
    }
}

void sward_gl_bind(sward_gpu *gpu, const sward_gpu_object *pipeline,
                   const sward_gpu_bindings *bindings)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    for (GLuint slot = 0; slot < SWARD_GPU_UNIFORM_SLOTS; ++slot) {
        const sward_gpu_range range = bindings->uniforms[slot];
        if (range.buffer) {
            gl->BindBufferRange(GL_UNIFORM_BUFFER, slot, range.buffer->buffer,
                                (GLintptr)range.offset, (GLsizeiptr)range.size);
        }
    }
    for (GLuint slot = 0; slot < SWARD_GPU_STORAGE_SLOTS; ++slot) {
        if (bindings->storage[slot]) {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SWARD_GPU_FIRST_STORAGE + slot,
                               bindings->storage[slot]->buffer);
        }
    }
    memcpy(gl->wanted_textures, bindings->textures, sizeof gl->wanted_textures);
    sward_gl_switch_pipeline(gpu, pipeline);
}

void sward_gl_dispatch(sward_gpu *gpu, uint32_t groups_x, uint32_t groups_y)
{
    CALL(gpu, DispatchCompute, groups_x, groups_y, 1);
}

void sward_gl_dispatch_indirect(sward_gpu *gpu, const sward_gpu_object *buffer, size_t offset)
{
    CALL(gpu, BindBuffer, GL_DISPATCH_INDIRECT_BUFFER, buffer->buffer);
    CALL(gpu, DispatchComputeIndirect, (GLintptr)offset);
}

void sward_gl_set_viewport(sward_gpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    CALL(gpu, Viewport, (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height);
}

static GLenum type_of(sward_gpu_indices indices)
{
    return indices.size == sizeof(uint16_t) ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
}

static const void *as_pointer(size_t offset)
{
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr): as OpenGL takes it.
}

void sward_gl_draw_indexed(sward_gpu *gpu, sward_gpu_indices indices, uint32_t first,
                           uint32_t count, uint32_t instances)
{
    CALL(gpu, BindBuffer, GL_ELEMENT_ARRAY_BUFFER, indices.buffer->buffer);
    CALL(gpu, DrawElementsInstanced, GL_TRIANGLES, (GLsizei)count, type_of(indices),
         as_pointer(first * indices.size), (GLsizei)instances);
}

void sward_gl_draw_indexed_indirect(sward_gpu *gpu, sward_gpu_indices indices,
                                    const sward_gpu_object *buffer, size_t offset)
{
    CALL(gpu, BindBuffer, GL_ELEMENT_ARRAY_BUFFER, indices.buffer->buffer);
    CALL(gpu, BindBuffer, GL_DRAW_INDIRECT_BUFFER, buffer->buffer);
    CALL(gpu, DrawElementsIndirect, GL_TRIANGLES, type_of(indices), as_pointer(offset));
}
