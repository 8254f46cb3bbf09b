// The keys of a scene. docs/files.md describes them.
#include "io/scene/json.h"

#include "base/error.h"
#include "io/places/projection.h"
#include "io/scene/species_names.h"

#include <math.h>
#include <string.h>

static bool read_map_path(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    const char *path = *(const char **)value = sward_json_path(json, source);
    return sward_scene_note_file(json->files.owner, path, json->error);
}

const sward_field_type sward_json_map_path = {read_map_path, NULL};

// What a world file has baked is not kept.
// NOLINTBEGIN(bugprone-macro-parentheses): `source` is a member.
#define SOURCE_FIELDS(structure, source)                                                           \
    SWARD_FIELD("raw_size", counts, structure, source.raw.width, .count = 2,                       \
                .kinds = SWARD_IN_SCENE_FILES),                                                    \
        SWARD_FIELD("raw_byte_order", choice, structure, source.raw.byte_order,                    \
                    .detail = "auto|little|big", .kinds = SWARD_IN_SCENE_FILES),                   \
        SWARD_FIELD("raw_type", choice, structure, source.raw.type,                                \
                    .detail = "auto|" SWARD_RAW_TYPE_WORDS, .kinds = SWARD_IN_SCENE_FILES),        \
        SWARD_FIELD("origin", place, structure, source.area.origin, .count = 2),                   \
        SWARD_FIELD("extent", doubles, structure, source.area.extent, .count = 2)
// NOLINTEND(bugprone-macro-parentheses)

static bool read_crs(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    if (!json_is_string(source) || json_string_length(source) >= SWARD_MAX_CRS_BYTES) {
        return sward_json_refuse(json, "must be text in quotes, such as \"EPSG:32617\"");
    }
    memcpy(value, json_string_value(source), json_string_length(source) + 1);
    return true;
}

static json_t *write_crs(sward_json *json, const sward_field *field, const void *value)
{
    const char *text = value;
    return sward_json_text.write(json, field, &(const char *){*text ? text : NULL});
}

static const sward_field_type sward_json_crs = {read_crs, write_crs};

static const sward_field georeference_fields[] = {
    SWARD_FIELD("crs", crs, sward_georeference, crs, .count = 0),
    SWARD_FIELD("origin", doubles, sward_georeference, origin, .count = 2),
    SWARD_FIELD("scale", doubles, sward_georeference, scale, .count = 2),
    {0},
};

static bool read_georeference(sward_json *json, json_t *source, const sward_field *field,
                              void *value)
{
    return sward_json_object.read(json, source, field, value) &&
           (sward_has_valid_scale(value) || sward_json_refuse(json, "has no valid scale"));
}

static json_t *write_georeference(sward_json *json, const sward_field *field, const void *value)
{
    return sward_is_georeferenced(value) ? sward_json_object.write(json, field, value)
                                         : json_null();
}

static const sward_field_type sward_json_georeference = {read_georeference, write_georeference};

static const sward_field ground_fields[] = {
    SWARD_FIELD("heightmap", map_path, sward_scene_ground, source.path,
                .kinds = SWARD_IN_SCENE_FILES),
    SOURCE_FIELDS(sward_scene_ground, source),
    SWARD_FIELD("height_range", doubles, sward_scene_ground, height_range, .count = 2,
                .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("elevation_unit", choice, sward_scene_ground, unit,
                .detail = "auto|" SWARD_UNIT_WORDS, .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("crs", crs, sward_scene_ground, georeference.crs, .kinds = SWARD_IN_SCENE_FILES),
    SWARD_FIELD("georeference", georeference, sward_scene_ground, georeference,
                .detail = georeference_fields, .kinds = SWARD_IN_WORLD_FILES),
    SWARD_FIELD("samples", choice, sward_scene_ground, position, .detail = SWARD_POSITION_WORDS),
    SWARD_FIELD("triangulation", choice, sward_scene_ground, triangulation,
                .detail = SWARD_TRIANGULATION_WORDS),
    {0},
};

// The places that follow it in a scene file are in its coordinates.
static bool read_ground(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    sward_scene_ground *ground = value;
    ground->is_placed = json_is_array(json_object_get(source, "origin"));
    return sward_json_object.read(json, source, field, value) &&
           (json->assets || sward_json_locate(json, sward_locate_ground(ground, json->error)));
}

static json_t *write_ground(sward_json *json, const sward_field *field, const void *value)
{
    return sward_json_object.write(json, field, value);
}

static const sward_field_type sward_json_ground = {read_ground, write_ground};

static const sward_field mask_fields[] = {
    SWARD_FIELD("file", map_path, sward_scene_species, density.path, .count = 0),
    SWARD_FIELD("channel", choice, sward_scene_species, density.channel, .detail = "grey|r|g|b|a"),
    SOURCE_FIELDS(sward_scene_species, density),
    {0},
};

static const sward_field color_map_fields[] = {
    SWARD_FIELD("file", pixels, sward_scene_species, desc.color_map, .count = 3),
    SWARD_FIELD("origin", place, sward_scene_species, desc.color_area.origin, .count = 2),
    SWARD_FIELD("extent", doubles, sward_scene_species, desc.color_area.extent, .count = 2),
    {0},
};

// An object whose first field, a file, may stand for the whole of it.
static bool read_placed_file(sward_json *json, json_t *source, const sward_field *field,
                             void *value)
{
    const sward_field *file = field->detail;
    if (json_is_string(source)) {
        return file->type->read(json, source, file, (char *)value + file->offset);
    }
    bool placed = json_object_get(source, "origin") || json_object_get(source, "extent");
    return sward_json_object.read(json, source, field, value) &&
           (json->assets || (sward_json_require(json, source, "file") &&
                             (!placed || (sward_json_require(json, source, "origin") &&
                                          sward_json_require(json, source, "extent")))));
}

static json_t *write_placed_file(sward_json *json, const sward_field *field, const void *value)
{
    return field->detail == mask_fields ? json_null() : sward_json_object.write(json, field, value);
}

static const sward_field_type placed_file = {read_placed_file, write_placed_file};

enum {
    STYLISED = 1 << SWARD_LOOK_STYLISED,
    BLADES = 1 << SWARD_LOOK_NATURAL | STYLISED,
    MODELS = 1 << SWARD_LOOK_MODELLED,
    TREES = 1 << SWARD_LOOK_TREE,
};

static const double quarter_turn = 90.0;
static const sward_json_items prototypes = {
    sizeof(sward_prototype), SWARD_MAX_CELL_PLANTS, {.type = &sward_json_prototype}};
static const sward_json_items patches = {
    sizeof(sward_patch_desc), 10000, {.type = &sward_json_patch}};

static const sward_json_items rows = {sizeof(sward_rows_desc), 100000, {.type = &sward_json_rows}};
static const sward_json_items positions = {
    sizeof(sward_tree), 10000000, {.type = &sward_json_position}};

// A world file has no such keys: it keeps LODs at their size, and trees as they were planted.
static bool read_unstored(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    if (json->assets) {
        return sward_json_refuse(json, "has no place in a world file");
    }
    bool is_model = field->offset == offsetof(sward_scene_species, desc.tree.lods);
    return is_model ? sward_json_model.read(json, source, field, value)
                    : !field->detail || sward_json_list.read(json, source, field, value);
}

static const sward_field_type sward_json_unstored = {read_unstored, NULL};

#define SPECIES(name, kind, member, ...)                                                           \
    SWARD_FIELD(name, kind, sward_scene_species, member, __VA_ARGS__)

static const sward_field species_fields[] = {
    SPECIES("look", choice, desc.look, .detail = "natural|stylised|modelled|tree"),
    {.key = "kind", .type = &sward_json_unstored},
    SPECIES("name", text, name, .count = 0),
    SPECIES("density", floats, desc.density, .count = 0),
    {.key = "map", .type = &placed_file, .detail = mask_fields},
    SPECIES("radius", floats, desc.radius, .count = 0),
    SPECIES("stiffness", floats, desc.stiffness, .count = 0),
    SPECIES("color_variation", floats, desc.color_variation, .count = 0),
    {.key = "color_map",
     .type = &placed_file,
     .detail = color_map_fields,
     .kinds = BLADES | MODELS},
    SPECIES("altitude", floats, desc.habitat.min_altitude, .count = 2),
    SPECIES("altitude_fade", floats, desc.habitat.altitude_fade, .count = 0),
    SPECIES("slope", degrees, desc.habitat.min_slope, .count = 2, .detail = &quarter_turn),
    SPECIES("slope_fade", degrees, desc.habitat.slope_fade, .detail = &quarter_turn),
    SPECIES("on_ground", flag, desc.on_ground, .count = 0),
    SPECIES("recovery_time", floats, desc.recovery_time, .kinds = BLADES | MODELS),
    SPECIES("flammability", floats, desc.flammability, .kinds = BLADES | MODELS),
    SPECIES("cuttable", flag, desc.cuttable, .kinds = BLADES | MODELS),

    SPECIES("height", floats, desc.min_height, .count = 2, .kinds = BLADES),
    SPECIES("width", floats, desc.width, .kinds = BLADES),
    SPECIES("lean", floats, desc.lean, .kinds = BLADES),
    SPECIES("clump_size", floats, desc.clump_size, .kinds = BLADES),
    SPECIES("clumping", floats, desc.clumping, .kinds = BLADES),
    SPECIES("gloss", floats, desc.gloss, .kinds = BLADES),
    SPECIES("gradient", pixels, desc.gradient, .count = 3, .kinds = BLADES),
    SPECIES("blade_mask", pixels, desc.mask, .count = 1, .kinds = STYLISED),
    SPECIES("patches", list, patches, .detail = &patches, .kinds = BLADES),

    SPECIES("prototypes", list, desc.modelled.plants.prototypes, .detail = &prototypes,
            .kinds = MODELS),
    SPECIES("herb", choice, desc.modelled.herb, .detail = "tuft|flowers|wheat|reeds",
            .kinds = MODELS),
    SPECIES("merged", lods, desc.modelled.plants.merged, .kinds = MODELS),
    SPECIES("scale", floats, desc.modelled.min_scale, .count = 2, .kinds = MODELS),
    SPECIES("variation", floats, desc.modelled.variation, .kinds = MODELS),
    SPECIES("own_normals", flag, desc.modelled.own_normals, .kinds = MODELS),
    SPECIES("lod_distance", floats, desc.modelled.lod_distance, .kinds = MODELS),

    SPECIES("shape", choice, desc.tree.shape, .detail = SWARD_SHAPE_WORDS, .kinds = TREES),
    SPECIES("model", unstored, desc.tree.lods, .kinds = TREES),
    SPECIES("lods", lods, desc.tree.lods, .kinds = TREES),
    SPECIES("recentre", recentre, desc.tree.lods, .kinds = TREES),
    SPECIES("same_model_as", counts, desc.tree.same_model_as, .kinds = TREES),
    {.key = "height", .type = &sward_json_unstored, .kinds = TREES},
    SPECIES("scale", floats, desc.tree.min_scale, .count = 2, .kinds = TREES),
    SPECIES("spacing", floats, desc.tree.spacing, .kinds = TREES),
    SPECIES("alignment", floats, desc.tree.alignment, .kinds = TREES),
    SPECIES("detail", floats, desc.tree.detail, .kinds = TREES),
    SPECIES("rows", unstored, rows, .detail = &rows, .kinds = TREES),
    SPECIES("positions", unstored, trees, .detail = &positions, .kinds = TREES),
    {0},
};

// Prototypes with no count of their own share the species' density.
static void fill_in_counts(const sward_species_desc *desc)
{
    const sward_plant_set *set = &desc->modelled.plants;
    float uncounted = 0.0f;
    for (uint32_t i = 0; i < set->prototype_count; ++i) {
        uncounted += isnan(set->prototypes[i].count) ? 1.0f : 0.0f;
    }
    for (uint32_t i = 0; i < set->prototype_count; ++i) {
        sward_prototype *prototype = (sward_prototype *)&set->prototypes[i];
        prototype->count = isnan(prototype->count) ? desc->density / uncounted : prototype->count;
    }
}

static sward_look implied_look(json_t *species)
{
    if (json_object_get(species, "prototypes") || json_object_get(species, "merged") ||
        json_object_get(species, "herb")) {
        return SWARD_LOOK_MODELLED;
    }
    static const char *const tree_keys[] = {"shape",   "model", "lods",     "same_model_as",
                                            "spacing", "rows",  "positions"};
    for (size_t i = 0; i < SWARD_COUNT_OF(tree_keys); ++i) {
        if (json_object_get(species, tree_keys[i])) {
            return SWARD_LOOK_TREE;
        }
    }
    return json_object_get(species, "blade_mask") ? SWARD_LOOK_STYLISED : SWARD_LOOK_NATURAL;
}

// The ready species, and then the trees' shapes.
#define KIND_WORDS "lawn|meadow|tall_grass|wheat|reeds|flowers|stylised|" SWARD_SHAPE_WORDS

static bool read_defaults(sward_json *json, json_t *source, sward_scene_species *species)
{
    static const sward_field kind_field = {"kind", &sward_json_choice, .detail = KIND_WORDS};
    static const sward_field name_field = {"kind", &sward_json_text,
                                           .offset = offsetof(sward_scene_species, name)};
    if (!json_object_get(source, "kind")) {
        species->desc.look = implied_look(source);
        const bool read = sward_json_read_field(json, source, species_fields, species);
        species->desc = sward_default_species_desc(species->desc.look);
        return read;
    }
    sward_ready_species kind;
    if (!sward_json_read_field(json, source, &kind_field, &kind)) {
        return false;
    }
    species->desc = sward_ready_species_desc(kind);
    if (kind > SWARD_READY_STYLISED) {
        species->desc = sward_default_species_desc(SWARD_LOOK_TREE);
        species->desc.tree.shape = (sward_tree_shape)(kind - SWARD_READY_STYLISED - 1);
    }
    return sward_json_read_field(json, source, &name_field, species) &&
           sward_json_read_field(json, source, species_fields, species);
}

// NOLINTNEXTLINE(misc-no-recursion): once, for a word.
static bool read_species(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    sward_scene_species *species = value;
    if (json_is_string(source)) {
        json_t *object = json_pack("{sO}", "kind", source);
        const bool read = read_species(json, object, field, value);
        json_decref(object);
        return read;
    }
    if (!read_defaults(json, source, species)) {
        return false;
    }
    if (!sward_json_read_fields(json, source, species_fields, species->desc.look, species)) {
        return false;
    }
    fill_in_counts(&species->desc);
    return json->assets || species->desc.look != SWARD_LOOK_TREE ||
           sward_json_complete_trees(json, source, &species->desc);
}

static json_t *write_species(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_write_fields(json, species_fields,
                                   ((const sward_scene_species *)value)->desc.look, value);
}

static const sward_field_type species_type = {read_species, write_species};

const sward_json_items sward_json_points = {
    sizeof(double[2]), SWARD_MAX_SHAPE_POINTS, {.type = &sward_json_place, .count = 2}};

enum {
    CIRCLE = 1 << SWARD_SHAPE_CIRCLE,
    BOX = 1 << SWARD_SHAPE_BOX,
    POLYGON = 1 << SWARD_SHAPE_POLYGON,
    PATH = 1 << SWARD_SHAPE_PATH,
};

static const sward_field shape_fields[] = {
    SWARD_FIELD("shape", choice, sward_shape, kind, .detail = "circle|box|polygon|path"),
    SWARD_FIELD("position", place, sward_shape, centre, .count = 2, .kinds = CIRCLE | BOX),
    SWARD_FIELD("radius", floats, sward_shape, radius, .kinds = CIRCLE),
    SWARD_FIELD("size", floats, sward_shape, size, .count = 2, .kinds = BOX),
    SWARD_FIELD("points", list, sward_shape, points, .detail = &sward_json_points,
                .kinds = POLYGON | PATH),
    SWARD_FIELD("width", floats, sward_shape, width, .kinds = PATH),
    SWARD_FIELD("yaw", degrees, sward_shape, yaw, .kinds = BOX),
    SWARD_FIELD("soft_edge", floats, sward_shape, soft_edge, .count = 0),
    {0},
};

static bool read_shape(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    const sward_shape *shape = value;
    bool read = sward_json_require(json, source, "shape") &&
                sward_json_read_field(json, source, shape_fields, value) &&
                sward_json_read_fields(json, source, shape_fields, shape->kind, value);
    for (const sward_field *needed = shape_fields; read && needed->type != &sward_json_degrees;
         ++needed) {
        read = !(needed->kinds >> shape->kind & 1) || sward_json_require(json, source, needed->key);
    }
    return read;
}

static json_t *write_shape(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_write_fields(json, shape_fields, ((const sward_shape *)value)->kind, value);
}

static const sward_field_type shape_type = {read_shape, write_shape};

static const sward_field wind_fields[] = {
    SWARD_FIELD("direction", floats, sward_wind, direction, .count = 2),
    SWARD_FIELD("strength", floats, sward_wind, strength, .count = 0),
    SWARD_FIELD("gustiness", floats, sward_wind, gustiness, .count = 0),
    SWARD_FIELD("speed", floats, sward_wind, speed, .count = 0),
    SWARD_FIELD("wavelength", floats, sward_wind, wavelength, .count = 0),
    SWARD_FIELD("transition", floats, sward_wind, transition, .count = 0),
    {0},
};

static const sward_json_items species = {
    sizeof(sward_scene_species), SWARD_MAX_SPECIES, {.type = &species_type}};
static const sward_json_items shapes = {sizeof(sward_shape), 1000000, {.type = &shape_type}};

static const sward_json_items events = {
    sizeof(sward_event), SWARD_MAX_EVENTS, {.type = &sward_json_event}};

// The ground and the plants come first, as they settle the coordinates of the rest.
const sward_field sward_scene_fields[] = {
    SWARD_FIELD("seed", counts, sward_scene, seed, .count = 0),
    SWARD_FIELD("ground", ground, sward_scene, ground, .detail = ground_fields),
    {.key = "plants", .type = &sward_json_plants, .kinds = SWARD_IN_SCENE_FILES},
    SWARD_FIELD("species", list, sward_scene, species, .detail = &species),
    SWARD_FIELD("exclusions", list, sward_scene, exclusions, .detail = &shapes),
    SWARD_FIELD("wind", object, sward_scene, wind, .detail = wind_fields),
    SWARD_FIELD("wind_noise", pixels, sward_scene, wind_noise, .count = 1),
    SWARD_FIELD("regrowth", floats, sward_scene, regrowth, .count = 0),
    SWARD_FIELD("fire_speed", floats, sward_scene, fire_speed, .count = 0),
    SWARD_FIELD("events", list, sward_scene, events, .detail = &events),
    SWARD_FIELD("scatter_noise", pixels, sward_scene, scatter_noise, .count = 4),
    SWARD_FIELD("camera", place, sward_scene, camera, .count = 3),
    SWARD_FIELD("look_at", place, sward_scene, look_at, .count = 3),
    {0},
};
