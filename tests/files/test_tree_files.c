// Trees in world files.
#include "woods.h"

#include <stdio.h>
#include <sward/world_file.h>

static const sward_species_id all = {0};

static sward_world_file *open_wood(const char *path)
{
    sward_error error;
    sward_world_file *file =
        sward_world_file_open(path, (sward_world_desc[]){sward_default_world_desc()}, &error);
    assert_done(file, &error);
    add_keeper(sward_world_file_world(file), 600);
    return file;
}

static tree_list all_trees(const sward_world_file *file)
{
    return find_trees(sward_world_file_world(file), all, -500, -500, 1000);
}

static void felled_and_planted_trees_are_saved_in_little(void **state)
{
    enum {
        COUNT = 30000
    };
    sward_tree *trees = malloc(COUNT * sizeof *trees);
    uint32_t random = 3;
    for (size_t i = 0; i < COUNT; ++i) {
        trees[i] = tree_at(1000 * next_random(&random) - 500, 1000 * next_random(&random) - 500);
        trees[i].vary = SWARD_VARY_ALL;
    }
    sward_scene scene = sward_default_scene();
    scene.species = &(sward_scene_species){
        .desc = post_species(0.01f), .trees = trees, .tree_count = COUNT / 2};
    scene.species_count = 1;
    sward_error error;
    assert_done(sward_bake(&scene, "wood.sward", &(sward_bake_desc){.overwrite = true}, &error),
                &error);

    sward_world_file *file = open_wood("wood.sward");
    sward_world *world = sward_world_file_world(file);
    assert_true(
        sward_world_plant(world, (sward_species_id){1}, trees + COUNT / 2, COUNT / 2, NULL, NULL));
    tree_list near = find_trees(world, all, -50, -50, 100);
    for (size_t i = 0; i < near.count; ++i) {
        assert_true(sward_world_fell(world, near.trees[i].id, NULL));
    }
    tree_list edited = all_trees(file);
    assert_near(edited.count, COUNT + 10000 - near.count, 300);

    // A species that the game adds is not the file's, and must not spoil it.
    plant_one(world, add_posts(world, 0, 3), tree_at(0, 0));
    assert_done(sward_world_file_save_copy(file, "slot.sward",
                                           &(sward_bake_desc){.overwrite = true}, &error) &&
                    sward_world_file_save(file, &error),
                &error);
    sward_world_file_close(file);
    for (int i = 0; i < 2; ++i) {
        const char *path = i ? "slot.sward" : "wood.sward";
        file = open_wood(path);
        tree_list again = all_trees(file);
        assert_int_equal(again.count, edited.count);
        assert_tree_subset(again, edited);
        free(again.trees);
        sward_world_file_close(file);

        FILE *stream = fopen(path, "rb");
        fseek(stream, 0, SEEK_END);
        assert_between(ftell(stream), 0, 500000);
        fclose(stream);
        remove(path);
    }
    free(edited.trees);
    free(near.trees);
    free(trees);
}

static sward_world_file *bake_wood(const char *path)
{
    sward_scene scene = sward_default_scene();
    scene.species = &(sward_scene_species){.desc = post_species(0.01f)};
    scene.species_count = 1;
    assert_true(sward_bake(&scene, path, &(sward_bake_desc){.overwrite = true}, NULL));
    return open_wood(path);
}

static bool restore_into(const sward_tree_change *change, void *world, sward_error *error)
{
    return sward_world_restore_trees(world, change, error);
}

static void a_game_that_passes_changes_on_leaves_them_in_both_files(void **state)
{
    const sward_species_id species = {1};
    const char *const paths[] = {"server.sward", "client.sward"};
    for (int saved_first = 0; saved_first < 2; ++saved_first) {
        sward_world_file *files[] = {bake_wood(paths[0]), bake_wood(paths[1])};
        sward_world *server = sward_world_file_world(files[0]);
        tree_list near = find_trees(server, all, -50, -50, 100);
        for (size_t i = 0; i < near.count; ++i) {
            assert_true(sward_world_fell(server, near.trees[i].id, NULL));
        }
        free(near.trees);
        plant_one(server, species, tree_at(3, 4));
        assert_true(!saved_first || sward_world_file_save(files[0], NULL));
        assert_true(sward_world_store_trees(server, species, restore_into,
                                            sward_world_file_world(files[1]), NULL));
        for (size_t i = 0; i < LENGTH(files); ++i) {
            assert_true(sward_world_file_save(files[i], NULL));
            sward_world_file_close(files[i]);
            files[i] = open_wood(paths[i]);
            assert_int_equal(count_trees(sward_world_file_world(files[i]), all, -50, -50, 100), 1);
            sward_world_file_close(files[i]);
            remove(paths[i]);
        }
    }
}

static void a_files_trees_keep_their_spacing(void **state)
{
    sward_world_file *file = bake_wood("spaced.sward");
    sward_world *world = sward_world_file_world(file);
    sward_species_desc desc = post_species(0.005f);
    sward_error error;
    assert_done(sward_world_change_species(world, (sward_species_id){1}, &desc, &error), &error);
    desc.tree.spacing += 1;
    assert_false(sward_world_change_species(world, (sward_species_id){1}, &desc, &error));
    assert_error(&error, SWARD_ERROR_ARGUMENT, "keep their spacing");
    sward_world_file_close(file);
    remove("spaced.sward");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(felled_and_planted_trees_are_saved_in_little),
        cmocka_unit_test(a_game_that_passes_changes_on_leaves_them_in_both_files),
        cmocka_unit_test(a_files_trees_keep_their_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
