// The scene that a model and a plant list make with no scene file.
#include "io/scene/scene_trees.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/models/import.h"
#include "io/scene/species_names.h"
#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>

// m, for a model that is plainly not in metres.
static const float usual_height = 10.0f;
static const float tallest_tree = 120.0f;
static const float smallest_plant = 0.02f;

// A model, or a built-in shape, that species share.
typedef struct look {
    const char *path; // NULL for a shape, or for a part of the list's own file.
    uint32_t number;  // Of the shape or the part.
    uint32_t first;   // The species that has it, from 1, or 0.
    uint32_t rest;    // That of the rows whose names there is no room for, likewise.
} look;

typedef struct listed_name {
    uint32_t number; // 0 for rows with no name.
    uint32_t rows;
    look *look;
} listed_name;

typedef struct builder {
    sward_model_reader reader;
    const sward_loose_trees *files;
    sward_scene_species *species;
    const sward_owned_list *list;
    const sward_import *own_models; // The list's file, if its plants keep their models.
    look looks[SWARD_MAX_SPECIES - 1];
    uint32_t look_count;
    sward_error *error;
} builder;

// Brings it to its root, and to a plant's size.
static bool fit_model(const builder *work, const char *path, float height, bool recentre,
                      const sward_model lods[SWARD_MODEL_LODS])
{
    sward_owned_scene *owner = work->reader.owner;
    const bool is_astray = !recentre && sward_is_off_centre(lods);
    if (is_astray && !sward_scene_warn(owner, work->error,
                                       "%s lies far from its origin, so it is re-centred", path)) {
        return false;
    }
    if (recentre || is_astray) {
        sward_recentre_lods(lods);
    }
    const sward_bounds box = sward_model_bounds(lods);
    const float size = sward_size_of(box);
    float scale = height > 0.0f ? height / box.max[1] : 1.0f;
    if (height > 0.0f && !(box.max[1] > 0.0f)) {
        return SWARD_FAIL(work->error, SWARD_ERROR_FILE,
                          "%s does not rise above its origin, so it has no height to change: give "
                          "\"recentre\"",
                          path);
    }
    if (height == 0.0f && size > 0.0f && (size > tallest_tree || size < smallest_plant)) {
        scale = usual_height / size;
        if (!sward_scene_warn(owner, work->error,
                              "%s is %g high, so it cannot be in metres, and is made %g m: for "
                              "another, give \"height\"",
                              path, box.max[1], scale * box.max[1])) {
            return false;
        }
    }
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        sward_adjust_model(&lods[lod], scale, (float[]){1, 1, 1});
    }
    return height > 0.0f || scale * size >= SWARD_SMALL_TREE ||
           sward_scene_warn(owner, work->error,
                            "%s is only %g m across, so it may be in another unit: give \"height\"",
                            path, size);
}

// The world would refuse it too, but could not name its file.
static bool check_detail(const char *path, const sward_model *model, sward_error *error)
{
    sward_range_check checks[] = {{"the number of its vertices", 0, 0, SWARD_MAX_TREE_TRIANGLES},
                                  {"the number of its triangles", 0, 0, SWARD_MAX_TREE_TRIANGLES}};
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        checks[0].value += model->meshes[i].vertex_count;
        checks[1].value += model->meshes[i].index_count / 3.0;
    }
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        sward_prefix_error(error, "%s", path);
        return false;
    }
    return true;
}

static bool read_model(builder *work, const char *path, sward_model lods[SWARD_MODEL_LODS])
{
    const sward_loose_trees *files = work->files;
    return sward_read_lods(&work->reader, path, lods, work->error) &&
           check_detail(path, lods, work->error) &&
           fit_model(work, path, path == files->model ? files->height : 0.0f, files->recentre,
                     lods);
}

// Returns its number, from 1, or 0.
static uint32_t add_species(builder *work, const char *name, look *shared)
{
    sward_scene *scene = &work->reader.owner->scene;
    sward_scene_species *species = &work->species[scene->species_count++];
    *species = (sward_scene_species){sward_scene_print(work->reader.owner, work->error, "%s", name),
                                     .desc = sward_default_species_desc(SWARD_LOOK_TREE)};
    sward_tree_desc *tree = &species->desc.tree;
    species->desc.density = 0.0f;
    tree->same_model_as = shared->first;
    bool added = species->name;
    if (!shared->path && !work->own_models) {
        tree->shape = (sward_tree_shape)shared->number;
    } else if (added && !shared->first) {
        added = shared->path ? read_model(work, shared->path, tree->lods)
                             : sward_read_part(&work->reader, work->own_models, shared->number,
                                               tree->lods, work->error);
    }
    shared->first = shared->first ? shared->first : scene->species_count;
    return added ? scene->species_count : 0;
}

// Open woodland, whatever the model's size.
static bool scatter_model(builder *work)
{
    if (!add_species(work, "tree", &(look){.path = work->files->model})) {
        return false;
    }
    sward_species_desc *desc = &work->species[1].desc;
    const sward_bounds box = sward_model_bounds(desc->tree.lods);
    const float width = fmaxf(box.max[0] - box.min[0], box.max[2] - box.min[2]);
    desc->tree.spacing = fminf(fmaxf(0.8f * width, 1.0f), 30.0f);
    desc->density = 0.08f / (desc->tree.spacing * desc->tree.spacing);
    desc->radius = fminf(desc->radius, 600.0f * desc->tree.spacing);
    return true;
}

static look look_for(const builder *work, uint32_t number)
{
    if (work->own_models) {
        return (look){.number = work->list->parts[number - 1]};
    }
    const sward_loose_trees *files = work->files;
    const char *name = number ? work->list->list.names[number - 1] : "";
    const sward_name_pair *pair = sward_find_pair(name, files->models, files->model_count);
    const int shape =
        pair ? sward_find_word(SWARD_SHAPE_WORDS, pair->value, strlen(pair->value)) : 0;
    if (shape) {
        return (look){.number = (uint32_t)shape - 1};
    }
    return pair || files->model ? (look){.path = pair ? pair->value : files->model}
                                : (look){.number = sward_shape_named(name)};
}

static bool is_same_look(const builder *work, const look *a, const look *b)
{
    const sward_part *parts = work->own_models ? work->own_models->list.parts : NULL;
    if (a->path || b->path) {
        return a->path && b->path && strcmp(a->path, b->path) == 0;
    }
    return parts ? parts[a->number].mesh == parts[b->number].mesh : a->number == b->number;
}

static look *share_look(builder *work, look wanted)
{
    for (uint32_t i = 0; i < work->look_count; ++i) {
        if (is_same_look(work, &work->looks[i], &wanted)) {
            return &work->looks[i];
        }
    }
    if (work->look_count == SWARD_COUNT_OF(work->looks)) {
        sward_set_error(work->error, SWARD_ERROR_FILE, "%s: its plants have more than %u models",
                        work->list->path, work->look_count);
        return NULL;
    }
    work->looks[work->look_count] = wanted;
    return &work->looks[work->look_count++];
}

static int compare_names(const void *a, const void *b)
{
    const listed_name *first = a;
    const listed_name *second = b;
    return first->rows != second->rows
               ? (first->rows < second->rows) - (first->rows > second->rows)
               : (first->number > second->number) - (first->number < second->number);
}

// Those that have rows, in the list's order, or if they are too many, the commonest first.
static bool find_names(builder *work, listed_name *names, uint32_t *count)
{
    const sward_plant_list *list = &work->list->list;
    for (uint32_t i = 0; i < list->count; ++i) {
        ++names[list->trees[i].species.number].rows;
    }
    for (uint32_t number = 0; number <= list->name_count; ++number) {
        const uint32_t rows = names[number].rows;
        look *shared = rows ? share_look(work, look_for(work, number)) : NULL;
        if (rows && !shared) {
            return false;
        }
        names[*count] = (listed_name){number, rows, shared};
        *count += rows > 0;
    }
    if (*count >= SWARD_MAX_SPECIES) {
        qsort(names, *count, sizeof *names, compare_names);
    }
    return true;
}

static bool warn_of_idle_models(const builder *work)
{
    const sward_plant_list *list = &work->list->list;
    bool warned = true;
    for (uint32_t i = 0; warned && i < work->files->model_count; ++i) {
        const char *given = work->files->models[i].name;
        bool is_used = sward_match_name("", given);
        for (uint32_t j = 0; !is_used && j < list->name_count; ++j) {
            is_used = sward_match_name(list->names[j], given);
        }
        warned = is_used || sward_scene_warn(work->reader.owner, work->error,
                                             "%s has no species \"%.60s\" to give a model to",
                                             work->list->path, given);
    }
    return warned;
}

// A species for each name while there is room, and then one for the rest of each look.
static bool add_listed_species(builder *work)
{
    sward_owned_scene *owner = work->reader.owner;
    const sward_plant_list *list = &work->list->list;
    const size_t slots = (size_t)list->name_count + 1;
    listed_name *names = sward_scene_allocate(owner, slots, sizeof *names, work->error);
    uint32_t *homes = sward_scene_allocate(owner, slots, sizeof *homes, work->error);
    uint32_t count = 0;
    if (!names || !homes || !find_names(work, names, &count)) {
        return false;
    }
    const uint32_t named =
        count < SWARD_MAX_SPECIES ? count : SWARD_MAX_SPECIES - 1 - work->look_count;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t number = names[i].number;
        look *shared = names[i].look;
        if (i < named) {
            homes[number] = add_species(work,
                                        number      ? list->names[number - 1]
                                        : count > 1 ? "other"
                                                    : "tree",
                                        shared);
        } else {
            char name[1001];
            snprintf(name, sizeof name, "%s and others", number ? list->names[number - 1] : "tree");
            homes[number] = shared->rest =
                shared->rest ? shared->rest : add_species(work, name, shared);
        }
        if (!homes[number]) {
            return false;
        }
    }
    return sward_scene_share_out(owner, work->list, homes, work->error) &&
           warn_of_idle_models(work) &&
           (named == count ||
            sward_scene_warn(owner, work->error,
                             "%s: past its %u commonest species, the other %u lose their names",
                             work->list->path, named, count - named));
}

static bool place_list(builder *work, const char *path)
{
    const sward_loose_trees *files = work->files;
    sward_import import = {0};
    work->list = sward_scene_read_list(work->reader.owner, path, &files->list, work->error);
    if (work->list && work->list->parts && !files->model_count &&
        (!files->model || !files->plants)) {
        work->own_models = &import;
    }
    const bool placed = work->list &&
                        (!work->own_models || sward_import_open(path, &import, work->error)) &&
                        add_listed_species(work);
    work->own_models = NULL;
    sward_import_close(&import);
    sward_plant_list_destroy((sward_plant_list *)work->list);
    return placed;
}

static bool describe(builder *work)
{
    const sward_loose_trees *files = work->files;
    sward_scene *scene = &work->reader.owner->scene;
    scene->species = work->species = sward_scene_allocate(work->reader.owner, SWARD_MAX_SPECIES,
                                                          sizeof *work->species, work->error);
    if (!work->species || !sward_locate_ground(&scene->ground, work->error)) {
        return false;
    }
    work->species[scene->species_count++] = (sward_scene_species){
        .name = "grass", .desc = sward_default_species_desc(SWARD_LOOK_NATURAL)};
    if (files->plants || !files->model) {
        return !files->plants || place_list(work, files->plants);
    }
    sward_model_info info = {0};
    const bool is_one_plant =
        files->height > 0.0f || files->recentre || !sward_is_named_gltf(files->model);
    return (is_one_plant || sward_model_describe(files->model, &info, work->error)) &&
           (info.is_list ? place_list(work, files->model) : scatter_model(work));
}

sward_scene *sward_scene_of_loose_trees(const sward_loose_trees *files,
                                        const sward_scene_ground *ground, sward_error *error)
{
    sward_owned_scene *owner = sward_owned_scene_create(error);
    if (owner && ground) {
        owner->scene.ground = *ground;
    }
    if (owner && !describe(&(builder){.reader.owner = owner, .files = files, .error = error})) {
        sward_scene_destroy(&owner->scene);
        return NULL;
    }
    return (sward_scene *)owner;
}
