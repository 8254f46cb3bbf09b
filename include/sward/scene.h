// A world's description, from a scene file or from your own code. sward/world_file.h bakes it.
#ifndef SWARD_SCENE_H
#define SWARD_SCENE_H

#include "events.h"
#include "io.h"

#define SWARD_MAX_SCENE_BYTES (64 << 20)
#define SWARD_MAX_SCENE_ASSET_BYTES (1 << 30) // Of its pictures and meshes, decoded.
#define SWARD_MAX_NAME_PAIRS 1000

// Where a map's samples come from: an image file, memory, or neither.
typedef struct sward_map_source {
    const char *path;
    sward_raw_layout raw;
    sward_channel channel; // Of a mask.
    sward_values values;

    // With no extent, a file that says where it lies is put there. Other heights are 1 m apart, and
    // other masks cover the ground.
    sward_map_area area;
} sward_map_source;

// With no source it is flat, and reaches over its extent, or else the first mask, or else for ever.
typedef struct sward_scene_ground {
    sward_map_source source;

    // m at the file's black and white, or at the lowest and highest of an elevation file. With NaN,
    // the default, that keeps its metres, and another rises from 0 to a tenth of its longer side.
    double height_range[2];
    sward_unit unit; // Makes any file's values elevations. Default: as the file says, or metres.
    sward_sample_position position;
    sward_triangulation triangulation;

    // It lies at its origin even if that is 0, 0, and not where its file says. Default false.
    bool is_placed;

    // sward_locate_ground fills this. Before that, you may name the `crs` of the file's place, or
    // else of the origin.
    sward_georeference georeference;
} sward_scene_ground;

// Gives it its origin, extent and georeference, from its heightmap's header. Reading a scene or a
// list and baking do this for you, and a second time changes nothing.
SWARD_API bool sward_locate_ground(sward_scene_ground *ground, sward_error *error);

typedef struct sward_scene_species { // NOLINT(clang-analyzer-optin.performance.Padding)
    const char *name;                // UTF-8
    sward_species_desc desc;
    sward_map_source density; // With no source it is full everywhere.
    const sward_patch_desc *patches;
    uint32_t patch_count;

    // Planted when the scene is baked. A tree whose `height` is not 0 is scaled to that.
    const sward_tree *trees;
    uint32_t tree_count;
    const sward_rows_desc *rows;
    uint32_t rows_count;
} sward_scene_species;

typedef struct sward_scene {
    uint32_t seed;
    sward_wind wind;
    sward_pixels wind_noise;
    float regrowth;   // m/s. Default 0.
    float fire_speed; // m/s. Default SWARD_DEFAULT_FIRE_SPEED.
    sward_scene_ground ground;
    const sward_scene_species *species;
    uint32_t species_count;
    const sward_shape *exclusions;
    uint32_t exclusion_count;
    sward_pixels scatter_noise;
    const sward_event *events; // They do nothing until they are played.
    uint32_t event_count;
    double camera[3];  // m, where a first picture is taken from. Default NaN, for no wish.
    double look_at[3]; // m. Default NaN.

    // Of a scene that was read: the files that it names, and what was amiss but not fatal.
    const char *const *files;
    uint32_t file_count;
    const char *const *warnings;
    uint32_t warning_count;
} sward_scene;

// Flat ground, the default wind and no species.
SWARD_API sward_scene sward_default_scene(void);

// Reads a scene file, and the models and pictures that it names; maps are read when it is baked.
// docs/files.md gives the format. A message that asks for a setting names it by its key.
SWARD_API sward_scene *sward_scene_read(const char *path, sward_error *error);

typedef struct sward_name_pair {
    const char *name, *value; // UTF-8
} sward_name_pair;

// What a CSV plant list does not say for itself. All zero by default.
typedef struct sward_list_options {
    const sward_name_pair *columns; // Such as {"diameter", "dbh2013"}, to override the usual.
    uint32_t column_count;
    const char *crs; // Of its x and y, if that is not the ground's.
    sward_unit height_unit, diameter_unit;
} sward_list_options;

typedef struct sward_loose_trees {
    // Scattered, unless there is a list or it is one. NULL for the built-in trees.
    const char *model;
    float height;  // m to scale it to. With 0 it keeps its own, unless that cannot be metres.
    bool recentre; // Otherwise only a model that is far from its origin is moved to it.

    const char *plants; // A plant list, or NULL.
    sward_list_options list;
    const sward_name_pair *models; // A listed species or genus, and its file or built-in shape.
    uint32_t model_count;
} sward_loose_trees;

// A scene of that ground, which may be NULL, of the default grass, and then of a species for the
// model or for each name in the list.
SWARD_API sward_scene *sward_scene_of_loose_trees(const sward_loose_trees *files,
                                                  const sward_scene_ground *ground,
                                                  sward_error *error);

// Of one that was read. Accepts NULL.
SWARD_API void sward_scene_destroy(sward_scene *scene);

#endif
