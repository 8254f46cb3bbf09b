// Between JSON and C structs, both ways, from one table of fields for each struct.
#ifndef SWARD_IO_SCENE_JSON_H
#define SWARD_IO_SCENE_JSON_H

#include "io/models/model_file.h"

#include <jansson.h>

// Where a world file keeps the bytes that a scene file has in other files.
typedef struct sward_assets {
    // Returns its number, or 0.
    int64_t (*put)(void *user, const void *bytes, size_t size, sward_error *error);
    // Returns memory from malloc, or NULL.
    void *(*get)(void *user, int64_t number, size_t *size, sward_error *error);
    void *user;
} sward_assets;

typedef struct sward_known_asset sward_known_asset;

// How the public structs hold a list. Copy one in and out as SWARD_JSON_SPAN_BYTES.
typedef struct sward_json_span {
    const void *items;
    uint32_t count;
} sward_json_span;
#define SWARD_JSON_SPAN_BYTES (sizeof(void *) + sizeof(uint32_t))

typedef struct sward_json {
    sward_model_reader files;   // Its owner is the scene being read.
    const char *path;           // Of a scene file.
    const sward_assets *assets; // Of a world file; NULL for a scene file.
    sward_known_asset *known;
    struct sward_owned_list *list; // A scene file's plants, until its species are read,
    sward_json_span list_species;  // and the sward_name_pair of each that it assigns.
    char place[160];               // Such as species[2].height
    sward_error *error;
} sward_json;

typedef struct sward_field sward_field;

typedef struct sward_field_type {
    // `value` is the field in its struct. Writing gives NULL on failure, and JSON's null to leave
    // the field out.
    bool (*read)(sward_json *json, json_t *source, const sward_field *field, void *value);
    json_t *(*write)(sward_json *json, const sward_field *field, const void *value);
} sward_field_type;

// A table of these ends with one that has no key.
struct sward_field {
    const char *key;
    const sward_field_type *type;
    size_t offset;
    const void *detail; // As the type says.
    uint32_t count;     // Of numbers or of bytes in a pixel, as the type says.
    uint32_t kinds;     // A bit for each kind of object that has the field; 0 for all.
};

#define SWARD_FIELD(name, kind, structure, member, ...)                                            \
    {                                                                                              \
        .key = name, .type = &sward_json_##kind, .offset = offsetof(structure, member),            \
        __VA_ARGS__                                                                                \
    }

// `count` numbers; 0 is one that is not in a list. Degrees are radians in C, and their `detail`
// points to the most that there can be. A double that is NaN is left out.
extern const sward_field_type sward_json_floats, sward_json_degrees, sward_json_doubles,
    sward_json_counts;
extern const sward_field_type sward_json_flag, sward_json_text;

// [X, Z] or [X, Y, Z] as doubles, by `count`. A scene file gives them in its ground's coordinates.
extern const sward_field_type sward_json_place;

// An enum. `detail` is its words, with bars between.
extern const sward_field_type sward_json_choice;

// A struct. `detail` is its table, whose kinds are these.
enum {
    SWARD_IN_SCENE_FILES = 1,
    SWARD_IN_WORLD_FILES = 2
};
extern const sward_field_type sward_json_object;

// A span of structs. `detail` is one of these.
typedef struct sward_json_items {
    size_t size;
    uint32_t limit;
    sward_field item; // With no key and offset.
} sward_json_items;
extern const sward_field_type sward_json_list;

// Refuses keys that the table does not have for the kind.
bool sward_json_read_fields(sward_json *json, json_t *source, const sward_field *fields,
                            uint32_t kind, void *object);
json_t *sward_json_write_fields(sward_json *json, const sward_field *fields, uint32_t kind,
                                const void *object);

// Reads one field if it is there.
bool sward_json_read_field(sward_json *json, json_t *source, const sward_field *field,
                           void *object);

// Fails with the place, then these words.
bool sward_json_refuse(sward_json *json, const char *format, ...);
bool sward_json_require(sward_json *json, json_t *source, const char *key);

// Puts the place before the cause, if there was a failure.
bool sward_json_locate(sward_json *json, bool succeeded);

// The path that a string in a scene file names, or NULL.
const char *sward_json_path(sward_json *json, json_t *source);

// json_assets.c: a sward_pixels of `count` bytes each, and a sward_model. In a scene file both are
// the name of a file. A model that has a key, rather than being in a list, is SWARD_MODEL_LODS of
// them.
extern const sward_field_type sward_json_pixels, sward_json_model;

// A flag that re-centres those LODs, which must come before it in the table.
extern const sward_field_type sward_json_recentre;

// A span that is an asset of a world file. `count` is an item's size.
extern const sward_field_type sward_json_array;

// Each asset is stored and read once, however many refer to it.
void sward_json_forget_assets(sward_json *json);

// schema_plants.c: SWARD_MODEL_LODS models, a sward_prototype and a sward_patch_desc.
extern const sward_field_type sward_json_lods, sward_json_prototype, sward_json_patch;

// Scales the models to a height that is not NaN, or else holds them to a limit, in metres.
bool sward_json_size_models(sward_json *json, const sward_model lods[SWARD_MODEL_LODS],
                            float height, float limit, const float tint[3]);

// schema_trees.c: a sward_rows_desc and a sward_tree, which only scene files have.
extern const sward_field_type sward_json_rows, sward_json_position;

// Works out the defaults of a scene file's species that depend on its other keys.
bool sward_json_complete_trees(sward_json *json, json_t *source, sward_species_desc *desc);

// schema_lists.c: it fills `list`.
extern const sward_field_type sward_json_plants;

// schema_events.c: a sward_event.
extern const sward_field_type sward_json_event;

// schema.c
extern const sward_field_type sward_json_map_path;
extern const sward_json_items sward_json_points;
#define SWARD_POSITION_WORDS "corners|centres"
#define SWARD_TRIANGULATION_WORDS "main|anti|alternating_main|alternating_anti|none"
extern const sward_field sward_scene_fields[];

#endif
