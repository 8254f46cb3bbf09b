// Finds what each pixel shows. A sample is bare if it still has the terrain's depth, which is
// reversed. So the target's colour need never be cleared.
#include "../field.glsl"

#include "samples.glsl"
#include <sward/shader/cell.glsl>

layout(binding = 20) uniform sampler2DMS depth;
layout(binding = 21) uniform sampler2D terrain_depths;

// Pixels' widths between samples of the same ground. A plane passes it only if it is seen at less
// than two degrees.
const float GAP = 32.0;

sighting sighting_of(vec4 samples, vec4 depths)
{
    return sighting(samples, dot(samples, depths) / max(4.0 * share_of(samples), 1.0));
}

bool is_wanted(ivec2 pixel)
{
    return true;
}

vec4 shade(ivec2 pixel)
{
    vec4 depths = texelFetch(terrain_depths, pixel, 0);
    vec4 drawn = vec4(notEqual(depths_in(depth, pixel), depths));
    depths *= 1.0 - drawn;

    vec2 middle = vec2(pixel) + 0.5;
    vec3 nearest = position_at(middle, max(max(depths.x, depths.y), max(depths.z, depths.w)));
    vec4 gaps = vec4(distance(position_at(middle, depths.x), nearest),
                     distance(position_at(middle, depths.y), nearest),
                     distance(position_at(middle, depths.z), nearest),
                     distance(position_at(middle, depths.w), nearest));
    float widest = GAP * sward_pixel_at(scene.view, distance(nearest, scene.view.lod_eye.xyz));
    vec4 ground = vec4(greaterThan(depths, vec4(0.0)));
    vec4 far = ground * vec4(greaterThan(gaps, vec4(widest)));
    return pack_contents(
        contents(sighting_of(ground - far, depths), sighting_of(far, depths), drawn));
}
