// Living in a host's OpenGL context.
#include "subject.h"

#include "host/opengl/opengl.h"

#include <sward/opengl.h>

enum {
    SIDE = 96
};

static sward_renderer *create_renderer(const test_rig *rig, sward_tier tier, sward_error *error)
{
    sward_renderer_desc desc = sward_default_renderer_desc();
    desc.tier = tier;
    return sward_renderer_create_opengl(rig->world, &desc, eglGetProcAddress, error);
}

typedef struct snapshot {
    GLint values[128];
} snapshot;

static snapshot take_snapshot(void)
{
    static const GLenum names[] = {GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_UNIFORM_BUFFER_BINDING,
                                   GL_COPY_READ_BUFFER_BINDING,
                                   GL_COPY_WRITE_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_SHADER_STORAGE_BUFFER_BINDING,
                                   GL_DRAW_INDIRECT_BUFFER_BINDING,
                                   GL_DISPATCH_INDIRECT_BUFFER_BINDING,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SWAP_BYTES,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_CULL_FACE,
                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                   GL_PRIMITIVE_RESTART,
                                   GL_DRAW_FRAMEBUFFER_BINDING};
    snapshot now = {0};
    GLint *next = now.values;
    for (size_t i = 0; i < LENGTH(names); ++i) {
        glGetIntegerv(names[i], next++);
    }
    for (GLuint i = 0; i < 7; ++i) {
        *next++ = glIsEnabledi(GL_BLEND, i);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, i, next++);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, i, next++);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, next++);
    }
    for (GLuint unit = 0; unit < SWARD_OPENGL_TEXTURE_UNITS; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, next++);
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, next++);
        glGetIntegerv(GL_SAMPLER_BINDING, next++);
    }
    glActiveTexture(now.values[2]);
    glGetIntegerv(GL_VIEWPORT, next);
    return now;
}

// Everything that could spoil a picture or an upload, or else OpenGL's defaults.
static void set_traps(bool on)
{
    static GLuint buffer;
    static GLuint sampler;
    if (!buffer) {
        glGenBuffers(1, &buffer);
        glGenSamplers(1, &sampler);
        glBindBuffer(GL_COPY_READ_BUFFER, buffer);
        glBufferData(GL_COPY_READ_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    }
    for (GLuint i = 0; i < SWARD_OPENGL_TEXTURE_UNITS; ++i) {
        glBindSampler(i, on * sampler);
        glBindBufferRange(GL_UNIFORM_BUFFER, i % 3, buffer, 256, 64);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i % 7, on * buffer);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on * buffer);
    glActiveTexture(GL_TEXTURE0 + 5 * on);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3 * on);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, on);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, on);
    (on ? glEnable : glDisable)(GL_CULL_FACE);
    (on ? glEnable : glDisable)(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(2);
    (on ? glEnablei : glDisablei)(GL_BLEND, 0);
    glBlendFunc(GL_ZERO, GL_ONE);
    glDepthFunc(on ? GL_NEVER : GL_LESS);
    glDepthMask(!on);
    glViewport(1, 2, 3, 4);
}

#define assert_unchanged(call)                                                                     \
    do {                                                                                           \
        const snapshot before = take_snapshot();                                                   \
        assert_true(call);                                                                         \
        const snapshot after = take_snapshot();                                                    \
        assert_memory_equal(&before, &after, sizeof before);                                       \
    } while (0)

static test_picture draw_with(test_rig *rig, sward_tier tier, sward_opengl_target settings,
                              bool traps)
{
    host_device *host = &rig->opengl;
    test_shot shot = subject_shot();
    shot.camera.width = shot.camera.height = SIDE;
    const sward_view view = view_of(&shot.camera);
    const host_target target = host->api->target_create(
        host, host_target_formats(VK_SAMPLE_COUNT_1_BIT, true), (VkExtent2D){SIDE, SIDE});
    host->api->begin_pass(host, &target, true);
    (settings.linear_color ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
    settings.reversed_depth = true;
    settings.zero_to_one_depth = host->opengl->zero_to_one_depth;
    set_traps(traps);

    host_grass grass;
    assert_unchanged(grass.renderer = create_renderer(rig, tier, NULL));
    assert_unchanged(grass.canvas = sward_canvas_create_opengl(grass.renderer, &settings, NULL));
    assert_unchanged(sward_renderer_begin_frame(grass.renderer, NULL, NULL));
    assert_unchanged(sward_canvas_prepare(grass.canvas, NULL, &view, &shot.light, NULL));
    assert_unchanged(sward_canvas_draw(grass.canvas, NULL, NULL));
    glFinish();
    assert_unchanged(host_grass_stats(&grass).grass_drawn > 1000);
    assert_unchanged((host_grass_destroy(&grass), true));
    set_traps(false);
    const test_picture picture = read_picture(host, &target);
    host->api->target_destroy(host, &target);
    return picture;
}

static void the_hosts_state_neither_matters_nor_changes(void **state)
{
    test_rig *rig = *state;
    scatter_trees(rig, 0.004f, 200);
    go_to(rig->world, rig->observer, 0, 0);
    for (sward_tier tier = SWARD_TIER_COMPUTE; tier <= SWARD_TIER_PORTABLE; ++tier) {
        const sward_opengl_target linear = {.linear_color = true};
        const test_picture plain = draw_with(rig, tier, linear, false);
        assert_between(brightness(plain), 0.02, 1);
        assert_between(difference(draw_with(rig, tier, linear, true), plain), 0, 0.6);
    }
}

static void by_default_the_shader_encodes_srgb(void **state)
{
    const test_picture encoded =
        draw_with(*state, SWARD_TIER_PORTABLE, (sward_opengl_target){0}, false);
    assert_between(difference(draw_with(*state, SWARD_TIER_PORTABLE,
                                        (sward_opengl_target){.linear_color = true}, false),
                              encoded),
                   0, 1);
}

static void set_paint(uint32_t program, void *red)
{
    glUniform3f(glGetUniformLocation(program, "paint"), *(float *)red, 0, 0);
}

static void a_hosts_function_has_uniforms_and_its_errors_name_its_line(void **state)
{
    sward_opengl_target own = {
        .canvas.pass = SWARD_PASS_OWN,
        .fragment = "uniform vec3 paint; layout(location = 0) out vec4 color;\n"
                    "void sward_write(sward_fragment fragment) { color = vec4(paint, 1.0); }",
        .set_uniforms = set_paint,
        .user = &(float){1},
    };
    const test_picture picture = draw_with(*state, SWARD_TIER_PORTABLE, own, false);
    size_t red = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; ++i) {
        red += picture.rgb[3 * i] == 255;
    }
    assert_true(red > SIDE * SIDE / 4 && brightness(picture) == 0);

    test_rig *rig = *state;
    sward_error error;
    sward_renderer *renderer = create_renderer(rig, SWARD_TIER_PORTABLE, NULL);
    own.fragment = "\n\nvoid sward_write(sward_fragment fragment) { misspelt = 1.0; }\n";
    assert_null(sward_canvas_create_opengl(renderer, &own, &error));
    assert_error(&error, SWARD_ERROR_UNSUPPORTED, "misspelt");
    assert_non_null(strchr(error.message, '3'));
    rig->opengl.validation_messages = 0;
    sward_renderer_destroy(renderer);
}

static sward_opengl_function load_nothing(const char *name)
{
    return NULL;
}

static void what_cannot_work_is_refused_by_name(void **state)
{
    const test_rig *rig = *state;
    sward_error error;
    const sward_renderer_desc desc = sward_default_renderer_desc();
    assert_null(sward_renderer_create_opengl(rig->world, &desc, load_nothing, &error));
    assert_error(&error, SWARD_ERROR_UNSUPPORTED, "glActiveTexture");
    assert_null(create_renderer(rig, SWARD_TIER_RASTER, &error));
    assert_error(&error, SWARD_ERROR_UNSUPPORTED, "needs Vulkan");

    sward_renderer *renderer = create_renderer(rig, SWARD_TIER_PORTABLE, NULL);
    const sward_vulkan_target other = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
    assert_null(sward_canvas_create_vulkan(renderer, &other, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "another graphics API");
    assert_null(sward_canvas_create_opengl(
        renderer, &(sward_opengl_target){4, .canvas.pass = SWARD_PASS_IDS}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "samples");
    assert_null(sward_canvas_create_opengl(
        renderer, &(sward_opengl_target){.canvas.pass = SWARD_PASS_OWN}, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "needs a fragment shader");
    sward_renderer_destroy(renderer);
}

static const char *refused_word;

static void APIENTRY spoil_source(GLuint shader, GLsizei count, const GLchar *const *pieces,
                                  const GLint *lengths)
{
    bool is_refused = false;
    for (GLsizei i = 0; i < count; ++i) {
        is_refused |= strstr(pieces[i], refused_word) != NULL;
    }
    glShaderSource(shader, is_refused ? 1 : count, is_refused ? &refused_word : pieces, lengths);
}

static sward_opengl_function load_from_poor_driver(const char *name)
{
    return strcmp(name, "glShaderSource") == 0 ? (sward_opengl_function)spoil_source
                                               : eglGetProcAddress(name);
}

static void a_driver_that_refuses_the_compute_tier_gets_the_portable_one(void **state)
{
    test_rig *rig = *state;
    const char *const words[] = {"local_size_x", "gl_SampleMask", "nothing at all"};
    for (size_t i = 0; i < LENGTH(words); ++i) {
        refused_word = words[i];
        const sward_renderer_desc desc = sward_default_renderer_desc();
        host_grass grass = {
            sward_renderer_create_opengl(rig->world, &desc, load_from_poor_driver, NULL), NULL};
        grass.canvas = sward_canvas_create_opengl(grass.renderer, &(sward_opengl_target){0}, NULL);
        assert_int_equal(sward_canvas_stats(grass.canvas).tier,
                         i < 2 ? SWARD_TIER_PORTABLE : SWARD_TIER_COMPUTE);
        host_grass_destroy(&grass);
    }
    rig->opengl.validation_messages = 0;
}

static void any_allocation_can_fail(void **state)
{
    test_rig *rig = *state;
    scatter_trees(rig, 0.004f, 60);
    go_to(rig->world, rig->observer, 0, 0);
    const test_shot shot = subject_shot();
    const sward_view view = view_of(&shot.camera);
    counting_allocator counter = {0};
    sward_renderer_desc desc = {SWARD_TIER_PORTABLE, 2, count_allocations(&counter)};
    sward_renderer *renderer =
        sward_renderer_create_opengl(rig->world, &desc, eglGetProcAddress, NULL);
    sward_canvas *canvas = sward_canvas_create_opengl(
        renderer, &(sward_opengl_target){.canvas.pass = SWARD_PASS_MOTION}, NULL);

    // Each try gets one allocation farther, since what was made is kept.
    int failures = 0;
    for (bool done = false; !done; failures += !done) {
        sward_error error = {SWARD_ERROR_MEMORY, ""};
        counter.fail_at = counter.calls + 1 + failures;
        done = sward_renderer_begin_frame(renderer, NULL, &error) &&
               sward_canvas_prepare(canvas, NULL, &view, &shot.light, &error);
        assert_int_equal(error.status, SWARD_ERROR_MEMORY);
    }
    assert_between(failures, 3, 100);
    sward_canvas_destroy(canvas);
    sward_renderer_destroy(renderer);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SUBJECT_TEST(the_hosts_state_neither_matters_nor_changes),
        SUBJECT_TEST(by_default_the_shader_encodes_srgb),
        SUBJECT_TEST(a_hosts_function_has_uniforms_and_its_errors_name_its_line),
        SUBJECT_TEST(what_cannot_work_is_refused_by_name),
        SUBJECT_TEST(a_driver_that_refuses_the_compute_tier_gets_the_portable_one),
        SUBJECT_TEST(any_allocation_can_fail),
    };
    choose_subject(2, (char *[]){NULL, (char[]){"opengl"}});
    return RUN_SUBJECT_TESTS(tests);
}
