// The calls of sward/grass.h and sward/patches.h.
#include "world/world.h"

#include "base/error.h"
#include "grass/query.h"

bool sward_world_check_species(const sward_world *world, sward_species_id species,
                               sward_error *error)
{
    return (species.number >= 1 && species.number <= world->layer_count) ||
           SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the world has no species %u", species.number);
}

static bool describe_trees(sward_world *world, sward_species_id id, uint32_t key,
                           const sward_species_desc *desc, sward_error *error)
{
    if (id.number < world->filed_maps &&
        desc->tree.spacing != world->layers[id.number - 1].species.desc.tree.spacing) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a world file's trees keep their spacing, by which its saves name them");
    }
    sward_species fresh;
    if (!sward_species_create(&world->store, key, desc, &fresh, error)) {
        return false;
    }
    if (!sward_forest_describe(&world->forest, id, &world->layers[id.number - 1].species, &fresh,
                               error)) {
        sward_species_destroy(&world->store, &fresh);
        return false;
    }
    return true;
}

static bool describe_species(sward_world *world, uint32_t number, const sward_species_desc *desc,
                             sward_error *error)
{
    uint32_t key = sward_hash(sward_hash(world->seed) + number);
    sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
    bool trees = desc && desc->look == SWARD_LOOK_TREE;
    if (desc && number <= world->layer_count && trees != (world->forest.groves[number] != NULL)) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a species cannot change between trees and grass");
    }
    return trees ? describe_trees(world, (sward_species_id){number}, key, desc, error)
                 : sward_layer_describe(&world->store, &world->loader.hook,
                                        &world->layers[number - 1], key, desc, error);
}

static uint32_t count_grasses(const sward_world *world)
{
    uint32_t count = 0;
    for (uint32_t number = 1; number <= world->layer_count; ++number) {
        count += !world->forest.groves[number];
    }
    return count;
}

sward_species_id sward_world_add_species(sward_world *world, const sward_species_desc *desc,
                                         sward_error *error)
{
    if (world->layer_count == SWARD_MAX_SPECIES) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "a world holds at most %d species",
                        SWARD_MAX_SPECIES);
        return (sward_species_id){0};
    }
    if (desc && desc->look != SWARD_LOOK_TREE && count_grasses(world) == SWARD_MAX_GRASS_SPECIES) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT,
                        "a world holds at most %d species that are not trees",
                        SWARD_MAX_GRASS_SPECIES);
        return (sward_species_id){0};
    }
    const sward_species_id species = {world->layer_count + 1};
    const sward_map_id map = sward_map_of_density(species);
    const sward_map_desc full = sward_default_map_desc(map);
    if (!sward_map_create(&world->pool, map, &full, &world->maps[species.number], error) ||
        !describe_species(world, species.number, desc, error)) {
        return (sward_species_id){0};
    }
    ++world->layer_count;
    return species;
}

bool sward_world_change_species(sward_world *world, sward_species_id species,
                                const sward_species_desc *desc, sward_error *error)
{
    return sward_world_check_species(world, species, error) &&
           describe_species(world, species.number, desc, error);
}

uint32_t sward_world_species_count(const sward_world *world)
{
    return world->layer_count;
}

static bool count_tree(const sward_tree *tree, void *count)
{
    (void)tree;
    ++*(uint64_t *)count;
    return true;
}

static bool run_query(const sward_world *world, sward_species_id species, sward_query query,
                      uint64_t *count, sward_error *error)
{
    if (!sward_world_check_species(world, species, error)) {
        return false;
    }
    if (world->forest.groves[species.number]) {
        *count = 0;
        return query.visit ? SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                                        "species %u is one of trees: see sward_world_visit_trees",
                                        species.number)
                           : sward_world_visit_trees(world, species, query.min, query.max,
                                                     count_tree, count, error);
    }
    const sward_flora flora = sward_world_flora(world);
    query.flora = &flora;
    query.species = species;
    return sward_query_run(&query, count, error);
}

bool sward_world_visit_plants(const sward_world *world, sward_species_id species,
                              const double min[2], const double max[2], sward_plant_visitor *visit,
                              void *user, sward_error *error)
{
    if (!visit) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the visitor is NULL");
    }
    uint64_t count;
    return run_query(world, species,
                     (sward_query){.min = min, .max = max, .visit = visit, .user = user}, &count,
                     error);
}

bool sward_world_count_plants(const sward_world *world, sward_species_id species,
                              const double min[2], const double max[2], uint64_t *count,
                              sward_error *error)
{
    return run_query(world, species, (sward_query){.min = min, .max = max}, count, error);
}

sward_patch_id sward_world_add_patch(sward_world *world, sward_species_id species,
                                     const sward_patch_desc *desc, sward_error *error)
{
    bool added = sward_world_check_species(world, species, error) &&
                 sward_layer_add_patch(&world->store, &world->layers[species.number - 1],
                                       world->last_patch + 1, desc, error);
    sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
    return (sward_patch_id){added ? ++world->last_patch : 0};
}

bool sward_world_remove_patch(sward_world *world, sward_patch_id patch, sward_error *error)
{
    for (uint32_t i = 0; i < world->layer_count; ++i) {
        if (sward_layer_remove_patch(&world->store, &world->layers[i], patch.number)) {
            sward_fire_refuel(&world->fire, SWARD_EVERYWHERE);
            return true;
        }
    }
    return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "the world has no patch %llu",
                      (unsigned long long)patch.number);
}
