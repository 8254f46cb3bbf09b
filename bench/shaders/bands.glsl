#include "baselines.h"

const vec2 GRASS_BAND_ENDS = vec2(NEAR_BAND_END, MIDDLE_BAND_END);

// Red where a plant is near, green in the middle and blue where it is far.
vec3 band_color(float haze, vec2 ends)
{
    float range = -log(1.0 - haze) / scene.light.haze.w;
    int band = int(range >= ends.x) + int(range >= ends.y);
    return vec3(equal(ivec3(band), ivec3(0, 1, 2)));
}
