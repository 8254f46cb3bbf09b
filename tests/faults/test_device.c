// Renderers on a mock device: every allocation and every call of Vulkan fails in turn, and several
// share a world from their own threads.
#include "marks.h"
#include "mock_vulkan.h"
#include "sample.h"
#include "woods.h"

#include "host/threads.h"

static const char path[] = "device.sward";
static sward_world_file *file;
static sward_world *world;

static int play(void **state)
{
    bake_sample(path);
    file = open_world_file(path);
    world = sward_world_file_world(file);
    make_moves(world);
    go_to(world, add_observer(world, 20, 20), 20, 20);
    add_body(world, sward_default_body_desc(SWARD_BODY_BOX), 20, 18);
    return 0;
}

static int quit(void **state)
{
    sward_world_file_close(file);
    return 0;
}

typedef struct session {
    sward_tier tier;
    sward_pass pass;
    mock_vulkan device;
    counting_allocator counter;
    sward_renderer *renderer;
    sward_canvas *canvas;
    sward_error error;
} session;

// The last has a pass that remembers its frames.
static const session kinds[] = {{.tier = SWARD_TIER_RASTER},
                                {.tier = SWARD_TIER_COMPUTE},
                                {SWARD_TIER_PORTABLE, .pass = SWARD_PASS_MOTION}};

static sward_view view_from(double x, double y, double z)
{
    sward_camera camera = sward_default_camera();
    memcpy(camera.position, (double[]){x, y, z}, sizeof camera.position);
    camera.width = 320;
    camera.height = 180;
    sward_view view;
    assert_true(sward_view_from_camera(&camera, &view, NULL));
    return view;
}

// Makes whatever the session still lacks.
static bool draw_view(session *own, sward_view view)
{
    const sward_renderer_desc desc = {own->tier, 2, count_allocations(&own->counter)};
    const sward_vulkan_device device = mock_device(&own->device);
    const sward_vulkan_target target = {{VK_FORMAT_R16G16B16A16_SFLOAT},
                                        VK_FORMAT_D32_SFLOAT,
                                        .samples = VK_SAMPLE_COUNT_1_BIT,
                                        .canvas.pass = own->pass};
    if (!own->renderer) {
        own->renderer = sward_renderer_create_vulkan(world, &desc, &device, &own->error);
    }
    if (own->renderer && !own->canvas) {
        own->canvas = sward_canvas_create_vulkan(own->renderer, &target, &own->error);
    }
    const sward_light light = sward_default_light();
    sward_commands *commands = mock_commands(&own->device);
    own->device.launches = 0;
    return own->canvas && sward_renderer_begin_frame(own->renderer, commands, &own->error) &&
           sward_canvas_prepare(own->canvas, commands, &view, &light, &own->error) &&
           sward_canvas_draw(own->canvas, commands, &own->error);
}

static bool draw(session *own)
{
    return draw_view(own, view_from(20, 9, 48));
}

static void end(const session *own)
{
    sward_canvas_destroy(own->canvas);
    sward_renderer_destroy(own->renderer);
    assert_int_equal(own->counter.live, 0);
    assert_int_equal(own->device.live, 0);
}

static session draw_unharmed(session own)
{
    assert_done(draw(&own), &own.error);
    assert_between(own.device.launches, 4, 1000);
    end(&own);
    return own;
}

static void assert_recovers(session own, const char *words, int launches)
{
    assert_false(draw(&own));
    assert_error(&own.error, SWARD_ERROR_MEMORY, words);
    assert_done(draw(&own), &own.error);
    assert_int_equal(own.device.launches, launches);
    end(&own);
}

static void after_any_failed_allocation_the_next_frame_is_whole(void **state)
{
    for (size_t i = 0; i < LENGTH(kinds); ++i) {
        const session whole = draw_unharmed(kinds[i]);
        for (session own = kinds[i]; ++own.counter.fail_at <= whole.counter.calls;) {
            assert_recovers(own, "out of memory", whole.device.launches);
        }
    }
}

static void after_gpu_memory_runs_out_at_any_call_the_next_frame_is_whole(void **state)
{
    for (size_t i = 0; i < LENGTH(kinds); ++i) {
        const session whole = draw_unharmed(kinds[i]);
        for (session own = kinds[i]; ++own.device.fail_at <= whole.device.calls;) {
            own.device.failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
            assert_recovers(own, "out of GPU memory", whole.device.launches);
        }
    }
}

static void a_device_that_is_lost_at_any_call_is_named_and_another_can_serve(void **state)
{
    const uint64_t before = digest_of_state(world);
    for (size_t i = 0; i < LENGTH(kinds); ++i) {
        const session whole = draw_unharmed(kinds[i]);
        for (int call = 1; call <= whole.device.calls; ++call) {
            session own = kinds[i];
            own.device = (mock_vulkan){call, .failure = VK_ERROR_DEVICE_LOST};
            for (int frame = 0; frame < 2; ++frame) {
                assert_false(draw(&own));
                assert_error(&own.error, SWARD_ERROR_DEVICE, "the device lost");
            }
            end(&own);
        }
        assert_int_equal(draw_unharmed(kinds[i]).device.launches, whole.device.launches);
    }
    assert_true(digest_of_state(world) == before);
}

static void the_largest_view_is_drawn_and_a_larger_takes_nothing(void **state)
{
    for (size_t i = 0; i < LENGTH(kinds); ++i) {
        session own = kinds[i];
        sward_view view = view_from(20, 9, 48);
        view.width = view.height = SWARD_MAX_IMAGE_SIDE;
        assert_done(draw_view(&own, view), &own.error);
        ++view.width;
        const int live = own.device.live;
        assert_false(draw_view(&own, view));
        assert_error(&own.error, SWARD_ERROR_ARGUMENT, "16384");
        assert_in_range(own.device.live, 1, live);
        end(&own);
    }
}

// The portable tier culls on the CPU, and counts what it lists.
typedef struct viewer {
    thrd_t thread;
    const char *order;
    sward_stats of_a;
} viewer;

static int look(void *user)
{
    viewer *self = user;
    sward_view views[] = {view_from(20, 9, 48), view_from(40, 2, 10), view_from(60, 30, 60)};
    views[2].lod = views[0].lod;
    views[2].for_shadows = true;
    session own = {.tier = SWARD_TIER_PORTABLE};
    for (const char *name = self->order; *name; ++name) {
        assert_done(draw_view(&own, views[*name - 'A']), &own.error);
        sward_renderer_notify_idle(own.renderer);
        self->of_a = *name == 'A' ? sward_canvas_stats(own.canvas) : self->of_a;
        cover_at(world, 20, 14);
        count_trees(world, (sward_species_id){0}, 0, 0, SAMPLE_SIDE);
        count_plants(world, (sward_species_id){1}, 18, 12, 4);
    }
    end(&own);
    return 0;
}

static void views_culled_in_every_order_from_threads_are_as_if_alone(void **state)
{
    viewer alone = {.order = "A"};
    look(&alone);
    assert_true(alone.of_a.grass_drawn > 1000 && alone.of_a.trees_drawn > 10);
    viewer viewers[] = {{.order = "ABC"}, {.order = "ACB"}, {.order = "BAC"},
                        {.order = "BCA"}, {.order = "CAB"}, {.order = "CBA"}};
    for (size_t i = 0; i < LENGTH(viewers); ++i) {
        assert_int_equal(thrd_create(&viewers[i].thread, look, &viewers[i]), thrd_success);
    }
    for (size_t i = 0; i < LENGTH(viewers); ++i) {
        thrd_join(viewers[i].thread, NULL);
        assert_int_equal(viewers[i].of_a.grass_drawn, alone.of_a.grass_drawn);
        assert_memory_equal(viewers[i].of_a.trees_by_lod, alone.of_a.trees_by_lod,
                            sizeof alone.of_a.trees_by_lod);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_failed_allocation_the_next_frame_is_whole),
        cmocka_unit_test(after_gpu_memory_runs_out_at_any_call_the_next_frame_is_whole),
        cmocka_unit_test(a_device_that_is_lost_at_any_call_is_named_and_another_can_serve),
        cmocka_unit_test(the_largest_view_is_drawn_and_a_larger_takes_nothing),
        cmocka_unit_test(views_culled_in_every_order_from_threads_are_as_if_alone),
    };
    return cmocka_run_group_tests(tests, play, quit);
}
