// The calls of sward/trees.h.
#include "world/world.h"

#include "base/error.h"

sward_grove *sward_world_find_grove(const sward_world *world, sward_species_id species,
                                    sward_error *error)
{
    if (!sward_world_check_species(world, species, error)) {
        return NULL;
    }
    if (!world->forest.groves[species.number]) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "species %u is not one of trees",
                        species.number);
    }
    return world->forest.groves[species.number];
}

static sward_grove *grove_of(const sward_world *world, sward_tree_id id, sward_error *error)
{
    sward_grove *grove = sward_world_find_grove(world, sward_name_of(id).species, NULL);
    return grove || sward_refuse_tree(id, error) ? grove : NULL;
}

static const sward_tree *listed_tree(uint32_t index, void *trees)
{
    return (const sward_tree *)trees + index;
}

bool sward_world_plant(sward_world *world, sward_species_id species, const sward_tree *trees,
                       uint32_t count, sward_tree_group *group, sward_error *error)
{
    sward_grove *grove = sward_world_find_grove(world, species, error);
    return grove && (count == 0 || sward_check_given(trees, "the trees", error)) &&
           sward_plant_trees(&world->forest, grove, listed_tree, (void *)trees, count, group,
                             error);
}

bool sward_world_plant_rows(sward_world *world, sward_species_id species,
                            const sward_rows_desc *desc, sward_tree_group *group,
                            sward_error *error)
{
    sward_grove *grove = sward_world_find_grove(world, species, error);
    return grove && sward_plant_rows(&world->forest, grove, desc, group, error);
}

bool sward_world_move_tree(sward_world *world, sward_tree_id id, const sward_tree *tree,
                           sward_error *error)
{
    sward_grove *grove = grove_of(world, id, error);
    return grove && sward_move_tree(&world->forest, grove, id, tree, error);
}

bool sward_world_fell(sward_world *world, sward_tree_id id, sward_error *error)
{
    sward_grove *grove = grove_of(world, id, error);
    return grove && sward_fell_tree(grove, id, error);
}

bool sward_world_fell_group(sward_world *world, sward_tree_group group, sward_error *error)
{
    sward_grove *grove = grove_of(world, group.first, error);
    sward_tree_name first = sward_name_of(group.first);
    if (!grove || !first.planted || first.number + group.count > grove->planted) {
        return sward_refuse_tree(group.first, error);
    }
    for (uint32_t i = 0; i < group.count; ++i) {
        sward_fell_planted(grove, first.number + i);
    }
    return true;
}

bool sward_world_find_tree(const sward_world *world, sward_tree_id id, sward_tree *tree,
                           sward_error *error)
{
    const sward_grove *grove = grove_of(world, id, error);
    if (!grove) {
        return false;
    }
    uint32_t place;
    const sward_tree_name name = sward_name_of(id);
    const sward_stand_state *stand = sward_grove_locate(grove, name, &place);
    if (stand && sward_tree_is_standing(stand->records[place])) {
        *tree = sward_grove_tree(grove, stand, place);
        return true;
    }
    if (stand && stand->grown) {
        return SWARD_FAIL(error, SWARD_ERROR_NO_GROUND, "tree %llu has no ground under it",
                          (unsigned long long)id.number);
    }
    const sward_stand_state *tile =
        sward_grove_find(grove, false, name.tile[0], name.tile[1], NULL);
    bool may_grow = !name.planted && name.number < SWARD_PATTERN_POINTS &&
                    sward_is_fertile(&world->forest, grove, name.tile[0], name.tile[1]) &&
                    (!tile || (!tile->grown && !sward_is_felled(tile, name.number)));
    return stand || may_grow
               ? SWARD_FAIL(error, SWARD_ERROR_NOT_LOADED, "the ground of tree %llu is not loaded",
                            (unsigned long long)id.number)
               : sward_refuse_tree(id, error);
}

static bool run_search(const sward_world *world, sward_forest_search *search, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the query's width", search->max[0] - search->min[0], 0, SWARD_MAX_QUERY_SIDE},
        {"the query's height", search->max[1] - search->min[1], 0, INFINITY},
        {"the query's depth", search->max[2] - search->min[2], 0, SWARD_MAX_QUERY_SIDE},
        {"the query's reach", search->reach, 0, SWARD_MAX_QUERY_SIDE},
    };
    return (!search->species.number || sward_world_find_grove(world, search->species, error)) &&
           sward_check_place("the query's place", search->min, 3, error) &&
           sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_search_forest(&world->forest, search, error);
}

static bool check_region(const double *min, const double *max, sward_tree_visitor *visit,
                         sward_error *error)
{
    return sward_check_given(min, "the box's least corner", error) &&
           sward_check_given(max, "the box's greatest corner", error) &&
           (visit || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the visitor is NULL"));
}

bool sward_world_visit_trees(const sward_world *world, sward_species_id species,
                             const double min[2], const double max[2], sward_tree_visitor *visit,
                             void *user, sward_error *error)
{
    return check_region(min, max, visit, error) &&
           run_search(world,
                      &(sward_forest_search){species,
                                             {min[0], 0.0, min[1]},
                                             {max[0], 0.0, max[1]},
                                             .by_root = true,
                                             .visit = visit,
                                             .user = user},
                      error);
}

bool sward_world_overlap_trees(const sward_world *world, sward_species_id species,
                               const double min[3], const double max[3], float radius,
                               sward_tree_visitor *visit, void *user, sward_error *error)
{
    return check_region(min, max, visit, error) &&
           run_search(world,
                      &(sward_forest_search){species,
                                             {min[0], min[1], min[2]},
                                             {max[0], max[1], max[2]},
                                             .reach = radius,
                                             .visit = visit,
                                             .user = user},
                      error);
}

bool sward_world_nearest_tree(const sward_world *world, const sward_tree_probe *probe,
                              sward_tree_hit *hit, sward_error *error)
{
    if (!sward_check_given(probe, "the probe", error)) {
        return false;
    }
    sward_forest_search search = {probe->species, .reach = probe->reach, .refine = probe->refine,
                                  .user = probe->user};
    float length = hypotf(hypotf(probe->direction[0], probe->direction[1]), probe->direction[2]);
    for (size_t axis = 0; axis < 3; ++axis) {
        search.min[axis] = search.max[axis] = probe->start[axis];
        search.direction[axis] = length > 0.0f ? probe->direction[axis] / length : 0.0f;
    }
    bool searched = sward_check_ranges(&(sward_range_check){"the length of the probe's direction",
                                                            length, 0, 1e30},
                                       1, error) &&
                    run_search(world, &search, error);
    *hit = searched ? search.hit : (sward_tree_hit){0};
    return searched;
}

bool sward_world_store_trees(sward_world *world, sward_species_id species, sward_tree_store *store,
                             void *user, sward_error *error)
{
    sward_grove *grove = sward_world_find_grove(world, species, NULL);
    return sward_world_check_species(world, species, error) &&
           (store || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the store is NULL")) &&
           (!grove || sward_store_changes(grove, SWARD_KEEPER_GAME, store, user, error));
}

bool sward_world_restore_trees(sward_world *world, const sward_tree_change *change,
                               sward_error *error)
{
    sward_grove *grove = sward_check_given(change, "the change", error)
                             ? sward_world_find_grove(world, change->species, error)
                             : NULL;
    return grove && sward_restore_change(&world->forest, grove, SWARD_KEEPER_GAME, change, error);
}
