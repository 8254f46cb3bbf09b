// A whole map as one texture, for drawing the ground past an observer's windows.
#ifndef HOST_OVERVIEW_H
#define HOST_OVERVIEW_H

#include <sward/shader_data.h>
#include <sward/world_file.h>

typedef struct host_overview {
    sward_texture texture; // Metres as floats, with SWARD_HOLE for a hole, or density as bytes.
    uint32_t stride;
    sward_map_area area; // That the texels cover; endless for one that is the same everywhere.
} host_overview;

// With `given` NULL, the map is all in memory and is read whole.
host_overview host_overview_of(const sward_world *world, sward_map_id map,
                               const sward_overview *given);
void host_overview_destroy(const host_overview *overview);

#endif
