// A command's SOURCE: a scene file, a world file, loose files, or the built-in demo.
#ifndef APP_SOURCE_H
#define APP_SOURCE_H

#include "command/hints.h"
#include "command/options.h"
#include "host/workers.h"

#include <jansson.h>
#include <sward/world_file.h>

typedef struct app_source {
    const source_options *options;
    const sward_scene *scene;
    sward_world_file *file; // NULL until it is opened, unless it was a world file all along.
    host_workers *workers;

    sward_scene *read_scene;
    struct loose_scene *loose;
} app_source;

// These end the program on failure.
app_source read_source(const source_options *options);
sward_world *open_world(app_source *source);
void close_source(const app_source *source);

// Of the scene's events, in its open world.
sward_playback *start_playback(const app_source *source);
double time_or_saved(numbers time, const sward_world *world);

// m between the samples of the world's finest map.
double finest_spacing(const sward_world *world);

bool scatters_trees(const sward_scene *scene);
void warn_of_stray_trees(const sward_scene *scene, sward_world_file *baked);

// Takes the value, and prints it on one line.
void print_json(json_t *value);

// Users give and are given places in the ground's own coordinates.
const sward_georeference *georeference_of(const app_source *source);
void place_in_world(const app_source *source, double *east, double *north);
void box_in_world(const app_source *source, numbers box, double min[2], double max[2]);
json_t *point_on_map(const app_source *source, const double point[3]);

// End the program if the output, which may be NULL, is one of the source's files. The second also
// does if it is a world file, which only a bake may replace.
void refuse_to_overwrite(const app_source *source, const char *output);
void refuse_input_or_world(const app_source *source, const char *output);

#endif
