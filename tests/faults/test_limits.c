// What is past a limit is refused before anything is allocated for it.
#include "marks.h"
#include "woods.h"

static const sward_species_id grass = {1};
static const sward_species_id posts = {2};
static counting_allocator counter;
static sward_world *world;
static sward_error error;

#define assert_refused_at_once(call, words)                                                        \
    do {                                                                                           \
        const int calls = counter.calls;                                                           \
        assert_false(call);                                                                        \
        assert_error(&error, SWARD_ERROR_ARGUMENT, words);                                         \
        assert_int_equal(counter.calls, calls);                                                    \
    } while (0)

static int create(void **state)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = count_allocations(&counter);
    desc.memory_limit = 8 << 20;
    world = sward_world_create(&desc, NULL);
    add_species(world, 10);
    add_posts(world, 0, 3);
    return 0;
}

static int destroy(void **state)
{
    sward_world_destroy(world);
    return counter.live;
}

static bool add(sward_species_desc desc)
{
    return sward_world_add_species(world, &desc, &error).number;
}

static void density_radius_and_images_of_every_look(void **state)
{
    const float radii[] = {SWARD_MAX_RADIUS, SWARD_MAX_RADIUS, SWARD_MAX_MODEL_RADIUS,
                           SWARD_MAX_TREE_RADIUS};
    const float densities[] = {SWARD_MAX_DENSITY, SWARD_MAX_DENSITY, SWARD_MAX_CELL_PLANTS, 0.07f};
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_TREE; ++look) {
        sward_species_desc descs[3];
        descs[0] = descs[1] = descs[2] = sward_default_species_desc(look);
        descs[0].radius = radii[look] + 1;
        descs[1].density = densities[look] * 1.01f;
        descs[2].color_map = (sward_pixels){(uint8_t[3]){0}, SWARD_MAX_IMAGE_SIDE + 1, 1};
        assert_refused_at_once(add(descs[0]), "radius");
        assert_refused_at_once(add(descs[1]), "density");
        assert_refused_at_once(add(descs[2]), "colour map");
    }
    const sward_observer_desc far_sighted = {.radius = SWARD_MAX_RADIUS + 1};
    assert_refused_at_once(sward_world_add_observer(world, &far_sighted, &error).number, "radius");
}

// The counts are lies, so reading that far would crash.
static void numbers_of_instances(void **state)
{
    const sward_tree tree = tree_at(0, 0);
    assert_refused_at_once(
        sward_world_plant(world, posts, &tree, SWARD_MAX_TREE_GROUP + 1, NULL, &error), "trees");

    const sward_patch_desc field = {.positions = (float[]){0, 0, 0, 0, 0, 1000, 1000, 0, 0},
                                    3,
                                    .indices = (uint32_t[]){0, 1, 2},
                                    3};
    assert_refused_at_once(sward_world_add_patch(world, grass, &field, &error).number, "blades");

    const sward_shape road = {SWARD_SHAPE_PATH, .points = tree.position,
                              SWARD_MAX_SHAPE_POINTS + 1};
    assert_refused_at_once(sward_world_add_exclusion(world, &road, &error).number, "points");

    sward_cluster_tree_desc desc = sward_default_cluster_tree_desc();
    desc.allocator = count_allocations(&counter);
    sward_cluster_tree *boxes = sward_cluster_tree_create(&desc, NULL);
    assert_refused_at_once(
        sward_cluster_tree_build(boxes, &(sward_bounds){0}, SWARD_MAX_INSTANCES + 1, &error),
        "instances");
    sward_cluster_tree_destroy(boxes);
}

static void areas(void **state)
{
    const sward_block block = {{0, 0}, {NULL, SWARD_VALUE_HEIGHT, SWARD_MAX_WINDOW_SIDE + 1, 1, 0}};
    const sward_map_id heights = sward_map_of_heights();
    const double min[] = {0, 0};
    const double max[] = {SWARD_MAX_WINDOW_SIDE + 1, 2};
    const sward_swath swath = circle_at(0, 0, SWARD_MAX_SWATH / 2.0f + 1);
    assert_refused_at_once(sward_world_insert(world, heights, &block, &error), "16384");
    assert_refused_at_once(sward_world_search(world, heights, min, max, SWARD_VALUE_HEIGHT, NULL, 0,
                                              &(sward_block){0}, &error),
                           "16384");
    assert_refused_at_once(sward_world_count_plants(world, grass, min, max, &(uint64_t){0}, &error),
                           "4096");
    assert_refused_at_once(sward_world_cut(world, &swath, 0.1f, NULL, &error), "radius");
    assert_refused_at_once(sward_world_ignite(world, &swath, NULL, &error), "radius");
}

static void trees_stop_at_the_memory_limit_and_the_world_goes_on(void **state)
{
    sward_rows_desc rows = sward_default_rows_desc();
    rows.points = (double[]){0, 0, 9000, 0, 0, 9000};
    rows.point_count = 3;
    const uint64_t before = sward_world_stream_stats(world).total_bytes;
    assert_false(sward_world_plant_rows(world, posts, &rows, NULL, &error));
    assert_error(&error, SWARD_ERROR_MEMORY, "memory_limit of 8388608 bytes");
    assert_between(sward_world_stream_stats(world).total_bytes, before, 8 << 20);

    add_keeper(world, 10);
    assert_between(sward_world_stream_stats(world).total_bytes, before, before + (1 << 20));
    plant_one(world, posts, tree_at(1, 1));
    assert_int_equal(count_trees(world, posts, 0, 0, 9), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_radius_and_images_of_every_look),
        cmocka_unit_test(numbers_of_instances),
        cmocka_unit_test(areas),
        cmocka_unit_test(trees_stop_at_the_memory_limit_and_the_world_goes_on),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
