// Textures, and copying texels into them.
#include "gpu/opengl/context.h"

// ES does not promise that 32-bit floats can be filtered.
static const struct texel_format {
    GLint storage;
    GLenum channels, type;
    GLint filter;
} texel_formats[] = {
    [SWARD_TEXEL_R8_UNORM] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_LINEAR},
    [SWARD_TEXEL_RGBA8_UNORM] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR},
    [SWARD_TEXEL_RGBA8_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR},
    [SWARD_TEXEL_R32_FLOAT] = {GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    [SWARD_TEXEL_RGBA32_FLOAT] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_NEAREST},
    [SWARD_TEXEL_R32_UINT] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    [SWARD_TEXEL_RG32_UINT] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    [SWARD_TEXEL_RGBA32_UINT] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
};

static void select_texture(sward_gl *gl, const sward_gpu_object *object)
{
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(object->texture_target, object->texture);
    gl->bound_textures[0] = NULL;
}

static void fill_levels(const sward_gl *gl, const sward_texture *texture)
{
    const struct texel_format *format = &texel_formats[texture->format];
    const char *texels = texture->texels;
    for (uint32_t level = 0; level < texture->levels; ++level) {
        const GLsizei width = (GLsizei)(texture->width >> level);
        const GLsizei height = (GLsizei)(texture->height >> level);
        if (texture->layers) {
            gl->TexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, format->storage, width, height,
                           (GLsizei)texture->layers, 0, format->channels, format->type, texels);
        } else {
            gl->TexImage2D(GL_TEXTURE_2D, (GLint)level, format->storage, width, height, 0,
                           format->channels, format->type, texels);
        }
        texels = texels ? texels + sward_texture_level_size(texture, level) : NULL;
    }
}

sward_gpu_object *sward_gl_upload_texture(sward_gpu *gpu, const sward_texture *texture)
{
    sward_gl *gl = sward_gl_of(gpu);
    sward_gpu_object *object = sward_gpu_check_side(gpu, texture) ? sward_gl_new_object(gl) : NULL;
    if (!object) {
        return NULL;
    }
    const GLenum target = object->texture_target =
        texture->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    const GLint filter = texel_formats[texture->format].filter;
    const GLint wrap = texture->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    gl->GenTextures(1, &object->texture);
    select_texture(gl, object);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                      texture->levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)texture->levels - 1);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    fill_levels(gl, texture);
    return sward_gl_keep_if_whole(gl, object);
}

void sward_gl_write_texture(sward_gpu *gpu, const sward_gpu_object *image,
                            const sward_texture *part, uint32_t row, uint32_t layer)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    const struct texel_format *format = &texel_formats[part->format];
    const char *texels = part->texels;
    select_texture(gl, image);
    for (uint32_t level = 0; level < part->levels; ++level) {
        const GLint top = (GLint)(row >> level);
        const GLsizei width = (GLsizei)(part->width >> level);
        const GLsizei height = (GLsizei)(part->height >> level);
        if (part->layers) {
            gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, 0, top, (GLint)layer, width,
                              height, (GLsizei)part->layers, format->channels, format->type,
                              texels);
        } else {
            gl->TexSubImage2D(GL_TEXTURE_2D, (GLint)level, 0, top, width, height, format->channels,
                              format->type, texels);
        }
        texels += sward_texture_level_size(part, level);
    }
}

sward_gpu_object *sward_gl_borrow_texture(sward_gpu *gpu, uint32_t texture, bool multisampled)
{
    sward_gpu_object *object = sward_gl_new_object(sward_gl_of(gpu));
    if (object) {
        object->texture = texture;
        object->texture_target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        object->borrowed = true;
    }
    return object;
}

void sward_gl_update_texture(sward_gpu *gpu, const sward_gpu_object *image,
                             const sward_texture *texture, uint64_t since)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    const struct texel_format *format = &texel_formats[texture->format];
    select_texture(gl, image);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)texture->width);
    for (sward_texel_rect change = {0}; sward_texture_next_change(texture, since, &change);) {
        const size_t first = (size_t)change.y * texture->width + change.x;
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)change.x, (GLint)change.y, (GLsizei)change.width,
                          (GLsizei)change.height, format->channels, format->type,
                          (const char *)texture->texels +
                              first * sward_texel_size(texture->format));
    }
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}
