// The built-in landscape: wooded hills with a path through them.
#ifndef APP_DEMO_H
#define APP_DEMO_H

#include <sward/scene.h>

// Gives the scene its ground and camera, and each species a mask. `species` are the scene's: the
// grass, and one of trees or else room for three. Free the maps' values.
void build_demo(sward_scene *scene, sward_scene_species *species);

#endif
