// The world: ground, wind and time. Metres, Y up, right-handed.
//
// Calls that take a const world may run at once from any threads. The others need it to themselves.
#ifndef SWARD_WORLD_H
#define SWARD_WORLD_H

#include "chunk.h"

#define SWARD_MAX_COORDINATE 1e9   // m from the world's origin, on any axis
#define SWARD_MAX_MAP_EXTENT 2.5e5 // m along a side of a map
#define SWARD_MIN_MAP_SPACING 1e-3 // m between a map's samples

typedef struct sward_world sward_world;

typedef struct sward_world_desc {
    uint32_t seed; // The same seed grows the same plants on every machine. Default 1.
    sward_allocator allocator;
} sward_world_desc;

SWARD_API sward_world_desc sward_default_world_desc(void);

// A new world has endless flat ground at height 0, the default wind and no plants.
SWARD_API sward_world *sward_world_create(const sward_world_desc *desc, sward_error *error);

// Destroy the world's renderers first. Accepts NULL.
SWARD_API void sward_world_destroy(sward_world *world);

// Where a map lies. Its columns run along +X and its rows along +Z.
typedef struct sward_map_area {
    double origin[2]; // m, the least X and Z
    double extent[2]; // m along X and Z, at most SWARD_MAX_MAP_EXTENT
} sward_map_area;

// The first sample lies on the area's origin and the last on its far corner. Each quad is two
// triangles that share the edge from sample (x, z) to (x + 1, z + 1). Nothing grows outside.
typedef struct sward_heightmap {
    const float *heights; // m, within SWARD_MAX_HEIGHT; columns * rows of them, row by row
    uint32_t columns;     // 2..SWARD_MAX_IMAGE_SIDE
    uint32_t rows;        // 2..SWARD_MAX_IMAGE_SIDE
    sward_map_area area;
} sward_heightmap;

// Copies the map. NULL brings back the flat ground.
SWARD_API bool sward_world_set_heightmap(sward_world *world, const sward_heightmap *map,
                                         sward_error *error);

// Gives the height that roots take at (x, z). Returns false where there is no ground.
SWARD_API bool sward_world_ground_height(const sward_world *world, double x, double z,
                                         float *height);

// A wave that travels over the field, broken into gusts by noise that drifts with it.
typedef struct sward_wind {
    float direction[2]; // X and Z that it blows toward; any length but zero. Default (0.8, 0.6).
    float strength;     // 0..100. 0 is calm; 1 lays gusts nearly flat. Default 0.55.
    float speed;        // m/s of the wave, 0..100. Default 4.
    float wavelength;   // m between crests, 0.1..1000. Default 9.
} sward_wind;

SWARD_API sward_wind sward_default_wind(void);
SWARD_API bool sward_world_set_wind(sward_world *world, const sward_wind *wind, sward_error *error);

// Seconds, within 1e10 of zero. A picture depends on this time and not on earlier ones.
SWARD_API bool sward_world_set_time(sward_world *world, double seconds, sward_error *error);

#endif
