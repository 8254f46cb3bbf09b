// Programs, from the text that cmake/embed_shader.cmake describes.
#include "gpu/opengl/context.h"

#include <stdio.h>
#include <string.h>

enum {
    LOG_SIZE = 400
};

static void refuse(sward_gl *gl, const char *step, char *log)
{
    log[strcspn(log, "\r\n")] = '\0';
    sward_set_error(&gl->base.failure, SWARD_ERROR_UNSUPPORTED, "OpenGL cannot %s a shader: %s",
                    step, log);
}

static void write_definitions(const sward_gpu_pipeline_desc *desc, char *text, size_t size)
{
    const sward_gl_target *target = (const sward_gl_target *)desc->target;
    int used = snprintf(text, size,
                        "#define fma(a, b, c) ((a) * (b) + (c))\n"
                        "#define SWARD_OUTPUT(n) layout(location = n) out\n"
                        "#define SWARD_FIX_DEPTH %s\n",
                        target && target->zero_to_one_depth
                            ? ""
                            : "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w");
    for (unsigned id = 0; id < SWARD_GPU_CONSTANTS; ++id) {
        used += snprintf(text + used, size - (size_t)used, "#define SWARD_CONSTANT_%u %u\n", id,
                         (unsigned)desc->constants[id]);
    }
}

static void attach(sward_gl *gl, GLuint program, GLenum stage, const sward_gpu_shader *shader,
                   const sward_gpu_pipeline_desc *desc)
{
    if (!shader || sward_gpu_failed(&gl->base)) {
        return;
    }
    char definitions[512];
    write_definitions(desc, definitions, sizeof definitions);
    const char *pieces[2 + SWARD_GPU_SOURCE_PIECES] = {sward_gl_version_lines(gl, desc),
                                                       definitions};
    for (size_t i = 0; i < SWARD_GPU_SOURCE_PIECES; ++i) {
        pieces[2 + i] = shader->glsl[i] ? shader->glsl[i] : "";
    }
    const GLuint name = gl->CreateShader(stage);
    GLint compiled = GL_FALSE;
    gl->ShaderSource(name, SWARD_COUNT_OF(pieces), pieces, NULL);
    gl->CompileShader(name);
    gl->GetShaderiv(name, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_SIZE] = "";
        gl->GetShaderInfoLog(name, sizeof log, NULL, log);
        refuse(gl, "compile", log);
    }
    gl->AttachShader(program, name);
    gl->DeleteShader(name);
}

static void number_bindings(sward_gl *gl, sward_gpu_object *object)
{
    static const char *const stages[] = {"vert", "frag", "comp"};
    char name[32];
    for (unsigned i = 0; i < SWARD_GPU_UNIFORM_SLOTS * SWARD_COUNT_OF(stages); ++i) {
        snprintf(name, sizeof name, "sward_%s_block_%u", stages[i / SWARD_GPU_UNIFORM_SLOTS],
                 i % SWARD_GPU_UNIFORM_SLOTS);
        const GLuint block = gl->GetUniformBlockIndex(object->program, name);
        if (block != GL_INVALID_INDEX) {
            gl->UniformBlockBinding(object->program, block, i % SWARD_GPU_UNIFORM_SLOTS);
        }
    }
    gl->UseProgram(object->program);
    gl->bound = NULL;
    for (int slot = 0; slot < SWARD_GPU_TEXTURE_SLOTS; ++slot) {
        snprintf(name, sizeof name, "sward_texture_%d", SWARD_GPU_FIRST_TEXTURE + slot);
        const GLint location = gl->GetUniformLocation(object->program, name);
        gl->Uniform1i(location, slot);
        object->textures_read |= (uint32_t)(location >= 0) << slot;
    }
}

static void link_program(sward_gl *gl, sward_gpu_object *object)
{
    GLint linked = GL_FALSE;
    gl->LinkProgram(object->program);
    gl->GetProgramiv(object->program, GL_LINK_STATUS, &linked);
    if (linked) {
        number_bindings(gl, object);
    } else {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(object->program, sizeof log, NULL, log);
        refuse(gl, "link", log);
    }
}

sward_gpu_object *sward_gl_create_pipeline(sward_gpu *gpu, const sward_gpu_pipeline_desc *desc)
{
    sward_gl *gl = sward_gl_of(gpu);
    sward_gpu_object *object = sward_gl_new_object(gl);
    if (!object) {
        return NULL;
    }
    object->program = gl->CreateProgram();
    object->target = (const sward_gl_target *)desc->target;
    object->alpha_to_coverage = desc->alpha == SWARD_GPU_ALPHA_TO_COVERAGE;
    attach(gl, object->program, GL_COMPUTE_SHADER, desc->compute, desc);
    attach(gl, object->program, GL_VERTEX_SHADER, desc->vertex, desc);
    attach(gl, object->program, GL_FRAGMENT_SHADER, desc->fragment, desc);
    if (!sward_gpu_failed(gpu)) {
        link_program(gl, object);
    }
    return sward_gl_keep_if_whole(gl, object);
}
