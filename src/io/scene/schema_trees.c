// The keys that only species of trees have. docs/files.md describes them.
#include "io/scene/json.h"

#include "io/scene/scene_trees.h"

#include <math.h>

static const sward_field rows_fields[] = {
    SWARD_FIELD("points", list, sward_rows_desc, points, .detail = &sward_json_points),
    SWARD_FIELD("bearing", degrees, sward_rows_desc, bearing, .count = 0),
    SWARD_FIELD("row_spacing", floats, sward_rows_desc, row_spacing, .count = 0),
    SWARD_FIELD("spacing", floats, sward_rows_desc, spacing, .count = 0),
    SWARD_FIELD("jitter", floats, sward_rows_desc, jitter, .count = 0),
    {0},
};

static bool read_rows(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    *(sward_rows_desc *)value = sward_default_rows_desc();
    return sward_json_read_fields(json, source, rows_fields, 0, value) &&
           sward_json_require(json, source, "points");
}

const sward_field_type sward_json_rows = {read_rows, NULL};

static bool read_position(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    sward_tree *tree = value;
    *tree = sward_default_tree();
    tree->on_ground = json_array_size(source) != 3;
    tree->vary = SWARD_VARY_ALL;
    const sward_field numbers = {.count = tree->on_ground ? 2 : 3};
    bool read = sward_json_place.read(json, source, &numbers, tree->position);
    tree->position[2] = tree->position[numbers.count - 1];
    return read;
}

const sward_field_type sward_json_position = {read_position, NULL};

static bool has_key(json_t *object, const char *key)
{
    return json_object_get(object, key) && !json_is_null(json_object_get(object, key));
}

static bool warn_of_fit(sward_json *json, const sward_model *model, bool is_sized)
{
    sward_owned_scene *owner = json->files.owner;
    const float size = sward_size_of(sward_model_bounds(model));
    return (!sward_is_off_centre(model) ||
            sward_scene_warn(owner, json->error,
                             "%s: its model lies far from its origin: give \"recentre\"",
                             json->place)) &&
           (is_sized || size >= SWARD_SMALL_TREE ||
            sward_scene_warn(
                owner, json->error,
                "%s: its model is %g across, so it may not be in metres: give \"height\"",
                json->place, size));
}

bool sward_json_complete_trees(sward_json *json, json_t *source, sward_species_desc *desc)
{
    const bool has_model = has_key(source, "model") || has_key(source, "lods");
    if (has_key(source, "model") + has_key(source, "lods") + has_key(source, "shape") +
            has_key(source, "same_model_as") >
        1) {
        return sward_json_refuse(
            json,
            "takes only one of the keys \"model\", \"lods\", \"shape\" and \"same_model_as\"");
    }
    if (has_key(source, "height") && !has_model) {
        return sward_json_refuse(json, "has no model to give a height to: use \"scale\"");
    }

    // Trees that are given their places are not scattered as well, unless the scene says so.
    bool placed = json->list || has_key(source, "rows") || has_key(source, "positions");
    if (!has_key(source, "density")) {
        desc->density =
            placed && !has_key(source, "map")
                ? 0.0f
                : fminf(desc->density, 0.5f / (desc->tree.spacing * desc->tree.spacing));
    }
    if (!has_key(source, "spacing")) {
        desc->tree.spacing = sward_spacing_for(desc->density);
    }
    if (!has_key(source, "radius")) {
        desc->radius = fminf(desc->radius, 700.0f * desc->tree.spacing);
    }

    float height = NAN;
    const sward_field height_field = {.key = "height", .type = &sward_json_floats};
    return !has_model || (sward_json_read_field(json, source, &height_field, &height) &&
                          warn_of_fit(json, desc->tree.lods, !isnan(height)) &&
                          sward_json_size_models(json, desc->tree.lods, height, SWARD_MAX_TREE_SIZE,
                                                 (float[]){1, 1, 1}));
}
