// The command line.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "command/flags.h"

#include <sward/io.h>
#include <sward/render.h>

// Strings are NULL when not given, and owned.
typedef struct source_options {
    char *file; // A scene or a world. With one, the rest are not given.
    char *heightmap;
    char *density;
    char *model;
    char *plants;
    char *blade_mask;
    char *blade_gradient;
    char *crs;
    name_pairs models;
    sward_list_options list;
    sward_raw_layout raw;
    sward_unit elevation_unit;
    bool recentre;
    sward_channel density_channel;
    sward_look look;
    numbers extent;
    numbers origin;
    numbers height_range;
    numbers model_height;
    numbers blades;
    numbers blade_width;
    numbers blade_height;
    numbers radius;
    numbers wind;
    numbers seed; // This one also goes with a scene file.
} source_options;

typedef enum label_kind {
    LABEL_DEPTH,
    LABEL_NORMALS,
    LABEL_SPECIES,
    LABEL_IDS,
    LABEL_ROWS,
    LABEL_KINDS
} label_kind;

typedef struct render_options {
    source_options source;
    char *output;
    char *stats;
    char *labels[LABEL_KINDS];
    char *poses;
    uint32_t width, height;
    numbers camera;
    numbers look_at;
    numbers time;
    numbers frames;
    double frame_rate;
    float vertical_fov; // rad
    numbers intrinsics;
    numbers sun; // degrees
    bool exact;
    bool opengl;
    sward_tier tier;
} render_options;

typedef struct bake_options {
    source_options source;
    char *output;
    bool force;
    bool progress;
} bake_options;

typedef struct query_options {
    source_options source;
    numbers box;
    numbers time;
} query_options;

typedef struct export_options {
    source_options source;
    char *output;
    numbers box;
} export_options;

typedef enum edit_action {
    EDIT_CUT,
    EDIT_BURN,
    EDIT_FELL,
} edit_action;

typedef struct edit_options {
    source_options source;
    edit_action action;
    numbers at;
    double radius;
    float height;
} edit_options;

typedef struct info_options {
    source_options source; // The file, and how to read it if it is RAW or a list.
    bool json;
} info_options;

// The arguments start at the command's name. Wrong usage ends the program.
render_options parse_render_options(int count, const char **arguments);
render_options parse_view_options(int count, const char **arguments);
bake_options parse_bake_options(int count, const char **arguments);
query_options parse_query_options(int count, const char **arguments);
export_options parse_export_options(int count, const char **arguments);
edit_options parse_edit_options(int count, const char **arguments);
info_options parse_info_options(int count, const char **arguments);

void free_render_options(const render_options *options);
void free_source_options(const source_options *options);

#endif
