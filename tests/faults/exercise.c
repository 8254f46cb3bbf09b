#include "exercise.h"

#include "marks.h"
#include "woods.h"

// Each call has an error of its own, which starts clear.
#define TRY(function, ...)                                                                         \
    (error = (sward_error){0}, expect_answer(function(__VA_ARGS__, &error), &error))

sward_world_desc frugal_world_desc(void)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.identity = 1;
    desc.memory_budget = 8 << 20;
    desc.memory_limit = 64 << 20;
    return desc;
}

static bool go_on(const sward_tree *tree, void *user)
{
    assert_true(isfinite(tree->position[0] + tree->position[2] + tree->height));
    return true;
}

void exercise_world(sward_world *world)
{
    sward_error error;
    const double min[] = {18, 12};
    const double max[] = {22, 16};
    const sward_swath swath = circle_at(20, 14, 1);

    // Drawing trees would need impostors, which take long.
    const bool draws =
        !sward_world_tree_model(world, (sward_species_id){2}, &(sward_tree_model){0}, NULL);
    sward_world_add_observer(
        world, &(sward_observer_desc){{20, 0, 14}, .radius = 8, .draws = draws}, NULL);
    TRY(sward_world_load, world, 1);
    TRY(sward_world_set_time, world, sward_world_time(world) + 0.2);
    TRY(sward_world_cut, world, &swath, 0.2f, &(sward_harvest){0});
    TRY(sward_world_ignite, world, &swath, NULL);
    TRY(sward_world_update, world);
    for (sward_species_id id = {1}; id.number <= sward_world_species_count(world); ++id.number) {
        TRY(sward_world_count_plants, world, id, min, max, &(uint64_t){0});
    }
    TRY(sward_world_visit_trees, world, (sward_species_id){0}, min, max, go_on, NULL);
    TRY(sward_world_cover_at, world, 20, 14, &(sward_cover){0});
    TRY(make_move, world, 3);
    TRY(sward_world_take_changes, world, (sward_mark){0}, &(sward_changes){0});
}

void exercise_file(const char *path)
{
    sward_error error = {0};
    const sward_world_desc desc = frugal_world_desc();
    sward_world_file *file = sward_world_file_open(path, &desc, &error);
    if (expect_answer(file, &error)) {
        assert_int_equal(sward_world_file_scene(file)->file_count, 0);
        exercise_world(sward_world_file_world(file));
        TRY(sward_world_file_describe, file, &(sward_world_file_info){0});
        TRY(sward_world_file_overview, file, sward_map_of_heights(), &(sward_overview){0});
        TRY(sward_world_file_save, file);
    }
    sward_world_file_close(file);
}
