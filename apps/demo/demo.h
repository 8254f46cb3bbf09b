// The built-in valley as a scene.
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include <sward/scene.h>

typedef struct demo_memory demo_memory;

// Gives the scene its ground, paths, species and camera. `species` are the scene's, with room for
// the most: they start as the grass, and perhaps one of trees. Free the result after the scene.
demo_memory *build_demo(sward_scene *scene, sward_scene_species *species);

#endif
