// A command's SOURCE: a scene file, a world file, loose files, or the built-in demo.
#ifndef APP_SOURCE_H
#define APP_SOURCE_H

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
void warn_of_stray_trees(const sward_scene *scene, const sward_world_file *baked);

// Takes the value, and prints it on one line.
void print_json(json_t *value);

// Ends the program if the output, which may be NULL, is one of the source's files.
void refuse_to_overwrite(const app_source *source, const char *output);

// Names the flags or keys that could settle an ambiguity.
_Noreturn void fail_on_file(const sward_error *error, bool in_scene);

#endif
