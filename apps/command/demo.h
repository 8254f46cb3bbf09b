// The built-in landscape: rolling hills with a path through them.
#ifndef APP_DEMO_H
#define APP_DEMO_H

#include <sward/scene.h>

// Gives the scene its ground and camera, and the grass its mask. Free the two maps' values.
void build_demo(sward_scene *scene, sward_map_source *mask);

#endif
