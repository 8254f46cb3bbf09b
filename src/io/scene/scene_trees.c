#include "io/scene/scene_trees.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/scene/species_names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/stands.h>

float sward_spacing_for(float density)
{
    return fmaxf(
        fminf(sward_default_species_desc(SWARD_LOOK_TREE).tree.spacing, sqrtf(0.5f / density)),
        0.25f);
}

sward_owned_list *sward_scene_read_list(sward_owned_scene *owner, const char *path,
                                        const sward_list_options *options, sward_error *error)
{
    sward_plant_list *list = sward_plant_list_read(path, options, &owner->scene.ground, error);
    if (!list || !sward_scene_take_notes(owner, &((sward_owned_list *)list)->notes->scene, error)) {
        sward_plant_list_destroy(list);
        return NULL;
    }
    owner->scene.ground.georeference = list->georeference;
    return (sward_owned_list *)list;
}

bool sward_scene_share_out(sward_owned_scene *owner, const sward_owned_list *listed,
                           const uint32_t *homes, sward_error *error)
{
    const sward_plant_list *list = &listed->list;
    sward_scene_species *species = (sward_scene_species *)owner->scene.species;
    uint32_t counts[1 + SWARD_MAX_SPECIES] = {0};
    const char *stranger = NULL;
    for (const sward_tree *tree = list->trees; tree && tree < list->trees + list->count; ++tree) {
        ++counts[homes[tree->species.number]];
        if (!homes[tree->species.number] && !stranger) {
            stranger = tree->species.number ? list->names[tree->species.number - 1] : "";
        }
    }
    for (uint32_t i = 0; i < owner->scene.species_count; ++i) {
        sward_tree *trees = sward_scene_allocate(
            owner, (size_t)species[i].tree_count + counts[i + 1], sizeof *trees, error);
        if (!trees) {
            return false;
        }
        species[i].trees = species[i].tree_count ? memcpy(trees, species[i].trees,
                                                          species[i].tree_count * sizeof *trees)
                                                 : trees;
    }
    for (const sward_tree *tree = list->trees; tree && tree < list->trees + list->count; ++tree) {
        uint32_t home = homes[tree->species.number];
        if (home) {
            ((sward_tree *)species[home - 1].trees)[species[home - 1].tree_count++] = *tree;
        }
    }
    return !stranger ||
           sward_scene_warn(owner, error,
                            "%s: %u rows are skipped, as the scene has no trees with their "
                            "species' name, such as \"%.60s\"",
                            listed->path, counts[0], stranger);
}

// The number of the species of trees whose name is closest, or 0.
static uint32_t find_species(const sward_scene *scene, const char *name, int *closest)
{
    uint32_t best = 0;
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        const sward_scene_species *species = &scene->species[i];
        char number[16];
        snprintf(number, sizeof number, "%u", i + 1);
        const int closeness = sward_match_name(name, species->name ? species->name : number);
        if (species->desc.look == SWARD_LOOK_TREE && closeness > *closest) {
            best = i + 1;
            *closest = closeness;
        }
    }
    return best;
}

static uint32_t find_home(const sward_scene *scene, const char *name, const sward_name_pair *pairs,
                          uint32_t pair_count)
{
    const sward_name_pair *pair = sward_find_pair(name, pairs, pair_count);
    const uint32_t namesake =
        find_species(scene, name, &(int){pair ? sward_match_name(name, pair->name) : 0});
    return namesake || !pair ? namesake : find_species(scene, pair->value, &(int){0});
}

bool sward_scene_take_plants(sward_owned_scene *owner, const sward_owned_list *listed,
                             const sward_name_pair *pairs, uint32_t pair_count, sward_error *error)
{
    const sward_scene *scene = &owner->scene;
    const sward_plant_list *list = &listed->list;
    uint32_t kinds = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        kinds += scene->species[i].desc.look == SWARD_LOOK_TREE;
        last = scene->species[i].desc.look == SWARD_LOOK_TREE ? i + 1 : last;
    }
    if (kinds == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "a list needs a species with the look \"tree\"");
    }
    for (uint32_t i = 0; i < pair_count; ++i) {
        if (!find_species(scene, pairs[i].value, &(int){0})) {
            return SWARD_FAIL(error, SWARD_ERROR_FILE, "the scene has no trees named \"%.60s\"",
                              pairs[i].value);
        }
    }

    // An inventory of many species may well be drawn with one model, but not unawares.
    const char *stand_in = NULL;
    uint32_t *homes = sward_scene_allocate(owner, list->name_count + 1, sizeof *homes, error);
    for (uint32_t i = 0; homes && i <= list->name_count; ++i) {
        homes[i] = find_home(scene, i ? list->names[i - 1] : "", pairs, pair_count);
        if (!homes[i] && kinds == 1) {
            homes[i] = last;
            stand_in = stand_in || !i ? stand_in : list->names[i - 1];
        }
    }
    return homes && sward_scene_share_out(owner, listed, homes, error) &&
           (!stand_in ||
            sward_scene_warn(owner, error,
                             "%s: other species, such as \"%.60s\", become the scene's only trees",
                             listed->path, stand_in));
}

static bool plant_listed(const sward_scene_species *species, sward_species_id id,
                         sward_world *world, sward_error *error)
{
    sward_tree_model model;
    sward_tree *trees = sward_check_given(species->trees, "the trees", error) &&
                                sward_world_tree_model(world, id, &model, error)
                            ? sward_allocate_uncleared(&(sward_allocator){0},
                                                       species->tree_count * sizeof *trees, error)
                            : NULL;
    for (size_t i = 0; trees && i < species->tree_count; ++i) {
        trees[i] = species->trees[i];
        for (size_t axis = 0; axis < 3 && trees[i].height > 0.0f; ++axis) {
            trees[i].scale[axis] *= fminf(fmaxf(trees[i].height / model.height, 0.0101f), 99.9f) /
                                    species->trees[i].scale[1];
        }
    }
    bool planted = trees && sward_world_plant(world, id, trees, species->tree_count, NULL, error);
    free(trees);
    return planted;
}

bool sward_scene_plant(const sward_scene *scene, sward_world *world, sward_error *error)
{
    for (uint32_t i = 0; i < scene->species_count; ++i) {
        const sward_scene_species *species = &scene->species[i];
        const sward_species_id id = {i + 1};
        bool planted = species->tree_count == 0 || plant_listed(species, id, world, error);
        for (uint32_t j = 0; planted && j < species->rows_count; ++j) {
            planted = sward_world_plant_rows(world, id, &species->rows[j], NULL, error);
        }
        if (!planted) {
            sward_prefix_error(error, "species[%u]", i);
            return false;
        }
    }
    return true;
}
