// Keeps the terrain's depth at each sample, before anything is drawn over it.
#include "../field.glsl"

#include "samples.glsl"

layout(binding = 20) uniform sampler2DMS depth;

bool is_wanted(ivec2 pixel)
{
    return true;
}

vec4 shade(ivec2 pixel)
{
    return depths_in(depth, pixel);
}
