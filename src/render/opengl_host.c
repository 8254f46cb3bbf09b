// The calls of sward/opengl.h.
#include "gpu/opengl/backend.h"
#include "render/canvas.h"

#include "sward_shaders.h"

#include <assert.h>
#include <string.h>

static_assert(SWARD_OPENGL_TEXTURE_UNITS == SWARD_GPU_TEXTURE_SLOTS, "a unit for each slot");
static_assert(SWARD_OPENGL_UNIFORM_BINDINGS == SWARD_GPU_UNIFORM_SLOTS, "and a binding");

sward_renderer *sward_renderer_create_opengl(const sward_world *world,
                                             const sward_renderer_desc *desc,
                                             sward_opengl_loader loader, sward_error *error)
{
    sward_gpu *gpu = sward_check_given(desc, "the renderer description", error)
                         ? sward_gl_create(loader, &desc->allocator, error)
                         : NULL;
    return gpu ? sward_renderer_create(world, desc, gpu, error) : NULL;
}

// Errors in the host's source come with its own line numbers.
static sward_gpu_shader with_ground(const char *source)
{
    return (sward_gpu_shader){
        .glsl = {"#define SWARD_HOOK(root, level) vec4(sward_ground_height(root))\n#line 1\n",
                 source, "\n", sward_shader_hooked_vert.glsl}};
}

static sward_gpu_shader with_outputs(const char *source)
{
    return (sward_gpu_shader){
        .glsl = {"#undef SWARD_OUTPUT\n#define SWARD_OUTPUT(n)\n#define main sward_find_fields\n",
                 sward_shader_hooked_frag.glsl, sward_shader_fragment_glsl.glsl,
                 "#undef main\n#line 1\n", source, sward_shader_hooked_main_glsl.glsl}};
}

sward_canvas *sward_canvas_create_opengl(sward_renderer *renderer,
                                         const sward_opengl_target *target, sward_error *error)
{
    if (!sward_check_api(renderer, SWARD_GPU_OPENGL, error) ||
        !sward_check_given(target, "the target", error)) {
        return NULL;
    }

    // We cannot see the depth's format. Reversed from 0 to 1, it is float, and otherwise may be 16
    // bits.
    const sward_gl_target own = {
        .base = {target->samples ? target->samples : 1, target->reversed_depth,
                 target->zero_to_one_depth && target->reversed_depth ? 0.0f : 1.0f / UINT16_MAX},
        .zero_to_one_depth = target->zero_to_one_depth,
        .set_uniforms = target->set_uniforms,
        .user = target->user,
    };
    const sward_gpu_shader vertex = with_ground(target->vertex);
    const sward_gpu_shader fragment = with_outputs(target->fragment);
    const sward_canvas_plan plan = {target->canvas, &own.base, !target->linear_color,
                                    target->vertex ? &vertex : NULL,
                                    target->fragment ? &fragment : NULL};
    return sward_canvas_create(renderer, &plan, sizeof own, error);
}

bool sward_canvas_lend_opengl(sward_canvas *canvas, sward_loan loan, uint32_t texture,
                              sward_error *error)
{
    const bool multisampled = loan <= SWARD_LOAN_OPAQUE && canvas->target->samples > 1;
    return sward_check_loan(canvas, SWARD_GPU_OPENGL, loan, error) &&
           sward_canvas_borrow(
               canvas, loan,
               texture ? sward_gl_borrow_texture(canvas->renderer->gpu, texture, multisampled)
                       : NULL,
               error);
}

sward_view sward_view_from_opengl(const float view_from_world[16], const float clip_from_view[16],
                                  uint32_t width, uint32_t height)
{
    sward_view view = {.width = width, .height = height};
    memcpy(view.view_from_world, view_from_world, sizeof view.view_from_world);
    memcpy(view.clip_from_view, clip_from_view, sizeof view.clip_from_view);
    for (float *column = view.clip_from_view; column < view.clip_from_view + 16; column += 4) {
        column[2] = 0.5f * (column[2] + column[3]);
    }
    view.lod = sward_view_lod_eye(&view);
    return view;
}
