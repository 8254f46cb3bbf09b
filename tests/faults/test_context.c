// An OpenGL context that runs out of memory or is lost, as a loader can make it seem.
#include "rig.h"

#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <sward/opengl.h>

// The texture with this number meets the fault. As in Mesa, only the first error is kept.
static int textures_left;
static GLenum fault;
static GLenum pending;

static GLenum APIENTRY get_error(void)
{
    const GLenum error = pending;
    pending = GL_NO_ERROR;
    return error;
}

static void APIENTRY make_textures(GLsizei count, GLuint *names)
{
    ((PFNGLGENTEXTURESPROC)eglGetProcAddress("glGenTextures"))(count, names);
    pending = --textures_left == 0 && !pending ? fault : pending;
}

static sward_opengl_function load(const char *name)
{
    return strcmp(name, "glGetError") == 0      ? (sward_opengl_function)get_error
           : strcmp(name, "glGenTextures") == 0 ? (sward_opengl_function)make_textures
                                                : eglGetProcAddress(name);
}

static bool prepare(const host_grass *grass, sward_error *error)
{
    const test_shot shot = default_shot();
    const sward_view view = view_of(&shot.camera);
    assert_true(sward_renderer_begin_frame(grass->renderer, NULL, NULL));
    pending = GL_INVALID_ENUM; // The host's own.
    return sward_canvas_prepare(grass->canvas, NULL, &view, &shot.light, error);
}

static void each_fault_is_named_and_a_new_context_draws_the_same_world(void **state)
{
    sward_world *world = create_world();
    add_species(world, 5);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    const sward_renderer_desc desc = {SWARD_TIER_PORTABLE, .frames_in_flight = 1};
    uint64_t drawn[2];
    for (size_t life = 0; life < LENGTH(drawn); ++life) {
        host_device host = {0};
        host_opengl_create(&host, HOST_OPENGL_NEWEST, true);
        host_grass grass = {.renderer = sward_renderer_create_opengl(world, &desc, load, NULL)};
        grass.canvas = sward_canvas_create_opengl(grass.renderer, &(sward_opengl_target){0}, NULL);

        sward_error error;
        fault = GL_OUT_OF_MEMORY;
        textures_left = 1;
        assert_false(prepare(&grass, &error));
        assert_error(&error, SWARD_ERROR_MEMORY, "out of GPU memory");
        assert_done(prepare(&grass, &error), &error);
        drawn[life] = host_grass_stats(&grass).grass_drawn;

        fault = GL_CONTEXT_LOST;
        textures_left = 1;
        assert_true(sward_world_set_trail_image(world, (sward_pixels){(uint8_t[8]){0}, 1 + life, 1},
                                                (sward_map_area){{0, 0}, {1, 1}}, NULL));
        assert_false(prepare(&grass, &error));
        assert_error(&error, SWARD_ERROR_DEVICE, "context is lost");
        host_grass_destroy(&grass);
        assert_int_equal(host.validation_messages, 0);
        host.api->destroy(&host);
    }
    assert_true(drawn[0] > 1000 && drawn[1] == drawn[0]);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named_and_a_new_context_draws_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
