// Planting, moving and felling, against a plain list; and storing the result.
#include "woods.h"

static const sward_species_id all = {0};

static float between(float low, float high, uint32_t *random)
{
    return low + (high - low) * (float)next_random(random);
}

static sward_tree random_tree(uint32_t *random)
{
    sward_tree tree = tree_at(700 * next_random(random) - 350, 700 * next_random(random) - 350);
    tree.on_ground = next_random(random) < 0.5;
    tree.position[1] = tree.on_ground ? 0 : 60 * next_random(random);
    tree.yaw = between(0, 6.28f, random);
    tree.scale[1] = between(0.2f, 3.2f, random);
    for (size_t axis = 0; axis < 3; ++axis) {
        tree.up[axis] = between(0, 2, random) - (axis == 1 ? 0.3f : 1);
        tree.scale[axis] = axis == 1 ? tree.scale[1] : tree.scale[1] * between(0.2f, 4.2f, random);
        tree.tint[axis] = between(0, 1.9f, random);
    }
    tree.scale[0] *= next_random(random) < 0.2 ? -1 : 1;
    return tree;
}

static void assert_kept_closely(sward_tree kept, sward_tree given)
{
    double length = hypotf(hypotf(given.up[0], given.up[1]), given.up[2]);
    for (size_t axis = 0; axis < 3; ++axis) {
        assert_near(kept.position[axis], given.position[axis], 0.0005);
        assert_near(kept.up[axis], given.up[axis] / length, 0.0045);
        assert_near(kept.scale[axis] / given.scale[axis], 1, axis == 1 ? 0.0003 : 0.02);
        assert_near(kept.tint[axis], given.tint[axis], 1.0 / 32);
    }
    assert_near(remainder(kept.yaw - given.yaw, 6.283185), 0, 0.001);
}

typedef struct boxed {
    double min[3], max[3];
} boxed;

// The boxes of every record of every stand, with no tree of nodes in between.
static size_t list_boxes(const sward_world *world, sward_species_id species, boxed *boxes)
{
    sward_tree_model model;
    assert_true(sward_world_tree_model(world, species, &model, NULL));
    size_t count = 0;
    for (uint32_t number = 0; number < sward_world_stand_count(world, species); ++number) {
        sward_stand stand;
        for (uint32_t i = 0; sward_world_stand(world, species, number, &stand) && i < stand.count;
             ++i) {
            sward_box box = sward_tree_box(model.params, stand.records[i], 0, 0, 0);
            boxes[count] = (boxed){.min = {box.low_x, box.low_y, box.low_z},
                                   .max = {box.high_x, box.high_y, box.high_z}};
            count += sward_tree_is_standing(stand.records[i]);
        }
    }
    return count;
}

static double distance_to(const boxed *box, const sward_tree_probe *probe)
{
    double square = 0;
    double enters = 0;
    double leaves = INFINITY;
    for (size_t axis = 0; axis < 3; ++axis) {
        double below = box->min[axis] - probe->start[axis];
        double above = box->max[axis] - probe->start[axis];
        square += pow(fmax(fmax(below, -above), 0), 2);
        enters = fmax(enters, fmin(below / probe->direction[axis], above / probe->direction[axis]));
        leaves = fmin(leaves, fmax(below / probe->direction[axis], above / probe->direction[axis]));
    }
    return probe->direction[0] == 0 ? sqrt(square) : enters <= leaves ? enters : INFINITY;
}

static void check_queries(const sward_world *world, sward_species_id species, uint32_t *random)
{
    static boxed boxes[20001];
    size_t count = list_boxes(world, species, boxes);
    for (int trial = 0; trial < 20; ++trial) {
        sward_tree_probe probe = {all,
                                  {600 * next_random(random) - 300, 80 * next_random(random),
                                   600 * next_random(random) - 300},
                                  .reach = 45};
        if (trial % 2) {
            float turn = between(0, 6, random);
            memcpy(probe.direction, (float[]){0.8f * cosf(turn), -0.6f, 0.8f * sinf(turn)},
                   sizeof probe.direction);
        }
        double nearest = INFINITY;
        size_t surely = 0;
        size_t perhaps = 0;
        for (size_t i = 0; i < count; ++i) {
            double distance = distance_to(&boxes[i], &probe);
            nearest = fmin(nearest, distance);
            surely += distance < 44.99;
            perhaps += distance < 45.01;
        }
        sward_tree_hit hit;
        sward_error error;
        assert_done(sward_world_nearest_tree(world, &probe, &hit, &error), &error);
        assert_near(hit.tree.id.number ? hit.distance : 45, fmin(nearest, 45), 0.01);
        if (trial % 2 == 0) {
            tree_list near = {0};
            assert_true(sward_world_overlap_trees(world, species, probe.start, probe.start, 45,
                                                  add_to_list, &near, NULL));
            assert_between(near.count, surely, perhaps);
            free(near.trees);
        }
    }
}

// Every tree in view is in a range, in a LOD no coarser than the GPU would give it.
static void check_ranges(const sward_world *world, sward_species_id species, uint32_t *random)
{
    sward_camera camera = sward_default_camera();
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.position[axis] = 300 * next_random(random) - 100;
    }
    sward_view view;
    sward_tree_model model;
    assert_true(sward_view_from_camera(&camera, &view, NULL) &&
                sward_world_tree_model(world, species, &model, NULL));
    sward_scene_params scene;
    assert_true(sward_world_scene_params(world, &view, (sward_light[]){sward_default_light()},
                                         &scene, NULL));
    for (uint32_t number = 0; number < sward_world_stand_count(world, species); ++number) {
        sward_stand stand;
        if (!sward_world_stand(world, species, number, &stand)) {
            continue;
        }
        sward_range ranges[32];
        sward_range_list list = {.ranges = ranges, .capacity = 32};
        memcpy(model.cull.origin, stand.origin, sizeof stand.origin);
        assert_true(sward_cluster_tree_cull(stand.tree, &view, &model.cull, &list, NULL));
        uint8_t lods[8192];
        memset(lods, 9, sizeof lods);
        const sward_range *range = ranges;
        for (uint32_t lod = 0; lod < model.cull.lod_count; ++lod) {
            for (uint32_t i = 0; i < list.range_counts[lod]; ++i, ++range) {
                assert_true(range->first + range->count <= stand.count);
                memset(lods + range->first, (int)lod, range->count);
            }
        }
        for (uint32_t i = 0; i < stand.count; ++i) {
            sward_box box = sward_tree_box(model.params, stand.records[i], scene.view.origin_cell_x,
                                           scene.view.origin_cell_z, scene.view.origin_height);
            if (sward_tree_is_standing(stand.records[i]) &&
                sward_box_in_frustum(scene.view, box, -0.01f)) {
                assert_true(lods[i] <=
                            ceilf(sward_tree_lod(
                                model.params, 0.999f * sward_box_pixels(scene.view, box), false)));
            }
        }
    }
}

static void random_edits_agree_with_a_plain_list(void **state)
{
    static sward_tree expected[20000];
    static sward_tree fresh[900];
    size_t count = 0;
    uint32_t random = 4;
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0, 3);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    for (int round = 0; round < 40; ++round) {
        sward_tree_group group;
        uint32_t adds = round % 4 ? 9 : LENGTH(fresh);
        for (size_t i = 0; i < adds; ++i) {
            fresh[i] = random_tree(&random);
        }
        assert_true(sward_world_plant(world, species, fresh, adds, &group, NULL));
        for (uint32_t i = 0; i < adds; ++i) {
            fresh[i].id = sward_tree_in_group(group, i);
            expected[count++] = fresh[i];
        }
        for (int edit = 0; edit < 120; ++edit) {
            sward_tree *tree = &expected[(size_t)(next_random(&random) * (double)(count - 1))];
            const sward_tree_id id = tree->id;
            if (edit % 2) {
                *tree = random_tree(&random);
                tree->id = id;
                assert_true(sward_world_move_tree(world, id, tree, NULL));
            } else {
                assert_true(sward_world_fell(world, id, NULL));
                assert_false(sward_world_find_tree(world, id, fresh, NULL));
                *tree = expected[--count];
            }
        }
        for (int update = 0; update < round % 3 * 4; ++update) {
            assert_true(sward_world_update(world, NULL));
        }

        assert_int_equal(count_trees(world, all, -400, -400, 800), count);
        for (size_t i = 0; i < count; i += 7) {
            assert_true(sward_world_find_tree(world, expected[i].id, fresh, NULL));
            assert_kept_closely(*fresh, expected[i]);
        }
        check_queries(world, species, &random);
        check_ranges(world, species, &random);
    }
    sward_world_destroy(world);
}

static void a_group_comes_and_goes_and_leaves_nothing(void **state)
{
    enum {
        COUNT = 100000
    };
    sward_tree *trees = malloc(COUNT * sizeof *trees);
    uint32_t random = 1;
    for (size_t i = 0; i < COUNT; ++i) {
        trees[i] = i < 10000 ? tree_at(5, 5)
                             : tree_at(1024 * next_random(&random), 1024 * next_random(&random));
    }
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0, 3);
    size_t empty = sward_world_tree_bytes(world, species);
    for (int round = 0; round < 2; ++round) {
        sward_tree_group group;
        assert_true(sward_world_plant(world, species, trees, COUNT, &group, NULL));
        assert_int_equal(count_trees(world, species, 0, 0, 1025), COUNT);
        assert_true(sward_world_load(world, INFINITY, NULL));
        assert_between((double)sward_world_tree_bytes(world, species) / COUNT, 24, 32);

        assert_true(sward_world_fell(world, sward_tree_in_group(group, 3), NULL));
        assert_true(sward_world_fell_group(world, group, NULL));
        assert_int_equal(count_trees(world, species, 0, 0, 1025), 0);
        assert_true(sward_world_load(world, INFINITY, NULL));
        assert_between(sward_world_tree_bytes(world, species), 0, empty + 4000);
    }
    free(trees);
    sward_world_destroy(world);
}

static void bad_numbers_plant_nothing(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0, 3);
    sward_tree_id id = plant_one(world, species, tree_at(1, 1));
    sward_tree bad[9];
    for (size_t i = 0; i < LENGTH(bad); ++i) {
        bad[i] = tree_at(2, 2);
    }
    bad[0].position[0] = NAN;
    bad[1].position[2] = INFINITY;
    bad[2].scale[1] = 0;
    bad[3].scale[0] = 0;
    bad[4].yaw = NAN;
    bad[5].up[1] = 0;
    bad[6].tint[2] = -1;
    bad[7].on_ground = false;
    bad[7].position[1] = 1e30;
    bad[8].scale[2] = INFINITY;
    for (size_t i = 0; i < LENGTH(bad); ++i) {
        sward_error error;
        assert_false(sward_world_plant(world, species, (sward_tree[]){tree_at(3, 3), bad[i]}, 2,
                                       NULL, &error));
        assert_error(&error, SWARD_ERROR_ARGUMENT, "tree 1: the ");
        assert_false(sward_world_move_tree(world, id, &bad[i], NULL));
        assert_int_equal(count_trees(world, species, 0, 0, 10), 1);
    }
    for (uint64_t number = 0; number < 2000; number += 67) {
        assert_false(
            sward_world_fell(world, (sward_tree_id){number * number * 0x9e3779b97f4a7c15u}, NULL));
    }
    sward_tree_hit hit;
    assert_false(sward_world_nearest_tree(world, &(sward_tree_probe){.start = {NAN}, .reach = 1},
                                          &hit, NULL));
    assert_false(
        sward_world_nearest_tree(world, &(sward_tree_probe){.reach = INFINITY}, &hit, NULL));
    sward_world_destroy(world);
}

static float only_tall(const sward_tree *tree, float to_box, void *user)
{
    return tree->height > 15 ? to_box + 1 : INFINITY;
}

static void ten_thousand_trees_can_share_one_spot(void **state)
{
    static sward_tree trees[10000];
    for (size_t i = 0; i < LENGTH(trees); ++i) {
        trees[i] = tree_at(1, 1);
    }
    sward_world *world = create_world();
    const sward_species_id species = add_posts(world, 0, 3);
    assert_true(sward_world_plant(world, species, trees, LENGTH(trees), NULL, NULL));
    add_keeper(world, 10);
    assert_int_equal(count_trees(world, species, 0, 0, 2), LENGTH(trees));
    sward_world_destroy(world);
}

static void a_probe_asks_about_the_tree_inside_a_box(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0, 3);
    sward_tree tall = tree_at(1000000.25, 300);
    tall.scale[1] = 2;
    plant_one(world, species, tree_at(1000000.25, 10));
    sward_tree_id id = plant_one(world, species, tall);
    sward_tree_hit hit;
    assert_true(sward_world_nearest_tree(
        world, &(sward_tree_probe){all, {1000000, 1, 0}, {0, 0, 5}, 400, only_tall, NULL}, &hit,
        NULL));
    assert_int_equal(hit.tree.id.number, id.number);
    assert_near(hit.distance, 299.5, 0.2);
    assert_true(hit.tree.position[0] == 1000000.25);
    sward_world_destroy(world);
}

static void rows_fill_a_concave_polygon_along_their_bearing(void **state)
{
    sward_world *world = create_world();
    sward_species_id species = add_posts(world, 0, 3);
    sward_rows_desc rows = sward_default_rows_desc();
    rows.points = (double[]){0, 0, 120, 0, 120, 40, 60, 40, 60, 80, 0, 80};
    rows.point_count = 6;
    sward_tree_group group;
    assert_true(sward_world_plant_rows(world, species, &rows, &group, NULL));
    assert_int_equal(group.count, 20 * 10 + 10 * 10);
    assert_int_equal(count_trees(world, all, 60, 40, 100), 0);
    assert_true(sward_world_fell_group(world, group, NULL));

    rows.bearing = 0.5f;
    rows.jitter = 0.3f;
    assert_true(sward_world_plant_rows(world, species, &rows, &group, NULL));
    tree_list list = find_trees(world, all, -1, -1, 200);
    assert_near(list.count, 300, 8);
    double most = 0;
    for (const sward_tree *tree = list.trees; tree < list.trees + list.count; ++tree) {
        const double x = tree->position[0];
        const double z = tree->position[2];
        most = fmax(most, fmax(fabs(remainder(x * cos(0.5) - z * sin(0.5), 6)),
                               fabs(remainder(x * sin(0.5) + z * cos(0.5), 4))));
        assert_false(x > 60.5 && z > 40.5);
    }
    assert_between(most, 0.28, 0.301);
    free(list.trees);

    sward_error error;
    rows.points = (double[]){0, 0, 1e6, 0, 0, 1e6};
    rows.point_count = 3;
    assert_false(sward_world_plant_rows(world, species, &rows, NULL, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "more than");
    sward_world_destroy(world);
}

typedef struct shelf {
    sward_tree_change changes[32];
    size_t count;
    bool is_full;
} shelf;

static bool shelve(const sward_tree_change *change, void *user, sward_error *error)
{
    shelf *kept = user;
    if (!kept->is_full) {
        kept->changes[kept->count] = *change;
        kept->changes[kept->count++].bytes =
            memcpy(malloc(change->size), change->bytes, change->size);
    }
    return !kept->is_full;
}

static sward_world *create_wood(void)
{
    sward_world *world = create_world();
    add_posts(world, 0.005f, 3);
    add_keeper(world, 400);
    return world;
}

static void stored_changes_make_the_same_wood_and_damage_is_refused(void **state)
{
    const sward_species_id species = {1};
    sward_world *world = create_wood();
    uint32_t random = 9;
    for (int i = 0; i < 5000; ++i) {
        plant_one(world, species, random_tree(&random));
    }
    tree_list list = find_trees(world, all, -100, -100, 200);
    for (size_t i = 0; i < list.count; i += 2) {
        assert_true(sward_world_fell(world, list.trees[i].id, NULL));
    }
    free(list.trees);
    shelf kept = {.is_full = true};
    assert_false(sward_world_store_trees(world, species, shelve, &kept, NULL));
    kept.is_full = false;
    assert_true(sward_world_store_trees(world, species, shelve, &kept, NULL) &&
                sward_world_store_trees(world, species, shelve, &kept, NULL));
    assert_int_equal(kept.count, 4 + 2);

    sward_world *copy = create_wood();
    for (size_t i = kept.count; i-- > 0;) {
        assert_true(sward_world_restore_trees(copy, &kept.changes[i], NULL));
    }
    assert_same_trees(find_trees(copy, all, -400, -400, 800),
                      find_trees(world, all, -400, -400, 800));
    assert_int_equal(plant_one(copy, species, tree_at(0, 0)).number,
                     plant_one(world, species, tree_at(0, 0)).number);
    assert_false(sward_world_restore_trees(copy, &kept.changes[5], NULL));

    size_t refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
        uint8_t bytes[28 * 3];
        for (size_t i = 0; i < sizeof bytes; ++i) {
            bytes[i] = i < 36 || i >= 60 ? (uint8_t)(next_random(&random) < 0.02) * 200
                                         : (uint8_t)(256 * next_random(&random));
        }
        size_t before = count_trees(copy, all, -1, -1, 300);
        bool restored = sward_world_restore_trees(
            copy,
            &(sward_tree_change){species, {1, 10 + trial, 0}, bytes, sizeof bytes - trial % 7 / 6},
            NULL);
        refused += !restored;
        assert_true(restored || count_trees(copy, all, -1, -1, 300) == before);
        assert_true(sward_world_load(copy, INFINITY, NULL));
    }
    assert_between(refused, 30, 170);
    for (size_t i = 0; i < kept.count; ++i) {
        free((void *)kept.changes[i].bytes);
    }
    sward_world_destroy(copy);
    sward_world_destroy(world);
}

static void every_allocation_can_fail(void **state)
{
    sward_tree trees[300];
    for (size_t i = 0; i < LENGTH(trees); ++i) {
        trees[i] = tree_at((double)i, 1);
    }
    counting_allocator counter = {0};
    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = count_allocations(&counter);
    for (int fail_at = 1; counter.calls >= counter.fail_at; ++fail_at) {
        counter = (counting_allocator){0};
        sward_world *world = sward_world_create(&desc, NULL);
        sward_observer_id observer =
            sward_world_add_observer(world, &(sward_observer_desc){.radius = 20}, NULL);
        counter.fail_at = counter.calls + fail_at;
        sward_error error = {0};
        const sward_species_desc posts = post_species(0.001f);
        sward_species_id species = sward_world_add_species(world, &posts, &error);
        sward_tree_group group = {0};
        bool done =
            species.number &&
            sward_world_plant(world, species, trees, LENGTH(trees), &group, &error) &&
            sward_world_move_tree(world, group.first, (sward_tree[]){tree_at(-900, 1)}, &error) &&
            sward_world_load(world, INFINITY, &error);
        assert_true(done || error.status == SWARD_ERROR_MEMORY);

        // The world is still whole, with all of the group or none.
        const int calls = counter.calls;
        const int failed_at = counter.fail_at;
        counter.fail_at = 0;
        go_to(world, observer, 0, 0);
        assert_int_equal(sward_world_find_tree(world, (sward_tree_id){1 | 1 << 8 | 5 << 9},
                                               &(sward_tree){0}, NULL),
                         group.count > 0);
        sward_world_destroy(world);
        assert_int_equal(counter.live, 0);
        counter = (counting_allocator){failed_at, calls, 0};
    }
    assert_true(counter.calls > 50);
}

static void a_shared_model_changes_for_all_that_share_it(void **state)
{
    sward_world *world = create_wood();
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    desc.density = 0;
    sward_species_id last = {1};
    for (int i = 0; i < 2; ++i) {
        desc.tree.same_model_as = last.number;
        last = sward_world_add_species(world, &desc, NULL);
    }
    const sward_tree_id id = plant_one(world, last, tree_at(0, 0));
    desc.tree.same_model_as = 0;
    desc.tree.shape = SWARD_TREE_BUSH;
    sward_tree before;
    sward_tree after;
    assert_true(sward_world_find_tree(world, id, &before, NULL));
    assert_true(sward_world_change_species(world, (sward_species_id){1}, &desc, NULL));
    assert_true(sward_world_find_tree(world, id, &after, NULL));
    assert_near(before.height, 10, 0.01);
    assert_near(after.height, 1.8, 0.2);
    sward_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_agree_with_a_plain_list),
        cmocka_unit_test(a_group_comes_and_goes_and_leaves_nothing),
        cmocka_unit_test(bad_numbers_plant_nothing),
        cmocka_unit_test(ten_thousand_trees_can_share_one_spot),
        cmocka_unit_test(a_probe_asks_about_the_tree_inside_a_box),
        cmocka_unit_test(rows_fill_a_concave_polygon_along_their_bearing),
        cmocka_unit_test(stored_changes_make_the_same_wood_and_damage_is_refused),
        cmocka_unit_test(a_shared_model_changes_for_all_that_share_it),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
