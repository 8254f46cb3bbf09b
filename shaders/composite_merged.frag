// After merge.glsl: a pixel covers its samples of the target, or is blended into a single one.
#version 450
#include "composite.glsl"

layout(constant_id = 1) const bool MULTISAMPLED = true;

void main()
{
    uvec2 merged = samples[merged_index(this_pixel())];
    int mask = int(merged.y & 15u);
    gl_SampleMask[0] = MULTISAMPLED ? mask : 1;
    write_sample(uvec2(merged.x, mask != 0 ? merged.y : 0u),
                 MULTISAMPLED ? 1.0 : 0.25 * float(bitCount(mask)));
}
