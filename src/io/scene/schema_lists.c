// The keys of a scene's plant list. docs/files.md describes them.
#include "io/scene/json.h"

#include "io/scene/scene_trees.h"

#include <string.h>

static bool read_pairs(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    if (!json_is_object(source) || json_object_size(source) > SWARD_MAX_NAME_PAIRS) {
        return sward_json_refuse(json, "must be an object, in braces, of at most %d keys",
                                 SWARD_MAX_NAME_PAIRS);
    }
    sward_name_pair *pairs = sward_scene_allocate(json->files.owner, json_object_size(source),
                                                  sizeof *pairs, json->error);
    sward_json_span list = {pairs, 0};
    for (void *entry = json_object_iter(source); pairs && entry;
         entry = json_object_iter_next(source, entry)) {
        const sward_name_pair pair = {json_object_iter_key(entry),
                                      json_string_value(json_object_iter_value(entry))};
        if (!pair.value) {
            return sward_json_refuse(json, "must have text in quotes for \"%.60s\"", pair.name);
        }
        pairs[list.count++] = pair;
    }
    memcpy(value, &list, SWARD_JSON_SPAN_BYTES);
    return pairs;
}

static const sward_field_type sward_json_pairs = {read_pairs, NULL};

typedef struct list_keys {
    const char *file;
    sward_list_options options;
    sward_json_span species;
} list_keys;

static const sward_field list_fields[] = {
    SWARD_FIELD("file", map_path, list_keys, file, .count = 0),
    SWARD_FIELD("columns", pairs, list_keys, options.columns, .count = 0),
    SWARD_FIELD("list_crs", text, list_keys, options.crs, .count = 0),
    SWARD_FIELD("tree_height_unit", choice, list_keys, options.height_unit,
                .detail = "auto|" SWARD_UNIT_WORDS),
    SWARD_FIELD("diameter_unit", choice, list_keys, options.diameter_unit,
                .detail = "auto|" SWARD_UNIT_WORDS),
    SWARD_FIELD("species", pairs, list_keys, species, .count = 0),
    {0},
};

static bool read_plants(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field, (void)value;
    list_keys keys = {0};
    if (!(json_is_string(source) ? sward_json_map_path.read(json, source, NULL, &keys.file)
                                 : sward_json_read_fields(json, source, list_fields, 0, &keys) &&
                                       sward_json_require(json, source, "file"))) {
        return false;
    }
    json->list_species = keys.species;
    json->list = sward_scene_read_list(json->files.owner, keys.file, &keys.options, json->error);
    return sward_json_locate(json, json->list);
}

const sward_field_type sward_json_plants = {read_plants, NULL};
