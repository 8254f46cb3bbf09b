// One cover's colour, as a mean over the ground that each pixel shows.
#include "../cover.glsl"

#include "samples.glsl"

layout(binding = 20) uniform sampler2D survey;

bool is_wanted(ivec2 pixel)
{
    vec2 nearer = texelFetch(survey, pixel, 0).xy;
    return nearer.y > 0.0 &&
           (terrain.has_soil != 0u || density_at(position_of(nearer, pixel).xz) > 0.0);
}

vec4 shade(ivec2 pixel)
{
    vec4 sightings = texelFetch(survey, pixel, 0);
    float whole = share_of(sightings.xy) + share_of(sightings.zw);
    vec4 sum = vec4(0.0);
    for (; sightings.y > 0.0; sightings = vec4(sightings.zw, 0.0, 0.0)) {
        sum += share_of(sightings.xy) * cover_at(position_of(sightings.xy, pixel));
    }
    return sum / whole;
}
