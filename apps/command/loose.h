// The scene that flags alone describe: loose files, or with none the built-in demo.
#ifndef APP_LOOSE_H
#define APP_LOOSE_H

#include "command/options.h"

#include <sward/scene.h>

typedef struct loose_scene {
    sward_scene scene;
    sward_scene_species species[SWARD_MAX_SPECIES]; // The grass first.
    sward_scene *trees;                             // Owns what the other species were read from.
    struct demo_memory *demo;
} loose_scene;

loose_scene *create_loose_scene(const source_options *options);

// Accepts NULL.
void destroy_loose_scene(loose_scene *loose);

#endif
