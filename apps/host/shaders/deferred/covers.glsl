// One cover's colour, as a mean over the ground that each pixel shows.
#include "../cover.glsl"

#include "samples.glsl"

layout(binding = 20) uniform sampler2D survey;

bool is_wanted(ivec2 pixel)
{
    sighting ground = contents_of(survey, pixel).nearer;
    return share_of(ground.samples) > 0.0 &&
           (terrain.has_soil != 0u || density_at(position_of(ground, pixel).xz) > 0.0);
}

vec4 shade(ivec2 pixel)
{
    contents seen = contents_of(survey, pixel);
    float whole = share_of(seen.nearer.samples + seen.farther.samples);
    vec4 sum = vec4(0.0);
    for (sighting ground = seen.nearer; share_of(ground.samples) > 0.0;
         seen.farther.samples = vec4(0.0)) {
        sum += share_of(ground.samples) * cover_at(position_of(ground, pixel));
        ground = seen.farther;
    }
    return sum / whole;
}
