// Range search and range insert, and edits that outlive their chunks.
#include "terrain.h"

typedef struct edited {
    sward_world *world;
    sward_map_id map;
    sward_observer_id player;
    test_terrain terrain;
    counting_allocator counter;
} edited;

static edited field;

static void open_field(size_t budget, bool heights)
{
    sward_world_desc desc = sward_default_world_desc();
    field.counter = (counting_allocator){0};
    desc.allocator = count_allocations(&field.counter);
    desc.memory_budget = budget;
    field.world = sward_world_create(&desc, NULL);
    field.map =
        heights ? sward_map_of_heights() : sward_map_of_density(add_species(field.world, 1));
    field.player =
        sward_world_add_observer(field.world, &(sward_observer_desc){.radius = 100}, NULL);
    terrain_init(&field.terrain, field.map);
    terrain_attach(&field.terrain, field.world, field.map);
}

static int set_up(void **state)
{
    open_field(SIZE_MAX, false);
    return 0;
}

static int tear_down(void **state)
{
    sward_world_destroy(field.world);
    terrain_free(&field.terrain);
    return field.counter.live;
}

static bool clear_square(double x, double z, uint32_t side, sward_error *error)
{
    return sward_world_insert(field.world, field.map,
                              &(sward_block){{x, z}, {NULL, SWARD_VALUE_DENSITY8, side, side, 0}},
                              error);
}

static uint8_t density_at(double x, double z)
{
    uint8_t value;
    sward_block found;
    sward_error error;
    assert_done(sward_world_search(field.world, field.map, (double[]){x, z},
                                   (double[]){x + 1, z + 1}, SWARD_VALUE_DENSITY8, &value, 1,
                                   &found, &error),
                &error);
    return value;
}

static void a_search_gives_the_samples_in_a_box_and_their_places(void **state)
{
    field.terrain.desc.origin[0] = 0.25;
    field.terrain.desc.spacing[1] = 2;
    terrain_attach(&field.terrain, field.world, field.map);
    go_to(field.world, field.player, 0, 0);

    // The samples lie in the middle of their squares: at x = -1.25 to 1.75, and z = -1 to 3.
    const double min[] = {-1.25, -2.9};
    const double max[] = {2.75, 3.1};
    uint16_t values[12];
    sward_block found;
    sward_error error;
    assert_true(sward_world_search(field.world, field.map, min, max, SWARD_VALUE_DENSITY16, NULL, 0,
                                   &found, NULL));
    assert_true(found.origin[0] == -1.75 && found.origin[1] == -2 && found.values.columns == 4 &&
                found.values.rows == 3);
    assert_false(sward_world_search(field.world, field.map, min, max, SWARD_VALUE_DENSITY16, values,
                                    11, &found, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "not 12");
    assert_true(sward_world_search(field.world, field.map, min, max, SWARD_VALUE_DENSITY16, values,
                                   12, &found, NULL));
    for (int i = 0; i < 12; ++i) {
        assert_int_equal(values[i], 257 * terrain_density(i % 4 - 2, i / 4 - 1));
    }
}

enum {
    SIDE = 200,
    LOW = -SIDE / 2
};

static void insert_at_random(uint32_t *random, uint8_t expected[SIDE][SIDE])
{
    static uint8_t values[SIDE][SIDE];
    int x = (int)(next_random(random) * (SIDE - 1));
    int z = (int)(next_random(random) * (SIDE - 1));
    const sward_block block = {{x + LOW, z + LOW},
                               {values, SWARD_VALUE_DENSITY8,
                                1 + (uint32_t)(next_random(random) * (SIDE - x - 1)),
                                1 + (uint32_t)(next_random(random) * (SIDE - z - 1)), SIDE}};
    double range = next_random(random) < 0.5 ? 1 : 256;
    for (uint32_t row = 0; row < block.values.rows; ++row) {
        for (uint32_t column = 0; column < block.values.columns; ++column) {
            expected[z + row][x + column] = values[row][column] =
                (uint8_t)(next_random(random) * range);
        }
    }
    assert_true(sward_world_insert(field.world, field.map, &block, NULL));

    // What a search between samples finds can be inserted like any other block.
    sward_block none;
    assert_true(sward_world_search(field.world, field.map, (double[]){0.1, 0.1},
                                   (double[]){0.2, 0.2}, SWARD_VALUE_DENSITY8, NULL, 0, &none,
                                   NULL));
    assert_true(sward_world_insert(field.world, field.map, &none, NULL));
}

static void a_map_matches_an_array_under_random_edits_and_travel(void **state)
{
    static uint8_t expected[SIDE][SIDE];
    static uint8_t found[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; ++i) {
        expected[i / SIDE][i % SIDE] = terrain_density(i % SIDE + LOW, i / SIDE + LOW);
    }
    uint32_t random = 9;
    for (int round = 0; round < 60; ++round) {
        for (int step = 0; step < 3; ++step) {
            go_to(field.world, field.player, 2000 * next_random(&random) - 1000, 0);
            insert_at_random(&random, expected);
        }
        go_to(field.world, field.player, 0, 0);
        assert_true(sward_world_search(field.world, field.map, (double[]){LOW, LOW},
                                       (double[]){-LOW, -LOW}, SWARD_VALUE_DENSITY8, found,
                                       sizeof found, &(sward_block){0}, NULL));
        assert_memory_equal(found, expected, sizeof found);
    }
    assert_between(field.terrain.stores, 60, 2000);
}

static void an_edit_over_four_chunks_outlives_their_eviction(void **state)
{
    go_to(field.world, field.player, 0, 0);
    assert_true(clear_square(-3, -3, 6, NULL));
    assert_int_equal(sward_world_stream_stats(field.world).chunks_unsaved, 4);
    go_to(field.world, field.player, 5000, 0);
    go_to(field.world, field.player, 9000, 0);
    assert_int_equal(field.terrain.stores, 4);
    assert_false(sward_world_search(field.world, field.map, (double[]){0, 0}, (double[]){1, 1}, 0,
                                    (uint8_t[1]){0}, 1, &(sward_block){0}, NULL));

    go_to(field.world, field.player, 0, 0);
    assert_int_equal(density_at(-3, -3) + density_at(2, -3) + density_at(-3, 2) + density_at(2, 2),
                     0);
    assert_int_equal(density_at(3, -1), terrain_density(3, -1));
}

static void a_chunk_that_cannot_be_stored_is_kept_and_reported(void **state)
{
    sward_error error;
    field.terrain.store_fails = true;
    assert_true(clear_square(3, -5, 1, NULL));
    assert_false(sward_world_flush(field.world, &error));
    assert_error(&error, SWARD_ERROR_FILE, "the card is full");

    int failures = 0;
    for (int frame = 0; frame < 200; ++frame) {
        sward_world_move_observer(field.world, field.player, (double[]){1000 + 70 * frame, 0, 0},
                                  NULL);
        failures += !sward_world_update(field.world, &error);
    }
    assert_between(failures, 1, 4);
    assert_int_equal(density_at(3, -5), 0);
    assert_false(sward_world_set_map(field.world, field.map, &field.terrain.desc, NULL));

    field.terrain.store_fails = false;
    assert_true(sward_world_flush(field.world, NULL));
    assert_int_equal(sward_world_stream_stats(field.world).chunks_unsaved, 0);
}

static void edits_are_refused_only_when_unstored_chunks_fill_the_budget(void **state)
{
    tear_down(state);
    open_field(200000, false);
    for (int i = 0; i < 100; ++i) {
        assert_true(clear_square(64 * i, 0, 3, NULL));
    }
    field.terrain.store_fails = true;
    sward_error error;
    int kept = 0;
    while (clear_square(64 * kept, 64, 3, &error)) {
        ++kept;
    }
    assert_error(&error, SWARD_ERROR_MEMORY, "memory_budget");
    assert_between(kept, 5, 50);
    while (kept-- > 0) {
        assert_int_equal(density_at(64 * kept, 64), 0);
    }
}

static void an_insert_that_fails_changes_nothing(void **state)
{
    sward_error error;
    go_to(field.world, field.player, 0, 0);
    field.terrain.answer = SWARD_ANSWER_NOT_YET;
    assert_false(clear_square(150, -8, 60, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "not ready");
    assert_int_equal(density_at(152, 0), UINT8_MAX);

    field.terrain.answer = SWARD_ANSWER_READY;
    bool done = false;
    for (int failing = 1; !done; ++failing) {
        field.counter.fail_at = field.counter.calls + failing;
        done = clear_square(150, -8, 60, &error);
        assert_int_equal(density_at(152, 0), done ? 0 : UINT8_MAX);
    }
}

static float height_at(double x, double z)
{
    float height;
    sward_error error;
    assert_done(sward_world_ground_height(field.world, x, z, &height, &error), &error);
    return height;
}

static void invalidated_ground_is_loaded_again_under_its_edits(void **state)
{
    tear_down(state);
    open_field(SIZE_MAX, true);
    go_to(field.world, field.player, 0, 0);
    assert_true(sward_world_insert(
        field.world, field.map, &(sward_block){{5, 5}, {&(float){50}, SWARD_VALUE_HEIGHT, 1, 1, 0}},
        NULL));

    field.terrain.lift = 10;
    assert_true(
        sward_world_invalidate(field.world, field.map, (double[]){2, 2}, (double[]){9, 9}, NULL));
    assert_near(height_at(7, 7), terrain_height(7, 7), 0.001);
    go_to(field.world, field.player, 0, 0);
    assert_near(height_at(7, 7), terrain_height(7, 7) + 10, 0.001);
    assert_near(height_at(5, 5), 50, 0.001);
    assert_near(height_at(-9, 7), terrain_height(-9, 7), 0.001);
}

#define FIELD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_search_gives_the_samples_in_a_box_and_their_places),
        FIELD_TEST(a_map_matches_an_array_under_random_edits_and_travel),
        FIELD_TEST(an_edit_over_four_chunks_outlives_their_eviction),
        FIELD_TEST(a_chunk_that_cannot_be_stored_is_kept_and_reported),
        FIELD_TEST(edits_are_refused_only_when_unstored_chunks_fill_the_budget),
        FIELD_TEST(an_insert_that_fails_changes_nothing),
        FIELD_TEST(invalidated_ground_is_loaded_again_under_its_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
