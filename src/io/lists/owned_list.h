// A plant list while it is being read.
#ifndef SWARD_IO_LISTS_OWNED_LIST_H
#define SWARD_IO_LISTS_OWNED_LIST_H

#include "io/scene/owned.h"

#include <jansson.h>
#include <sward/plant_list.h>

typedef struct sward_owned_list {
    sward_plant_list list;
    const char *path;
    uint32_t capacity, name_capacity;
    json_t *numbers;          // Of the names, which are its keys.
    sward_owned_scene *notes; // Its files and warnings.
    char first_skipped[160];  // Which row that was, and why.

    // Of a model's instances: for each name, a part that has its meshes. Otherwise NULL.
    uint32_t *parts;
} sward_owned_list;

// Counts from 1. Gives 0 on failure.
uint32_t sward_number_of_name(sward_owned_list *owner, const char *name, sward_error *error);

bool sward_add_to_list(sward_owned_list *owner, const sward_tree *tree, sward_error *error);
void sward_skip_row(sward_owned_list *owner, uint64_t row, const char *cause);

// survey.c and instances.c: the two kinds of file.
bool sward_read_survey(sward_owned_list *owner, const sward_list_options *options,
                       const sward_scene_ground *ground, sward_error *error);
bool sward_read_instances(sward_owned_list *owner, const sward_scene_ground *ground,
                          sward_error *error);

#endif
