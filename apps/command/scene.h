// A world made from the command line's source: loose files, or the built-in demo.
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "command/options.h"

typedef struct app_scene {
    sward_world *world;
    sward_species_id grass;
    sward_map_area area;
} app_scene;

app_scene load_scene(const source_options *options);

// Ends the program on failure, naming the flags that could settle an ambiguity.
sward_image read_image(const char *path, const sward_raw_layout *raw);

#endif
