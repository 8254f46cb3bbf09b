// Saving the host's state, setting what the back end relies on, and putting it all back.
#include "gpu/opengl/context.h"

typedef enum requirement {
    ANYWHERE,
    DESKTOP,
    COMPUTE
} requirement;

typedef struct setting {
    GLenum name;
    GLenum query; // If that is not its name.
    requirement needs;
    GLint own; // What the back end sets it to.
} setting;

static const setting buffers[SWARD_GL_BUFFER_TARGETS] = {
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, ANYWHERE, 0},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, ANYWHERE, 0},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, ANYWHERE, 0},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, ANYWHERE, 0},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, COMPUTE, 0},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, COMPUTE, 0},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING, COMPUTE, 0},
};

static const setting textures[SWARD_GL_TEXTURE_TARGETS] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, ANYWHERE, 0},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, ANYWHERE, 0},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, COMPUTE, 0},
};

static const setting unpack[SWARD_GL_UNPACK_SETTINGS] = {
    {.name = GL_UNPACK_ALIGNMENT, .own = 1},
    {.name = GL_UNPACK_ROW_LENGTH},
    {.name = GL_UNPACK_IMAGE_HEIGHT},
    {.name = GL_UNPACK_SKIP_PIXELS},
    {.name = GL_UNPACK_SKIP_ROWS},
    {.name = GL_UNPACK_SKIP_IMAGES},
    {.name = GL_UNPACK_SWAP_BYTES, .needs = DESKTOP},
};

static const setting switches[SWARD_GL_SWITCHES] = {
    {.name = GL_DEPTH_TEST, .own = GL_TRUE},
    {.name = GL_BLEND},
    {.name = GL_CULL_FACE},
    {.name = GL_SAMPLE_ALPHA_TO_COVERAGE},
    {.name = GL_PRIMITIVE_RESTART, .needs = DESKTOP},
};

static bool has(const sward_gl *gl, const setting *asked)
{
    return asked->needs == COMPUTE ? gl->base.compute : asked->needs == ANYWHERE || !gl->is_es;
}

void sward_gl_switch(const sward_gl *gl, GLenum name, bool on)
{
    (on ? gl->Enable : gl->Disable)(name);
}

// Uniform buffers, and then storage buffers, are at the bindings that the shaders give them.
static GLuint range_count(const sward_gl *gl)
{
    return gl->base.compute ? SWARD_GPU_FIRST_TEXTURE : SWARD_GPU_FIRST_STORAGE;
}

static void save_bindings(const sward_gl *gl, sward_gl_state *state)
{
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);

    // One that the host has deleted is gone as soon as another comes into use.
    GLint is_deleted = GL_FALSE;
    if (state->program) {
        gl->GetProgramiv((GLuint)state->program, GL_DELETE_STATUS, &is_deleted);
    }
    state->program = is_deleted ? 0 : state->program;
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (size_t i = 0; i < SWARD_GL_BUFFER_TARGETS && has(gl, &buffers[i]); ++i) {
        gl->GetIntegerv(buffers[i].query, &state->buffers[i]);
    }
    for (GLuint i = 0; i < range_count(gl); ++i) {
        const bool uniform = i < SWARD_GPU_FIRST_STORAGE;
        sward_gl_range *range = &state->ranges[i];
        gl->GetIntegeri_v(uniform ? GL_UNIFORM_BUFFER_BINDING : GL_SHADER_STORAGE_BUFFER_BINDING, i,
                          &range->buffer);
        gl->GetInteger64i_v(uniform ? GL_UNIFORM_BUFFER_START : GL_SHADER_STORAGE_BUFFER_START, i,
                            &range->offset);
        gl->GetInteger64i_v(uniform ? GL_UNIFORM_BUFFER_SIZE : GL_SHADER_STORAGE_BUFFER_SIZE, i,
                            &range->size);
    }
    for (GLuint unit = 0; unit < SWARD_GPU_TEXTURE_SLOTS; ++unit) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
        for (size_t i = 0; i < SWARD_GL_TEXTURE_TARGETS && has(gl, &textures[i]); ++i) {
            gl->GetIntegerv(textures[i].query, &state->textures[unit][i]);
        }
    }
}

static void restore_bindings(const sward_gl *gl, const sward_gl_state *state)
{
    for (GLuint unit = 0; unit < SWARD_GPU_TEXTURE_SLOTS; ++unit) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindSampler(unit, (GLuint)state->samplers[unit]);
        for (size_t i = 0; i < SWARD_GL_TEXTURE_TARGETS && has(gl, &textures[i]); ++i) {
            gl->BindTexture(textures[i].name, (GLuint)state->textures[unit][i]);
        }
    }

    // These also change their targets' plain bindings, so they come before those.
    for (GLuint i = 0; i < range_count(gl); ++i) {
        const GLenum target =
            i < SWARD_GPU_FIRST_STORAGE ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
        const sward_gl_range *range = &state->ranges[i];
        if (range->size > 0) {
            gl->BindBufferRange(target, i, (GLuint)range->buffer, (GLintptr)range->offset,
                                (GLsizeiptr)range->size);
        } else {
            gl->BindBufferBase(target, i, (GLuint)range->buffer);
        }
    }
    for (size_t i = 0; i < SWARD_GL_BUFFER_TARGETS && has(gl, &buffers[i]); ++i) {
        gl->BindBuffer(buffers[i].name, (GLuint)state->buffers[i]);
    }
    gl->ActiveTexture((GLenum)state->active_texture);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->UseProgram((GLuint)state->program);
}

void sward_gl_enter(sward_gpu *gpu, sward_commands *commands)
{
    (void)commands;

    sward_gl *gl = sward_gl_of(gpu);
    sward_gl_state *state = &gl->saved;
    save_bindings(gl, state);
    for (GLuint i = 0; i < SWARD_GL_DRAW_BUFFERS && !gl->is_es; ++i) {
        state->blends[i] = gl->IsEnabledi(GL_BLEND, i);
    }
    for (size_t i = 0; i < SWARD_GL_SWITCHES && has(gl, &switches[i]); ++i) {
        state->switches[i] = gl->IsEnabled(switches[i].name);
        sward_gl_switch(gl, switches[i].name, switches[i].own);
    }
    for (size_t i = 0; i < SWARD_GL_UNPACK_SETTINGS && has(gl, &unpack[i]); ++i) {
        gl->GetIntegerv(unpack[i].name, &state->unpack[i]);
        gl->PixelStorei(unpack[i].name, unpack[i].own);
    }
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);

    gl->DepthMask(GL_TRUE);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BindVertexArray(gl->vertex_array);
    gl->bound = NULL;
    for (size_t unit = 0; unit < SWARD_GPU_TEXTURE_SLOTS; ++unit) {
        gl->bound_textures[unit] = NULL;
    }
}

void sward_gl_leave(sward_gpu *gpu)
{
    const sward_gl *gl = sward_gl_of(gpu);
    const sward_gl_state *state = &gl->saved;
    restore_bindings(gl, state);
    for (size_t i = 0; i < SWARD_GL_SWITCHES && has(gl, &switches[i]); ++i) {
        const bool is_set_by_buffer = switches[i].name == GL_BLEND && !gl->is_es;
        sward_gl_switch(gl, switches[i].name, state->switches[i] && !is_set_by_buffer);
    }
    for (GLuint i = 0; i < SWARD_GL_DRAW_BUFFERS && !gl->is_es; ++i) {
        if (state->blends[i]) {
            gl->Enablei(GL_BLEND, i);
        }
    }
    for (size_t i = 0; i < SWARD_GL_UNPACK_SETTINGS && has(gl, &unpack[i]); ++i) {
        gl->PixelStorei(unpack[i].name, state->unpack[i]);
    }
    gl->DepthFunc((GLenum)state->depth_function);
    gl->DepthMask((GLboolean)state->depth_mask);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
}
