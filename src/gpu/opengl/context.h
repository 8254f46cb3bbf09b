// The state and functions that the OpenGL back end's files share.
#ifndef SWARD_GPU_OPENGL_CONTEXT_H
#define SWARD_GPU_OPENGL_CONTEXT_H

#include "gpu/opengl/backend.h"

#include <GL/glcorearb.h>

#undef MemoryBarrier // A macro of windows.h, which that includes.

// In both OpenGL 3.3 and ES 3.0.
#define SWARD_GL_FUNCTIONS(X)                                                                      \
    X(ActiveTexture, ACTIVETEXTURE)                                                                \
    X(AttachShader, ATTACHSHADER)                                                                  \
    X(BindBuffer, BINDBUFFER)                                                                      \
    X(BindBufferBase, BINDBUFFERBASE)                                                              \
    X(BindBufferRange, BINDBUFFERRANGE)                                                            \
    X(BindSampler, BINDSAMPLER)                                                                    \
    X(BindTexture, BINDTEXTURE)                                                                    \
    X(BindVertexArray, BINDVERTEXARRAY)                                                            \
    X(BufferData, BUFFERDATA)                                                                      \
    X(BufferSubData, BUFFERSUBDATA)                                                                \
    X(ClientWaitSync, CLIENTWAITSYNC)                                                              \
    X(CompileShader, COMPILESHADER)                                                                \
    X(CopyBufferSubData, COPYBUFFERSUBDATA)                                                        \
    X(CreateProgram, CREATEPROGRAM)                                                                \
    X(CreateShader, CREATESHADER)                                                                  \
    X(DeleteBuffers, DELETEBUFFERS)                                                                \
    X(DeleteProgram, DELETEPROGRAM)                                                                \
    X(DeleteSamplers, DELETESAMPLERS)                                                              \
    X(DeleteShader, DELETESHADER)                                                                  \
    X(DeleteSync, DELETESYNC)                                                                      \
    X(DeleteTextures, DELETETEXTURES)                                                              \
    X(DeleteVertexArrays, DELETEVERTEXARRAYS)                                                      \
    X(DepthFunc, DEPTHFUNC)                                                                        \
    X(DepthMask, DEPTHMASK)                                                                        \
    X(Disable, DISABLE)                                                                            \
    X(DrawElementsInstanced, DRAWELEMENTSINSTANCED)                                                \
    X(Enable, ENABLE)                                                                              \
    X(FenceSync, FENCESYNC)                                                                        \
    X(GenBuffers, GENBUFFERS)                                                                      \
    X(GenSamplers, GENSAMPLERS)                                                                    \
    X(GenTextures, GENTEXTURES)                                                                    \
    X(GenVertexArrays, GENVERTEXARRAYS)                                                            \
    X(GetError, GETERROR)                                                                          \
    X(GetInteger64i_v, GETINTEGER64I_V)                                                            \
    X(GetIntegeri_v, GETINTEGERI_V)                                                                \
    X(GetIntegerv, GETINTEGERV)                                                                    \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG)                                                        \
    X(GetProgramiv, GETPROGRAMIV)                                                                  \
    X(GetShaderInfoLog, GETSHADERINFOLOG)                                                          \
    X(GetShaderiv, GETSHADERIV)                                                                    \
    X(GetString, GETSTRING)                                                                        \
    X(GetStringi, GETSTRINGI)                                                                      \
    X(GetUniformBlockIndex, GETUNIFORMBLOCKINDEX)                                                  \
    X(GetUniformLocation, GETUNIFORMLOCATION)                                                      \
    X(IsEnabled, ISENABLED)                                                                        \
    X(LinkProgram, LINKPROGRAM)                                                                    \
    X(PixelStorei, PIXELSTOREI)                                                                    \
    X(SamplerParameteri, SAMPLERPARAMETERI)                                                        \
    X(ShaderSource, SHADERSOURCE)                                                                  \
    X(TexImage2D, TEXIMAGE2D)                                                                      \
    X(TexImage3D, TEXIMAGE3D)                                                                      \
    X(TexParameteri, TEXPARAMETERI)                                                                \
    X(TexSubImage2D, TEXSUBIMAGE2D)                                                                \
    X(TexSubImage3D, TEXSUBIMAGE3D)                                                                \
    X(Uniform1i, UNIFORM1I)                                                                        \
    X(UniformBlockBinding, UNIFORMBLOCKBINDING)                                                    \
    X(UseProgram, USEPROGRAM)                                                                      \
    X(Viewport, VIEWPORT)

// Only on the desktop.
#define SWARD_GL_DESKTOP_FUNCTIONS(X)                                                              \
    X(Enablei, ENABLEI)                                                                            \
    X(IsEnabledi, ISENABLEDI)

#define SWARD_GL_COMPUTE_FUNCTIONS(X)                                                              \
    X(ClearBufferData, CLEARBUFFERDATA)                                                            \
    X(DispatchCompute, DISPATCHCOMPUTE)                                                            \
    X(DispatchComputeIndirect, DISPATCHCOMPUTEINDIRECT)                                            \
    X(DrawElementsIndirect, DRAWELEMENTSINDIRECT)                                                  \
    X(GetBufferSubData, GETBUFFERSUBDATA)                                                          \
    X(GetInteger64v, GETINTEGER64V)                                                                \
    X(MemoryBarrier, MEMORYBARRIER)

// Any object sets only the names that it has, so one function frees them all.
struct sward_gpu_object {
    sward_gpu_object *next;
    GLuint buffer;
    size_t size;
    void *bytes; // A shared buffer is only these.
    GLuint texture;
    GLenum texture_target;
    bool borrowed;
    GLuint program;
    uint32_t textures_read;        // A bit for each slot.
    const sward_gl_target *target; // NULL for compute.
    bool alpha_to_coverage;

    // Of a copy that is on its way to a shared buffer.
    GLsync fence;
    uint64_t frame;
    const sward_gpu_object *destination;
    size_t offset;
};

typedef struct sward_gl_range {
    GLint buffer;
    GLint64 offset, size;
} sward_gl_range;

enum {
    SWARD_GL_BUFFER_TARGETS = 7,
    SWARD_GL_TEXTURE_TARGETS = 3,
    SWARD_GL_UNPACK_SETTINGS = 7,
    SWARD_GL_SWITCHES = 5,
    SWARD_GL_DRAW_BUFFERS = 8,
};

// The host's.
typedef struct sward_gl_state {
    GLint program, vertex_array, active_texture;
    GLint buffers[SWARD_GL_BUFFER_TARGETS];
    sward_gl_range ranges[SWARD_GPU_FIRST_TEXTURE];
    GLint textures[SWARD_GPU_TEXTURE_SLOTS][SWARD_GL_TEXTURE_TARGETS];
    GLint samplers[SWARD_GPU_TEXTURE_SLOTS];
    GLint unpack[SWARD_GL_UNPACK_SETTINGS];
    GLboolean switches[SWARD_GL_SWITCHES];
    GLboolean blends[SWARD_GL_DRAW_BUFFERS];
    GLint depth_function, depth_mask;
    GLint viewport[4];
} sward_gl_state;

typedef struct sward_gl {
    sward_gpu base;
#define SWARD_GL_DECLARE(name, upper) PFNGL##upper##PROC name;
    SWARD_GL_FUNCTIONS(SWARD_GL_DECLARE)
    SWARD_GL_DESKTOP_FUNCTIONS(SWARD_GL_DECLARE)
    SWARD_GL_COMPUTE_FUNCTIONS(SWARD_GL_DECLARE)
#undef SWARD_GL_DECLARE
    bool is_es;
    GLint version; // 33 for 3.3
    GLint uniform_alignment;
    GLuint vertex_array;
    GLuint nearest; // The sampler for the host's textures.
    sward_gl_state saved;

    sward_gpu_object *uploads;     // A chain of blocks, handed out anew in each frame.
    sward_gpu_object *last_upload; // NULL before the frame's first.
    size_t uploaded;               // bytes of that one
    sward_gpu_object *read_backs;  // The oldest first.
    const sward_gpu_object *bound; // The pipeline, since the host's state was saved.
    const sward_gpu_object *bound_textures[SWARD_GPU_TEXTURE_SLOTS];
    const sward_gpu_object *wanted_textures[SWARD_GPU_TEXTURE_SLOTS]; // By the last bindings.
    uint64_t frame;
} sward_gl;

static inline sward_gl *sward_gl_of(sward_gpu *gpu)
{
    return (sward_gl *)gpu;
}

// context.c: what goes before a shader's own text.
const char *sward_gl_version_lines(const sward_gl *gl, const sward_gpu_pipeline_desc *desc);

// state.c
void sward_gl_enter(sward_gpu *gpu, sward_commands *commands);
void sward_gl_leave(sward_gpu *gpu);
void sward_gl_switch(const sward_gl *gl, GLenum name, bool on);

// objects.c
sward_gpu_object *sward_gl_new_object(sward_gl *gl);
sward_gpu_object *sward_gl_keep_if_whole(sward_gl *gl, sward_gpu_object *object);
void sward_gl_release(sward_gpu *gpu, sward_gpu_object *object);
sward_gpu_object *sward_gl_create_buffer(sward_gpu *gpu, size_t size, sward_gpu_memory memory);
void *sward_gl_shared_bytes(const sward_gpu_object *buffer);

// transfers.c
uint64_t sward_gl_collect(sward_gpu *gpu, uint64_t finished);
void sward_gl_begin_frame(sward_gpu *gpu, uint64_t frame, uint32_t slot);
sward_gpu_range sward_gl_upload_for_frame(sward_gpu *gpu, const void *bytes, size_t size);
void sward_gl_clear(sward_gpu *gpu, const sward_gpu_object *buffer);
void sward_gl_copy(sward_gpu *gpu, sward_gpu_range from, const sward_gpu_object *to, size_t offset);

// textures.c
sward_gpu_object *sward_gl_upload_texture(sward_gpu *gpu, const sward_texture *texture);
void sward_gl_write_texture(sward_gpu *gpu, const sward_gpu_object *image,
                            const sward_texture *part, uint32_t row, uint32_t layer);
void sward_gl_update_texture(sward_gpu *gpu, const sward_gpu_object *image,
                             const sward_texture *texture, uint64_t since);

// program.c
sward_gpu_object *sward_gl_create_pipeline(sward_gpu *gpu, const sward_gpu_pipeline_desc *desc);

// commands.c
void sward_gl_barrier(sward_gpu *gpu, unsigned stages_before, unsigned stages_after);
void sward_gl_bind(sward_gpu *gpu, const sward_gpu_object *pipeline,
                   const sward_gpu_bindings *bindings);
void sward_gl_switch_pipeline(sward_gpu *gpu, const sward_gpu_object *pipeline);
void sward_gl_dispatch(sward_gpu *gpu, uint32_t groups_x, uint32_t groups_y);
void sward_gl_dispatch_indirect(sward_gpu *gpu, const sward_gpu_object *buffer, size_t offset);
void sward_gl_set_viewport(sward_gpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
void sward_gl_draw_indexed(sward_gpu *gpu, sward_gpu_indices indices, uint32_t first,
                           uint32_t count, uint32_t instances);
void sward_gl_draw_indexed_indirect(sward_gpu *gpu, sward_gpu_indices indices,
                                    const sward_gpu_object *buffer, size_t offset);

#endif
