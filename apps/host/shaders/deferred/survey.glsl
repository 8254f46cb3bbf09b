// Finds the ground that plants have left bare. A pixel on a crest has two sightings of it, the
// nearer first. Depth is reversed.
#include "../field.glsl"

#include "samples.glsl"
#include <sward/shader/cell.glsl>

layout(binding = 20) uniform sampler2DMS colors;
layout(binding = 21) uniform sampler2DMS depth;

// Pixels' widths between samples of the same ground. Level ground passes it only at 1.5 degrees.
const float GAP = 32.0;

bool is_wanted(ivec2 pixel)
{
    return true;
}

vec4 shade(ivec2 pixel)
{
    vec4 depths = transpose(samples_of(depth, pixel))[0] * still_clear(samples_of(colors, pixel));
    vec2 middle = vec2(pixel) + 0.5;
    vec3 nearest = position_at(middle, max(max(depths.x, depths.y), max(depths.z, depths.w)));
    float gap = GAP * sward_pixel_at(scene.view, distance(nearest, scene.view.lod_eye.xyz));
    vec4 near, far;
    for (int i = 0; i < 4; ++i) {
        bool is_far = distance(position_at(middle, depths[i]), nearest) > gap;
        near[i] = float(depths[i] > 0.0 && !is_far);
        far[i] = float(depths[i] > 0.0 && is_far);
    }
    return vec4(sighting_of(near, depths), sighting_of(far, depths));
}
