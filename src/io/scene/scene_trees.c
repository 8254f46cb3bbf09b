#include "io/scene/scene_trees.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/plant_list.h>
#include <sward/stands.h>

// m, for a loose model that is plainly not in metres.
static const float usual_height = 10.0f;
static const float tallest_tree = 120.0f;

static const char *const shape_names[] = {"broadleaf", "conifer", "bush"};

float sward_spacing_for(float density)
{
    return fmaxf(
        fminf(sward_default_species_desc(SWARD_LOOK_TREE).tree.spacing, sqrtf(0.5f / density)),
        0.25f);
}

// `homes` has, for each of the list's names and before them for none, its species' index plus 1.
static bool share_out(sward_owned_scene *owner, const char *path, const sward_plant_list *list,
                      const uint32_t *homes, sward_error *error)
{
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
    sward_error words;
    sward_set_error(&words, SWARD_OK,
                    "%s: %u rows are skipped, as the scene has no trees with their species' name, "
                    "such as \"%.60s\"",
                    path, counts[0], stranger ? stranger : "");
    return sward_scene_note_file(owner, sward_scene_print(owner, error, "%s", path), error) &&
           (!stranger ||
            sward_scene_warn(owner, sward_scene_print(owner, error, "%s", words.message), error)) &&
           (!list->skipped ||
            sward_scene_warn(owner,
                             sward_scene_print(owner, error,
                                               "%s: %u rows are skipped, as they have no place",
                                               path, list->skipped),
                             error));
}

// As `homes` has it. Failing a name, it is `otherwise`.
static uint32_t find_species(const sward_scene *scene, const char *name, uint32_t otherwise)
{
    for (uint32_t i = 0; name && i < scene->species_count; ++i) {
        const sward_scene_species *species = &scene->species[i];
        char number[16];
        snprintf(number, sizeof number, "%u", i + 1);
        if (species->desc.look == SWARD_LOOK_TREE &&
            strcmp(species->name ? species->name : number, name) == 0) {
            return i + 1;
        }
    }
    return otherwise;
}

static bool take_list(sward_owned_scene *owner, const char *path, const sward_plant_list *list,
                      uint32_t otherwise, sward_error *error)
{
    uint32_t *homes = sward_scene_allocate(owner, list->name_count + 1, sizeof *homes, error);
    for (uint32_t i = 0; homes && i <= list->name_count; ++i) {
        homes[i] = find_species(&owner->scene, i ? list->names[i - 1] : NULL, otherwise);
    }
    return homes && share_out(owner, path, list, homes, error);
}

// An inventory of many species may well be drawn with one model, but not unawares.
static bool warn_of_stand_in(sward_owned_scene *owner, const char *path,
                             const sward_plant_list *list, sward_error *error)
{
    for (uint32_t i = 0; i < list->name_count; ++i) {
        if (!find_species(&owner->scene, list->names[i], 0)) {
            sward_error words;
            sward_set_error(&words, SWARD_OK,
                            "%s: other species, such as \"%.60s\", become the scene's only trees",
                            path, list->names[i]);
            return sward_scene_warn(owner, sward_scene_print(owner, error, "%s", words.message),
                                    error);
        }
    }
    return true;
}

bool sward_scene_take_plants(sward_owned_scene *owner, const char *path, sward_error *error)
{
    uint32_t kinds = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < owner->scene.species_count; ++i) {
        kinds += owner->scene.species[i].desc.look == SWARD_LOOK_TREE;
        last = owner->scene.species[i].desc.look == SWARD_LOOK_TREE ? i + 1 : last;
    }
    if (kinds == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "a list needs a species with the look \"tree\"");
    }
    sward_plant_list *list = sward_plant_list_read(path, error);
    bool taken = list && take_list(owner, path, list, kinds == 1 ? last : 0, error) &&
                 (kinds > 1 || warn_of_stand_in(owner, path, list, error));
    sward_plant_list_destroy(list);
    return taken;
}

static bool read_loose_model(sward_owned_scene *owner, const sward_loose_trees *files,
                             sward_species_desc *desc, sward_error *error)
{
    const char *path = sward_scene_print(owner, error, "%s", files->model);
    sward_model *model = desc->tree.lods;
    if (!path || !sward_read_model(&(sward_model_reader){owner, NULL}, path, true, model, error)) {
        return false;
    }
    const sward_bounds box = sward_model_bounds(model);
    const float width = fmaxf(box.max[0] - box.min[0], box.max[2] - box.min[2]);
    float height = files->height > 0.0f ? files->height : box.max[1];
    if (files->height == 0.0f && fmaxf(height, width) > tallest_tree) {
        height *= usual_height / fmaxf(height, width);
        if (!sward_scene_warn(
                owner,
                sward_scene_print(owner, error,
                                  "%s is %g high, so it cannot be in metres: it is made %g m", path,
                                  box.max[1], height),
                error)) {
            return false;
        }
    }
    if (height != box.max[1] && !(box.max[1] > 0.0f)) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "%s does not rise above its origin, so it has no height to change", path);
    }
    const float scale = height == box.max[1] ? 1.0f : height / box.max[1];
    sward_adjust_model(model, scale, (float[]){1, 1, 1});

    // Open woodland, whatever the model's size.
    desc->tree.spacing = fminf(fmaxf(0.8f * scale * width, 1.0f), 30.0f);
    desc->density = 0.08f / (desc->tree.spacing * desc->tree.spacing);
    desc->radius = fminf(desc->radius, 600.0f * desc->tree.spacing);
    return true;
}

static sward_tree_shape shape_named(const char *name)
{
    for (size_t shape = 0; shape < SWARD_COUNT_OF(shape_names); ++shape) {
        if (strcmp(name, shape_names[shape]) == 0) {
            return (sward_tree_shape)shape;
        }
    }
    return SWARD_TREE_BROADLEAF;
}

// A species for each name, while there is room. The last takes the rows that are left.
static bool add_listed_species(sward_owned_scene *owner, const char *path,
                               const sward_plant_list *list, sward_species_desc desc,
                               sward_error *error)
{
    sward_scene *scene = &owner->scene;
    sward_scene_species *species = (sward_scene_species *)scene->species;
    uint32_t first_of_shape[SWARD_COUNT_OF(shape_names)] = {0};
    bool has_rest = list->name_count == 0 || list->name_count >= SWARD_MAX_SPECIES;
    for (uint32_t i = 0; i < list->count; ++i) {
        has_rest |= list->trees[i].species.number == 0;
    }
    const uint32_t named =
        list->name_count + has_rest < SWARD_MAX_SPECIES ? list->name_count : SWARD_MAX_SPECIES - 2;
    for (uint32_t i = 0; i < named + has_rest; ++i) {
        sward_scene_species *next = &species[scene->species_count++];
        *next = (sward_scene_species){
            .name = i < named ? sward_scene_print(owner, error, "%s", list->names[i])
                    : named   ? "other"
                              : "tree",
            .desc = desc};
        if (!next->name) {
            return false;
        }
        sward_tree_desc *tree = &next->desc.tree;
        tree->shape = tree->lods->mesh_count ? SWARD_TREE_BROADLEAF : shape_named(next->name);
        tree->same_model_as = first_of_shape[tree->shape];
        tree->lods->mesh_count = tree->same_model_as ? 0 : tree->lods->mesh_count;
        first_of_shape[tree->shape] =
            tree->same_model_as ? tree->same_model_as : scene->species_count;
    }
    return (named == list->name_count ||
            sward_scene_warn(
                owner,
                sward_scene_print(owner, error,
                                  "%s: past its first %u species, the rest are named \"other\"",
                                  path, named),
                error)) &&
           take_list(owner, path, list, scene->species_count, error);
}

static bool describe_loose_trees(sward_owned_scene *owner, const sward_loose_trees *files,
                                 sward_error *error)
{
    sward_scene_species *species =
        sward_scene_allocate(owner, SWARD_MAX_SPECIES, sizeof *species, error);
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    if (!species || (files->model && !read_loose_model(owner, files, &desc, error))) {
        return false;
    }
    owner->scene.species = species;
    species[owner->scene.species_count++] = (sward_scene_species){
        .name = "grass", .desc = sward_default_species_desc(SWARD_LOOK_NATURAL)};
    if (!files->plants) {
        species[1] = (sward_scene_species){.name = "tree", .desc = desc};
        owner->scene.species_count += files->model != NULL;
        return true;
    }
    desc.density = 0.0f;
    sward_plant_list *list = sward_plant_list_read(files->plants, error);
    bool added = list && add_listed_species(owner, files->plants, list, desc, error);
    sward_plant_list_destroy(list);
    return added;
}

sward_scene *sward_scene_of_loose_trees(const sward_loose_trees *files, sward_error *error)
{
    sward_owned_scene *owner = sward_owned_scene_create(error);
    if (owner && !describe_loose_trees(owner, files, error)) {
        sward_scene_destroy(&owner->scene);
        return NULL;
    }
    return (sward_scene *)owner;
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
            trees[i].scale[axis] *=
                fmaxf(trees[i].height / model.height, 0.01f) / species->trees[i].scale[1];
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
