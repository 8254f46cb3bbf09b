// The host's own textures and programs, and drawing with them.
#include "host/opengl/opengl.h"

#include "host/fail.h"

#include <stdio.h>

static const GLenum formats[][3] = {
    [SWARD_TEXEL_R8_UNORM] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [SWARD_TEXEL_RGBA8_UNORM] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SWARD_TEXEL_RGBA8_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SWARD_TEXEL_R32_FLOAT] = {GL_R32F, GL_RED, GL_FLOAT},
    [SWARD_TEXEL_RGBA32_FLOAT] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [SWARD_TEXEL_R32_UINT] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [SWARD_TEXEL_RG32_UINT] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [SWARD_TEXEL_RGBA32_UINT] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

// Its shaders read no array and no mips, so they get only the first layer and level.
host_image host_gl_image_upload(host_device *host, const sward_texture *texture)
{
    (void)host;
    const GLenum *format = formats[texture->format];
    host_image image = {0};
    glGenTextures(1, &image.texture);
    glBindTexture(GL_TEXTURE_2D, image.texture);
    for (GLenum i = 0; i < 2; ++i) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER + i,
                        texture->format < SWARD_TEXEL_R32_FLOAT ? GL_LINEAR : GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S + i,
                        texture->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format[0], (GLsizei)texture->width,
                 (GLsizei)texture->height, 0, format[1], format[2], texture->texels);
    return image;
}

void host_gl_images_update(host_device *host, const host_image_change *changes, size_t count)
{
    (void)host;
    for (const host_image_change *change = changes; change < changes + count; ++change) {
        const sward_texture *texture = change->texture;
        const GLenum *format = formats[texture->format];
        glBindTexture(GL_TEXTURE_2D, change->image->texture);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)texture->width);
        for (sward_texel_rect rect = {0};
             sward_texture_next_change(texture, change->since, &rect);) {
            const size_t first = (size_t)rect.y * texture->width + rect.x;
            glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width,
                            (GLsizei)rect.height, format[1], format[2],
                            (const char *)texture->texels +
                                first * sward_texel_size(texture->format));
        }
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void host_gl_image_destroy(const host_device *host, const host_image *image)
{
    (void)host;
    glDeleteTextures(1, &image->texture);
    glDeleteRenderbuffers(1, &image->renderbuffer);
}

// cmake/embed_shader.cmake says what the text needs.
static void add_stage(const host_opengl *gl, GLuint program, GLenum stage, host_shader shader)
{
    const char *pieces[] = {
        gl->is_es ? "#version 300 es\nprecision highp float; precision highp int; precision highp "
                    "sampler2D; precision highp usampler2D;\n"
                  : "#version 330 core\n",
        "#define fma(a, b, c) ((a) * (b) + (c))\n#define SWARD_OUTPUT(n) layout(location = n) "
        "out\n#define SWARD_FIX_DEPTH ",
        gl->zero_to_one_depth ? "\n" : "gl_Position.z += gl_Position.z - gl_Position.w\n",
        shader.glsl};
    const GLuint name = glCreateShader(stage);
    glShaderSource(name, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(name);
    glAttachShader(program, name);
    glDeleteShader(name);
}

host_pipeline host_gl_pipeline_create(const host_device *host, const host_pipeline_desc *desc)
{
    const GLuint program = glCreateProgram();
    add_stage(host->opengl, program, GL_VERTEX_SHADER, desc->vertex);
    if (desc->fragment.glsl) {
        add_stage(host->opengl, program, GL_FRAGMENT_SHADER, desc->fragment);
    }
    glLinkProgram(program);
    char text[256] = "";
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof text, NULL, text);
        host_fail("OpenGL cannot build the terrain's shaders: %s", text);
    }
    glUseProgram(program);
    for (GLuint i = 0; i < 2 * HOST_UNIFORMS; ++i) {
        snprintf(text, sizeof text, "sward_%s_block_%u", i % 2 ? "frag" : "vert", i / 2);
        if (glGetUniformBlockIndex(program, text) != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, glGetUniformBlockIndex(program, text), i / 2);
        }
    }
    for (int unit = 0; unit < HOST_TEXTURES; ++unit) {
        snprintf(text, sizeof text, "sward_texture_%d", HOST_UNIFORMS + HOST_STORAGES + unit);
        glUniform1i(glGetUniformLocation(program, text), unit);
    }

    // OpenGL has the first row at the bottom, which makes its default winding the same.
    static const GLenum faces[] = {GL_NONE, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK};
    const GLenum nearer = desc->target.reversed_depth ? GL_GREATER : GL_LESS;
    return (host_pipeline){.program = program,
                           .blends = desc->overlays,
                           .clips = desc->clips,
                           .culled_face = faces[desc->culls],
                           .has_color = desc->fragment.glsl != NULL,
                           .depth_test = desc->ignores_depth ? GL_NONE
                                         : desc->overlays    ? GL_EQUAL
                                                             : nearer};
}

void host_gl_pipeline_destroy(const host_device *host, host_pipeline pipeline)
{
    (void)host;
    glDeleteProgram(pipeline.program);
}

static void bind(const host_opengl *gl, const host_bindings *bindings)
{
    const host_buffer *blocks[HOST_UNIFORMS] = {&bindings->field->uniforms, bindings->uniforms};
    const GLuint block_count = bindings->uniforms ? HOST_UNIFORMS : 1;
    for (GLuint i = 0; i < block_count; ++i) {
        glBindBufferBase(GL_UNIFORM_BUFFER, i, gl->uniforms[i]);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)blocks[i]->size, blocks[i]->bytes,
                     GL_STREAM_DRAW);
    }
    for (GLuint unit = 0; unit < HOST_TEXTURES; ++unit) {
        const host_image *image = unit < SWARD_TEXTURE_SLOT_COUNT
                                      ? &bindings->field->textures[unit]->image
                                      : bindings->textures[unit - SWARD_TEXTURE_SLOT_COUNT];
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(image && image->multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                      image ? image->texture : 0);
    }
}

// Turns on what only this pipeline wants, or off again, since clears heed the mask.
static void set_rare_state(host_pipeline pipeline, bool on)
{
    if (pipeline.clips) {
        (on ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    }
    if (pipeline.culled_face) {
        (on ? glEnable : glDisable)(GL_CULL_FACE);
        glCullFace(pipeline.culled_face);
    }
    if (!pipeline.has_color) {
        glColorMask(!on, !on, !on, !on);
    }
}

void host_gl_draw(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                  const host_buffer *indices, uint32_t count, uint32_t instances)
{
    const host_opengl *gl = host->opengl;
    glUseProgram(pipeline.program);
    glBindVertexArray(gl->vertex_array);
    (pipeline.depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(pipeline.depth_test ? pipeline.depth_test : GL_ALWAYS);
    (pipeline.blends ? glEnable : glDisable)(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE);
    bind(gl, bindings);
    set_rare_state(pipeline, true);
    if (indices) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)indices->size, indices->bytes,
                     GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_SHORT, NULL,
                                (GLsizei)instances);
    } else {
        glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)count, (GLsizei)instances);
    }
    set_rare_state(pipeline, false);
}
