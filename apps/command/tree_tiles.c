#include "command/tree_tiles.h"

#include "command/source.h"
#include "host/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sward/stands.h>

static const double tile_samples = 2048.0;
static const double max_side = 131072.0; // m of scattered ground

typedef struct tile {
    double corner[2];
} tile;

// A list that grows.
typedef struct pile {
    char *items;
    size_t count, capacity;
} pile;

static void add_to_pile(pile *list, const void *item, size_t size)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        if (!(list->items = realloc(list->items, list->capacity * size))) {
            host_fail("out of memory");
        }
    }
    memcpy(list->items + list->count++ * size, item, size);
}

static int compare_tiles(const void *a, const void *b)
{
    const double *first = ((const tile *)a)->corner;
    const double *second = ((const tile *)b)->corner;
    size_t axis = first[1] != second[1];
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

static int compare_trees(const void *a, const void *b)
{
    uint64_t first = ((const sward_tree *)a)->id.number;
    uint64_t second = ((const sward_tree *)b)->id.number;
    return (first > second) - (first < second);
}

// Adds the tiles that touch both the area and the box.
static void add_tiles(pile *tiles, double side, sward_map_area area, const double min[2],
                      const double max[2])
{
    int64_t first[2];
    int64_t end[2];
    for (size_t axis = 0; axis < 2; ++axis) {
        double low = fmax(min[axis], area.origin[axis]);
        double high = fmin(max[axis], area.origin[axis] + area.extent[axis]);
        if (high - low > max_side) {
            host_fail("trees are scattered over more than %g m along a side: give a smaller box",
                      max_side);
        }
        first[axis] = (int64_t)floor(low / side);
        end[axis] = high > low ? (int64_t)ceil(high / side) : first[axis];
    }
    for (int64_t z = first[1]; z < end[1]; ++z) {
        for (int64_t x = first[0]; x < end[0]; ++x) {
            add_to_pile(tiles, &(tile){{(double)x * side, (double)z * side}}, sizeof(tile));
        }
    }
}

static pile list_tiles(const sward_world *world, double side, const double min[2],
                       const double max[2], bool scattered)
{
    pile tiles = {0};
    for (sward_species_id species = {1}; species.number <= sward_world_species_count(world);
         ++species.number) {
        for (uint32_t number = 0; number < sward_world_stand_count(world, species); ++number) {
            sward_stand stand;
            if (sward_world_stand(world, species, number, &stand)) {
                add_tiles(&tiles, side, stand.tile, min, max);
            }
        }
    }
    sward_map_desc ground;
    sward_world_get_map(world, sward_map_of_heights(), &ground, NULL);
    sward_map_area area = sward_map_area_of(&ground);
    for (size_t axis = 0; axis < 2; ++axis) {
        area.origin[axis] = ground.columns ? area.origin[axis] : -SWARD_MAX_COORDINATE;
        area.extent[axis] = ground.columns ? area.extent[axis] + 0.01 : 2.0 * SWARD_MAX_COORDINATE;
    }
    if (scattered) {
        add_tiles(&tiles, side, area, min, max);
    }
    if (tiles.count > 0) {
        qsort(tiles.items, tiles.count, sizeof(tile), compare_tiles);
    }
    return tiles;
}

static bool gather_tree(const sward_tree *tree, void *trees)
{
    add_to_pile(trees, tree, sizeof *tree);
    return true;
}

void visit_all_trees(sward_world *world, const double min[2], const double max[2], bool scattered,
                     sward_tree_visitor *visit, void *user)
{
    const double across = fmax(fmax(max[0] - min[0], max[1] - min[1]), 1.0);
    const double side =
        exp2(ceil(log2(fmin(across, fmin(0.5 * tile_samples * finest_spacing(world), 1024.0)))));
    const pile tiles = list_tiles(world, side, min, max, scattered);
    sward_error error;
    sward_observer_id observer = sward_world_add_observer(
        world, &(sward_observer_desc){.radius = (float)(0.5 * side + 0.1)}, &error);
    host_require(observer.number, &error);

    pile trees = {0};
    bool going = true;
    for (size_t i = 0; going && i < tiles.count; ++i) {
        const tile *here = (const tile *)tiles.items + i;
        const double low[] = {fmax(here->corner[0], min[0]), fmax(here->corner[1], min[1])};
        const double high[] = {fmin(here->corner[0] + side, max[0]),
                               fmin(here->corner[1] + side, max[1])};
        if (i > 0 && compare_tiles(here, here - 1) == 0) {
            continue;
        }
        trees.count = 0;
        host_require(sward_world_move_observer(
                         world, observer,
                         (double[]){0.5 * (low[0] + high[0]), 0.0, 0.5 * (low[1] + high[1])},
                         &error) &&
                         sward_world_load(world, INFINITY, &error) &&
                         sward_world_visit_trees(world, (sward_species_id){0}, low, high,
                                                 gather_tree, &trees, &error),
                     &error);
        if (trees.count > 0) {
            qsort(trees.items, trees.count, sizeof(sward_tree), compare_trees);
        }
        for (size_t j = 0; going && j < trees.count; ++j) {
            going = visit((const sward_tree *)trees.items + j, user);
        }
    }
    sward_world_remove_observer(world, observer, NULL);
    free(trees.items);
    free(tiles.items);
}
