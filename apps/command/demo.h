// The built-in landscape: rolling hills with a path through them.
#ifndef APP_DEMO_H
#define APP_DEMO_H

#include <sward/sward.h>

#define DEMO_EXTENT 1536.0 // m

void build_demo(sward_world *world, sward_species_id grass, sward_map_area area);

// Where to stand and what to look at, as shares of the area along X and Z.
extern const double demo_standpoint[2];
extern const double demo_sight[2];

#endif
