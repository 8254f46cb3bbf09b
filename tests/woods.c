#include "woods.h"

sward_species_desc post_species(float density)
{
    static const uint32_t indices[] = {0, 1, 4, 4, 1, 5, 1, 3, 5, 5, 3, 7, 3, 2, 7,
                                       7, 2, 6, 2, 0, 6, 6, 0, 4, 4, 5, 6, 6, 5, 7};
    static sward_vertex corners[8];
    static const sward_mesh mesh = {corners, 8, indices, LENGTH(indices), {0}, 0};
    for (int i = 0; i < 8; ++i) {
        corners[i] = (sward_vertex){{i & 1 ? 0.5f : -0.5f, i & 4 ? 10 : 0, i & 2 ? 0.5f : -0.5f},
                                    .color = {1, 1, 1}};
    }
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    desc.density = density;
    desc.radius = 150;
    desc.tree.lods[0] = (sward_model){&mesh, 1};
    return desc;
}

sward_species_id add_posts(sward_world *world, float density, float spacing)
{
    sward_species_desc desc = post_species(density);
    desc.tree.spacing = spacing;
    sward_error error;
    sward_species_id species = sward_world_add_species(world, &desc, &error);
    assert_done(species.number, &error);
    return species;
}

sward_observer_id add_keeper(sward_world *world, float radius)
{
    sward_observer_id observer =
        sward_world_add_observer(world, &(sward_observer_desc){.radius = radius}, NULL);
    go_to(world, observer, 0, 0);
    return observer;
}

sward_tree tree_at(double x, double z)
{
    sward_tree tree = sward_default_tree();
    tree.position[0] = x;
    tree.position[2] = z;
    return tree;
}

sward_tree_id plant_one(sward_world *world, sward_species_id species, sward_tree tree)
{
    sward_tree_group group;
    sward_error error;
    assert_done(sward_world_plant(world, species, &tree, 1, &group, &error), &error);
    return group.first;
}

bool add_to_list(const sward_tree *tree, void *list)
{
    tree_list *found = list;
    if ((found->count & (found->count - 1)) == 0) {
        sward_tree *more = realloc(found->trees, (2 * found->count + 1) * sizeof *tree);
        assert_non_null(more);
        found->trees = more;
    }
    found->trees[found->count++] = *tree;
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    uint64_t first = ((const sward_tree *)a)->id.number;
    uint64_t second = ((const sward_tree *)b)->id.number;
    return (first > second) - (first < second);
}

void sort_by_id(tree_list list)
{
    if (list.count) {
        qsort(list.trees, list.count, sizeof *list.trees, compare_ids);
    }
}

tree_list find_trees(const sward_world *world, sward_species_id species, double x, double z,
                     double side)
{
    tree_list list = {0};
    sward_error error;
    assert_done(sward_world_visit_trees(world, species, (double[]){x, z},
                                        (double[]){x + side, z + side}, add_to_list, &list, &error),
                &error);
    sort_by_id(list);
    return list;
}

size_t count_trees(const sward_world *world, sward_species_id species, double x, double z,
                   double side)
{
    tree_list list = find_trees(world, species, x, z, side);
    free(list.trees);
    return list.count;
}

void assert_tree_subset(tree_list few, tree_list many)
{
    for (size_t i = 0; i < few.count; ++i) {
        const sward_tree *match =
            bsearch(&few.trees[i], many.trees, many.count, sizeof *match, compare_ids);
        assert_non_null(match);
        assert_memory_equal(match, &few.trees[i], offsetof(sward_tree, on_ground));
    }
}

void assert_same_trees(tree_list actual, tree_list expected)
{
    assert_int_equal(actual.count, expected.count);
    assert_tree_subset(actual, expected);
    free(actual.trees);
    free(expected.trees);
}
