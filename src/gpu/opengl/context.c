// Borrowing the host's context: its functions, its version and its limits.
#include "gpu/opengl/context.h"

#include "base/memory.h"

#include <string.h>

// Together these give a 3.3 context all that the compute tier takes from 4.3. The first are for
// all of its shaders.
#define SHADER_EXTENSIONS(X)                                                                       \
    X("GL_ARB_arrays_of_arrays")                                                                   \
    X("GL_ARB_gpu_shader5")                                                                        \
    X("GL_ARB_sample_shading")                                                                     \
    X("GL_ARB_shader_storage_buffer_object")                                                       \
    X("GL_ARB_shading_language_420pack")                                                           \
    X("GL_ARB_shading_language_packing")
#define AS_ITEM(name) name,
#define AS_DIRECTIVE(name) "#extension " name " : enable\n"

static const char *const compute_extensions[] = {
    SHADER_EXTENSIONS(AS_ITEM) "GL_ARB_compute_shader", "GL_ARB_clear_buffer_object",
    "GL_ARB_draw_indirect", "GL_ARB_shader_image_load_store"};

const char *sward_gl_version_lines(const sward_gl *gl, const sward_gpu_pipeline_desc *desc)
{
    if (gl->is_es) {
        return "#version 300 es\n"
               "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
               "precision highp usampler2D;\nprecision highp sampler2DArray;\n";
    }
    if (gl->version >= 43) {
        return "#version 430 core\n";
    }

    // NVIDIA takes any shader that asks for this one to be a compute shader.
    if (desc->compute) {
        return "#version 330 core\n" AS_DIRECTIVE("GL_ARB_compute_shader")
            SHADER_EXTENSIONS(AS_DIRECTIVE);
    }
    return desc->portable ? "#version 330 core\n"
                          : "#version 330 core\n" SHADER_EXTENSIONS(AS_DIRECTIVE);
}

static GLint integer(const sward_gl *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

// A loader may give a pointer for a function that the context lacks, so that tells nothing.
static bool offers_compute(const sward_gl *gl)
{
    size_t found = 0;
    for (GLint i = integer(gl, GL_NUM_EXTENSIONS); i-- > 0;) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        for (size_t j = 0; j < SWARD_COUNT_OF(compute_extensions); ++j) {
            found += strcmp(name, compute_extensions[j]) == 0;
        }
    }

    // Even 4.3 need not let a vertex shader read a storage buffer.
    return !gl->is_es && (gl->version >= 43 || found == SWARD_COUNT_OF(compute_extensions)) &&
           integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) >= SWARD_GPU_STORAGE_SLOTS;
}

static sward_opengl_function require(sward_gl *gl, sward_opengl_loader loader, const char *name)
{
    const sward_opengl_function function = loader(name);
    if (!function && !sward_gpu_failed(&gl->base)) {
        sward_set_error(&gl->base.failure, SWARD_ERROR_UNSUPPORTED, "the OpenGL loader has no %s",
                        name);
    }
    return function;
}

#define LOAD(name, upper) gl->name = (PFNGL##upper##PROC)require(gl, loader, "gl" #name);

static bool load_context(sward_gl *gl, sward_opengl_loader loader)
{
    sward_error *failure = &gl->base.failure;
    SWARD_GL_FUNCTIONS(LOAD)
    const char *version =
        sward_gpu_failed(&gl->base) ? NULL : (const char *)gl->GetString(GL_VERSION);
    if (!version) {
        return !sward_gpu_failed(&gl->base) &&
               SWARD_FAIL(failure, SWARD_ERROR_ARGUMENT, "no OpenGL context is current");
    }
    gl->is_es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    gl->version = 10 * integer(gl, GL_MAJOR_VERSION) + integer(gl, GL_MINOR_VERSION);
    if (gl->version < (gl->is_es ? 30 : 33)) {
        return SWARD_FAIL(failure, SWARD_ERROR_UNSUPPORTED,
                          "Sward needs OpenGL 3.3 or OpenGL ES 3.0, and the context is %s",
                          version);
    }
    if (!gl->is_es) {
        SWARD_GL_DESKTOP_FUNCTIONS(LOAD)
    }
    gl->base.compute = offers_compute(gl);
    if (gl->base.compute) {
        SWARD_GL_COMPUTE_FUNCTIONS(LOAD)
    }
    return !sward_gpu_failed(&gl->base);
}

static void set_up(sward_gl *gl)
{
    GLint64 most = 0;
    if (gl->base.compute) {
        gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
    }
    gl->base.max_storage_bytes = (size_t)most;
    gl->base.max_texture_side = (uint32_t)integer(gl, GL_MAX_TEXTURE_SIZE);
    gl->base.max_texture_layers = (uint32_t)integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    gl->uniform_alignment = integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    gl->GenVertexArrays(1, &gl->vertex_array);
    gl->GenSamplers(1, &gl->nearest);
    gl->SamplerParameteri(gl->nearest, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(gl->nearest, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void release_chain(sward_gpu *gpu, sward_gpu_object **first)
{
    while (*first) {
        sward_gpu_object *object = *first;
        *first = object->next;
        sward_gl_release(gpu, object);
    }
}

static void destroy(sward_gpu *gpu)
{
    sward_gl *gl = sward_gl_of(gpu);
    release_chain(gpu, &gl->uploads);
    release_chain(gpu, &gl->read_backs);
    gl->DeleteVertexArrays(1, &gl->vertex_array);
    gl->DeleteSamplers(1, &gl->nearest);
    sward_release(&gpu->allocator, gl);
}

static const sward_gpu_backend backend = {
    .destroy = destroy,
    .enter = sward_gl_enter,
    .leave = sward_gl_leave,
    .begin_frame = sward_gl_begin_frame,
    .collect = sward_gl_collect,
    .create_buffer = sward_gl_create_buffer,
    .create_pipeline = sward_gl_create_pipeline,
    .shared_bytes = sward_gl_shared_bytes,
    .release = sward_gl_release,
    .upload_texture = sward_gl_upload_texture,
    .write_texture = sward_gl_write_texture,
    .update_texture = sward_gl_update_texture,
    .upload_for_frame = sward_gl_upload_for_frame,
    .clear = sward_gl_clear,
    .copy = sward_gl_copy,
    .barrier = sward_gl_barrier,
    .bind = sward_gl_bind,
    .switch_pipeline = sward_gl_switch_pipeline,
    .dispatch = sward_gl_dispatch,
    .dispatch_indirect = sward_gl_dispatch_indirect,
    .set_viewport = sward_gl_set_viewport,
    .draw_indexed = sward_gl_draw_indexed,
    .draw_indexed_indirect = sward_gl_draw_indexed_indirect,
};

sward_gpu *sward_gl_create(sward_opengl_loader loader, const sward_allocator *allocator,
                           sward_error *error)
{
    if (!loader) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "the OpenGL loader is NULL");
        return NULL;
    }
    sward_gl *gl = sward_allocate(allocator, sizeof *gl, error);
    if (!gl) {
        return NULL;
    }
    gl->base = (sward_gpu){.api = &backend, .kind = SWARD_GPU_OPENGL, .allocator = *allocator};
    if (!load_context(gl, loader)) {
        sward_gpu_check(&gl->base, error);
        sward_release(allocator, gl);
        return NULL;
    }
    set_up(gl);
    return &gl->base;
}
