#include "baselines.h"

// Red where the grass is near, green in the middle and blue where it is far.
vec3 band_color(float haze)
{
    float range = -log(1.0 - haze) / scene.light.haze.w;
    int band = int(range >= NEAR_BAND_END) + int(range >= MIDDLE_BAND_END);
    return vec3(equal(ivec3(band), ivec3(0, 1, 2)));
}
