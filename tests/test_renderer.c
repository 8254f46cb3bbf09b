// The renderer's contract with its host.
#include "rig.h"
#include "woods.h"

typedef struct own_renderer {
    test_rig *rig;
    counting_allocator counter;
    sward_vulkan_memory memory;
    host_grass grass;
    host_target target;
    sward_error error;
} own_renderer;

static bool open_renderer(own_renderer *own, uint32_t frames_in_flight)
{
    const sward_renderer_desc desc = {.frames_in_flight = frames_in_flight,
                                      .allocator = count_allocations(&own->counter)};
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    sward_camera camera = default_shot().camera;
    own->target =
        host_target_create(&own->rig->host, formats, (VkExtent2D){camera.width, camera.height});
    sward_vulkan_device device = own->rig->host.shared;
    device.memory = own->memory;
    own->grass.renderer =
        sward_renderer_create_vulkan(own->rig->world, &desc, &device, &own->error);
    if (own->grass.renderer) {
        own->grass.canvas = sward_canvas_create_vulkan(own->grass.renderer, &formats, &own->error);
    }
    return own->grass.canvas;
}

static void close_renderer(const own_renderer *own)
{
    host_grass_destroy(&own->grass);
    host_target_destroy(&own->rig->host, &own->target);
    assert_int_equal(own->counter.live, 0);
}

static bool record_prepare(own_renderer *own, const test_shot *shot)
{
    sward_commands *commands = sward_vulkan_commands(own->rig->host.commands);
    sward_view view = view_of(&shot->camera);
    return sward_renderer_begin_frame(own->grass.renderer, commands, &own->error) &&
           sward_canvas_prepare(own->grass.canvas, commands, &view, &shot->light, &own->error);
}

static bool run_frame(own_renderer *own)
{
    host_device *host = &own->rig->host;
    test_shot shot = default_shot();
    VkCommandBuffer commands = host_begin(host);
    bool recorded = record_prepare(own, &shot);
    host_target_begin(host, &own->target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    recorded = recorded &&
               sward_canvas_draw(own->grass.canvas, sward_vulkan_commands(commands), &own->error);
    vkCmdEndRendering(commands);
    host_submit(host);
    return recorded;
}

static void the_best_tier_follows_what_the_host_enabled(void **state)
{
    test_rig *rig = *state;
    test_shot shot = default_shot();
    shot.tier = SWARD_TIER_BEST;
    test_picture best = take_picture(rig, &shot);
    assert_int_equal(best.stats.tier, SWARD_TIER_RASTER);

    const sward_vulkan_device offered = rig->host.shared;
    rig->host.shared.sample_rate_shading = false;
    own_renderer blended = {.rig = rig};
    assert_true(open_renderer(&blended, 1) && run_frame(&blended));
    assert_between(difference(read_picture(&rig->host, &blended.target), best), 0, 2);
    close_renderer(&blended);

    rig->host.shared.int64_atomics = false;
    own_renderer plain = {.rig = rig};
    assert_true(open_renderer(&plain, 1));
    assert_int_equal(sward_canvas_stats(plain.grass.canvas).tier, SWARD_TIER_COMPUTE);
    close_renderer(&plain);

    sward_renderer_desc desc = sward_default_renderer_desc();
    desc.tier = SWARD_TIER_RASTER;
    assert_null(sward_renderer_create_vulkan(rig->world, &desc, &rig->host.shared, &plain.error));
    assert_error(&plain.error, SWARD_ERROR_UNSUPPORTED, "shaderBufferInt64Atomics");
    rig->host.shared = offered;
}

static void a_world_without_species_draws_nothing_until_it_has_one(void **state)
{
    test_rig *rig = *state;
    sward_world *usual = rig->world;
    sward_world *world = rig->world = create_world();
    own_renderer own = {.rig = rig};
    bool opened = open_renderer(&own, 1);
    rig->world = usual;

    sward_observer_id observer = add_observer(world, 0, 0);
    assert_true(opened && run_frame(&own));
    assert_true(brightness(read_picture(&rig->host, &own.target)) == 0);
    add_species(world, 20);
    assert_true(run_frame(&own)); // Before any update, so with nothing to draw.
    go_to(world, observer, 0, 0);
    assert_true(run_frame(&own));
    assert_between(brightness(read_picture(&rig->host, &own.target)), 0.01, 1);
    close_renderer(&own);
    sward_world_destroy(world);
}

static void calls_out_of_order_are_refused(void **state)
{
    own_renderer own = {.rig = *state};
    assert_true(open_renderer(&own, 1));
    test_shot shot = default_shot();
    sward_view view = view_of(&shot.camera);
    sward_commands *commands = sward_vulkan_commands(own.rig->host.commands);
    assert_false(sward_canvas_prepare(own.grass.canvas, commands, &view, &shot.light, &own.error));
    assert_error(&own.error, SWARD_ERROR_ARGUMENT, "begin_frame");
    assert_false(sward_canvas_draw(own.grass.canvas, commands, &own.error));
    assert_error(&own.error, SWARD_ERROR_ARGUMENT, "prepare");
    assert_true(run_frame(&own));
    close_renderer(&own);
}

static void statistics_lag_by_the_frames_in_flight_and_frames_allocate_nothing(void **state)
{
    own_renderer own = {.rig = *state};
    assert_true(open_renderer(&own, 3));
    int allocations = 0;
    for (uint64_t frame = 1; frame <= 14; ++frame) {
        assert_true(run_frame(&own));
        sward_stats stats = sward_canvas_stats(own.grass.canvas);
        assert_int_equal(stats.frame, frame > 3 ? frame - 3 : 0);
        assert_int_equal(stats.grass_drawn > 0, frame > 3);
        allocations = frame == 3 ? own.counter.calls : allocations;
    }
    assert_int_equal(own.counter.calls, allocations);
    assert_int_equal(host_grass_stats(&own.grass).frame, 14);
    close_renderer(&own);
}

// Nothing is submitted until the end, so the validation layer objects if anything is freed early.
static void replaced_maps_and_buffers_outlive_the_frames_that_use_them(void **state)
{
    own_renderer own = {.rig = *state};
    assert_true(open_renderer(&own, 3));
    test_shot shot = default_shot();
    host_begin(&own.rig->host);
    for (int frame = 0; frame < 3; ++frame) {
        set_ground(own.rig->world, (sward_map_area){{-9, -9}, {20, 20}}, 9 + frame, rolling_ground);
        go_to(own.rig->world, own.rig->observer, 0, 0);
        shot.camera.width += 7;
        assert_true(record_prepare(&own, &shot));
    }
    host_submit(&own.rig->host);
    assert_between(host_grass_stats(&own.grass).grass_drawn, 100, 1e5);
    close_renderer(&own);
}

static void allocations_can_fail_and_the_next_frame_is_whole(void **state)
{
    test_shot shot = default_shot();
    test_picture expected = take_picture(*state, &shot);
    own_renderer own = {.rig = *state};
    assert_true(open_renderer(&own, 1));

    // Each try gets farther, since what was made is kept. faults/test_device.c fails every one.
    int failures = 0;
    for (; own.counter.fail_at = own.counter.calls + 1 + failures, !run_frame(&own); ++failures) {
        assert_error(&own.error, SWARD_ERROR_MEMORY, "out of memory");
    }
    assert_between(failures, 3, 100);
    assert_same_picture(read_picture(&own.rig->host, &own.target), expected);
    close_renderer(&own);
}

// Each lies some way into a buffer's memory, as in a pool.
typedef struct lender {
    const host_device *host;
    int left, live;
    VkResult failure;
} lender;

static VkResult lend(const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags, bool for_image,
                     sward_vulkan_allocation *allocation, void *user)
{
    lender *pool = user;
    if (pool->left-- == 0) {
        return pool->failure;
    }
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(pool->host->shared.physical_device, &offered);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs->size + needs->alignment};
    while (!(needs->memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (~offered.memoryTypes[info.memoryTypeIndex].propertyFlags & flags)) {
        ++info.memoryTypeIndex;
    }
    HOST_VK(vkAllocateMemory, pool->host->device, &info, NULL, &allocation->memory);
    allocation->offset = needs->alignment;
    if (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) {
        HOST_VK(vkMapMemory, pool->host->device, allocation->memory, allocation->offset,
                needs->size, 0, &allocation->bytes);
    }
    ++pool->live;
    return VK_SUCCESS;
}

static void take_back(const sward_vulkan_allocation *allocation, void *user)
{
    lender *pool = user;
    vkFreeMemory(pool->host->device, allocation->memory, NULL);
    --pool->live;
}

static void all_gpu_memory_can_be_the_hosts_and_can_run_out(void **state)
{
    test_rig *rig = *state;
    const test_shot shot = default_shot();
    const test_picture expected = take_picture(rig, &shot);
    for (int room = 2; room < 20; room += 7) {
        lender pool = {&rig->host, room, 0, VK_ERROR_OUT_OF_DEVICE_MEMORY};
        own_renderer own = {rig, .memory = {lend, take_back, &pool}};
        assert_true(open_renderer(&own, 1));
        assert_false(run_frame(&own));
        assert_error(&own.error, SWARD_ERROR_MEMORY, "out of GPU memory");
        assert_true(run_frame(&own));
        assert_same_picture(read_picture(&rig->host, &own.target), expected);
        close_renderer(&own);
        assert_int_equal(pool.live, 0);
    }
}

// The first renderer runs out of memory at one thing after another, and then loses its device.
static void a_new_renderer_on_a_new_device_draws_the_live_world(void **state)
{
    test_rig *rig = *state;
    rig_set_species(rig, 1, rig_species(SWARD_LOOK_MODELLED));
    const sward_species_id posts = add_posts(rig->world, 0.01f, 3);
    go_to(rig->world, rig->observer, 1, 1);
    lender pool = {&rig->host, -1, 0, VK_ERROR_OUT_OF_DEVICE_MEMORY};
    own_renderer own = {rig, .memory = {lend, take_back, &pool}};
    assert_true(open_renderer(&own, 1));
    for (int room = 0; pool.left = room, !run_frame(&own); ++room) {
        assert_error(&own.error, SWARD_ERROR_MEMORY, "out of GPU memory");
    }
    const test_picture before = read_picture(&rig->host, &own.target);

    pool = (lender){&rig->host, 0, pool.live, VK_ERROR_DEVICE_LOST};
    const sward_species_desc same = post_species(0.01f);
    assert_true(sward_world_change_species(rig->world, posts, &same, NULL));
    go_to(rig->world, rig->observer, 1, 1);
    assert_false(run_frame(&own));
    assert_error(&own.error, SWARD_ERROR_DEVICE, "the device lost");
    close_renderer(&own);
    assert_int_equal(pool.live, 0);

    test_rig fresh = {.world = rig->world};
    host_device_create(&fresh.host, true);
    own = (own_renderer){.rig = &fresh};
    assert_true(open_renderer(&own, 1) && run_frame(&own));
    assert_true(host_grass_stats(&own.grass).trees_drawn > 10);
    assert_between(difference(read_picture(&fresh.host, &own.target), before), 0, 0.6);
    close_renderer(&own);
    host_device_destroy(&fresh.host);
    assert_int_equal(fresh.host.validation_messages, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_best_tier_follows_what_the_host_enabled),
        RIG_TEST(a_world_without_species_draws_nothing_until_it_has_one),
        RIG_TEST(calls_out_of_order_are_refused),
        RIG_TEST(statistics_lag_by_the_frames_in_flight_and_frames_allocate_nothing),
        RIG_TEST(replaced_maps_and_buffers_outlive_the_frames_that_use_them),
        RIG_TEST(all_gpu_memory_can_be_the_hosts_and_can_run_out),
        RIG_TEST(allocations_can_fail_and_the_next_frame_is_whole),
        RIG_TEST(a_new_renderer_on_a_new_device_draws_the_live_world),
    };
    return RUN_RIG_TESTS(tests);
}
