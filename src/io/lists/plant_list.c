#include "io/lists/owned_list.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const sward_allocator heap = {0};

uint32_t sward_number_of_name(sward_owned_list *owner, const char *name, sward_error *error)
{
    sward_plant_list *list = &owner->list;
    json_t *number = json_object_get(owner->numbers, name);
    if (number) {
        return (uint32_t)json_integer_value(number);
    }
    const char **names = sward_grow(&heap, (void *)list->names, sizeof *names,
                                    &owner->name_capacity, list->name_count + 1, error);
    if (!names) {
        return 0;
    }
    list->names = names;
    if (json_object_set_new(owner->numbers, name, json_integer(list->name_count + 1)) != 0) {
        sward_set_error(error, SWARD_ERROR_AMBIGUOUS,
                        "a species is in some code page, not UTF-8: save the file as CSV UTF-8");
        return 0;
    }
    names[list->name_count] = json_object_iter_key(json_object_iter_at(owner->numbers, name));
    return ++list->name_count;
}

bool sward_add_to_list(sward_owned_list *owner, const sward_tree *tree, sward_error *error)
{
    sward_plant_list *list = &owner->list;
    sward_tree *trees =
        sward_check_ranges(
            &(sward_range_check){"the number of rows", list->count + 1, 0, SWARD_MAX_LIST_ROWS}, 1,
            error)
            ? sward_grow(&heap, (void *)list->trees, sizeof *tree, &owner->capacity,
                         list->count + 1, error)
            : NULL;
    if (trees) {
        trees[list->count++] = *tree;
        list->trees = trees;
    }
    return trees;
}

void sward_skip_row(sward_owned_list *owner, uint64_t row, const char *cause)
{
    if (owner->list.skipped++ == 0) {
        snprintf(owner->first_skipped, sizeof owner->first_skipped, "row %llu: %.120s",
                 (unsigned long long)row, cause);
    }
}

static bool read_list(sward_owned_list *owner, const sward_list_options *options,
                      const sward_scene_ground *given, sward_error *error)
{
    sward_plant_list *list = &owner->list;
    sward_scene_ground ground = given ? *given : sward_default_scene().ground;
    if (!sward_locate_ground(&ground, error)) {
        return false;
    }
    list->georeference = ground.georeference;
    const bool read = sward_kind_of_file(owner->path) == SWARD_MODEL_FILE
                          ? sward_read_instances(owner, &ground, error)
                          : sward_read_survey(owner, options, &ground, error);
    if (read && list->count == 0 && list->skipped > 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: every row is skipped, such as %s",
                          owner->path, owner->first_skipped);
    }
    if (read && list->count == 0) {
        return sward_scene_warn(owner->notes, error, "%s lists no plants", owner->path);
    }
    return read &&
           (list->skipped == 0 ||
            sward_scene_warn(owner->notes, error, "%s: %u %s skipped, such as %s", owner->path,
                             list->skipped, list->skipped == 1 ? "row is" : "rows are",
                             owner->first_skipped));
}

sward_plant_list *sward_plant_list_read(const char *path, const sward_list_options *options,
                                        const sward_scene_ground *ground, sward_error *error)
{
    sward_owned_list *owner = sward_check_given(path, "the path", error)
                                  ? sward_allocate(&heap, sizeof *owner, error)
                                  : NULL;
    if (!owner) {
        return NULL;
    }
    owner->numbers = json_object();
    if (!(owner->notes = sward_owned_scene_create(error)) ||
        !(owner->path = sward_scene_print(owner->notes, error, "%s", path)) ||
        !sward_scene_note_file(owner->notes, owner->path, error) ||
        !read_list(owner, options ? options : &(sward_list_options){0}, ground, error)) {
        sward_plant_list_destroy(&owner->list);
        return NULL;
    }
    owner->list.warnings = owner->notes->scene.warnings;
    owner->list.warning_count = owner->notes->scene.warning_count;
    return &owner->list;
}

void sward_plant_list_destroy(sward_plant_list *list)
{
    sward_owned_list *owner = (sward_owned_list *)list;
    if (owner) {
        json_decref(owner->numbers);
        sward_scene_destroy((sward_scene *)owner->notes);
        free((void *)list->trees);
        free((void *)list->names);
        free(owner);
    }
}
