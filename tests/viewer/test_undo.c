// Taking back cuts and fires.
#include "marks.h"

static sward_world *create_field(const sward_world_desc *desc)
{
    sward_world *world = desc ? sward_world_create(desc, NULL) : create_world();
    add_species(world, 20);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    return world;
}

static uint32_t digest(const sward_world *world)
{
    return digest_of(world, -20, -20, 40);
}

static sward_scar_snapshot *take_snapshot(const sward_world *world)
{
    sward_error error;
    sward_scar_snapshot *snapshot = sward_world_snapshot_scars(world, &error);
    assert_done(snapshot, &error);
    return snapshot;
}

static void cuts_go_back_to_the_snapshot_and_keep_their_regrowth(void **state)
{
    sward_world *worlds[] = {create_field(NULL), create_field(NULL)};
    for (size_t i = 0; i < 2; ++i) {
        assert_true(sward_world_set_regrowth(worlds[i], 0.01f, NULL));
        cut(worlds[i], circle_at(-1, 0, 3), 0.2f);
    }
    sward_scar_snapshot *snapshot = take_snapshot(worlds[0]);
    cut(worlds[0], circle_at(1, 1, 6), 0.05f);

    // What has burnt since, and what was cut outside the swath, are left alone.
    for (size_t i = 0; i < 2; ++i) {
        set_time(worlds[i], 10);
        cut(worlds[i], circle_at(12, 0, 2), 0.05f);
        assert_true(sward_world_burn(worlds[i], (sward_swath[]){circle_at(3, 3, 1)}, NULL));
    }
    assert_int_not_equal(digest(worlds[0]), digest(worlds[1]));
    assert_true(
        sward_world_revert_cuts(worlds[0], snapshot, (sward_swath[]){circle_at(1, 1, 7)}, NULL));
    assert_int_equal(digest(worlds[0]), digest(worlds[1]));

    assert_true(sward_world_revert_cuts(worlds[0], snapshot, NULL, NULL));
    assert_int_equal(cover_at(worlds[0], 12, 0).state, SWARD_PLANT_STANDING);

    sward_error error;
    assert_false(sward_world_revert_cuts(worlds[1], snapshot, NULL, &error));
    assert_error(&error, SWARD_ERROR_OTHER_WORLD, "another world");
    sward_world_destroy(worlds[0]);
    sward_world_destroy(worlds[1]);
    sward_scar_snapshot_destroy(snapshot);
}

static void a_fire_goes_back_and_then_burns_as_it_did(void **state)
{
    sward_world *world = create_field(NULL);
    set_calm(world);
    ignite(world, circle_at(-8, 0, 1));
    run_frames(world, 20, 10);
    const uint32_t before = digest(world);
    sward_scar_snapshot *snapshot = take_snapshot(world);
    run_frames(world, 100, 10);
    const uint32_t later = digest(world);
    ignite(world, circle_at(8, 0, 1));
    run_frames(world, 100, 10);

    assert_true(sward_world_revert_fire(world, snapshot, NULL));
    update(world);
    assert_int_equal(digest(world), before);
    run_frames(world, 100, 10);
    assert_int_equal(digest(world), later);
    sward_scar_snapshot_destroy(snapshot);
    sward_world_destroy(world);
}

static void a_lack_of_memory_leaks_nothing_and_can_be_tried_again(void **state)
{
    counting_allocator counter = {0};
    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = count_allocations(&counter);
    sward_world *world = create_field(&desc);
    cut(world, circle_at(0, 0, 2), 0.2f);
    const uint32_t before = digest(world);
    sward_scar_snapshot *snapshot = NULL;
    for (int allowed = 1; !snapshot; ++allowed) {
        counter.fail_at = counter.calls + allowed;
        snapshot = sward_world_snapshot_scars(world, NULL);
    }
    counter.fail_at = 0;
    cut(world, circle_at(0, 0, 9), 0.05f);
    int allowed = 0;
    do {
        counter.fail_at = counter.calls + ++allowed;
    } while (!sward_world_revert_cuts(world, snapshot, NULL, NULL));
    counter.fail_at = 0;
    assert_true(allowed > 1);
    assert_int_equal(digest(world), before);
    sward_scar_snapshot_destroy(snapshot);
    sward_world_destroy(world);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_go_back_to_the_snapshot_and_keep_their_regrowth),
        cmocka_unit_test(a_fire_goes_back_and_then_burns_as_it_did),
        cmocka_unit_test(a_lack_of_memory_leaks_nothing_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
