// Chunks and windows following observers, and providers that are slow or fail.
#include "terrain.h"

#include "host/workers.h"

#include <sward/shader_data.h>

typedef struct streamed {
    sward_world *world;
    sward_species_id grass;
    sward_observer_id player;
    test_terrain heights, density;
    counting_allocator counter;
} streamed;

static streamed field;

// The radius and the refresh distance together are one chunk.
static void open_field(sward_world_desc desc)
{
    sward_species_desc grass = sward_default_species_desc(SWARD_LOOK_NATURAL);
    grass.radius = 59;
    grass.density = 4;
    field.world = sward_world_create(&desc, NULL);
    field.grass = sward_world_add_species(field.world, &grass, NULL);
    terrain_init(&field.heights, sward_map_of_heights());
    terrain_init(&field.density, sward_map_of_density(field.grass));
    terrain_attach(&field.heights, field.world, sward_map_of_heights());
    terrain_attach(&field.density, field.world, sward_map_of_density(field.grass));
    field.player = add_observer(field.world, 0, 0);
}

static int set_up(void **state)
{
    sward_world_desc desc = sward_default_world_desc();
    field.counter = (counting_allocator){0};
    desc.allocator = count_allocations(&field.counter);
    open_field(desc);
    return 0;
}

static int tear_down(void **state)
{
    sward_world_destroy(field.world);
    terrain_free(&field.heights);
    terrain_free(&field.density);
    return field.counter.live;
}

static void step_to(double x, double z)
{
    sward_error error;
    assert_done(sward_world_move_observer(field.world, field.player, (double[]){x, 0, z}, &error) &&
                    sward_world_update(field.world, &error),
                &error);
}

static sward_stream_stats stats(void)
{
    return sward_world_stream_stats(field.world);
}

static sward_status status_at(double x, double z)
{
    sward_error error = {0};
    uint64_t count;
    sward_world_count_plants(field.world, field.grass, (double[]){x, z}, (double[]){x + 1, z + 1},
                             &count, &error);
    return error.status;
}

static void the_window_is_three_by_three_when_a_chunk_is_large_enough(void **state)
{
    uint32_t random = 1;
    for (int i = 0; i < 50; ++i) {
        go_to(field.world, field.player, i ? 300 * next_random(&random) - 150 : 0,
              i ? 300 * next_random(&random) : 0);
        assert_int_equal(stats().chunks_watched, 2 * 9);
    }
    sward_species_desc farther = sward_default_species_desc(SWARD_LOOK_NATURAL);
    farther.radius = 60;
    assert_true(sward_world_change_species(field.world, field.grass, &farther, NULL));
    go_to(field.world, field.player, 0, 0);
    assert_int_equal(stats().chunks_watched, 2 * 25);
}

static void unloaded_ground_says_so(void **state)
{
    sward_error error;
    float height;
    uint8_t values[4];
    sward_block block;
    assert_int_equal(status_at(3, 3), SWARD_ERROR_NOT_LOADED);
    go_to(field.world, field.player, 0, 0);
    assert_int_equal(status_at(3, 3), SWARD_OK);
    assert_int_equal(status_at(500, 3), SWARD_ERROR_NOT_LOADED);

    assert_false(sward_world_ground_height(field.world, 500, 3, &height, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "heights at 448, 0");
    assert_false(sward_world_search(field.world, sward_map_of_density(field.grass),
                                    (double[]){127, 0}, (double[]){129, 2}, SWARD_VALUE_DENSITY8,
                                    values, 4, &block, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "species 1's density at 128, 0");
}

static size_t changed_texels(const sward_texture *texture, uint64_t since)
{
    size_t texels = 0;
    for (sward_texel_rect change = {0}; sward_texture_next_change(texture, since, &change);) {
        texels += (size_t)change.width * change.height;
    }
    return texels;
}

static void the_cache_moves_only_past_the_threshold_and_then_by_a_strip(void **state)
{
    go_to(field.world, field.player, 30, 30);
    const sward_texture *texture =
        sward_world_texture(field.world, field.player, field.grass, SWARD_TEXTURE_HEIGHT);
    const sward_texture before = *texture;
    uint64_t cells = stats().cells_refreshed;
    go_to(field.world, field.player, 34.9, 30);
    assert_int_equal(stats().cells_refreshed, cells);
    assert_int_equal(texture->revision, before.revision);

    go_to(field.world, field.player, 35.1, 30);
    assert_between(stats().cells_refreshed - cells, 1, cells / 8.0);
    assert_int_equal(texture->identity, before.identity);
    assert_between(changed_texels(texture, before.revision), 1,
                   texture->width * texture->height / 3.0);
}

static void two_observers_both_get_ground_and_a_still_frame_does_nothing(void **state)
{
    sward_observer_id second = add_observer(field.world, 2000, 0);
    go_to(field.world, field.player, 0, 0);
    assert_true(status_at(50, 0) == SWARD_OK && status_at(2050, 0) == SWARD_OK);

    const sward_stream_stats before = stats();
    const int work = field.heights.loads + field.density.loads + field.counter.calls;
    for (int frame = 0; frame < 100; ++frame) {
        step_to(0, 0);
    }
    assert_int_equal(field.heights.loads + field.density.loads + field.counter.calls, work);
    assert_true(stats().loaded && stats().cells_refreshed == before.cells_refreshed);

    assert_true(sward_world_remove_observer(field.world, second, NULL));
    assert_false(sward_world_move_observer(field.world, second, (double[3]){0}, NULL));
    step_to(0, 0);
    assert_int_equal(stats().chunks_watched, before.chunks_watched / 2);
}

static void a_servers_observer_holds_chunks_and_no_textures(void **state)
{
    assert_true(sward_world_remove_observer(field.world, field.player, NULL));
    field.player =
        sward_world_add_observer(field.world, &(sward_observer_desc){.radius = 150}, NULL);
    go_to(field.world, field.player, 0, 0);
    assert_int_equal(status_at(149, -150), SWARD_OK);
    assert_int_equal(stats().cells_refreshed, 0);
}

static void requests_go_nearest_first_and_not_yet_starves_none(void **state)
{
    field.heights.answer = SWARD_ANSWER_NOT_YET;
    for (int frame = 0; frame < 40; ++frame) {
        step_to(10, 20);
    }
    double last = 0;
    for (int i = 0; i < 9; ++i) {
        const int32_t *chunk = field.heights.load_log[i];
        double distance =
            hypot((double[]){10, 0, 54}[chunk[0] + 1], (double[]){20, 0, 44}[chunk[1] + 1]);
        assert_true(i == 0 ? distance == 0 : distance > last);
        last = distance;
    }
    assert_false(stats().loaded);
    assert_int_equal(status_at(10, 20), SWARD_ERROR_NOT_LOADED);

    sward_error error;
    assert_false(sward_world_load(field.world, 0.01, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "after 0.01 s");
    field.heights.answer = SWARD_ANSWER_READY;
    go_to(field.world, field.player, 10, 20);
    assert_int_equal(field.heights.cancels, 0);
}

static void requests_that_are_left_behind_are_cancelled(void **state)
{
    field.heights.answer = SWARD_ANSWER_NOT_YET;
    for (int frame = 0; frame < 40; ++frame) {
        step_to(10, 20);
    }
    step_to(74, 20);
    assert_int_equal(field.heights.cancels, 3);
}

static void a_failure_is_named_and_tried_again_later(void **state)
{
    sward_error error;
    field.density.answer = SWARD_ANSWER_FAILED;
    assert_false(sward_world_load(field.world, 60, &error));
    assert_error(&error, SWARD_ERROR_FILE, "species 1's density at");
    assert_error(&error, SWARD_ERROR_FILE, "the disc is scratched");
    assert_int_equal(status_at(3, 3), SWARD_ERROR_NOT_LOADED);

    field.density.answer = SWARD_ANSWER_READY;
    int frames = 0;
    for (; !stats().loaded; ++frames) {
        step_to(0, 0);
    }
    assert_between(frames, 60, 400);
}

static sward_answer give_the_wrong_tile(sward_request *request, void *user, sward_error *error)
{
    const sward_block tile = {{1e4, 0}, {NULL, SWARD_VALUE_HEIGHT, 8, 8, 0}};
    return sward_request_give(request, &tile, error) ? SWARD_ANSWER_READY : SWARD_ANSWER_FAILED;
}

static void a_provider_that_misses_the_anchor_is_told(void **state)
{
    sward_error error;
    field.heights.desc.provider.load = give_the_wrong_tile;
    terrain_attach(&field.heights, field.world, sward_map_of_heights());
    assert_false(sward_world_load(field.world, 60, &error));
    assert_error(&error, SWARD_ERROR_PROVIDER, "no tile for the anchor");
}

static void a_long_drive_keeps_memory_flat_and_work_bounded(void **state)
{
    // With no time to spare, an update loads one chunk and refreshes one page.
    tear_down(state);
    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = count_allocations(&field.counter);
    desc.update_budget = 0;
    open_field(desc);

    size_t bytes = 0;
    int allocations = 0;
    for (int frame = 0; frame < 10000; ++frame) {
        const sward_stream_stats before = stats();
        const int loads = field.heights.loads + field.density.loads;
        step_to(frame, 7);
        assert_between(field.heights.loads + field.density.loads - loads, 0,
                       9); // Tiles in a chunk.
        assert_between(stats().cells_refreshed - before.cells_refreshed, 0, 2 * 16);
        bytes = frame == 1000 ? stats().bytes : bytes;
        allocations = frame == 1000 ? field.counter.calls : allocations;
    }
    assert_int_equal(stats().bytes, bytes);
    assert_int_equal(field.counter.calls, allocations);
}

static void memory_stays_under_the_budget(void **state)
{
    go_to(field.world, field.player, 0, 0);
    const size_t needed = stats().bytes;
    for (int tenths = 11; tenths >= 5; tenths -= 6) {
        tear_down(state);
        sward_world_desc desc = sward_default_world_desc();
        desc.memory_budget = needed * tenths / 10;
        open_field(desc);

        sward_error error = {0};
        for (int frame = 0; frame < 300; ++frame) {
            sward_world_move_observer(field.world, field.player, (double[]){frame * 9, 0, 0}, NULL);
            assert_int_equal(sward_world_load(field.world, 60, &error), tenths > 10);
            assert_between(stats().bytes, 0, desc.memory_budget);
        }
        if (tenths < 10) {
            assert_error(&error, SWARD_ERROR_MEMORY, "memory_budget");
        }
    }
}

static void neither_route_nor_threads_change_the_plants(void **state)
{
    go_to(field.world, field.player, 333, -77);
    plant_list expected = find_plants(field.world, field.grass, 290, -120, 90);
    assert_between(expected.count, 10000, 40000);

    uint32_t random = 4;
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        tear_down(state);
        host_workers *workers = host_workers_create(threads);
        sward_world_desc desc = sward_default_world_desc();
        desc.tasks = host_workers_hook(workers);
        open_field(desc);
        for (int frame = 0; frame < 400; ++frame) {
            step_to(200 + 250 * next_random(&random), -200 + 250 * next_random(&random));
            if (frame % 7 == 0) {
                assert_true(sward_world_invalidate(field.world, sward_map_of_heights(),
                                                   (double[]){300, -100}, (double[]){340, -50},
                                                   NULL));
            }
        }
        go_to(field.world, field.player, 333, -77);
        plant_list found = find_plants(field.world, field.grass, 290, -120, 90);
        assert_int_equal(found.count, expected.count);
        assert_subset(found, expected);
        free(found.plants);

        step_to(9000, 0); // The world goes with tasks still running.
        sward_world_destroy(field.world);
        field.world = NULL;
        host_workers_destroy(workers);
    }
    free(expected.plants);
}

#define FIELD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIELD_TEST(the_window_is_three_by_three_when_a_chunk_is_large_enough),
        FIELD_TEST(unloaded_ground_says_so),
        FIELD_TEST(the_cache_moves_only_past_the_threshold_and_then_by_a_strip),
        FIELD_TEST(two_observers_both_get_ground_and_a_still_frame_does_nothing),
        FIELD_TEST(a_servers_observer_holds_chunks_and_no_textures),
        FIELD_TEST(requests_go_nearest_first_and_not_yet_starves_none),
        FIELD_TEST(requests_that_are_left_behind_are_cancelled),
        FIELD_TEST(a_failure_is_named_and_tried_again_later),
        FIELD_TEST(a_provider_that_misses_the_anchor_is_told),
        FIELD_TEST(a_long_drive_keeps_memory_flat_and_work_bounded),
        FIELD_TEST(memory_stays_under_the_budget),
        FIELD_TEST(neither_route_nor_threads_change_the_plants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
