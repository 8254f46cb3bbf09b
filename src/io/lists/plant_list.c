#include <sward/plant_list.h>

#include "base/error.h"
#include "base/memory.h"
#include "groves/record.h"
#include "io/lists/sheet.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum column {
    X,
    Y,
    Z,
    HEIGHT,
    YAW,
    SCALE,
    SCALE_X,
    SCALE_Z,
    UP_X,
    UP_Y,
    UP_Z,
    RED,
    GREEN,
    BLUE,
    SPECIES,
    COLUMNS
};

static const sward_column columns[COLUMNS] = {
    {"x", "m"},     {"y", "m"},       {"z", "m"},       {"height", "m"}, {"yaw", "deg"},
    {"scale", "1"}, {"scale_x", "1"}, {"scale_z", "1"}, {"up_x", "1"},   {"up_y", "1"},
    {"up_z", "1"},  {"red", "1"},     {"green", "1"},   {"blue", "1"},   {"species", NULL}};

enum {
    MAX_NAME_BYTES = 1000,
};

static const sward_allocator heap = {0};

typedef struct owned_list {
    sward_plant_list list;
    uint32_t capacity, name_capacity;
    json_t *numbers; // Of the names, which are its keys.
} owned_list;

static bool is_header(uint32_t found)
{
    return found >> X & 1 && found & (1u << Y | 1u << Z);
}

static double number_of_name(const char *name, void *user, sward_error *failure)
{
    owned_list *owner = user;
    json_t *number = json_object_get(owner->numbers, name);
    if (!number) {
        const char **names = sward_grow(&heap, (void *)owner->list.names, sizeof *names,
                                        &owner->name_capacity, owner->list.name_count + 1, failure);
        if (!names) {
            return NAN;
        }
        owner->list.names = names;
        number = json_integer(owner->list.name_count + 1);
        if (json_object_set_new(owner->numbers, name, number) != 0 ||
            strlen(name) > MAX_NAME_BYTES) {
            sward_set_error(
                failure, SWARD_ERROR_FILE,
                "a species must be UTF-8, of at most %d bytes: save the file as CSV UTF-8",
                MAX_NAME_BYTES);
            return NAN;
        }
        names[owner->list.name_count++] =
            json_object_iter_key(json_object_iter_at(owner->numbers, name));
    }
    return (double)json_integer_value(number);
}

static float value_or(const sward_row *row, size_t column, float otherwise)
{
    return isnan(row->values[column]) ? otherwise : (float)row->values[column];
}

// With no Z column, the list is a map, and its Y runs along the ground.
static sward_tree tree_of_row(const sward_row *row)
{
    const double *values = row->values;
    const bool has_z = row->columns >> Z & 1;
    sward_tree tree = sward_default_tree();
    tree.id.number = row->number;
    tree.on_ground = !has_z || isnan(values[Y]);
    tree.position[0] = values[X];
    tree.position[1] = tree.on_ground ? 0.0 : values[Y];
    tree.position[2] = values[has_z ? Z : Y];
    tree.yaw = value_or(row, YAW, 0.0f) * (SWARD_TAU / 360.0f);
    tree.scale[1] = value_or(row, SCALE, 1.0f);
    tree.scale[0] = value_or(row, SCALE_X, tree.scale[1]);
    tree.scale[2] = value_or(row, SCALE_Z, tree.scale[1]);
    for (size_t i = 0; i < 3; ++i) {
        tree.up[i] = value_or(row, UP_X + i, tree.up[i]);
        tree.tint[i] = value_or(row, RED + i, 1.0f);
    }
    tree.height = isnan(values[SCALE]) ? fmaxf(value_or(row, HEIGHT, 0.0f), 0.0f) : 0.0f;
    tree.species.number = isnan(values[SPECIES]) ? 0 : (uint32_t)values[SPECIES];
    tree.vary = (isnan(values[YAW]) ? SWARD_VARY_YAW : 0u) |
                (isnan(values[SCALE]) && tree.height == 0.0f ? SWARD_VARY_SCALE : 0u) |
                (isnan(values[RED]) ? SWARD_VARY_TINT : 0u);
    return tree;
}

static void add_row(const sward_row *row, void *user, sward_error *failure)
{
    owned_list *owner = user;
    sward_plant_list *list = &owner->list;
    const sward_tree tree = tree_of_row(row);
    if (isnan(tree.position[0]) || isnan(tree.position[2])) {
        ++list->skipped;
        return;
    }
    sward_tree *trees =
        sward_check_tree(&tree, failure) &&
                sward_check_ranges(&(sward_range_check){"the number of rows", list->count + 1, 0,
                                                        SWARD_MAX_LIST_ROWS},
                                   1, failure)
            ? sward_grow(&heap, (void *)list->trees, sizeof tree, &owner->capacity, list->count + 1,
                         failure)
            : NULL;
    if (trees) {
        trees[list->count++] = tree;
        list->trees = trees;
    }
}

sward_plant_list *sward_plant_list_read(const char *path, sward_error *error)
{
    owned_list *owner = sward_allocate(&heap, sizeof *owner, error);
    if (!owner) {
        return NULL;
    }
    owner->numbers = json_object();
    const sward_sheet sheet = {columns,        COLUMNS, is_header, "x and z, or x and y",
                               number_of_name, add_row, owner};
    if (!sward_read_sheet(path, &sheet, error)) {
        sward_plant_list_destroy(&owner->list);
        return NULL;
    }
    return &owner->list;
}

void sward_plant_list_destroy(sward_plant_list *list)
{
    if (list) {
        json_decref(((owned_list *)list)->numbers);
        free((void *)list->trees);
        free((void *)list->names);
        free(list);
    }
}
