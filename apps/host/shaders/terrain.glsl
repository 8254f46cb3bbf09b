// What the terrain's shape and its colour both read.
#include "field.glsl"

#include <sward/shader/turf.glsl>

#define terrain around.terrain

// A sample, counted from the first that the observer holds.
float window_height(ivec2 number)
{
    return sward_fetch(height_map, sward_grid_texel(scene.ground.x, number.x),
                       sward_grid_texel(scene.ground.z, number.y));
}

ivec2 nearest_in_window(ivec2 number)
{
    return clamp(number, ivec2(0), ivec2(scene.ground.x.last_sample, scene.ground.z.last_sample));
}

bool is_in_window(ivec2 number)
{
    return scene.ground.x.cells > 0u && number == nearest_in_window(number);
}
