// Where scattered trees stand, and how they stream.
#include "terrain.h"
#include "woods.h"

static const sward_species_id all = {0};
static const sward_map_area area = {{-300, -300}, {600, 600}};

static void load(sward_world *world)
{
    sward_error error;
    assert_done(sward_world_load(world, INFINITY, &error), &error);
}

static void change(sward_world *world, sward_species_id species, sward_species_desc desc)
{
    sward_error error;
    assert_done(sward_world_change_species(world, species, &desc, &error), &error);
    load(world);
}

// Saves name trees by id, so these may never change.
static void the_same_trees_grow_in_every_release(void **state)
{
    sward_world *world = create_world();
    add_posts(world, 0.02f, 3);
    add_keeper(world, 200);
    tree_list list = find_trees(world, all, -200, -200, 400);
    uint64_t sum = 0;
    for (size_t i = 0; i < list.count; ++i) {
        const sward_tree *tree = &list.trees[i];
        sum = sum * 31 + tree->id.number +
              (uint64_t)(int64_t)(1024 * (tree->position[0] + 7 * tree->position[2]));
    }
    assert_near(list.count, 3200, 150);
    assert_int_equal(sum, 0xefaa0934cd5535d5u);
    free(list.trees);
    sward_world_destroy(world);
}

static void trees_keep_their_spacing_across_tiles_and_species(void **state)
{
    const float spacings[] = {3, 1.1f, 2};
    sward_world *world = create_world();
    for (size_t i = 0; i < LENGTH(spacings); ++i) {
        add_posts(world,
                  (i == 2 ? 0.58f
                   : i    ? 0.2f
                          : 0.3f) /
                      (spacings[i] * spacings[i]),
                  spacings[i]);
    }
    add_keeper(world, 100);
    tree_list list = find_trees(world, all, -75, -75, 150);
    size_t counts[3] = {0};
    double least = INFINITY;
    for (const sward_tree *a = list.trees; a < list.trees + list.count; ++a) {
        ++counts[a->species.number - 1];
        for (const sward_tree *b = list.trees; b < a; ++b) {
            double x = a->position[0] - b->position[0];
            double z = a->position[2] - b->position[2];
            double gap = 0.5 * (spacings[a->species.number - 1] + spacings[b->species.number - 1]);
            least = x * x + z * z < least * gap * gap ? (x * x + z * z) / (gap * gap) : least;
        }
    }
    assert_between(least, 1 - 1e-6, 1.02);
    assert_near(counts[0], 750, 60);
    assert_between(counts[1], 1500, 3000);
    assert_between(counts[2], 200, 1500);
    free(list.trees);
    sward_world_destroy(world);
}

static void less_density_takes_trees_away_and_keeps_the_others_ids(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0.06f, 3);
    add_keeper(world, 200);
    tree_list full = find_trees(world, all, -200, -200, 400);
    assert_near(full.count, 9600, 100);

    set_density(world, species, area, 2, (uint16_t[]){32768, 32768, 32768, 32768});
    load(world);
    tree_list half = find_trees(world, all, -200, -200, 400);
    change(world, species, post_species(0.03f));
    tree_list quarter = find_trees(world, all, -200, -200, 400);
    assert_near(half.count, 4800, 150);
    assert_near(quarter.count, 2400, 150);
    assert_tree_subset(half, full);
    assert_tree_subset(quarter, half);
    free(full.trees);
    free(half.trees);
    free(quarter.trees);
    sward_world_destroy(world);
}

static float bowl(double x, double z)
{
    return (float)(0.002 * (x - 300) * (x - 300));
}

static void trees_follow_their_habitat_and_lean_with_the_ground(void **state)
{
    sward_world *world = create_world();
    set_ground(world, area, 601, bowl);
    sward_species_desc desc = post_species(0.05f);
    desc.habitat.min_altitude = 5;        // 50 m from the middle
    desc.habitat.max_slope = atanf(0.6f); // 150 m
    desc.tree.alignment = 1;
    desc.tree.min_scale = 2;
    desc.tree.max_scale = 3;
    sward_species_id species = add_posts(world, 0, 3);
    add_keeper(world, 200);
    change(world, species, desc);

    tree_list list = find_trees(world, all, -200, -200, 400);
    double yaws = 0;
    double scales = 0;
    double tints = 0;
    assert_between(list.count, 3000, 4000);
    for (const sward_tree *tree = list.trees; tree < list.trees + list.count; ++tree) {
        float ground;
        assert_true(
            sward_world_ground_height(world, tree->position[0], tree->position[2], &ground, NULL));
        assert_near(tree->position[1], ground, 0.001);
        assert_between(fabs(tree->position[0]), 49.9, 151);
        assert_near(tree->up[0] / tree->up[1], -0.004 * tree->position[0], 0.01);
        assert_between(tree->scale[1], 2, 3);
        assert_near(tree->height, 10 * tree->scale[1], 1e-4);
        yaws += tree->yaw;
        scales += tree->scale[1];
        tints += fabs(tree->tint[1] - 1.0);
    }
    assert_near(yaws / list.count, 3.14, 0.15);
    assert_near(scales / list.count, 2.5, 0.03);
    assert_near(tints / list.count, 0.1, 0.02);
    free(list.trees);
    sward_world_destroy(world);
}

static void a_shape_clears_trees_until_it_is_removed(void **state)
{
    sward_world *world = create_world();
    add_posts(world, 0.06f, 3);
    add_keeper(world, 100);
    tree_list before = find_trees(world, all, -100, -100, 200);
    sward_exclusion_id pond = sward_world_add_exclusion(world, &(sward_shape){.radius = 50}, NULL);
    load(world);
    tree_list after = find_trees(world, all, -100, -100, 200);
    assert_near(before.count - after.count, 0.06 * 3.1416 * 2500, 25);
    for (size_t i = 0; i < after.count; ++i) {
        assert_true(hypot(after.trees[i].position[0], after.trees[i].position[2]) > 50);
    }
    assert_tree_subset(after, before);
    free(after.trees);

    assert_true(sward_world_remove_exclusion(world, pond, NULL));
    load(world);
    assert_same_trees(find_trees(world, all, -100, -100, 200), before);
    sward_world_destroy(world);
}

typedef struct streamed {
    sward_world *world;
    sward_observer_id observer;
    test_terrain heights, density;
} streamed;

static streamed *create_streamed(void)
{
    streamed *land = calloc(1, sizeof *land);
    land->world = create_world();
    sward_species_id first = add_posts(land->world, 0.03f, 3);
    add_posts(land->world, 0.1f, 1.5f);
    terrain_init(&land->heights, sward_map_of_heights());
    terrain_init(&land->density, sward_map_of_density(first));
    terrain_attach(&land->heights, land->world, sward_map_of_heights());
    terrain_attach(&land->density, land->world, sward_map_of_density(first));
    land->observer = add_keeper(land->world, 0);
    return land;
}

static void destroy_streamed(streamed *land)
{
    sward_world_destroy(land->world);
    terrain_free(&land->heights);
    terrain_free(&land->density);
    free(land);
}

static void any_route_grows_the_same_trees_in_flat_memory(void **state)
{
    streamed *walker = create_streamed();
    streamed *jumper = create_streamed();
    size_t most_bytes = 0;
    for (int step = 0; step <= 600; ++step) {
        assert_true(sward_world_move_observer(walker->world, walker->observer,
                                              (double[]){5.0 * step, 0, -2.0 * step}, NULL));
        assert_true(sward_world_update(walker->world, NULL));
        size_t bytes = sward_world_tree_bytes(walker->world, (sward_species_id){2});
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
    }
    load(walker->world);
    go_to(jumper->world, jumper->observer, 3000, -1200);
    tree_list list = find_trees(walker->world, all, 2900, -1300, 200);
    assert_true(list.count > 2000);
    assert_same_trees(list, find_trees(jumper->world, all, 2900, -1300, 200));
    assert_between(most_bytes, 0,
                   1.5 * sward_world_tree_bytes(jumper->world, (sward_species_id){2}));

    // The stands are all that is kept.
    assert_between(sward_world_stream_stats(walker->world).chunks_watched, 0, 4);
    sward_error error;
    assert_false(sward_world_visit_trees(walker->world, all, (double[]){0, 0}, (double[]){9, 9},
                                         add_to_list, NULL, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "trees at 0, 0");
    destroy_streamed(walker);
    destroy_streamed(jumper);
}

static void trees_follow_ground_that_is_edited_or_invalidated(void **state)
{
    streamed *land = create_streamed();
    sward_tree_id planted = plant_one(land->world, (sward_species_id){1}, tree_at(20.5, 20.5));
    load(land->world);
    tree_list before = find_trees(land->world, all, -60, -60, 120);
    land->heights.lift = 50;
    assert_true(sward_world_invalidate(land->world, sward_map_of_heights(),
                                       (double[]){-INFINITY, -INFINITY},
                                       (double[]){INFINITY, INFINITY}, NULL));
    load(land->world);
    tree_list after = find_trees(land->world, all, -60, -60, 120);
    assert_int_equal(after.count, before.count);
    for (size_t i = 0; i < after.count; ++i) {
        assert_near(after.trees[i].position[1], before.trees[i].position[1] + 50, 0.001);
    }

    const sward_map_desc *map = &land->heights.desc;
    float plateau[64 * 64];
    for (size_t i = 0; i < LENGTH(plateau); ++i) {
        plateau[i] = 777;
    }
    assert_true(sward_world_insert(
        land->world, sward_map_of_heights(),
        &(sward_block){{map->origin[0], map->origin[1]}, {plateau, SWARD_VALUE_HEIGHT, 64, 64, 0}},
        NULL));
    load(land->world);
    sward_tree_hit hit;
    assert_true(sward_world_nearest_tree(
        land->world, &(sward_tree_probe){{2}, {20, 780, 20}, .reach = 8}, &hit, NULL));
    assert_near(hit.tree.position[1], 777, 0.001);
    assert_true(sward_world_find_tree(land->world, planted, &hit.tree, NULL));
    assert_near(hit.tree.position[1], 777, 0.001);
    free(before.trees);
    free(after.trees);
    destroy_streamed(land);
}

static void felled_trees_stay_down_and_nothing_takes_their_place(void **state)
{
    streamed *land = create_streamed();
    tree_list list = find_trees(land->world, all, -50, -50, 100);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; ++i) {
        if (i == list.count / 2) {
            go_to(land->world, land->observer, 5000, 0);
        }
        if (i % 3 == 0) {
            assert_true(sward_world_fell(land->world, list.trees[i].id, NULL));
            assert_false(sward_world_fell(land->world, list.trees[i].id, NULL));
        } else {
            list.trees[kept++] = list.trees[i];
        }
    }
    list.count = kept;
    sward_error error;
    assert_false(sward_world_find_tree(land->world, list.trees->id, &(sward_tree){0}, &error));
    assert_error(&error, SWARD_ERROR_NOT_LOADED, "not loaded");
    assert_false(sward_world_move_tree(land->world, list.trees->id, list.trees, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "scattered");
    sward_species_desc wider = post_species(0.01f);
    wider.tree.spacing = 4;
    assert_false(sward_world_change_species(land->world, (sward_species_id){1}, &wider, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "felled");

    go_to(land->world, land->observer, 0, 0);
    assert_same_trees(find_trees(land->world, all, -50, -50, 100), list);
    destroy_streamed(land);
}

static void two_observers_far_from_the_origin_both_get_trees(void **state)
{
    sward_world *world = create_world();
    add_posts(world, 0.05f, 3);
    const double places[] = {1e5, -1e6};
    for (size_t i = 0; i < 2; ++i) {
        go_to(world, add_keeper(world, 60), places[i], places[i]);
    }
    for (size_t i = 0; i < 2; ++i) {
        tree_list list = find_trees(world, all, places[i] - 50, places[i] - 50, 100);
        assert_near(list.count, 500, 40);
        sward_tree again;
        assert_true(sward_world_find_tree(world, list.trees[7].id, &again, NULL));
        assert_memory_equal(again.position, list.trees[7].position, sizeof again.position);
        free(list.trees);
    }
    sward_world_destroy(world);
}

static void a_species_that_cannot_be_is_refused(void **state)
{
    sward_world *world = create_world();
    sward_species_id grass = add_species(world, 1);
    sward_error error;
    sward_species_desc desc = post_species(0.1f);
    assert_false(sward_world_add_species(world, &desc, &error).number);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "density at their spacing is 0.1");
    desc.density = 0.01f;
    assert_false(sward_world_change_species(world, grass, &desc, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "between trees and grass");
    desc.tree.same_model_as = grass.number;
    assert_false(sward_world_add_species(world, &desc, &error).number);
    assert_error(&error, SWARD_ERROR_ARGUMENT, "same_model_as");
    assert_false(sward_world_plant(world, grass, (sward_tree[]){tree_at(0, 0)}, 1, NULL, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "not one of trees");
    assert_int_equal(sward_world_species_count(world), 1);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_trees_grow_in_every_release),
        cmocka_unit_test(trees_keep_their_spacing_across_tiles_and_species),
        cmocka_unit_test(less_density_takes_trees_away_and_keeps_the_others_ids),
        cmocka_unit_test(trees_follow_their_habitat_and_lean_with_the_ground),
        cmocka_unit_test(a_shape_clears_trees_until_it_is_removed),
        cmocka_unit_test(any_route_grows_the_same_trees_in_flat_memory),
        cmocka_unit_test(trees_follow_ground_that_is_edited_or_invalidated),
        cmocka_unit_test(felled_trees_stay_down_and_nothing_takes_their_place),
        cmocka_unit_test(two_observers_far_from_the_origin_both_get_trees),
        cmocka_unit_test(a_species_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
